import { expose } from "comlink";
import init, { type Diff, diffTexts, Module } from "../wasm/core";

const ready = init();

/** The editor's text and a file are held apart, so that asking about one doesn't make the other be read again. */
export type Slot = "text" | "file";

const modules: Partial<Record<Slot, Module>> = {};

const api = {
  modules,
  async load(slot: Slot, input: string | Uint8Array): Promise<void> {
    await ready;
    modules[slot]?.free();
    modules[slot] = new Module(typeof input === "string" ? new TextEncoder().encode(input) : input);
  },
  async diff(before: string, after: string): Promise<Diff> {
    await ready;
    return diffTexts(before, after);
  },
};

export type CoreApi = typeof api;

expose(api);
