/** Times the built page in Chromium. Needs `npm run build` first, and `spirv-dis` on PATH. */

import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { type Browser, chromium, type Page } from "@playwright/test";
import { launchOptions } from "../tests/browser/chromium";
import { serveSite } from "../tests/browser/site";
import { raceDisassembler } from "./page/deserialize";
import { timeInterpreter } from "./page/interpreter";
import { drop, timeDiagnostics } from "./page/latency";
import { longestTasks } from "./page/tasks";

const DROPS = 5;

const [large, small] = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? ".", path));
if (!large || !small) {
  console.error("usage: npm run bench -- LARGE.spv SMALL.spv");
  process.exit(2);
}

function median(times: number[]): number {
  return times.toSorted((a, b) => a - b)[times.length >> 1] ?? Number.NaN;
}

function ms(time: number): string {
  return `${time.toFixed(1).padStart(7)} ms`;
}

function print(what: string, figures: string): void {
  console.log(`  ${what.padEnd(34)}${figures}`);
}

function printTimes(what: string, times: number[]): void {
  print(what, `${ms(median(times))} median ${ms(Math.min(...times))} best ${ms(Math.max(...times))} worst`);
}

/** Each use is a first visit, once the example is on screen. */
async function onFreshPage<Result>(browser: Browser, use: (page: Page) => Promise<Result>): Promise<Result> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  await page.goto(site.url);
  await page.waitForSelector(".interface");
  await page.waitForTimeout(500);
  return use(page).finally(() => page.close());
}

async function timeDrops(browser: Browser, path: string): Promise<void> {
  const times = [];
  while (times.length < DROPS) times.push(await onFreshPage(browser, (page) => drop(page, path)));
  printTimes("drop to on screen", times);
}

const site = await serveSite();
const browser = await chromium.launch(launchOptions);
try {
  console.log(`Chromium ${browser.version()}`);

  console.log(`${basename(small)}, ${statSync(small).size} bytes`);
  await timeDrops(browser, small);
  const { error, valid } = await onFreshPage(browser, (page) => timeDiagnostics(page, small));
  printTimes("last key to its error", error);
  printTimes("last key to valid again", valid);

  console.log(`${basename(large)}, ${statSync(large).size} bytes`);
  const { wasm, native } = await onFreshPage(browser, (page) => raceDisassembler(page, large));
  printTimes("to text, WebAssembly", wasm);
  printTimes("to text, native spirv-dis", native);
  print("speed of the WebAssembly", `${(median(native) / median(wasm)).toFixed(2).padStart(7)} x`);
  await timeDrops(browser, large);
  for (const { phase, wall, cpu } of await onFreshPage(browser, (page) => longestTasks(page, large))) {
    print(`longest task, ${phase}`, `${ms(wall)} wall   ${ms(cpu)} CPU`);
  }

  console.log("tiled-matmul.spv");
  printTimes("on the interpreter", await onFreshPage(browser, timeInterpreter));
} finally {
  await browser.close();
  site.stop();
}
