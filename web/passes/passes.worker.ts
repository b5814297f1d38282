import { expose } from "comlink";
import init, { listPasses, runPasses } from "../wasm/run";

const ready = init();

const api = {
  list: () => ready.then(listPasses),
  run: (text: string, names: string[]) => ready.then(() => runPasses(text, names)),
};

export type PassesApi = typeof api;

expose(api);
