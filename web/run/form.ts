/** The set-up of the work on screen, as the worker describes it, and changes to it. */

import { computed, effect, signal } from "@preact/signals";
import { expectChange } from "../state/session";
import { work } from "../state/work";
import type { Edit, Failure, Form } from "../wasm/run";
import { askAbout, failureOf, isSame, type Question, rethrow, type Subject, subjectOf } from "./client";
import { job } from "./entry";

/** While the text has errors, the last form that it gave is kept beside the failure. */
const latest = signal<{ subject: Subject; form?: Form; failure?: Failure }>();

export const setup = computed(() => (latest.value?.subject.work === work.value ? latest.value : undefined));

/** A message for each field whose text was refused. The job lacks what they show, so nothing may run meanwhile. */
export const mistyped = new Map<object, string>();

/** Counts the times that the whole job was replaced. What was typed for the last job goes with it. */
export const replacements = signal(0);

export async function refresh(): Promise<void> {
  const subject = subjectOf(work.peek());
  const known = latest.value;
  // A worker that could not be loaded gets another try.
  if (known && isSame(known.subject, subject) && known.failure?.cause !== "device") return;
  const answer = await askAbout(subject, (session) => session.form()).then(
    (form) => ({ form }),
    (thrown: unknown) => ({ form: setup.peek()?.form, failure: failureOf(thrown) }),
  );
  if (isSame(subject, subjectOf(work.peek()))) latest.value = { subject, ...answer };
}

/** Keeps the form in step with the text and the job. Returns what stops it. */
export function followSetup(): () => void {
  return effect(() => {
    subjectOf(work.value);
    const timer = setTimeout(refresh, setup.peek() ? 150 : 0);
    return () => clearTimeout(timer);
  });
}

/** Puts another job in the place of this one. The form follows at once: only typing is waited out. */
export function setJob(text: string | undefined): void {
  job.value = text;
  replacements.value += 1;
  void refresh();
}

let changes: Promise<unknown> = Promise.resolve();

/** Replaces the job with the one that the worker makes of it. Rejects with the reason if there is none. */
export function rewriteJob(rewrite: Question<string>): Promise<void> {
  const shown = work.peek();
  const change = changes.then(async () => {
    if (work.peek() !== shown) return;
    const subject = subjectOf(shown);
    const text = await askAbout(subject, rewrite).catch(rethrow);
    // A job file that was dropped meanwhile is the newer wish.
    if (work.peek() !== shown || subjectOf(shown).job !== subject.job) return;
    job.value = text;
    await refresh();
  });
  changes = change.catch(() => undefined);
  expectChange(change);
  return change;
}

export function editJob(edit: Edit): Promise<void> {
  return rewriteJob((session) => session.edit(edit));
}

/** Sets a part of the job to JSON, or removes it. */
export function setInJob(path: string[], text = ""): Promise<void> {
  return editJob({ kind: "set", path, text });
}

export function pathOf(key: string): string[] {
  return key === "push" ? ["push"] : ["buffers", key];
}
