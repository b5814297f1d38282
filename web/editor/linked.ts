/** The editor's selected lines are the one selection that all views share. */

import { type Extension, RangeSetBuilder, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin } from "@codemirror/view";
import { computed } from "@preact/signals";
import { defineField } from "../state/fields";
import { work } from "../state/work";
import { reveal, selection } from "./commands";

/** Both count from 1. */
export interface Lines {
  first: number;
  last: number;
}

const lineAt = (offset: number) => work.value.text.lineAt(Math.min(offset, work.value.text.length)).number;
const first = computed(() => lineAt(selection.value.from));
const last = computed(() => lineAt(Math.max(selection.value.from, selection.value.to - 1)));

/** It changes only when the selection moves to other lines. */
export const selectedLines = computed<Lines>(() => ({ first: first.value, last: last.value }));

export function isSelected(line: number): boolean {
  return first.value <= line && line <= last.value;
}

/** Selects lines in the editor, and leaves the focus where it is. Line 0 stands for none. */
export function selectLines(first: number, last = first): void {
  const { text } = work.peek();
  if (first < 1) return;
  const [start, end] = [text.line(Math.min(first, text.lines)), text.line(Math.min(Math.max(first, last), text.lines))];
  reveal({ from: start.from + Math.max(0, start.text.search(/\S/)), to: end.to }, { focus: false });
}

/** The line of the cursor, or the first and last line of a selection. */
export const linkedLines = defineField({
  key: "lines",
  kind: "view",
  read: (stored) => (Array.isArray(stored) && stored.every(Number.isInteger) ? (stored as number[]) : undefined),
});

/** Puts the selection in the work's fields. Doing so at each move would save the whole text each time. */
export function rememberLines(): void {
  const { from, to } = selection.peek();
  linkedLines.value = to === 0 ? undefined : from === to ? [first.peek()] : [first.peek(), last.peek()];
}

function restoreLines(view: EditorView): void {
  const [first = 0, last] = linkedLines.value ?? [];
  if (first < 1 || first > view.state.doc.lines) return;
  const { from } = view.state.doc.line(first);
  if (last === undefined) reveal({ from, to: from }, { focus: false });
  else selectLines(first, last);
  view.dispatch({ effects: EditorView.scrollIntoView(from, { y: "center" }) });
}

export const linkedSelection: Extension = ViewPlugin.define((view) => {
  queueMicrotask(() => restoreLines(view));
  return {};
});

type ClassOfLine = (line: number) => string | undefined;

const setClasses = StateEffect.define<ClassOfLine | undefined>();

const classes = StateField.define<ClassOfLine | undefined>({
  create: () => undefined,
  update: (old, { effects }) => effects.reduce((last, effect) => (effect.is(setClasses) ? effect.value : last), old),
});

/** Lets `washLines` colour a view's lines. Only those on screen are asked about. */
export const washes: Extension = [
  classes,
  EditorView.decorations.of(({ state, viewport }) => {
    const [builder, classOf] = [new RangeSetBuilder<Decoration>(), state.field(classes)];
    for (let at = viewport.from; classOf && at <= viewport.to; at = state.doc.lineAt(at).to + 1) {
      const { from, number } = state.doc.lineAt(at);
      const name = classOf(number);
      if (name) builder.add(from, from, Decoration.line({ class: name }));
    }
    return builder.finish();
  }),
];

export function washLines(view: EditorView | undefined, classOf: ClassOfLine | undefined): void {
  view?.dispatch({ effects: setClasses.of(classOf) });
}
