/** Which work is on screen, and how it comes to be: from storage, a file or a link. */

import { batch, effect, signal, untracked } from "@preact/signals";
import { isEmbedded } from "../embed/entry";
import * as library from "../storage/library";
import { dismiss, expireNotices, notify, notifyFailure } from "./notices";
import { type Work, work } from "./work";

/** The name of what is being opened. */
export const opening = signal<string>();

/** Whether the first thing has been opened. Typing before that would go into work that is about to be displaced. */
export const hasStarted = signal(false);

let queue: Promise<void> = Promise.resolve();

/** Opens things in the order that they were asked for. If one fails, the user is told and their work stays. */
export function open(name: string, task: () => Promise<void>): Promise<void> {
  queue = queue.then(async () => {
    opening.value = name;
    await task().catch((error: unknown) => notifyFailure("open", `Could not open ${name}`, error));
    opening.value = undefined;
    hasStarted.value = true;
  });
  return queue;
}

let changing: Promise<unknown> = Promise.resolve();

/** Tells `settledWork` of a change to the work that is still being worked out. */
export function expectChange(change: Promise<unknown>): void {
  changing = Promise.allSettled([changing, change]);
}

/** The work on screen, once everything asked for so far has been opened or changed. */
export async function settledWork(): Promise<Work> {
  await queue;
  await changing;
  return work.peek();
}

/** Puts work on screen, with a way back to the edits that it displaces. Call it from a task given to `open`. */
export function show(next: Work): void {
  const previous = work.peek();
  batch(() => {
    expireNotices("switch");
    work.value = next;
    if (!previous.edited) return;
    if (previous.isBlank) void library.remove(previous);
    else offerWayBack(previous);
  });
}

function offerWayBack(previous: Work): void {
  notify({
    topic: "displaced",
    tone: "info",
    title: `Your edits to ${previous.name} are kept under Recent`,
    actions: [{ label: "Back to my edits", run: () => openSaved(previous.id.peek()) }],
    until: "dismissed",
  });
}

/** Returns whether there is such work. */
export async function showSaved(id: string): Promise<boolean> {
  if (id === work.peek().id.peek()) return true;
  const saved = await library.load(id);
  if (!saved) return false;
  dismiss("displaced");
  show(saved);
  return true;
}

export function openSaved(id: string): Promise<void> {
  return open("saved work", async () => {
    if (!(await showSaved(id))) throw new Error("It has been removed from this browser.");
  });
}

/** Saves the work on screen whenever it changes, and before the page closes. */
export function keepSaved(): void {
  effect(() => {
    const current = work.value;
    void [current.text, current.fields];
    untracked(() => {
      const hasContent = current.text.length > 0 || "source" in current.fields;
      // Reading someone's notes should not fill Recent with their figures.
      if (current.edited || (hasContent && !isEmbedded)) library.saveSoon(current);
    });
  });
  effect(() => {
    if (work.value.edits > 0) expireNotices("edit");
  });
  addEventListener("beforeunload", (event) => {
    if (!library.saveNow()) event.preventDefault();
  });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) library.saveNow();
  });
}
