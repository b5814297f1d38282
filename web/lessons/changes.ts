/** Makes the edits that a lesson spells out, which saves typing on a tablet or in a lecture. */

import { EditorView } from "@codemirror/view";
import { editorView } from "../editor/commands";
import { sourceView } from "../source/editor";
import { showToast } from "../state/notices";
import type { Change } from "./format";

/** Indentation is not compared, and new lines get that of the first. */
function locate(text: string, { before, after }: Change) {
  const lines = before.split("\n").map((line) => line.replace(/[^\w\s]/g, "\\$&"));
  const found = before && new RegExp(lines.join("[ \\t]*\\n[ \\t]*")).exec(text);
  if (!found) return undefined;
  const [indent] = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", found.index) + 1, found.index)) ?? [];
  return { from: found.index, to: found.index + found[0].length, insert: after.split("\n").join(`\n${indent}`) };
}

function applyIn(view: EditorView | undefined, wanted: Change[]): boolean {
  const text = view?.state.doc.toString() ?? "";
  const changes = wanted.flatMap((change) => locate(text, change) ?? []);
  const [first] = changes.sort((a, b) => a.from - b.from);
  if (!view || !first || changes.length < wanted.length) return false;
  view.dispatch({
    changes,
    selection: { anchor: first.from, head: first.from + first.insert.length },
    effects: EditorView.scrollIntoView(first.from, { y: "center" }),
    userEvent: "input.replace",
  });
  return true;
}

/** In the shader code if they are found there, and otherwise in the IR. One undo takes them back. */
export function applyChanges(changes: Change[]): void {
  if (applyIn(sourceView.peek(), changes) || applyIn(editorView.peek(), changes)) return;
  showToast("The text to change is no longer there.");
}
