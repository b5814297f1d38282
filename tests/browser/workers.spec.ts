/** Each worker, when it runs out of memory in a job and when it ends without a word between two. */

import type { Page } from "@playwright/test";
import { expect, MINIMAL, type Playground, test } from "./playground";
import { ENDLESS, openKernel, run } from "./running";
import { code, compilation, compileErrors, GLSL, retype } from "./source";
import { showPane, workerNamed } from "./views";

const SAID = /out of memory.*Your text is safe/;

/** Its next answer is the error that an allocation throws, in Comlink's form. */
async function exhaust(page: Page, name: string): Promise<void> {
  await workerNamed(page, name).evaluate(() => {
    const post = self.postMessage.bind(self);
    const value = { isError: true, value: { name: "RangeError", message: "out of memory" } };
    self.postMessage = ({ id }: { id: string }) => post({ id, type: "HANDLER", name: "throw", value });
  });
}

async function end(page: Page, name: string): Promise<void> {
  await workerNamed(page, name).evaluate(() => void setTimeout(() => self.close()));
}

async function expectEndToBeTold({ page }: Playground, name: string): Promise<void> {
  await end(page, name);
  await expect(page.getByRole("alert")).toContainText(/had to be restarted.*Your text is safe/);
}

test("the core's worker", async ({ lab, page }) => {
  await lab.open("small.mlir", MINIMAL);
  await lab.button("Close the pane").click();
  await expect(lab.status).toHaveText(/Valid/);
  await workerNamed(page, "core").evaluate(() => {
    TextEncoder.prototype.encode = () => {
      throw new RangeError("out of memory");
    };
  });
  await lab.typeAtStart(" ");
  await expect(page.getByRole("alert")).toContainText(SAID);
  await lab.button("Try again").click();
  await expect(lab.status).toHaveText(/Valid/);
  expect(await lab.text()).toBe(` ${MINIMAL}`);
});

test("a worker that ends in the middle of a job fails it at once", async ({ lab, page }) => {
  await lab.open("endless.mlir", ENDLESS);
  await page.getByLabel("Device").selectOption("cpu");
  await lab.button("Run").click();
  await expect(page.locator(".run-status")).toContainText("steps");
  await end(page, "run");
  await expect(page.getByRole("alert").first()).toContainText(/ended without a word.*Your text is safe/);
  expect(await lab.text()).toBe(ENDLESS);
});

test("the worker that runs kernels", async ({ lab, page }) => {
  await openKernel(lab, "saxpy");
  await page.getByLabel("Device").selectOption("cpu");
  expect((await run(lab)).verdict).toBe("pass");
  await expect(page.getByRole("table")).toBeVisible();
  await expectEndToBeTold(lab, "run");
  await expect(lab.button("Download results")).toBeDisabled();
  expect((await run(lab)).verdict).toBe("pass");
  await expect(page.getByRole("table")).toBeVisible();
});

test("the worker that runs passes", async ({ lab, page }) => {
  const pane = await showPane(lab, "Passes");
  await expect(pane.getByRole("listbox")).toBeVisible();
  await exhaust(page, "passes");
  await lab.button("Remove cse").click();
  await expect(pane).toContainText(SAID);
  await lab.button("Try again").click();
  await expect(pane.getByRole("listbox")).toBeVisible();
  await expectEndToBeTold(lab, "passes");
});

test("the worker that lays out graphs", async ({ lab, page }) => {
  const pane = await showPane(lab, "Graph");
  await expect(pane.getByRole("listbox", { name: "Blocks" })).toBeVisible();
  await exhaust(page, "layout");
  await lab.open("small.mlir", MINIMAL);
  await expect(pane).toContainText(SAID);
  await lab.button("Try again").click();
  await expect(pane.getByRole("listbox", { name: "Blocks" })).toBeVisible();
  await expectEndToBeTold(lab, "layout");
});

test("the worker that compiles", async ({ lab, page }) => {
  await lab.open("glow.frag", GLSL);
  await exhaust(page, "compiler");
  await retype(lab, GLSL.replace("sin", "cos"));
  await expect(compileErrors(lab)).toHaveText([SAID]);
  await expect(code(lab)).toContainText("cos(uv.x)");
  await lab.button("Try again").click();
  await expect(compilation(lab)).toHaveText("Compiled");
  expect(await lab.text()).toContain("GL.Cos");
  await expectEndToBeTold(lab, "compiler");
});

test("the worker that packs links", async ({ lab, page }) => {
  await lab.share();
  await expectEndToBeTold(lab, "link");
  await lab.button("Dismiss").first().click();
  await lab.typeAtStart("// one\n");
  await lab.share();
  await exhaust(page, "link");
  await lab.typeAtStart("// two\n");
  await lab.button("Share").click();
  await expect(page.getByRole("alert")).toContainText(SAID);
  await lab.share();
});
