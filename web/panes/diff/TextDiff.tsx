/** The differences between two IR texts. */

import type { Text } from "@codemirror/state";
import { useSignal } from "@preact/signals";
import { ChevronDown, ChevronUp } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useMemo } from "preact/hooks";
import { compare } from "../../core/compare";
import { useJob } from "../../state/use-job";
import { Button } from "../../ui/Button";
import { Code } from "../../ui/Code";
import { VirtualList } from "../../ui/VirtualList";
import { count } from "../../ui/wording";
import type { Diff, Mark } from "../../wasm/core";
import { Crash, PaneMessage } from "../answer";
import { bisect } from "../bisect";
import { rowsIn, type Segment, segmentsOf } from "./segments";
import "./diff.css";

const SIGNS = { same: " ", removed: "−", added: "+" };

interface TextDiffProps {
  before: Text;
  after: Text;
  /** Controls for the start of its bar. */
  children?: ComponentChildren;
  /** A line of `after` to show, and what to do when the user picks one. Both count from 1. */
  line?: number;
  onLine?(line: number): void;
}

interface Compared {
  before: Text;
  after: Text;
  diff: Diff;
}

export function TextDiff({ before, after, ...rest }: TextDiffProps) {
  const { value: compared, failure } = useJob(
    async (stale) => ({ before, after, diff: await compare(before, after, stale) }),
    [before, after],
  );
  if (failure) return <Crash title="Could not compare." cause={failure} />;
  return compared ? <Changes {...compared} {...rest} /> : null;
}

function marksOn(marks: Mark[], line: number) {
  return marks.filter((mark) => mark[0] === line).map(([, from, to]) => ({ from, to }));
}

function rowOf({ before, after, diff }: Compared, segment: Segment, offset: number) {
  const { kind, lines } = segment;
  if (kind === "fold") return { className: "diff-fold", content: `Show ${count(lines, "unchanged line")}` };
  const [old, now] = [segment.before + offset, segment.after + offset];
  const [text, marks, line] = kind === "removed" ? [before, diff.marks[0], old] : [after, diff.marks[1], now];
  const content = (
    <>
      <span class="diff-number">{kind !== "added" && old + 1}</span>
      <span class="diff-number">{kind !== "removed" && now + 1}</span>
      <span class="diff-sign">{SIGNS[kind]}</span>
      <Code text={text.line(line + 1).text} marks={kind === "same" ? [] : marksOn(marks, line)} />
    </>
  );
  return { className: `diff-${kind}`, content };
}

function Changes({ children, line, onLine, ...compared }: Compared & TextDiffProps) {
  const { before, after, diff } = compared;
  const id = useId();
  const active = useSignal<number>();
  const unfolded = useSignal<ReadonlySet<number>>(new Set());
  const segments = useMemo(() => segmentsOf(diff.hunks, before.lines, unfolded.value), [diff, unfolded.value]);
  const segmentAt = (row: number) => segments[bisect(segments, (segment) => segment.row <= row) - 1] as Segment;
  const lineOf = (row: number) => {
    const segment = segmentAt(row);
    return segment.after + 1 + (segment.kind === "removed" ? 0 : row - segment.row);
  };
  useEffect(() => {
    if (line === undefined || (active.value !== undefined && lineOf(active.value) === line)) return;
    const segment = segments.findLast(({ kind, after }) => kind !== "removed" && after < line);
    active.value = segment && segment.row + Math.min(line - 1 - segment.after, rowsIn(segment) - 1);
  }, [line, diff]);

  const move = (row: number) => {
    active.value = row;
    if (segmentAt(row).kind !== "fold") onLine?.(lineOf(row));
  };
  const choose = (row: number) => {
    const { kind, before } = segmentAt(row);
    if (kind === "fold") unfolded.value = new Set([...unfolded.value, before]);
    move(row);
  };
  const isChange = (segment?: Segment) => segment?.kind === "added" || segment?.kind === "removed";
  const starts = segments.filter((segment, at) => isChange(segment) && !isChange(segments[at - 1])).map((it) => it.row);
  const next = () => move(starts.find((row) => row > (active.value ?? -1)) ?? starts[0] ?? 0);
  const previous = () => move(starts.findLast((row) => row < (active.value ?? 0)) ?? starts.at(-1) ?? 0);
  const total = (side: "before" | "after") =>
    diff.hunks.reduce((sum, it) => sum + it[side].end - it[side].start, 0).toLocaleString("en");
  const isSame = diff.hunks.length === 0;
  return (
    <>
      <div class="pane-bar">
        {children}
        <output class="pane-summary diff-summary">
          {!isSame && (
            <>
              {count(diff.hunks.length, "change")} <ins>+{total("after")}</ins> <del>−{total("before")}</del>
            </>
          )}
        </output>
        <Button variant="quiet" small icon={ChevronUp} iconOnly="always" disabled={isSame} onClick={previous}>
          Previous change
        </Button>
        <Button variant="quiet" small icon={ChevronDown} iconOnly="always" disabled={isSame} onClick={next}>
          Next change
        </Button>
      </div>
      {isSame ? (
        <PaneMessage title="No differences">Spacing and renumbered values don't count.</PaneMessage>
      ) : (
        <div class="diff" style={{ "--digits": `${String(Math.max(before.lines, after.lines)).length}ch` }}>
          <VirtualList
            id={id}
            label="Differences"
            count={segments.reduce((rows, segment) => rows + rowsIn(segment), 0)}
            rowHeight={21}
            active={active.value}
            row={(row) => rowOf(compared, segmentAt(row), row - segmentAt(row).row)}
            onMove={move}
            onChoose={choose}
          />
        </div>
      )}
    </>
  );
}
