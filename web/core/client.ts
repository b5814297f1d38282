import type { Text } from "@codemirror/state";
import type { Remote } from "comlink";
import type { Module, Problem } from "../wasm/core";
import { Supervisor } from "../worker/supervisor";
import type { CoreApi, Slot } from "./core.worker";

/** An editor's text, or the bytes of a file of any form. Neither changes, so identity tells whether it is loaded. */
export type Input = Text | Uint8Array;

/** Calls methods of the Rust `Module`, as in `(module) => module.toBinary()`. */
export type Question<Answer> = (module: Remote<Module>) => Promise<Answer>;

/** The core could not answer, and the fault is the input's. */
export class Refusal extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.message);
    this.problem = problem;
  }
}

export const core = new Supervisor<CoreApi>(
  () => new Worker(new URL("./core.worker.ts", import.meta.url), { type: "module" }),
);

const loaded = new WeakMap<Remote<CoreApi>, Partial<Record<Slot, Input>>>();

/** Asks the core about an input, which is sent and read only if it is not the last one asked about. */
export async function ask<Answer>(input: Input, question: Question<Answer>, signal?: AbortSignal): Promise<Answer> {
  const slot = input instanceof Uint8Array ? "file" : "text";
  try {
    return await core.run(async (remote) => {
      if (loaded.get(remote)?.[slot] !== input) {
        await remote.load(slot, input instanceof Uint8Array ? input : input.toString());
        loaded.set(remote, { ...loaded.get(remote), [slot]: input });
      }
      // Comlink follows a path of properties, though its types stop at the first.
      return question((remote.modules as unknown as Record<Slot, Remote<Module>>)[slot]);
    }, signal);
  } catch (thrown) {
    throw thrown instanceof Error ? thrown : new Refusal(thrown as Problem);
  }
}
