import { undo } from "@codemirror/commands";
import type { Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { ask } from "../core/client";
import { showModule } from "../files/module";
import { showIfPastedSource } from "../source/entry";
import { open } from "../state/session";
import { stringOf } from "../state/text";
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
  if (reading?.errors.length) return showIfPastedSource(text);
  const view = editorView.peek();
  if (!reading || !isConvertible(reading) || view?.state.doc !== text) return;
  undo(view);
  await open("the pasted module", () =>
    showModule({ name: "pasted", bytes: new TextEncoder().encode(stringOf(text)) }),
  );
}

/** Assembly or hex that is pasted over the whole text opens as work of its own, which keeps its ids. */
export const convertOnPaste = EditorView.updateListener.of(({ transactions, startState, state }) => {
  if (!transactions.some((transaction) => transaction.isUserEvent("input.paste"))) return;
  const { from, to } = startState.selection.main;
  if (to - from === startState.doc.length) void convert(state.doc);
});
