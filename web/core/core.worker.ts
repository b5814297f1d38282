import init, { type Diff, diffTexts, Module, type Problem, type Reading } from "../wasm/core";
import { serve } from "../worker/serve";

export interface Verdict {
  reading: Reading;
  problems: Problem[];
  /** Only a valid module has any. */
  warnings: Problem[];
}

export class CheckedModule extends Module {
  /** One call, since each further one would wait for the page to finish drawing. */
  verdict(): Verdict {
    const problems = this.verify();
    return { reading: this.reading(), problems, warnings: problems.length === 0 ? this.warnings() : [] };
  }
}

/** The editor's text and a file are held apart, so that asking about one doesn't make the other be read again. */
export type Slot = "text" | "file";

const ready = init();
const modules: Partial<Record<Slot, CheckedModule>> = {};
let held = "";

const api = {
  modules,
  async start(): Promise<void> {
    await ready;
  },
  load(slot: Slot, input: string | Uint8Array): void {
    modules[slot]?.free();
    modules[slot] = new CheckedModule(typeof input === "string" ? new TextEncoder().encode(input) : input);
  },
  /** The two sides come apart, since copying both would make one long task of the page's. */
  holdForDiff(before: string): void {
    held = before;
  },
  async diff(after: string): Promise<Diff> {
    await ready;
    const before = held;
    held = "";
    return diffTexts(before, after);
  },
};

export type CoreApi = typeof api;

serve(api);
