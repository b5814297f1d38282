/** One value, in every invocation of the workgroup. */

import type { Text } from "@codemirror/state";
import { lineAndColumn } from "../core/places";
import { byIndex, Choice } from "../run/Choice";
import { useResult } from "../run/use-result";
import { describeInvocation } from "../run/wording";
import type { Extent, Stop } from "../wasm/run";
import { debugAt } from "./session";
import { FIRST, invocation, watched } from "./state";

const MOST_SHOWN = 1024;

function Values({ op, stop, size: [width, height] }: { op: number; stop: Stop; size: Extent }) {
  const values = useResult((session) => session.acrossWorkgroup(op), [op, stop])?.slice(0, MOST_SHOWN) ?? [];
  const own = invocation.value ?? FIRST;
  const longest = Math.min(40, Math.max(3, ...values.map((value) => value?.length ?? 0))) + 3;
  const columns =
    height > 1 ? `repeat(${width}, minmax(${longest}ch, 1fr))` : `repeat(auto-fill, minmax(${longest}ch, 1fr))`;
  return (
    <fieldset class="debug-workgroup" aria-label="Across the workgroup" style={{ gridTemplateColumns: columns }}>
      {values.map((value, index) => {
        const local: Extent = [index % width, Math.floor(index / width) % height, Math.floor(index / width / height)];
        const other = { ...own, local };
        return (
          <button
            key={String(local)}
            type="button"
            aria-current={String(local) === String(own.local)}
            title={`${value ?? "Not reached"}\nClick to follow ${describeInvocation(other)}`}
            onClick={() => debugAt(other, stop.next?.from)}
          >
            <small>{height > 1 ? local.slice(0, 2).join(",") : index}</small>
            <span>{value ?? "–"}</span>
          </button>
        );
      })}
    </fieldset>
  );
}

export function Workgroup({ stop, text, size }: { stop: Stop; text: Text; size: Extent }) {
  const op = watched.value;
  const names = stop.values.map(
    ({ range }) => `${text.sliceString(range.from, range.to)}, line ${lineAndColumn(text, range.from).line}`,
  );
  const at = stop.values.findIndex((value) => value.op === op);
  const choose = (index: string) => {
    watched.value = stop.values[Number(index)]?.op;
  };
  const none = op !== undefined && at < 0 ? "Not yet computed here" : "Choose a value";
  return (
    <div class="run-section">
      <div class="debug-row">
        <strong>Across the workgroup</strong>
        <Choice label="Value to show" value={`${at}`} choices={{ ...byIndex(names), "-1": none }} onChoose={choose} />
        {op === undefined && <small>or click one in the editor</small>}
      </div>
      {op !== undefined && <Values op={op} stop={stop} size={size} />}
    </div>
  );
}
