/** A read-only view of one source file. */

import { EditorState } from "@codemirror/state";
import { EditorView, GutterMarker, gutter, keymap, lineNumbers } from "@codemirror/view";
import { codeView } from "../../editor/extensions";
import { washes } from "../../editor/linked";
import { searching } from "../../editor/search";
import { colours } from "../../source/colours";
import { count } from "../../ui/wording";
import type { SourceFile } from "../../wasm/core";

class OpCount extends GutterMarker {
  readonly ops: number;

  constructor(ops: number) {
    super();
    this.ops = ops;
  }

  override eq(other: OpCount): boolean {
    return other.ops === this.ops;
  }

  override toDOM(): Node {
    return Object.assign(document.createElement("span"), { textContent: this.ops, title: count(this.ops, "op") });
  }
}

export interface Behaviour {
  opsOf(row: number): number;
  numberOf(row: number): number | undefined;
  /** The user went to a row, or chose it again. */
  onRow(row: number): void;
}

export function sourceState({ text }: SourceFile, { opsOf, numberOf, onRow }: Behaviour): EditorState {
  const chooseRow = ({ state }: EditorView) => {
    onRow(state.doc.lineAt(state.selection.main.head).number);
    return true;
  };
  return EditorState.create({
    doc: text,
    extensions: [
      EditorState.readOnly.of(true),
      EditorState.lineSeparator.of("\n"),
      EditorView.contentAttributes.of({ "aria-label": "Source", tabindex: "0", inputmode: "none" }),
      keymap.of([{ key: "Enter", run: chooseRow }]),
      lineNumbers({ formatNumber: (row) => String(numberOf(row) ?? row) }),
      codeView,
      searching,
      colours,
      washes,
      gutter({
        class: "op-counts",
        side: "after",
        lineMarker({ state }, { from }) {
          const ops = opsOf(state.doc.lineAt(from).number);
          return ops > 0 ? new OpCount(ops) : null;
        },
        lineMarkerChange: ({ transactions }) => transactions.some(({ effects }) => effects.length > 0),
      }),
      EditorView.domEventObservers({ click: (_event, view) => void chooseRow(view) }),
      EditorView.updateListener.of(({ transactions, startState, state, view }) => {
        const rowIn = ({ doc, selection }: EditorState) => doc.lineAt(selection.main.head).number;
        const isByKey = transactions.some((it) => it.isUserEvent("select") && !it.isUserEvent("select.pointer"));
        if (isByKey && rowIn(startState) !== rowIn(state)) chooseRow(view);
      }),
    ],
  });
}
