import { EditorState } from "@codemirror/state";
import { expect, test } from "vitest";
import { lineChanges } from "./line-changes";

const change = (doc: string, after: string) => EditorState.create({ doc }).update({ changes: lineChanges(doc, after) });

test("any text becomes any other", () => {
  const texts = ["", "\n", "a", "a\n", "a\nb", "b\n\na\nb", "a\nx\nb\n", "a\nb\na\nb\n"];
  for (const before of texts) for (const after of texts) expect(change(before, after).newDoc.toString()).toBe(after);
});

test("a mark stays on its line when that line and others around it change", () => {
  const { changes, newDoc } = change("two\nadd 2\nsame\nsource 2\n", "three\nadd 3\nsame\nsource 3\n");
  expect([4, 10].map((start) => newDoc.lineAt(changes.mapPos(start, 1)).number)).toEqual([2, 3]);
});
