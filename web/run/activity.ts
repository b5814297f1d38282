import { signal } from "@preact/signals";
import type { Progress } from "../wasm/run";

/** The run in progress. It is in the first load, so that a press of Run hides the last result at once. */
export const activity = signal<{ label: string; progress?: Progress }>();
