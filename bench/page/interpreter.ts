/** Times the interpreter in the page, on the same job as the `interpreter_speed` example. */

import type { Page } from "@playwright/test";
import { Playground } from "../../tests/browser/playground";
import { fixture, readout, run, withoutWebGpu } from "../../tests/browser/running";

const SIDE = 128;
const TILE = 8;
const RUNS = 7;

/** The times that the Run pane reports. */
export async function timeInterpreter(page: Page): Promise<number[]> {
  const matrix = { length: SIDE * SIDE, fill: "random" };
  const buffers = { "0.0": matrix, "0.1": matrix, "0.2": matrix, "1.0": { data: [SIDE] } };
  await withoutWebGpu(page);
  const lab = await new Playground(page).visit(page.url());
  await lab.open("tiled-matmul.spv", fixture("tiled-matmul.spv"));
  await lab.pick("tiled-matmul.job.json", JSON.stringify({ workgroups: [SIDE / TILE, SIDE / TILE], buffers }));
  await readout(lab, "Run status").waitFor();
  const times = [];
  while (times.length < RUNS) {
    const [, time, unit] = /([\d.]+)\s(m?s)/.exec((await run(lab)).status) ?? [];
    times.push(Number(time) * (unit === "s" ? 1000 : 1));
  }
  return times;
}
