/** The Run pane, as a user handles it. */

import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { expect, type Playground } from "./playground";

export type Buffers = Record<string, { type: string; data: number[]; tolerance?: number }>;

export function fixture(name: string, folder = "kernels"): Buffer {
  return readFileSync(new URL(`${folder}/${name}`, import.meta.url));
}

export const SQUARES = fixture("squares.mlir").toString();

/** Its counter never moves. */
export const ENDLESS = SQUARES.replace("%next = spirv.IAdd %i, %one", "%next = spirv.IMul %i, %one");

export async function openKernel(lab: Playground, name: string): Promise<void> {
  await lab.open(`${name}.spv`, fixture(`${name}.spv`));
  await lab.pick(`${name}.job.json`, fixture(`${name}.job.json`));
  // Until the form shows the job, it is loading, or says "sample data" after this.
  await expect(lab.page.locator(".run-setup summary")).toHaveText(/invocations?$/);
}

export function readout({ page }: Playground, name: string): Locator {
  return page.getByRole("status", { name });
}

export function field({ page }: Playground, name: string): Locator {
  return page.getByLabel(name, { exact: true });
}

export async function type(lab: Playground, name: string, text: string): Promise<void> {
  await field(lab, name).fill(text);
  await field(lab, name).blur();
}

export function findings({ page }: Playground): Locator {
  return page.getByRole("list", { name: "Findings" }).getByRole("listitem");
}

export function cells({ page }: Playground): Locator {
  return page.getByRole("table").getByRole("cell");
}

export interface Ran {
  /** As in "Ran on the GPU in 2 ms", or "Did not finish". */
  status: string;
  /** Missing if the job expects nothing. */
  verdict: "pass" | "fail" | undefined;
  findings: string[];
}

/** Runs the work on screen, and waits for the end. */
export async function run(lab: Playground, button: "Run" | "Compare" = "Run"): Promise<Ran> {
  const status = readout(lab, "Run status");
  await lab.page.getByRole("button", { name: button, exact: true }).click();
  await expect(status).toHaveText(/^(Ran|Did not finish)/, { timeout: 60_000 });
  const [expected] = await readout(lab, "Expected results").allInnerTexts();
  return {
    status: await status.innerText(),
    verdict: expected === undefined ? undefined : expected.startsWith("Pass") ? "pass" : "fail",
    findings: await findings(lab).allInnerTexts(),
  };
}

export async function results(lab: Playground): Promise<Buffers> {
  const { bytes } = await lab.downloadBy(() => lab.button("Download results").click());
  return JSON.parse(bytes.toString()).buffers;
}

/** Takes WebGPU from the page and from its workers, as in a browser that has none. */
export async function withoutWebGpu(page: Page): Promise<void> {
  await page.addInitScript("delete Navigator.prototype.gpu");
  await beforeRunWorker(page, "delete WorkerNavigator.prototype.gpu;");
}

export async function beforeRunWorker(page: Page, script: string): Promise<void> {
  await page.context().route("**/run.worker-*.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${script}\n${await response.text()}` });
  });
}
