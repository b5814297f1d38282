/** How the rest of the page sees and drives the editor. */

import { foldedRanges, unfoldEffect } from "@codemirror/language";
import type { StateEffect, Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import { ask } from "../core/client";
import { notifyFailure } from "../state/notices";
import type { Fix, Range } from "../wasm/core";

export const editorView = signal<EditorView>();

/** The main selection, and the end of it where the cursor is. */
export const selection = signal<Range & { head: number }>({ from: 0, to: 0, head: 0 });

/** Selects a range and brings it into view. A linked view that should keep the focus passes `focus: false`. */
export function reveal(range: Range, { focus = true } = {}): void {
  const view = editorView.peek();
  if (!view) return;
  const { length } = view.state.doc;
  const [from, to] = [Math.min(range.from, length), Math.min(range.to, length)];
  // After a long jump, what follows the place matters as much as what leads to it.
  const y = from < view.viewport.from || from > view.viewport.to ? "center" : "nearest";
  const effects: StateEffect<unknown>[] = [EditorView.scrollIntoView(from, { y, yMargin: 96, xMargin: 48 })];
  foldedRanges(view.state).between(from, from, (start, end) => {
    effects.push(unfoldEffect.of({ from: start, to: end }));
  });
  view.dispatch({ selection: { anchor: to, head: from }, effects });
  if (focus) view.focus();
}

/**
 * Makes an edit that was worked out for the text `basis`, as one step to undo. If the text has changed since, the edit
 * would land in the wrong place or undo newer typing, so it is dropped. Returns whether it was made.
 */
export function edit(basis: Text, range: Range, insert: string): boolean {
  const view = editorView.peek();
  if (view?.state.doc !== basis) return false;
  view.dispatch({ changes: { ...range, insert }, userEvent: "input.replace" });
  return true;
}

export function applyFix(basis: Text, { range, insert }: Fix): void {
  if (edit(basis, range, insert)) editorView.peek()?.focus();
}

/** Replaces the whole text with its IR, as the printer writes it. */
export async function convertToIr(text: Text): Promise<void> {
  try {
    const printed = await ask(text, (module) => module.toText());
    if (edit(text, { from: 0, to: text.length }, printed)) reveal({ from: 0, to: 0 });
  } catch (error) {
    notifyFailure("convert", "Could not convert this text", error);
  }
}
