import type { Locator } from "@playwright/test";
import { expect, Playground, test } from "./playground";
import {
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
import { goTo, showPane, violations } from "./views";

function line({ page }: Playground, text: string | RegExp): Locator {
  return page.locator(".cm-line", { hasText: text });
}

/** The values on the line that defines a name. */
function valuesOf(lab: Playground, name: string): Locator {
  return line(lab, new RegExp(`^\\s*${name}`)).locator(".debug-value");
}

function press({ page }: Playground, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

async function clickGutter(lab: Playground, text: string): Promise<void> {
  await line(lab, text).evaluate((element) => element.scrollIntoView({ block: "center", inline: "start" }));
  const [row, gutter] = [
    await line(lab, text).boundingBox(),
    await lab.page.locator(".breakpoint-gutter").boundingBox(),
  ];
  await lab.page.mouse.click((gutter?.x ?? 0) + 8, (row?.y ?? 0) + 8);
}

async function openDebugger(lab: Playground, text: string): Promise<void> {
  await lab.open("squares.mlir", text);
  await lab.page.getByRole("tab", { name: "Debug" }).click();
  await type(lab, "Invocation x", "5");
}

test.use({ viewport: { width: 1400, height: 1000 } });

test("F9 works before the pane has shown, and a kernel in other dialects shows its values", async ({ lab, page }) => {
  await lab.open("halves.mlir", fixture("halves.mlir", "../passes/kernels"));
  await expect(lab.button("Run")).toBeVisible();
  await goTo(lab, "memref.store");
  await page.keyboard.press("F9");
  await expect(page.locator(".breakpoint")).toHaveCount(1);
  await expect(await showPane(lab, "Binary")).toContainText("not SPIR-V yet");
  await showPane(lab, "Debug");
  await press(lab, "Start");
  await expect(page.locator(".debug-next")).toContainText("memref.store");
  await expect(valuesOf(lab, "%r0")).toHaveText(/\d/);
});

test("it stops at a breakpoint, steps forward and back, and shows values, with no WebGPU", async ({ page }) => {
  await withoutWebGpu(page);
  const lab = await new Playground(page).visit();
  const next = page.locator(".debug-next");
  await openDebugger(lab, SQUARES);
  await clickGutter(lab, "spirv.FunctionCall");
  await press(lab, "Start");
  await expect(next).toContainText("spirv.FunctionCall");
  await expect(valuesOf(lab, "%n[^e]")).toHaveText("5");

  for (let pass = 0; pass < 3; pass++) await press(lab, "Continue");
  await expect(valuesOf(lab, "\\^header")).toHaveText(["3", "5"]);
  await expect(cells(lab).nth(5)).toHaveText("5");
  await expect(cells(lab).nth(5)).toHaveAttribute("title", "1 at the last stop");

  await press(lab, "Step in");
  await expect(next).toContainText("spirv.IMul");
  await press(lab, "Step out");
  await expect(next).toContainText("%total");
  await page.keyboard.press("F10");
  await expect(valuesOf(lab, "%total")).toHaveText("14");
  await press(lab, "Step back");
  await expect(next).toContainText("%total");
  await expect(valuesOf(lab, "%total")).toHaveText("5");
  await press(lab, "Continue back");
  await press(lab, "Continue back");
  await expect(valuesOf(lab, "\\^header")).toHaveText(["2", "1"]);
  await expect(cells(lab).nth(5)).toHaveText("1");

  await lab.typeAtStart("\n");
  await expect(page.getByRole("toolbar", { name: "Debugger" })).toBeHidden();
  await press(lab, "Start");
  await expect(next).toContainText("spirv.FunctionCall");
});

test("one value shows across the workgroup, and a click follows another invocation", async ({
  lab,
  page,
  elsewhere,
}) => {
  await openDebugger(lab, SQUARES);
  await type(lab, "Workgroup x", "1");
  await clickGutter(lab, "%more =");
  await press(lab, "Start");
  await valuesOf(lab, "%n[^e]").click();
  const across = page.getByRole("group", { name: "Across the workgroup" }).locator("span");
  await expect(across).toHaveText(["8", "9", "10", "11", "12", "13", "14", "15"]);
  await across.nth(2).click();
  await expect(valuesOf(lab, "%n[^e]")).toHaveText("10");

  const other = await elsewhere(await lab.share());
  await expect(field(other, "Invocation x")).toHaveValue("2");
  await press(other, "Start");
  await expect(other.page.locator(".debug-next")).toContainText("%more");
});

test("a finding opens the debugger on its line, with shared memory beside it", async ({ lab, page }) => {
  await openKernel(lab, "tree-sum");
  await field(lab, "Device").selectOption("cpu");
  await lab.replace("      spirv.ControlBarrier", "//");
  await run(lab);
  await findings(lab).first().getByRole("button", { name: "Debug" }).click();
  await expect(page.locator(".debug-next")).toContainText('"Workgroup"');
  await page.getByRole("tab", { name: /^partial/ }).click();
  await expect(cells(lab).nth(31)).toHaveText(/^-?\d+$/);
  await press(lab, "Restart");
  await expect(cells(lab).nth(31)).toHaveText("?");
});

test("an endless loop can be paused", async ({ lab, page }) => {
  await openDebugger(lab, ENDLESS);
  await press(lab, "Start");
  await expect(readout(lab, "Debugger status")).toHaveText(/at step 0$/);
  await press(lab, "Continue");
  await press(lab, "Pause");
  await expect(readout(lab, "Debugger status")).toHaveText(/at step \d+,\d{3}/);
  await press(lab, "Stop");
  await expect(page.locator(".debug-value")).toHaveCount(0);
});

test("the Source pane follows the steps", async ({ lab }) => {
  await openKernel(lab, "tiled-matmul");
  await expect(lab.page.getByText("Set up from tiled-matmul.job.json")).toBeVisible();
  await showPane(lab, "Debug");
  await press(lab, "Start");
  const source = (await showPane(lab, "Source")).locator(".linked");
  const [ir, glsl] = [(await lab.text()).split("\n"), fixture("tiled-matmul.comp").toString().split("\n")];
  const status = readout(lab, "Debugger status");
  const seen = new Set<string>();
  for (let step = 1; ![...seen].some((text) => text.startsWith("tileA[")); step++) {
    await press(lab, "Step over");
    await expect(status).toHaveText(new RegExp(`at step ${step}$`));
    const [, lineInIr] = /line (\d+)/.exec(await status.innerText()) ?? [];
    const soFar = ir.slice(0, Number(lineInIr));
    // Each statement ends in a store. The pane answers after the step, so the next one waits for it there.
    if (!soFar.at(-1)?.includes("spirv.Store")) continue;
    const lineInGlsl = soFar.findLast((text) => text.includes("Debug.Line"))?.split(", ")[1];
    const expected = `${glsl[Number(lineInGlsl) - 1]}`.trim();
    await expect(source).toHaveText(expected);
    seen.add(expected);
  }
  expect([...seen]).toEqual(expect.arrayContaining(["float sum = 0.0;", "for (uint t = 0; t < n; t += 8) {"]));
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in the Run and Debug panes, in the ${colorScheme} theme`, async ({ lab, page }) => {
    await page.emulateMedia({ colorScheme });
    await openKernel(lab, "tree-sum");
    await lab.replace("      spirv.ControlBarrier", "//");
    await run(lab, "Compare");
    await expect(cells(lab).first()).toBeVisible();
    expect(await violations(page)).toEqual([]);

    await findings(lab).first().getByRole("button", { name: "Debug" }).click();
    await press(lab, "Step over");
    await line(lab, "spirv.IAdd %20").locator(".debug-value").click();
    await expect(page.getByRole("group", { name: "Across the workgroup" }).getByRole("button")).toHaveCount(32);
    expect(await violations(page)).toEqual([]);
  });
}
