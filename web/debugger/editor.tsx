/** The debugger in the editor: its controls, the current line, and each value beside its name. */

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, type Panel, showPanel, WidgetType } from "@codemirror/view";
import { render } from "preact";
import { editorView, reveal } from "../editor/commands";
import { extend } from "../editor/decorations";
import { openPane } from "../panes/registry";
import { markFindings } from "../run/marks";
import type { Value } from "../wasm/run";
import { breakpointGutter, breakpointStarts, toggleBreakpoint } from "./breakpoints";
import { Controls } from "./Controls";
import { type Debugging, watched } from "./state";
import "./debugger.css";

const LONGEST_VALUE = 44;

class ValueWidget extends WidgetType {
  readonly value: Value;
  readonly isNew: boolean;

  constructor(value: Value, isNew: boolean) {
    super();
    this.value = value;
    this.isNew = isNew;
  }

  override eq({ value, isNew }: ValueWidget): boolean {
    return value.op === this.value.op && value.text === this.value.text && isNew === this.isNew;
  }

  toDOM(): HTMLElement {
    const { op, text } = this.value;
    return Object.assign(document.createElement("span"), {
      className: this.isNew ? "debug-value new" : "debug-value",
      textContent: text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text,
      title: `${text}\nClick to see it across the workgroup`,
      onclick() {
        watched.value = op;
        openPane.value = "debug";
      },
    });
  }
}

function controlPanel(): Panel {
  const dom = document.createElement("div");
  render(<Controls />, dom);
  return { dom, top: true, destroy: () => render(null, dom) };
}

const setStop = StateEffect.define<DecorationSet | null>();

/** Null while there is no session. */
const stopDisplay = StateField.define<DecorationSet | null>({
  create: () => null,
  update(shown, { effects, docChanged }) {
    const set = effects.find((effect) => effect.is(setStop));
    if (set) return set.value;
    return docChanged ? null : shown;
  },
  provide: (field) => [
    EditorView.decorations.from(field, (shown) => shown ?? Decoration.none),
    showPanel.from(field, (shown) => shown && controlPanel),
  ],
});

/** The editor, with the gutter for breakpoints. */
export function debuggingEditor(): EditorView | undefined {
  const view = editorView.peek();
  if (view) extend(view, breakpointStarts, [breakpointGutter, stopDisplay]);
  return view;
}

export function toggleAtCursor(): void {
  const view = debuggingEditor();
  if (view) toggleBreakpoint(view);
}

function decorate({ subject: { text }, stop, changed }: Debugging): DecorationSet {
  if (!stop) return Decoration.none;
  const line = (from: number, name: string) => Decoration.line({ class: name }).range(text.lineAt(from).from);
  const values = stop.values.map((value) => {
    const widget = new ValueWidget(value, changed?.has(value.op) ?? false);
    return Decoration.widget({ widget, side: 1 }).range(value.range.to);
  });
  const calls = stop.calls.map(({ from }) => line(from, "debug-call"));
  return Decoration.set([...values, ...calls, ...(stop.next ? [line(stop.next.from, "debug-next")] : [])], true);
}

export function showStop(shown: Debugging | undefined): void {
  const view = debuggingEditor();
  const current = shown?.subject.text === view?.state.doc ? shown : undefined;
  view?.dispatch({ effects: setStop.of(current ? decorate(current) : null) });
  if (!current?.stop) return;
  const { next, log } = current.stop;
  markFindings(current.subject.text, log.findings);
  // Linked panes, such as the source, follow the selection.
  if (next) reveal({ from: next.from, to: next.from }, { focus: false });
}
