import type { Baseline, Memory, MemoryId, Table } from "../../wasm/run";

/** One table of one memory. */
export interface ViewProps {
  /** Its identity changes whenever the bytes may have. */
  version: unknown;
  id: MemoryId;
  memory: Memory;
  table: Table;
  tableIndex: number;
}

export function inputsOf({ version, id, tableIndex }: ViewProps): unknown[] {
  return [version, id.index, id.baseline, tableIndex];
}

export const BASELINES: Record<Baseline, string> = {
  input: "the input",
  previous: "the run before",
  expected: "what is expected",
  cpu: "the CPU",
  stop: "the last stop",
};
