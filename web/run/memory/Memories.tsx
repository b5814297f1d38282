/** The buffers, images and shared variables of a run or of the debugger, one at a time. */

import { useSignal } from "@preact/signals";
import { ChartLine, Image, Table2 } from "lucide-preact";
import { Button } from "../../ui/Button";
import { moveFocus } from "../../ui/events";
import type { Baseline, Memory, Table } from "../../wasm/run";
import { byIndex, Choice } from "../Choice";
import { useResult } from "../use-result";
import { PictureView } from "./PictureView";
import { PlotView } from "./PlotView";
import { Members, TableView } from "./TableView";
import { BASELINES } from "./view";
import "./memory.css";

const VIEWS = {
  Table: { icon: Table2, Content: TableView },
  Plot: { icon: ChartLine, Content: PlotView },
  Picture: { icon: Image, Content: PictureView },
};
type View = keyof typeof VIEWS;

function titleOf({ kind, name }: Table): string {
  if (kind === "raw") return `All as ${name}`;
  return kind === "members" ? "Members" : name || "Elements";
}

function identify({ key, name }: Memory): string {
  return `${key} ${name}`;
}

/** The first that the run changed, or else the first that it could have. */
function mostTelling(memories: Memory[]): Memory | undefined {
  const written = memories.filter(({ isWritten }) => isWritten);
  return written.find(({ differences }) => differences?.cells) ?? written[0] ?? memories[0];
}

export function Memories({ version, baselines }: { version: unknown; baselines: Baseline[] }) {
  const baseline = useSignal(baselines[0] ?? "input");
  const chosen = useSignal<string>();
  /** How each memory is being looked at. */
  const looks = useSignal<Record<string, { view?: View; table?: number }>>({});
  const all = useResult((session) => session.memories(baseline.value), [version, baseline.value]);
  const memory = all?.find((it) => identify(it) === chosen.value) ?? mostTelling(all ?? []);
  if (!all || !memory) return <p class="pane-message">{all && "This kernel has no buffers or images."}</p>;

  const { tables } = memory;
  const look = looks.value[identify(memory)] ?? {};
  const change = (changed: typeof look) => {
    chosen.value = identify(memory);
    looks.value = { ...looks.value, [identify(memory)]: { ...look, ...changed } };
  };
  const view = look.view ?? (memory.image ? "Picture" : "Table");
  const firstArray = tables.findIndex(({ kind }) => kind === "array");
  const tableIndex = Math.min(look.table ?? Math.max(0, firstArray), tables.length - 1);
  const [first, table] = [tables[0], tables[tableIndex]];
  const shared = { version, memory, id: { index: all.indexOf(memory), baseline: baseline.value } };
  const { Content } = VIEWS[view];
  const chooseBaseline = (next: Baseline) => {
    chosen.value = identify(memory);
    baseline.value = next;
  };
  return (
    <div class="memories">
      <Tabs memories={all} shown={memory} choose={(it) => (chosen.value = identify(it))} />
      <div class="memory-bar">
        <span class="memory-views">
          {Object.entries(VIEWS).map(([name, { icon }]) => (
            <Button
              key={name}
              variant="quiet"
              small
              icon={icon}
              aria-pressed={name === view}
              onClick={() => change({ view: name as View })}
            >
              {name}
            </Button>
          ))}
        </span>
        {tables.length > 1 && (
          <Choice
            label="Part"
            value={`${tableIndex}`}
            choices={byIndex(tables.map(titleOf))}
            onChoose={(index) => change({ table: Number(index) })}
          />
        )}
        {baselines.length > 1 && (
          <Choice
            label="Mark what differs from"
            value={baseline.value}
            choices={Object.fromEntries(baselines.map((it) => [it, `Against ${BASELINES[it]}`]))}
            onChoose={chooseBaseline}
          />
        )}
      </div>
      {view === "Table" && first?.kind === "members" && table?.kind !== "raw" && (
        <Members {...shared} table={first} tableIndex={0} />
      )}
      {table && (view !== "Table" || table.kind !== "members") && (
        <Content key={`${identify(memory)} ${tableIndex}`} {...shared} table={table} tableIndex={tableIndex} />
      )}
    </div>
  );
}

function Tabs({ memories, shown, choose }: { memories: Memory[]; shown: Memory; choose(memory: Memory): unknown }) {
  return (
    <div
      class="memory-tabs"
      role="tablist"
      aria-label="Memory"
      onKeyDown={(event) => moveFocus(event, "[role=tab]", "x")?.click()}
    >
      {memories.map((memory) => {
        const changed = memory.differences?.cells ?? 0;
        return (
          <button
            key={identify(memory)}
            type="button"
            role="tab"
            aria-selected={memory === shown}
            tabIndex={memory === shown ? 0 : -1}
            onClick={() => choose(memory)}
          >
            <code>{memory.name || memory.key}</code> <small>{memory.name && (memory.key || "workgroup")}</small>{" "}
            {changed > 0 && (
              <mark title="Cells that differ">{changed.toLocaleString("en", { notation: "compact" })}</mark>
            )}
          </button>
        );
      })}
    </div>
  );
}
