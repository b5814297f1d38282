/** A block's bytes, sixteen to a row, with its padding hatched. */

import { useSignal } from "@preact/signals";
import { isSelected, selectLines } from "../../editor/linked";
import { count } from "../../ui/wording";
import type { ByteCell, ByteMap } from "../../wasm/core";

const WASHES = 6;

function Cell({ kind, path, ty, offset, size, width, member, line }: ByteCell) {
  const extent = size > 0 ? `${count(size, "byte")} at ${offset}` : `from ${offset} on`;
  const style = { gridColumn: `span ${width}` };
  if (kind === "padding") {
    return (
      <span
        class="byte-cell padding"
        style={style}
        role="img"
        aria-label={`Padding, ${extent}`}
        title={`Padding, ${extent}`}
      >
        {width > 1 && <small>{size}</small>}
      </span>
    );
  }
  return (
    <button
      type="button"
      class={`byte-cell ${kind} wash-${member % WASHES}`}
      style={style}
      title={`${path} : ${ty}, ${extent}`}
      aria-current={isSelected(line)}
      onClick={() => selectLines(line)}
    >
      <span>
        <bdi dir="ltr">{path}</bdi>
      </span>{" "}
      <small>{ty}</small>
    </button>
  );
}

export function Bytes({ map, name, startsOpen }: { map: ByteMap; name: string; startsOpen: boolean }) {
  const isOpen = useSignal(startsOpen);
  const { size, padding, stride, rows } = map;
  const fixed = size > 0 || stride === undefined ? [count(size, "byte")] : [];
  const extent = [...fixed, ...(stride === undefined ? [] : [`${count(stride, "byte")} for each element`])];
  return (
    <details
      class="bytes"
      open={isOpen.value}
      onToggle={({ currentTarget }) => {
        isOpen.value = currentTarget.open;
      }}
    >
      <summary>
        {extent.join(", then ")}
        {padding > 0 && <b> · {count(padding, "byte")} of padding</b>}
      </summary>
      {isOpen.value && (
        <ol aria-label={`Bytes of ${name}`}>
          {rows.map(({ offset, cells }) => (
            <li key={offset}>
              <span class="byte-offset">{offset}</span>
              {cells.map((cell) => (
                <Cell key={cell.offset} {...cell} />
              ))}
            </li>
          ))}
        </ol>
      )}
    </details>
  );
}
