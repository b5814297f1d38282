import { undo } from "@codemirror/commands";
import type { Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { ask } from "../core/client";
import { openPasted } from "../files/open";
import { isPastedSource } from "../source/entry";
import { stringOf } from "../state/text";
import { work } from "../state/work";
import type { Form, Reading } from "../wasm/core";
import { editorView } from "./commands";

export const FORM_NAMES: Record<Form, string> = {
  ir: "IR",
  binary: "a binary",
  assembly: "Khronos assembly",
  hex: "hex words",
};

export function isConvertible({ form, errors }: Reading): boolean {
  return form !== "ir" && errors.length === 0;
}

async function convert(text: Text): Promise<void> {
  // If the core fails on this text, the check that follows every edit says so.
  const reading = await ask(text, (module) => module.reading()).catch(() => undefined);
  const isOwnWork =
    reading && (reading.errors.length > 0 ? await isPastedSource(stringOf(text)) : isConvertible(reading));
  const view = editorView.peek();
  if (!isOwnWork || view?.state.doc !== text) return;
  if (undo(view) && !work.peek().isBlank) work.peek().noteTakenBack();
  openPasted(stringOf(text));
}

/** Assembly, hex or source that is pasted over the whole text opens as work of its own, and the text comes back. */
export const convertOnPaste = EditorView.updateListener.of(({ transactions, startState, state }) => {
  if (!transactions.some((transaction) => transaction.isUserEvent("input.paste"))) return;
  const { from, to } = startState.selection.main;
  if (to - from === startState.doc.length) void convert(state.doc);
});
