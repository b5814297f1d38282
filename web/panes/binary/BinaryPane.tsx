import type { Text } from "@codemirror/state";
import { signal, useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { ask } from "../../core/client";
import { changesSinceOpened, counterpart, hasOwnIds } from "../../core/compare";
import { type Lines, selectedLines, selectLines } from "../../editor/linked";
import { notifyFailure } from "../../state/notices";
import { type Work, work } from "../../state/work";
import { useSize } from "../../ui/size";
import { VirtualList } from "../../ui/VirtualList";
import { byteSize, count } from "../../ui/wording";
import { Shown, useAnswer } from "../answer";
import { Inspector, RowContent, WordTip } from "./Words";
import "./binary.css";

const HEADER_ROWS = 5;
/** From this width on, the words fit beside the assembly. */
const WIDE = 960;

/** The work whose file is shown as it was opened, and not as it would be downloaded. */
const asOpened = signal<Work>();

/** The binary on show, and the changes that lie between its lines and the editor's. */
async function binaryOf(work: Work, text: Text, stale?: AbortSignal) {
  if (asOpened.peek() !== work) return { input: text, hunks: [] };
  return { input: work.original, hunks: await changesSinceOpened(work, text, stale) };
}

/** The row that stands for the editor's selection, and a way to choose another. */
function useActiveRow(isOriginal: boolean) {
  const active = useSignal<number>();
  /** The selection that this pane made. Several rows may share a line, and the chosen one must stay. */
  const own = useRef<{ lines: Lines; text: Text; isOriginal: boolean }>(undefined);
  const lines = selectedLines.value;
  useAnswer(
    async (work, text, stale) => {
      const made = own.current;
      if (made?.lines === selectedLines.peek() && made.text === text && made.isOriginal === isOriginal) return;
      const { input, hunks } = await binaryOf(work, text, stale);
      const [first, last] = [counterpart(hunks, lines.first, "after"), counterpart(hunks, lines.last, "after")];
      const row = await ask(input, (module) => module.rowOfLines(first.first, last.last), stale);
      active.value = first.fate === "removed" && lines.first === lines.last ? undefined : row;
    },
    [lines, isOriginal],
  );
  const choose = async (index: number) => {
    active.value = index;
    const { text } = work.peek();
    const { input, hunks } = await binaryOf(work.peek(), text);
    const [row] = await ask(input, (module) => module.binaryRows(index, index + 1));
    if (active.peek() !== index || text !== work.peek().text) return;
    const { first, last, fate } = counterpart(hunks, row?.line ?? 0, "before");
    if (fate !== "removed") selectLines(first, last);
    own.current = { lines: selectedLines.peek(), text, isOriginal };
  };
  const chooseOrSay = (index: number) =>
    void choose(index).catch((error: unknown) => notifyFailure("binary", "Could not find that line", error));
  return [active.value, chooseOrSay] as const;
}

function useRows(start: number, end: number, isOriginal: boolean) {
  return useAnswer(
    async (work, text, stale) => {
      const { input, hunks } = await binaryOf(work, text, stale);
      const [summary, rows] = await ask(
        input,
        (module) => Promise.all([module.binarySummary(), module.binaryRows(start, end)]),
        stale,
      );
      return { summary, rows, start, hunks };
    },
    [start, end, isOriginal],
  );
}

export default function BinaryPane() {
  const element = useRef<HTMLDivElement>(null);
  const isWide = useSize(element).value.width >= WIDE;
  const isOriginal = asOpened.value === work.value;
  const hasFile = useAnswer(hasOwnIds).answer;
  const window = useSignal<[number, number]>([0, 40]);
  const [active, choose] = useActiveRow(isOriginal);
  const inspected = useRows(active ?? 0, active === undefined ? 0 : active + 1, isOriginal).answer?.rows[0];
  const listed = useRows(...window.value, isOriginal);
  const size = listed.answer?.summary;
  const { first, last } = selectedLines.value;
  const showFile = (event: { currentTarget: HTMLSelectElement }) => {
    asOpened.value = event.currentTarget.value === "opened" ? work.value : undefined;
  };
  return (
    <div class="pane-content binary" data-wide={isWide} ref={element}>
      <div class="pane-bar">
        {hasFile && (
          <select aria-label="Which binary" value={isOriginal ? "opened" : "download"} onChange={showFile}>
            <option value="download">As it would download</option>
            <option value="opened">As it was opened</option>
          </select>
        )}
        <span class="pane-summary">
          {size && `${byteSize(size.bytes)} · ${count(size.rows - HEADER_ROWS, "instruction")}`}
        </span>
      </div>
      <Shown of={listed}>
        {({ summary, rows, start, hunks }) => (
          <>
            {summary.damage && <p class="pane-note">{summary.damage}</p>}
            <WordTip>
              <VirtualList
                id="instructions"
                label="Instructions"
                count={summary.rows}
                rowHeight={isWide ? 24 : 42}
                active={active}
                onMove={choose}
                onWindow={(start, end) => {
                  window.value = [start, end];
                }}
                row={(index) => {
                  const row = rows[index - start];
                  const line = counterpart(hunks, row?.line ?? 0, "before");
                  const isLinked = line.fate !== "removed" && first <= line.first && line.first <= last;
                  return { className: isLinked ? "linked" : "", content: row ? <RowContent row={row} /> : "…" };
                }}
              />
            </WordTip>
            <Inspector row={inspected} onFollow={choose} />
          </>
        )}
      </Shown>
    </div>
  );
}
