/** The passes have a worker of their own, so that they never wait for a running kernel. */

import type { Text } from "@codemirror/state";
import { stringOf } from "../state/text";
import type { PassInfo, Problem } from "../wasm/run";
import { Supervisor } from "../worker/supervisor";
import type { PassesApi, Stages } from "./passes.worker";

const worker = new Supervisor<PassesApi>(
  () => new Worker(new URL("./passes.worker.ts", import.meta.url), { type: "module" }),
);

export function listPasses(signal?: AbortSignal): Promise<PassInfo[]> {
  return worker.run((api) => api.list(), signal);
}

export function runPasses(text: Text, names: string[], signal?: AbortSignal): Promise<Stages> {
  return worker.run((api) => api.run(stringOf(text), names), signal);
}

export function loweringOf(passes: PassInfo[]): string[] {
  return passes.filter(({ lowers }) => lowers).map(({ name }) => name);
}

/** Takes a text in other dialects to SPIR-V's. The bytes mean nothing if there are problems. */
export async function lower(text: Text, signal?: AbortSignal): Promise<{ bytes: Uint8Array; problems: Problem[] }> {
  const { texts, problems } = await runPasses(text, loweringOf(await listPasses(signal)), signal);
  return { bytes: texts.at(-1) ?? new Uint8Array(), problems };
}
