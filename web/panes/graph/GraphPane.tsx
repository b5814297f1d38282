import { useEffect, useMemo } from "preact/hooks";
import { ask } from "../../core/client";
import { selectedLines, selectLines } from "../../editor/linked";
import { useJob } from "../../state/use-job";
import { count } from "../../ui/wording";
import type { Graph, GraphFunction } from "../../wasm/core";
import { Supervisor } from "../../worker/supervisor";
import { Crash, PaneMessage, Shown, useAnswer } from "../answer";
import { Canvas } from "./Canvas";
import { dotOf } from "./dot";
import type { LayoutApi } from "./layout.worker";
import "./graph.css";

const MOST_BLOCKS = 2000;

const layouts = new Supervisor<LayoutApi>(
  () => new Worker(new URL("./layout.worker.ts", import.meta.url), { type: "module" }),
);

/** The function at a line. Above the first, the entry point is the one to start from. */
function functionAt(functions: GraphFunction[], line: number): number {
  const around = functions.findLastIndex((it) => it.line <= line);
  const entryPoint = functions.findIndex((it) => it.is_entry_point);
  return around >= 0 ? around : Math.max(0, entryPoint);
}

export default function GraphPane() {
  useEffect(() => layouts.warm(), []);
  return (
    <Shown of={useAnswer((_work, text, stale) => ask(text, (module) => module.functions(), stale))}>
      {(functions) =>
        functions.length > 0 ? (
          <FunctionGraph functions={functions} />
        ) : (
          <PaneMessage title="This module has no function with a body." />
        )
      }
    </Shown>
  );
}

function FunctionGraph({ functions }: { functions: GraphFunction[] }) {
  const index = functionAt(functions, selectedLines.value.first);
  const { name = "", blocks = 0 } = functions[index] ?? {};
  const isTooLarge = blocks > MOST_BLOCKS;
  const { answer } = useAnswer(
    async (_work, text, stale) => {
      const graph = isTooLarge ? undefined : await ask(text, (module) => module.graph(index), stale);
      return graph && { graph, index };
    },
    [index, isTooLarge],
  );
  // The names seldom change, and a library has thousands.
  const names = functions.map((it) => it.name).join();
  const options = useMemo(() => functions.map(({ name }, at) => <option key={at}>{name}</option>), [names]);
  const loops = answer?.graph.regions.filter(({ kind }) => kind === "loop").length;
  return (
    <>
      <div class="pane-bar">
        <select
          aria-label="Function"
          value={name}
          onChange={({ currentTarget }) => selectLines(functions[currentTarget.selectedIndex]?.line ?? 0)}
        >
          {options}
        </select>
        <span class="pane-summary">
          {count(blocks, "block")}
          {loops ? ` · ${count(loops, "loop")}` : ""}
        </span>
      </div>
      {isTooLarge && (
        <PaneMessage title="This function is too large to draw.">
          The limit is {count(MOST_BLOCKS, "block")}.
        </PaneMessage>
      )}
      {answer && <LaidOut key={answer.index} graph={answer.graph} />}
    </>
  );
}

/** An edit that leaves the shapes as they are needs no new layout. Until one is ready, the last picture stays. */
function LaidOut({ graph }: { graph: Graph }) {
  const dot = useMemo(() => dotOf(graph), [graph]);
  const { value: shown, failure } = useJob(
    async (stale) => ({ dot, graph, layout: await layouts.run(async (remote) => remote.layOut(dot), stale) }),
    [dot],
  );
  if (failure) return <Crash title="Could not lay out this graph." cause={failure} />;
  if (!shown) return <p class="pane-message graph-waiting">Laying out {count(graph.blocks.length, "block")}…</p>;
  return <Canvas graph={shown.dot === dot ? graph : shown.graph} layout={shown.layout} />;
}
