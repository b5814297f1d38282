/** A table of any length. Only the rows in view exist, here or on this thread. */

import { useSignal } from "@preact/signals";
import { ArrowDownToLine } from "lucide-preact";
import { useRef } from "preact/hooks";
import { Button } from "../../ui/Button";
import { useSize } from "../../ui/size";
import { count } from "../../ui/wording";
import type { Baseline, Cell } from "../../wasm/run";
import { ask } from "../client";
import { useResult } from "../use-result";
import { inputsOf, type ViewProps } from "./view";

const ROW_HEIGHT = 22;
/** Browsers lay out nothing much taller, so past this a pixel of scrolling is more than a pixel of rows. */
const TALLEST = 8_000_000;
const INDEX_WIDTH = 72;

const WHERE: Record<Baseline, string> = {
  input: "in the input",
  previous: "in the run before",
  expected: "is expected",
  cpu: "on the CPU",
  stop: "at the last stop",
};

function cellWidth(scalar: string): number {
  if (scalar.endsWith("64")) return 176;
  return scalar.endsWith("8") ? 44 : scalar.startsWith("f") ? 108 : 90;
}

function markOf({ baseline, isRounding }: Cell, against: Baseline) {
  if (baseline === undefined) return {};
  return {
    "data-mark": isRounding ? "rounding" : against === "cpu" || against === "expected" ? "differs" : "changed",
    title: `${baseline} ${WHERE[against]}`,
  };
}

export function Members(props: ViewProps) {
  const { id, table, tableIndex } = props;
  const cells = useResult((session) => session.cells(id, tableIndex, 0, table.columns.length), inputsOf(props));
  return (
    <dl class="memory-members">
      {cells?.map((cell, index) => (
        <div key={table.columns[index]}>
          <dt title={table.columns[index]?.scalar}>{table.columns[index]?.name || "value"}</dt>
          <dd {...markOf(cell, id.baseline)}>{cell.text}</dd>
        </div>
      ))}
    </dl>
  );
}

export function TableView(props: ViewProps) {
  const { id, memory, table, tableIndex } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(scroller).value;
  const scrollTop = useSignal(0);
  const found = useSignal(-1);

  // A plain list of numbers is folded to fill the width.
  const [only] = table.columns.length === 1 ? table.columns : [];
  const fitting = only ? (width - INDEX_WIDTH) / cellWidth(only.scalar) : 1;
  const fold = Math.min(2 ** Math.floor(Math.log2(Math.max(1, fitting))), 16, table.rows);
  const across = fold * table.columns.length;
  const lines = Math.ceil(table.rows / fold);
  const visible = Math.max(1, Math.floor(height / ROW_HEIGHT) - 1);
  const hidden = Math.max(0, lines - visible);
  const travel = Math.min(hidden * ROW_HEIGHT, TALLEST);
  const first = travel && Math.min(hidden, Math.round((scrollTop.value / travel) * hidden));
  const page = useResult(
    async (session) => ({
      first,
      across,
      cells: await session.cells(id, tableIndex, first * across, (first + visible + 1) * across),
    }),
    [...inputsOf(props), first, across, visible],
  );

  const goTo = (cell: number) => {
    found.value = cell;
    scroller.current?.scrollTo({ top: ((Math.floor(cell / across) - 1) / Math.max(1, hidden)) * travel });
  };
  const findNext = async () => {
    const from = Math.max(found.value + 1, first * across);
    const cell = await ask((session) => session.nextDifference(id, tableIndex, from));
    if (cell !== undefined) goTo(cell);
  };
  const label = (row: number) => {
    const side = table.kind === "texels" ? memory.image?.size[0] : undefined;
    return side ? `${row % side}, ${Math.floor(row / side)}` : row;
  };
  const headings = Array.from({ length: across }, (_, at) =>
    fold > 1 ? `+${at}` : table.columns[at]?.name || "value",
  );
  const shown = page?.across === across ? page : undefined;
  const rows = Array.from(
    { length: Math.ceil((shown?.cells.length ?? 0) / across) },
    (_, at) => (shown?.first ?? 0) + at,
  );
  const tableWidth = table.columns.reduce((sum, { scalar }) => sum + fold * cellWidth(scalar), INDEX_WIDTH);
  return (
    <>
      <div
        class="memory-stage memory-table"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        ref={scroller}
        onScroll={(event) => (scrollTop.value = event.currentTarget.scrollTop)}
      >
        <div style={{ height: `${height + travel}px` }}>
          <div class="memory-window" style={{ height: `${height}px`, minWidth: `${tableWidth}px` }}>
            <table aria-label={memory.name || memory.key} aria-rowcount={lines + 1}>
              <thead>
                <tr>
                  <th style={{ width: `${INDEX_WIDTH}px` }}>{table.kind === "texels" ? "x, y" : "#"}</th>
                  {headings.map((heading, at) => (
                    <th key={`${at} ${heading}`} title={`${heading}: ${(only ?? table.columns[at])?.scalar}`}>
                      {heading}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {rows.map((row, at) => (
                  <tr key={row} aria-rowindex={row + 2}>
                    <th scope="row">{label(row * fold)}</th>
                    {shown?.cells.slice(at * across, (at + 1) * across).map((cell, column) => (
                      <td
                        key={headings[column]}
                        aria-current={row * across + column === found.value}
                        title={cell.text}
                        {...markOf(cell, id.baseline)}
                      >
                        {cell.text}
                      </td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
        </div>
      </div>
      <div class="memory-foot">
        <small>
          {count(table.rows, "element")}
          {only && ` of ${only.scalar}`}
          {table.isCut && `, each cut to ${table.columns.length} scalars`}
        </small>
        <input
          type="number"
          min={0}
          max={table.rows - 1}
          aria-label="Go to element"
          placeholder="Go to"
          onInput={({ currentTarget }) =>
            currentTarget.value && goTo(Math.floor(currentTarget.valueAsNumber) * table.columns.length)
          }
        />
        <Button variant="quiet" small icon={ArrowDownToLine} disabled={!memory.differences?.cells} onClick={findNext}>
          Next marked
        </Button>
      </div>
    </>
  );
}
