/** The page's WebAssembly beside the native disassembler, in turns, so that both meet the same noise. */

import { execFileSync } from "node:child_process";
import { devNull } from "node:os";
import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";
import { bytesInPage } from "./latency";

const ROUNDS = 11;

type Core = typeof import("../../web/wasm/core");

/** From bytes to a JavaScript string, and from a file to the end of the process. */
export async function raceDisassembler(page: Page, path: string): Promise<{ wasm: number[]; native: number[] }> {
  await page.route("**/wasm/*", (route) => {
    const name = route.request().url().split("/").at(-1);
    return route.fulfill({ path: fileURLToPath(new URL(`../../web/wasm/${name}`, import.meta.url)) });
  });
  // As a string, the import is left alone by what compiles this file.
  const core = await page.evaluateHandle<Core>(`import("./wasm/core.js")`);
  await core.evaluate(async (core) => void (await core.default()));
  const bytes = await bytesInPage(page, path);

  const times = { wasm: [] as number[], native: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    execFileSync("spirv-dis", ["--raw-id", "--no-indent", path, "-o", devNull]);
    times.native.push(performance.now() - start);
    times.wasm.push(await core.evaluate(timeToText, bytes));
  }
  return times;
}

function timeToText({ Module }: Core, bytes: Uint8Array): number {
  const start = performance.now();
  const module = new Module(bytes);
  const text = module.toText();
  module.free();
  const time = performance.now() - start;
  if (!text.includes("spirv.module")) throw new Error("The file is not a module.");
  return time;
}
