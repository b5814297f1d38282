import type { Text } from "@codemirror/state";
import type { Note, Place } from "../wasm/core";

/** Both count from one. */
export function lineAndColumn(text: Text, offset: number): { line: number; column: number } {
  const line = text.lineAt(Math.min(offset, text.length));
  return { line: line.number, column: offset - line.from + 1 };
}

export function describePlace({ range, word }: Place, text: Text): string | undefined {
  if (word !== undefined) return `word ${word}`;
  if (!range) return undefined;
  const { line, column } = lineAndColumn(text, range.from);
  return `line ${line}, column ${column}`;
}

/** As in "word 212: OpLoad uses %57, which is never defined". */
export function describeNote({ place, message }: Note, text: Text): string {
  const where = describePlace(place, text);
  return where ? `${where}: ${message}` : message;
}
