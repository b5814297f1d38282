/** Comparing texts, and finding the lines of a file as it was opened in the text as it is now. */

import type { Text } from "@codemirror/state";
import { pauseIfHuge, stringOf, textOf } from "../state/text";
import type { Work } from "../state/work";
import type { Diff, Hunk } from "../wasm/core";
import { ask, core } from "./client";

export function compare(before: Text, after: Text, signal?: AbortSignal): Promise<Diff> {
  return core.run(async (remote) => {
    await pauseIfHuge(before);
    await remote.holdForDiff(stringOf(before));
    return remote.diff(stringOf(after));
  }, signal);
}

/** What the editor gets when a file is opened, or nothing if the file is no module. */
export async function textOfFile(bytes: Uint8Array): Promise<Text | undefined> {
  const { form, unreadable } = await ask(bytes, (module) => module.reading());
  if (unreadable) return undefined;
  const string = form === "ir" ? new TextDecoder().decode(bytes) : await ask(bytes, (module) => module.toText());
  await pauseIfHuge(string);
  return textOf(string);
}

const openedTexts = new WeakMap<Work, Text | undefined>();

export async function openedText(work: Work): Promise<Text | undefined> {
  if (!openedTexts.has(work)) openedTexts.set(work, await textOfFile(work.original));
  return openedTexts.get(work);
}

/** Whether the work came from a file with id numbers of its own. Nobody has seen those of a source compiled here. */
export async function hasOwnIds({ original, fields }: Work): Promise<boolean> {
  if (fields.source) return false;
  const { form, unreadable } = await ask(original, (module) => module.reading());
  return form !== "ir" && !unreadable;
}

const changes = new WeakMap<Text, Hunk[]>();

export async function changesSinceOpened(work: Work, text: Text, signal?: AbortSignal): Promise<Hunk[]> {
  const hunks = changes.get(text) ?? (await compare((await openedText(work)) ?? text, text, signal)).hunks;
  changes.set(text, hunks);
  return hunks;
}

export interface Counterpart {
  first: number;
  last: number;
  fate: "kept" | "changed" | "removed";
}

/** Where a line of one side of a diff is on the other. Lines count from 1. */
export function counterpart(hunks: Hunk[], line: number, side: keyof Hunk): Counterpart {
  const hunk = hunks.findLast((hunk) => hunk[side].start < line);
  if (!hunk) return { first: line, last: line, fate: "kept" };
  const [own, other] = [hunk[side], hunk[side === "before" ? "after" : "before"]];
  const moved = line - own.end + other.end;
  if (line > own.end) return { first: moved, last: moved, fate: "kept" };
  if (own.end - own.start === other.end - other.start) return { first: moved, last: moved, fate: "changed" };
  const first = other.start + 1;
  return other.end < first ? { first, last: first, fate: "removed" } : { first, last: other.end, fate: "changed" };
}
