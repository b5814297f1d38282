import type { ComponentType } from "preact";
import { isRunnable } from "../run/entry";
import { defineField } from "../state/fields";

export interface Pane {
  /** Links hold it, so it never changes. */
  id: string;
  title: string;
  /** As in `() => import("./graph/GraphPane")`. A pane is mounted only while it is showing. */
  load(): Promise<{ default: ComponentType }>;
  /** Whether it has anything to say about the work on screen. It may read signals. */
  applies?(): boolean;
}

/** The side pane's tabs, in order. */
export const panes: Pane[] = [
  { id: "run", title: "Run", load: () => import("../run/RunPane"), applies: () => isRunnable.value },
  { id: "debug", title: "Debug", load: () => import("../debugger/DebugPane"), applies: () => isRunnable.value },
  { id: "interface", title: "Interface", load: () => import("./interface/InterfacePane") },
  { id: "graph", title: "Graph", load: () => import("./graph/GraphPane") },
  { id: "source", title: "Source", load: () => import("./source/SourcePane") },
  { id: "binary", title: "Binary", load: () => import("./binary/BinaryPane") },
  { id: "diff", title: "Diff", load: () => import("./diff/DiffPane") },
  { id: "passes", title: "Passes", load: () => import("../passes/PassesPane") },
];

/** The id of the pane that is showing, or "" if the user closed it. Without one, the first that applies shows. */
export const openPane = defineField({
  key: "pane",
  kind: "view",
  read: (stored) => (typeof stored === "string" ? stored : undefined),
});
