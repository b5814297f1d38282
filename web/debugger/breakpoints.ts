/** Breakpoints in the editor's gutter. They move with the text, and are saved with the work as line numbers. */

import { type EditorState, type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { EditorView, GutterMarker, gutter } from "@codemirror/view";
import { breakpointOffsets, breakpoints } from "./state";

class Dot extends GutterMarker {
  override elementClass = "breakpoint";
}

const dot = new Dot();
const toggleLine = StateEffect.define<number>();

/** The start of each line that has one. */
export const breakpointStarts = StateField.define<number[]>({
  create: ({ doc }) => breakpointOffsets(doc),
  update(starts, { effects, changes, docChanged, newDoc }) {
    const toggled = effects.find((effect) => effect.is(toggleLine))?.value;
    if (toggled !== undefined) {
      return starts.includes(toggled) ? starts.filter((start) => start !== toggled) : [...starts, toggled];
    }
    return docChanged ? [...new Set(starts.map((start) => newDoc.lineAt(changes.mapPos(start, 1)).from))] : starts;
  },
});

export function toggleBreakpoint(view: EditorView, offset = view.state.selection.main.head): boolean {
  view.dispatch({ effects: toggleLine.of(view.state.doc.lineAt(offset).from) });
  return true;
}

function save(state: EditorState): void {
  const lines = state.field(breakpointStarts).map((start) => state.doc.lineAt(start).number);
  if (String(lines) !== String(breakpoints.value ?? [])) breakpoints.value = lines;
}

export const breakpointGutter: Extension = [
  breakpointStarts,
  gutter({
    class: "breakpoint-gutter",
    renderEmptyElements: true,
    markers: ({ state }) =>
      RangeSet.of(
        state.field(breakpointStarts).map((start) => dot.range(start)),
        true,
      ),
    domEventHandlers: { mousedown: (view, line) => toggleBreakpoint(view, line.from) },
  }),
  EditorView.updateListener.of(({ state }) => save(state)),
];
