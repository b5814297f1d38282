import type { Text } from "@codemirror/state";
import { signal } from "@preact/signals";
import type { Subject } from "../run/client";
import { defineField } from "../state/fields";
import type { Extent, Failure, Invocation, Stop } from "../wasm/run";

const isCount = (stored: unknown) => typeof stored === "number" && stored >>> 0 === stored;
const isExtent = (stored: unknown): stored is Extent =>
  Array.isArray(stored) && stored.length === 3 && stored.every(isCount);

export const FIRST: Invocation = { workgroup: [0, 0, 0], local: [0, 0, 0] };

export const invocation = defineField({
  key: "invocation",
  kind: "view",
  read(stored): Invocation | undefined {
    const { workgroup, local } = Object(stored);
    return isExtent(workgroup) && isExtent(local) ? { workgroup, local } : undefined;
  },
});

/** Line numbers, from 1. */
export const breakpoints = defineField({
  key: "breakpoints",
  kind: "view",
  read: (stored): number[] | undefined => (Array.isArray(stored) ? stored.filter(isCount) : undefined),
});

/** Where each line with a breakpoint starts. */
export function breakpointOffsets(text: Text): number[] {
  const lines = (breakpoints.value ?? []).filter((line) => line >= 1 && line <= text.lines);
  return [...new Set(lines)].map((line) => text.line(line).from);
}

export interface Debugging {
  subject: Subject;
  /** Missing until the invocation has reached its first op. */
  stop?: Stop;
  /** The ops whose values the last command changed. */
  changed?: ReadonlySet<number>;
}

export const debugging = signal<Debugging>();
export const isWorking = signal(false);
export const failure = signal<{ subject: Subject; failure: Failure }>();

/** The op whose value is shown across the workgroup. */
export const watched = signal<number>();
