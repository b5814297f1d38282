/** Opens a module of any form as text for the editor. */

import type { Text } from "@codemirror/state";
import { ask } from "../core/client";
import { describeNote } from "../core/places";
import { showIfSource } from "../source/entry";
import { type Notice, notify } from "../state/notices";
import { open, show } from "../state/session";
import { pauseIfHuge, textOf } from "../state/text";
import { Work, work } from "../state/work";
import type { Problem, Reading } from "../wasm/core";
import type { OpenedFile } from "./open";

const PROBLEMS_LISTED = 3;

export async function showModule(file: OpenedFile): Promise<void> {
  const reading = await ask(file.bytes, (module) => module.reading());
  if (reading.needsLowering) return showAsItIs(file);
  if (reading.errors.length > 0 && (await showIfSource(file))) return;
  if (reading.unreadable) return refuse(file, reading);
  // Mistakes in a text are mended where they stand, and IR has comments to keep.
  if (reading.form === "ir" || reading.errors.some(({ place }) => place.range)) return showAsItIs(file);

  const opened = await showText(file, await ask(file.bytes, (module) => module.toText()));
  if (reading.errors.length > 0) {
    warn(`${file.name} is damaged, and this is as much of it as could be read`, reading.errors, opened.text);
  } else {
    // If the core fails here, it fails on the text's own check too, which says so.
    warnOfMendedProblems(opened).catch(() => undefined);
  }
}

function decode({ bytes }: OpenedFile): string {
  return new TextDecoder().decode(bytes);
}

async function showText({ name, bytes, fields = {} }: OpenedFile, text: string): Promise<Work> {
  const opened = new Work({ name, text, fields }, bytes);
  await pauseIfHuge(text);
  show(opened);
  return opened;
}

async function showAsItIs(file: OpenedFile): Promise<void> {
  await showText(file, decode(file));
}

function refuse(file: OpenedFile, { errors }: Reading): void {
  const isText = errors.some(({ place }) => place.range);
  const text = textOf(isText ? decode(file) : "");
  const asText = { label: "Open it as text", run: () => open(file.name, () => showAsItIs(file)) };
  const actions: Notice["actions"] = isText ? [asText] : [];
  const details = errors.slice(0, 1).map((error) => describeNote(error, text));
  notify({ topic: "open", tone: "error", title: `Could not open ${file.name}`, details, actions });
}

/** Some faults of a binary, such as instructions out of order, have no spelling in the text. */
async function warnOfMendedProblems(opened: Work): Promise<void> {
  const { text, original, name } = opened;
  const inFile = await ask(original, (module) => module.verify());
  if (inFile.length === 0) return;
  const inText = await ask(text, (module) => module.verify());
  if (work.peek() === opened && inFile.length > inText.length) {
    warn(`${name} has errors that its text does not show`, inFile, textOf(new TextDecoder().decode(original)));
  }
}

function warn(title: string, problems: Problem[], text: Text): void {
  const details = problems.slice(0, PROBLEMS_LISTED).map((problem) => describeNote(problem, text));
  if (problems.length > PROBLEMS_LISTED) details.push(`and ${problems.length - PROBLEMS_LISTED} more`);
  notify({ topic: "open", tone: "warning", title, details });
}
