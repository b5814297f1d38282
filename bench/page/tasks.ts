/** The longest task of the page's main thread in each thing that a user does, from Chromium's own trace. */

import type { Page } from "@playwright/test";
import { drop, goToLastOp, waitUntilValid } from "./latency";

/** Long enough for what follows an action, such as saving and checking, to count as part of it. */
const SETTLE_MS = 2000;

/** What each pane shows once it has its answer. */
const PANES = {
  graph: ".graph-canvas",
  source: ".editor.source, .source-flags",
  binary: ".binary .virtual-row code",
  diff: ".diff-summary",
  passes: ".passes-steps",
  interface: ".interface",
};

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Both in microseconds: by the clock, and of the thread's CPU time. */
  dur?: number;
  tdur?: number;
}

export interface Longest {
  phase: string;
  wall: number;
  cpu: number;
}

async function trace(page: Page, phase: string, act: () => Promise<unknown>): Promise<Longest> {
  const browser = page.context().browser();
  await browser?.startTracing(page, { categories: ["disabled-by-default-devtools.timeline", "blink.user_timing"] });
  await page.evaluate(() => void performance.mark("main-thread"));
  await act();
  await page.waitForTimeout(SETTLE_MS);
  const events: TraceEvent[] = JSON.parse(String(await browser?.stopTracing())).traceEvents;
  const main = events.find(({ name }) => name === "main-thread");
  const tasks = events.filter(({ name, pid, tid }) => name === "RunTask" && pid === main?.pid && tid === main.tid);
  if (tasks.length === 0) throw new Error("The trace has no task of the page's main thread.");
  const longest = (time: "dur" | "tdur") => tasks.reduce((most, task) => Math.max(most, task[time] ?? 0), 0) / 1000;
  return { phase, wall: longest("dur"), cpu: longest("tdur") };
}

/** By the wheel, in small steps and in leaps. */
async function scroll(page: Page, selector: string): Promise<void> {
  await page.hover(selector);
  for (const pixels of [300, 3000, 100_000, -40_000]) {
    for (let step = 0; step < 5; step++) await page.mouse.wheel(0, pixels);
  }
}

/** A comment, and a slip that is then mended. */
async function type(page: Page): Promise<void> {
  await page.focus(".cm-content");
  await page.keyboard.type(" ?", { delay: 60 });
  await page.waitForSelector(".verdict .invalid");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("// a note", { delay: 60 });
  await waitUntilValid(page);
  await page.keyboard.press("Enter");
}

export async function longestTasks(page: Page, path: string): Promise<Longest[]> {
  page.setDefaultTimeout(120_000);
  const found = [
    await trace(page, "opening", () => drop(page, path).then(() => waitUntilValid(page))),
    await trace(page, "scrolling", () => scroll(page, ".cm-scroller")),
    await trace(page, "searching", () => goToLastOp(page)),
    await trace(page, "typing", () => type(page)),
  ];
  for (const [id, shown] of Object.entries(PANES)) {
    const use = async () => {
      await page.click(`#tab-${id}`);
      await page.waitForSelector(shown, { state: "attached" });
      await scroll(page, "#pane");
      await type(page);
    };
    found.push(await trace(page, `${id} pane`, use));
  }
  return found;
}
