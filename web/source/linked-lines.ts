/** Tints the IR that came from the source line under the cursor, and the other way round, by the ops' `loc(…)`. */

import type { Extension, StateEffect, Text } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { effect } from "@preact/signals";
import { editorView, reveal, selection } from "../editor/commands";
import { decorationLayer, extend } from "../editor/decorations";
import { compiled } from "./source";

const LOCATION = / loc\(#[^\s:]+:(\d+):\d+\)$/;

const tint = Decoration.line({ class: "linked-line" });
const tints = decorationLayer("clear");

function sourceLineOf(line: string): number {
  return Number(LOCATION.exec(line)?.[1]);
}

function linesFrom(ir: Text, sourceLine: number): number[] {
  return [...ir.iterLines()].flatMap((line, index) => (sourceLineOf(line) === sourceLine ? [index + 1] : []));
}

function mark(view: EditorView, lines: number[], scroll: boolean): void {
  const { doc } = view.state;
  extend(view, tints.field);
  const starts = lines.filter((line) => line >= 1 && line <= doc.lines).map((line) => doc.line(line).from);
  const effects: StateEffect<unknown>[] = [tints.set.of(Decoration.set(starts.map((start) => tint.range(start))))];
  if (scroll && starts[0] !== undefined) effects.push(EditorView.scrollIntoView(starts[0], { yMargin: 64 }));
  view.dispatch({ effects });
}

/** Marks a source line and its IR, and scrolls the editor that the user is not in. */
function link(sourceView: EditorView, sourceLine: number, leader: "source" | "ir"): void {
  const irView = editorView.peek();
  if (!irView) return;
  const lines = linesFrom(irView.state.doc, sourceLine);
  mark(irView, lines, false);
  mark(sourceView, lines.length > 0 ? [sourceLine] : [], leader === "ir" && sourceLine !== cursorLine(sourceView));
  // The other views follow the IR's cursor.
  const from = leader === "source" && lines[0] ? irView.state.doc.line(lines[0]).from : undefined;
  if (from !== undefined) reveal({ from, to: from }, { focus: false });
}

function cursorLine({ state }: EditorView): number {
  return state.doc.lineAt(state.selection.main.head).number;
}

function linkFromSource(view: EditorView): void {
  link(view, cursorLine(view), "source");
}

export const linkedLines: Extension = [
  tints.field,
  EditorView.updateListener.of(({ view, selectionSet, docChanged }) => {
    if (selectionSet && !docChanged) linkFromSource(view);
  }),
];

/** Follows the IR's cursor, and the source's after each compilation. Returns a function that stops it. */
export function followIr(sourceView: EditorView): () => void {
  let lastCompiled = compiled.value;
  return effect(() => {
    const [{ head }, nowCompiled] = [selection.value, compiled.value];
    // The IR editor publishes its selection in the course of an update.
    const timer = setTimeout(() => {
      const ir = editorView.peek()?.state.doc;
      if (nowCompiled !== lastCompiled && !editorView.peek()?.hasFocus) linkFromSource(sourceView);
      else if (ir) link(sourceView, sourceLineOf(ir.lineAt(Math.min(head, ir.length)).text), "ir");
      lastCompiled = nowCompiled;
    });
    return () => clearTimeout(timer);
  });
}
