import { expect, Playground, test } from "./playground";
import {
  beforeRunWorker,
  cells,
  ENDLESS,
  field,
  findings,
  fixture,
  openKernel,
  readout,
  run,
  SQUARES,
  type,
  withoutWebGpu,
} from "./running";

test("without WebGPU, the pane says why and the CPU runs the kernel", async ({ page }) => {
  await withoutWebGpu(page);
  const lab = await new Playground(page).visit();
  await openKernel(lab, "tree-sum");
  await expect(page.getByText("This browser has no WebGPU, so kernels run on the CPU.")).toBeVisible();
  expect(await run(lab)).toEqual({ status: expect.stringMatching(/^Ran on the CPU/), verdict: "pass", findings: [] });
  await expect(page.getByText("The CPU was used, because this browser has no WebGPU")).toBeVisible();
});

test("a kernel that WebGPU can't run goes to the CPU, or is refused on its line", async ({ lab, page }) => {
  await openKernel(lab, "cpu-only-64-bit");
  expect(await run(lab)).toMatchObject({ status: expect.stringMatching(/^Ran on the CPU/), verdict: "pass" });
  await expect(page.getByText(/The CPU was used, because .*64-bit.*line \d+/)).toBeVisible();
  await field(lab, "Device").selectOption("gpu");
  expect((await run(lab)).status).toBe("Did not finish");
  await expect(lab.button("Download results")).toBeDisabled();
  await page
    .getByRole("alert")
    .getByRole("button", { name: /line \d+/ })
    .click();
  await expect(page.locator(".run-marked")).toContainText("64");
});

test("lookup tables give the same numbers on both devices", async ({ lab }) => {
  await lab.open("tables.spv", fixture("tables.spv", "../kernels"));
  await run(lab, "Compare");
  await expect(readout(lab, "Comparison")).toHaveText("The GPU and the CPU agree.");
});

test("Compare finds the devices agreed, and marks the cells where a race parts them", async ({ lab, page }) => {
  await openKernel(lab, "tree-sum");
  expect(await run(lab, "Compare")).toMatchObject({ verdict: "pass", findings: [] });
  await expect(readout(lab, "Comparison")).toHaveText("The GPU and the CPU agree.");

  await lab.replace("      spirv.ControlBarrier", "//");
  expect((await run(lab, "Compare")).findings[0]).toMatch(/^Data race/);
  await expect(readout(lab, "Comparison")).toHaveText(/differ in \d cells?/);
  await expect(cells(lab).first()).toHaveAttribute("data-mark", "differs");
  await findings(lab).first().getByRole("button", { name: /line/ }).first().click();
  await expect(page.locator(".run-marked").first()).toContainText('"Workgroup"');
  await expect(page.locator(".run-mark").first()).toContainText("Data race");
});

test("a long run on the CPU shows its progress, and can be cancelled", async ({ lab, page }) => {
  await lab.open("endless.mlir", ENDLESS);
  await field(lab, "Device").selectOption("cpu");
  await lab.button("Run").click();
  await expect(page.getByText(/0 of 32 workgroups, .* steps/)).toBeVisible();
  await lab.button("Cancel").click();
  await expect(readout(lab, "Run status")).toHaveText("Cancelled");
  await lab.replace("IMul %i", "IAdd %i");
  await run(lab);
  await expect(cells(lab).nth(4)).toHaveText("14");
});

for (const [kind, text] of [
  ["an endless loop", ENDLESS],
  [
    "an endless loop with a barrier",
    ENDLESS.replace("%term =", "spirv.ControlBarrier <Workgroup>, <Workgroup>, <None>\n%term ="),
  ],
] as const) {
  test(`${kind} ends on the GPU, which still works afterwards`, async ({ lab, page }) => {
    await lab.open("endless.mlir", text);
    await field(lab, "Device").selectOption("gpu");
    await type(lab, "Workgroups x", "1000");
    expect((await run(lab)).status).toBe("Did not finish");
    await expect(page.getByRole("alert")).toHaveText(/a loop went round more often than/);
    await openKernel(lab, "tree-sum");
    expect(await run(lab)).toMatchObject({ status: expect.stringMatching(/^Ran on the GPU/), verdict: "pass" });
  });
}

test("a dispatch over the GPU's limits is refused there, with the CPU on offer", async ({ lab, page }) => {
  await lab.open("squares.mlir", SQUARES);
  await field(lab, "Device").selectOption("gpu");
  await lab.pick("wide.json", '{"workgroups": [70000], "buffers": {"0.0": {"length": 8}}}');
  expect((await run(lab)).status).toBe("Did not finish");
  await expect(page.getByRole("alert")).toHaveText(/too large: this GPU allows 65535.*Use the CPU/);
  await type(lab, "Workgroups x", "1");
  expect((await run(lab)).status).toMatch(/^Ran on the GPU/);
});

/** Makes the worker's first device misbehave. */
function onFirstDevice(misdeed: string): string {
  return `{
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      GPUAdapter.prototype.requestDevice = requestDevice;
      const device = await requestDevice.call(this, descriptor);
      ${misdeed};
      return device;
    };
  }`;
}

const HANG = "device.popErrorScope = () => new Promise(() => {})";

for (const [mishap, misdeed, message] of [
  ["a lost device", "device.queue.submit = () => device.destroy()", /the GPU was lost/],
  ["a run past its time limit", HANG, /stopped at its time limit of 5 s/],
] as const) {
  test(`${mishap} ends in a message, and the next run works`, async ({ page }) => {
    await beforeRunWorker(page, onFirstDevice(misdeed));
    const lab = await new Playground(page).visit();
    await openKernel(lab, "saxpy");
    if (misdeed === HANG) await type(lab, "GPU time limit", "5");
    expect((await run(lab)).status).toBe("Did not finish");
    await expect(page.getByRole("alert")).toHaveText(message);
    await type(lab, "GPU time limit", "60");
    expect(await run(lab)).toMatchObject({ status: expect.stringMatching(/^Ran on the GPU/), verdict: "pass" });
  });
}

test("a run on the GPU can be cancelled", async ({ page }) => {
  await beforeRunWorker(page, onFirstDevice(`${HANG}; console.log("hung")`));
  const lab = await new Playground(page).visit();
  await openKernel(lab, "saxpy");
  await Promise.all([page.waitForEvent("console", (line) => line.text() === "hung"), lab.button("Run").click()]);
  await lab.button("Cancel").click();
  await expect(readout(lab, "Run status")).toHaveText("Cancelled");
  expect((await run(lab)).verdict).toBe("pass");
});
