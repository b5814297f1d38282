import { EditorView } from "@codemirror/view";
import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { ask } from "../../core/client";
import { editorView } from "../../editor/commands";
import { selectedLines, selectLines, washLines } from "../../editor/linked";
import { count } from "../../ui/wording";
import type { SourceFile, SourceRun, Sources } from "../../wasm/core";
import { PaneMessage, Shown, useAnswer } from "../answer";
import { bisect } from "../bisect";
import { type Behaviour, sourceState } from "./view";
import "./source.css";

const WASHES = 6;

const FLAGS = [
  ["glslang", "-g or -gVS"],
  ["glslc", "-g"],
  ["DXC", "-Zi or -fspv-debug=vulkan-with-source"],
  ["Slang", "-g"],
  ["naga", "-g"],
];

function NoSource() {
  return (
    <PaneMessage title="This module carries no source.">
      Compile it with debug information to see each line beside its IR.
      <dl class="source-flags">
        {FLAGS.map(([compiler, flags]) => (
          <div key={compiler}>
            <dt>{compiler}</dt>
            <dd>
              <code>{flags}</code>
            </dd>
          </div>
        ))}
      </dl>
    </PaneMessage>
  );
}

export default function SourcePane() {
  return (
    <Shown of={useAnswer((_work, text, stale) => ask(text, (module) => module.sources(), stale))}>
      {(sources) => (sources.files.length > 0 ? <Files {...sources} /> : <NoSource />)}
    </Shown>
  );
}

/** The first run that ends at or after a line of IR. */
function runFrom(runs: SourceRun[], line: number): SourceRun | undefined {
  return runs[bisect(runs, (run) => run.last_line < line)];
}

function washOf(row: number, isActive: boolean): string {
  return `washed wash-${row % WASHES}${isActive ? " linked" : ""}`;
}

function Files({ files, runs, language }: Sources) {
  const { first, last } = selectedLines.value;
  const next = runFrom(runs, first);
  const active = next && next.first_line <= last ? next : undefined;
  const chosen = useSignal(runs[0]?.file ?? 0);
  useLayoutEffect(() => {
    if (active) chosen.value = active.file;
  }, [active?.file, active?.row]);
  const index = Math.min(chosen.value, files.length - 1);
  const file = files[index] as SourceFile;
  const row = active?.file === index ? active.row : undefined;

  const byRow = useMemo(() => {
    const rows = new Map<number, SourceRun[]>();
    for (const run of runs) if (run.file === index) rows.get(run.row)?.push(run) ?? rows.set(run.row, [run]);
    return rows;
  }, [runs, index]);
  useEffect(() => {
    washLines(editorView.peek(), (line) => {
      const run = runFrom(runs, line);
      return run && run.first_line <= line && run.file === index ? washOf(run.row, run.row === row) : undefined;
    });
    return () => washLines(editorView.peek(), undefined);
  }, [runs, index, row]);

  const behaviour: Behaviour = {
    numberOf: (row) => file.numbers[row - 1],
    opsOf: (row) => byRow.get(row)?.reduce((ops, run) => ops + run.ops, 0) ?? 0,
    onRow(row) {
      const places = byRow.get(row) ?? [];
      const run = places[(places.indexOf(active as SourceRun) + 1) % places.length];
      if (run) selectLines(run.first_line, run.last_line);
    },
  };
  const places = byRow.get(row ?? 0) ?? [];
  const where = places.length > 1 ? `, place ${places.indexOf(active as SourceRun) + 1} of ${places.length}` : "";
  const unlinked = [language, runs.length > 0 && "the selected IR has no line here"].filter(Boolean).join(" · ");
  return (
    <>
      <div class="pane-bar">
        <select
          aria-label="File"
          value={index}
          onChange={({ currentTarget }) => {
            chosen.value = currentTarget.selectedIndex;
          }}
        >
          {files.map(({ name }, at) => (
            <option key={at} value={at} title={name}>
              {name.split(/[\\/]/).at(-1) || "Unnamed"}
            </option>
          ))}
        </select>
        <output class="pane-summary">
          {row ? `Line ${behaviour.numberOf(row)}: ${count(behaviour.opsOf(row), "op")}${where}` : unlinked}
        </output>
      </div>
      {!file.is_embedded && <p class="pane-note">The module has this file's line numbers, but not its text.</p>}
      {runs.length === 0 && <p class="pane-note">No op says which line it came from, so the text is not linked.</p>}
      <SourceText file={file} behaviour={behaviour} row={row} byRow={byRow} />
    </>
  );
}

interface SourceTextProps {
  file: SourceFile;
  behaviour: Behaviour;
  row: number | undefined;
  byRow: Map<number, SourceRun[]>;
}

function SourceText({ file, behaviour, row, byRow }: SourceTextProps) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const latest = useRef(behaviour);
  latest.current = behaviour;
  useLayoutEffect(() => {
    const state = sourceState(file, {
      numberOf: (row) => latest.current.numberOf(row),
      opsOf: (row) => latest.current.opsOf(row),
      onRow: (row) => latest.current.onRow(row),
    });
    view.current = new EditorView({ state, parent: host.current as HTMLElement });
    return () => view.current?.destroy();
  }, [file.name, file.text, file.numbers.join()]);
  useEffect(() => {
    const shown = view.current as EditorView;
    washLines(shown, (line) => (byRow.has(line) ? washOf(line, line === row) : undefined));
    if (row === undefined || shown.hasFocus) return;
    const { from } = shown.state.doc.line(row);
    shown.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { yMargin: 96 }) });
  }, [byRow, row]);
  return <div class="editor source" ref={host} />;
}
