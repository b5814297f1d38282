import type { Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { ask } from "../core/client";
import { showIfPastedSource } from "../source/entry";
import { showToast } from "../state/notices";
import type { Form, Reading } from "../wasm/core";
import { convertToIr } from "./commands";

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
  if (reading?.errors.length) return showIfPastedSource(text);
  if (!reading || !isConvertible(reading)) return;
  await convertToIr(text);
  showToast(`Converted from ${FORM_NAMES[reading.form]}. Undo brings back what you pasted.`);
}

/** Assembly or hex that is pasted over the whole text turns into IR, as it would if it were opened. */
export const convertOnPaste = EditorView.updateListener.of(({ transactions, startState, state }) => {
  if (!transactions.some((transaction) => transaction.isUserEvent("input.paste"))) return;
  const { from, to } = startState.selection.main;
  if (to - from === startState.doc.length) void convert(state.doc);
});
