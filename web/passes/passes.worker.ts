import { transfer } from "comlink";
import init, { listPasses, type Problem, runPasses } from "../wasm/run";
import { serve } from "../worker/serve";

export interface Stages {
  /** The input, then the module after each pass that succeeded. As UTF-8, they reach the page without a copy. */
  texts: Uint8Array[];
  /** For each pass that succeeded, whether it changed the module. */
  changed: boolean[];
  problems: Problem[];
}

const ready = init();

async function run(text: string, names: string[]): Promise<Stages> {
  await ready;
  const { texts, problems } = runPasses(text, names);
  const changed = texts.slice(1).map((after, step) => after !== texts[step]);
  const encoded = texts.map((text) => new TextEncoder().encode(text));
  return transfer(
    { texts: encoded, changed, problems },
    encoded.map(({ buffer }) => buffer),
  );
}

const api = {
  list: () => ready.then(listPasses),
  run,
};

export type PassesApi = typeof api;

serve(api);
