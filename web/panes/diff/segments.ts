/** The rows of a unified diff, as a few segments however many lines there are. */

import type { Hunk } from "../../wasm/core";

const CONTEXT = 3;

export interface Segment {
  /** A fold is one row that stands for unchanged lines. */
  kind: "same" | "removed" | "added" | "fold";
  /** Its first row, and its first line on each side, all from 0. */
  row: number;
  before: number;
  after: number;
  lines: number;
}

export function rowsIn({ kind, lines }: Segment): number {
  return kind === "fold" ? 1 : lines;
}

/** `unfolded` holds the `before` of the folds that have been opened. */
export function segmentsOf(hunks: Hunk[], linesBefore: number, unfolded: ReadonlySet<number>): Segment[] {
  const segments: Segment[] = [];
  let [row, before, after] = [0, 0, 0];
  const add = (kind: Segment["kind"], lines: number) => {
    if (lines === 0) return;
    const segment = { kind, row, before, after, lines };
    segments.push(segment);
    row += rowsIn(segment);
    if (kind !== "added") before += lines;
    if (kind !== "removed") after += lines;
  };
  const addUnchanged = (end: number, tail: number) => {
    const head = row === 0 ? 0 : CONTEXT;
    const hidden = end - before - head - tail;
    if (hidden > 1 && !unfolded.has(before + head)) {
      add("same", head);
      add("fold", hidden);
    }
    add("same", end - before);
  };
  for (const hunk of hunks) {
    addUnchanged(hunk.before.start, CONTEXT);
    add("removed", hunk.before.end - before);
    add("added", hunk.after.end - after);
  }
  addUnchanged(linesBefore, 0);
  return segments;
}
