import type { Text } from "@codemirror/state";
import type { Remote } from "comlink";
import { stringOf } from "../state/text";
import type { Problem } from "../wasm/core";
import { Supervisor } from "../worker/supervisor";
import type { CheckedModule, CoreApi, Slot } from "./core.worker";

/** An editor's text, or the bytes of a file of any form. Neither changes, so identity tells whether it is loaded. */
export type Input = Text | Uint8Array;

/** Calls methods of the Rust `Module`, as in `(module) => module.toBinary()`. */
export type Question<Answer> = (module: Remote<CheckedModule>) => Promise<Answer>;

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
      if (!loaded.has(remote)) await remote.start();
      const held = loaded.get(remote);
      // The worker takes messages in order, so the question need not wait for the reading to be acknowledged.
      const loading =
        held?.[slot] !== input && remote.load(slot, input instanceof Uint8Array ? input : stringOf(input));
      loaded.set(remote, { ...held, [slot]: input });
      // Comlink follows a path of properties, though its types stop at the first.
      const module = (remote.modules as unknown as Record<Slot, Remote<CheckedModule>>)[slot];
      const [, answer] = await Promise.all([loading, question(module)]);
      return answer;
    }, signal);
  } catch (thrown) {
    throw thrown instanceof Error ? thrown : new Refusal(thrown as Problem);
  }
}
