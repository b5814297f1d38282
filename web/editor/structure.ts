/** Folding and indentation, both from the brackets that end lines. They need no parse, so size doesn't slow them. */

import { foldService, indentService } from "@codemirror/language";
import type { Extension, Line, Text } from "@codemirror/state";
import type { Range } from "../wasm/core";
import { isAside } from "./tokens";

const OPENS = /[{([](?=\s*(?:loc\(.*\)\s*)?(?:\/\/.*)?$)/;
const CLOSES = /^\s*[})\]]/;

/** An opening bracket is looked for this near the end of a line. */
const TAIL = 300;

/** The fewest lines of debug instructions or source text that are worth a fold. */
const ASIDE_LINES = 3;

function indentOf(line: string): number {
  return line.search(/\S|$/);
}

/** The offset in the line just after the bracket that it leaves open. */
function openingIn(line: string): number | undefined {
  const start = Math.max(0, line.length - TAIL);
  const found = line.slice(start).search(OPENS);
  return found < 0 ? undefined : start + found + 1;
}

/** The offset and text of the first line after `line` that passes the test. */
function findAfter(doc: Text, line: Line, test: (text: string) => boolean): { from: number; text: string } | undefined {
  let from = line.to + 1;
  if (line.number === doc.lines) return undefined;
  for (const text of doc.iterLines(line.number + 1)) {
    if (test(text)) return { from, text };
    from += text.length + 1;
  }
  return undefined;
}

function bracketFold(doc: Text, line: Line): Range | null {
  const opening = openingIn(line.text);
  if (opening === undefined) return null;
  const indent = indentOf(line.text);
  // Looking at one character rules out nearly every line, which matters when the bracket is the module's.
  const closing = findAfter(doc, line, (text) => text[indent] !== " " && CLOSES.test(text) && indentOf(text) <= indent);
  return closing ? { from: line.from + opening, to: closing.from + indentOf(closing.text) } : null;
}

/** A run of debug instructions or source text folds into its first line. */
function asideFold(doc: Text, line: Line): Range | null {
  if (line.number > 1 && isAside(doc.line(line.number - 1).text)) return null;
  const to = (findAfter(doc, line, (text) => !isAside(text))?.from ?? doc.length + 1) - 1;
  return doc.lineAt(to).number - line.number + 1 >= ASIDE_LINES ? { from: line.to, to } : null;
}

export function foldAt(doc: Text, line: Line): Range | null {
  return isAside(line.text) ? asideFold(doc, line) : bracketFold(doc, line);
}

export const structure: Extension = [
  foldService.of(({ doc }, lineStart) => foldAt(doc, doc.lineAt(lineStart))),
  indentService.of((context, at) => {
    const line = context.lineAt(at);
    if (line.from === 0) return 0;
    const breaksHere = context.simulatedBreak === line.from;
    const above = context.lineAt(breaksHere ? line.from : line.from - 1, -1).text;
    const opens = openingIn(above) !== undefined || above.trimStart().startsWith("^");
    const steps = Number(opens) - Number(CLOSES.test(context.textAfterPos(at)));
    return Math.max(0, context.countColumn(above, indentOf(above)) + steps * context.unit);
  }),
];
