import { tokensOf } from "../editor/tokens";
import type { Range } from "../wasm/core";

const LONGEST = 600;

export interface Piece extends Range {
  className?: string;
}

/** A line cut into its tokens and the gaps between them. */
export function piecesOf(line: string): Piece[] {
  const pieces: Piece[] = [];
  let at = 0;
  for (const { kind, from, to } of tokensOf(line)) {
    if (from > at) pieces.push({ from: at, to: from });
    pieces.push({ from, to, className: `token-${kind}` });
    at = to;
  }
  return at < line.length ? [...pieces, { from: at, to: line.length }] : pieces;
}

/** IR or assembly in the editor's colours. `marks` are ranges to stress. */
export function Code({ text, marks = [] }: { text: string; marks?: Range[] }) {
  const shown = text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;
  return (
    <code>
      {piecesOf(shown).map(({ from, to, className }) => {
        const Tag = marks.some((mark) => mark.from < to && from < mark.to) ? "mark" : "span";
        return (
          <Tag key={from} class={className}>
            {shown.slice(from, to)}
          </Tag>
        );
      })}
    </code>
  );
}
