/** An instruction's words: in its row, under the pointer, and one by one in the inspector. */

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Code } from "../../ui/Code";
import { count } from "../../ui/wording";
import type { BinaryRow, BinaryWord } from "../../wasm/core";

const WORDS_IN_ROW = 12;

const ROLES: [BinaryWord["role"], string][] = [
  ["opcode", "length and opcode"],
  ["type", "result type"],
  ["result", "result"],
  ["id", "id"],
  ["enumerant", "enumerant"],
  ["literal", "number"],
  ["string", "string"],
];

const hovered = signal<{ word: BinaryWord; offset: number; box: DOMRect }>();

function hex(value: number): string {
  return value.toString(16).padStart(8, "0");
}

function leave(): void {
  hovered.value = undefined;
}

export function RowContent({ row: { offset, length, assembly, words } }: { row: BinaryRow }) {
  return (
    <>
      <span class="binary-offset">{offset}</span>
      <Code text={assembly} />
      <span class="binary-words" aria-hidden>
        {words.slice(0, WORDS_IN_ROW).map((word, at) => (
          <span
            key={at}
            class={`word word-${word.role}`}
            onPointerEnter={({ currentTarget }) => {
              hovered.value = { word, offset: offset + at, box: currentTarget.getBoundingClientRect() };
            }}
            onPointerLeave={leave}
          >
            {hex(word.value)}
          </span>
        ))}
        {length > WORDS_IN_ROW && <span>+{length - WORDS_IN_ROW}</span>}
      </span>
    </>
  );
}

function Tip() {
  if (!hovered.value) return null;
  const { word, offset, box } = hovered.value;
  const left = `min(${box.left}px, 100vw - var(--width) - 8px)`;
  return (
    <div class="word-tip" role="tooltip" style={{ top: `${box.bottom + 4}px`, left }}>
      <b class={`word-${word.role}`}>{word.field}</b>
      <small>
        word {offset}, byte 0x{(offset * 4).toString(16)}
      </small>
      <code>{word.meaning}</code>
    </div>
  );
}

export function WordTip({ children }: { children: ComponentChildren }) {
  return (
    <div class="pane-content" onScrollCapture={leave} onPointerLeave={leave}>
      {children}
      <Tip />
    </div>
  );
}

export function Inspector({ row, onFollow }: { row: BinaryRow | undefined; onFollow(row: number): void }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="binary-inspector" aria-label="Words of the instruction" tabIndex={0}>
      {row ? (
        <table>
          <tbody>
            {row.words.map(({ value, role, field, meaning, target }, at) => (
              <tr key={at}>
                <td class="binary-offset">{row.offset + at}</td>
                <td>
                  <span class={`word word-${role}`}>{hex(value)}</span>
                </td>
                <th scope="row">{field}</th>
                <td>
                  {target === undefined ? (
                    <code>{meaning}</code>
                  ) : (
                    <button type="button" title="Go to its definition" onClick={() => onFollow(target)}>
                      <Code text={meaning} />
                    </button>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        <div class="binary-legend">
          <p>Select an instruction, here or in the editor, to have each word explained. Offsets count words.</p>
          <p>
            {ROLES.map(([role, name]) => (
              <span key={role} class={`word word-${role}`}>
                {name}
              </span>
            ))}
          </p>
        </div>
      )}
      {row && row.length > row.words.length && <p>and {count(row.length - row.words.length, "more word")}</p>}
    </section>
  );
}
