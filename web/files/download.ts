/** Writes what the editor holds, in each form. */

import type { Text } from "@codemirror/state";
import { ask, type Input, type Question, Refusal } from "../core/client";
import { describeNote } from "../core/places";
import { reveal } from "../editor/commands";
import { dismiss, notify, notifyFailure } from "../state/notices";
import { settledWork } from "../state/session";
import { stringOf } from "../state/text";
import { count } from "../ui/wording";

interface Format {
  title: string;
  extension: string;
  write: Question<BlobPart>;
}

export const formats = {
  binary: { title: "a binary", extension: "spv", write: (module) => module.toBinary() },
  upstream: { title: "MLIR 22 text", extension: "upstream.mlir", write: (module) => module.toUpstream() },
  assembly: { title: "Khronos assembly", extension: "spvasm", write: (module) => module.toAssembly() },
} satisfies Record<string, Format>;

export function saveFile(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function withExtension(name: string, extension: string): string {
  return `${name.replace(/(\.upstream)?\.(spv|spirv|mlir|spvasm|txt|h|inc)$/i, "")}.${extension}`;
}

/** This needs nothing of the core, so it works whatever else has failed. */
export async function downloadText(): Promise<void> {
  const { name, text } = await settledWork();
  saveFile(withExtension(name, "mlir"), stringOf(text));
}

/** The text itself, or if it is in other dialects what it lowers to. */
async function inSpirv(text: Text): Promise<Input> {
  if (!(await ask(text, (module) => module.reading())).needsLowering) return text;
  const { bytes, problems } = await (await import("../passes/client")).lower(text);
  if (problems[0]) throw new Refusal(problems[0]);
  return bytes;
}

export async function download({ title, extension, write }: Format): Promise<void> {
  const { name, text, fields } = await settledWork();
  const failure = `Could not write this module as ${title}`;
  dismiss("download");
  try {
    const input = await inSpirv(text);
    const content = await ask(input, write);
    const save = () => saveFile(withExtension(name, extension), content);
    const problems = await ask(input, (module) => module.verify());
    const isOld = fields.source !== undefined && (await import("../source/source")).isOutOfDate.peek();
    if (problems.length === 0 && !isOld) return save();
    notify({
      topic: "download",
      tone: "warning",
      title: isOld ? "The shader code does not compile" : `This module has ${count(problems.length, "error")}`,
      details: [isOld ? "The module is of its last version that did." : "A driver may reject it, or crash."],
      actions: [{ label: "Download anyway", run: save }],
      until: "edit",
    });
  } catch (error) {
    if (!(error instanceof Refusal)) return notifyFailure("download", failure, error);
    const { range } = error.problem.place;
    const actions = range ? [{ label: "Show me", run: () => reveal(range) }] : [];
    const details = [describeNote(error.problem, text)];
    notify({ topic: "download", tone: "error", title: failure, details, actions, until: "edit" });
  }
}
