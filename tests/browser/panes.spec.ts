import { expect, MINIMAL, SHADER, test, wordsOf } from "./playground";
import { goTo, MARKUP, selectedText, showPane, violations, WITH_SOURCE } from "./views";

test("Binary shows the words that would download, explains them, and is linked both ways", async ({ lab, page }) => {
  const pane = await showPane(lab, "Binary");
  const selected = pane.getByRole("listbox").getByRole("option", { selected: true });
  await lab.replace("24.5 :", "31.0 :");
  await expect(selected).toContainText("OpConstant %float 31");
  const offset = Number(await selected.locator(".binary-offset").innerText());
  const written = [...wordsOf(await lab.binary()).slice(offset, offset + 4)];
  await expect(selected.locator(".word")).toHaveText(written.map((word) => word.toString(16).padStart(8, "0")));

  await selected.locator(".word-type").hover();
  await expect(page.getByRole("tooltip")).toContainText(/Result type.*OpTypeFloat 32/);

  await goTo(lab, "spirv.FSub");
  await expect(selected).toContainText("OpFSub");
  await pane.getByRole("listbox").press("ArrowDown");
  await expect.poll(() => selectedText(lab)).toContain("spirv.GL.Sin");
  await pane
    .getByRole("row", { name: /OpFSub/ })
    .getByRole("button")
    .click();
  await expect.poll(() => selectedText(lab)).toContain("spirv.FSub");

  await pane.getByLabel("Which binary").selectOption("opened");
  await expect(pane).toContainText(`${SHADER.length.toLocaleString("en")} bytes`);
  await pane.getByRole("listbox").press("Home");
  await expect(pane).toContainText("Generator: glslang");
});

test("Binary shows a file as it was opened even if it can't be written", async ({ lab }) => {
  const words = wordsOf(SHADER);
  const [OP_F_SUB, UNKNOWN] = [(5 << 16) | 131, (5 << 16) | 9999];
  words[words.indexOf(OP_F_SUB)] = UNKNOWN;
  await lab.open("future.spv", new Uint8Array(words.buffer));
  const pane = await showPane(lab, "Binary");
  await expect(pane).toContainText("can't be shown");
  await pane.getByLabel("Which binary").selectOption("opened");
  await goTo(lab, "9999");
  await expect(pane.getByRole("listbox").getByRole("option", { selected: true })).toContainText("OpUnknown(9999, 5)");
});

test("Graph nests regions, follows the cursor, and moves by pointer and by key", async ({ lab, page }) => {
  const pane = await showPane(lab, "Graph");
  const block = (name: RegExp) => pane.getByRole("listbox").getByRole("option", { name });
  await pane.getByRole("button", { name: "Fit" }).click();
  await expect(block(/^\^test, .*in a loop, true to \^body, false to \^merge/)).toBeVisible();
  const [loop, body] = [await pane.locator("rect.region-loop").boundingBox(), await block(/^\^body/).boundingBox()];
  if (!loop || !body) throw new Error("The loop is not drawn.");
  expect(body.y > loop.y && body.y + body.height < loop.y + loop.height).toBe(true);

  await block(/^\^body/).click();
  await expect.poll(() => selectedText(lab)).toContain("^body:");
  await page.keyboard.press("ArrowDown");
  await expect.poll(() => selectedText(lab)).toContain("^continue:");
  await goTo(lab, "spirv.Kill");
  await expect(block(/^\^then/)).toHaveAttribute("aria-selected", "true");

  await pane.getByRole("listbox").press("+");
  const zoomed = await block(/^\^body/).boundingBox();
  expect(zoomed?.width).toBeGreaterThan(body.width * 1.2);
  await page.mouse.move(body.x, body.y);
  await page.mouse.down();
  await page.mouse.move(body.x + 40, body.y);
  await page.mouse.up();
  expect((await block(/^\^body/).boundingBox())?.x).toBeCloseTo((zoomed?.x ?? 0) + 40, 0);
});

test("Graph draws only what is in view of a function of 600 blocks", async ({ lab }) => {
  const selection = `spirv.mlir.selection {
    spirv.BranchConditional %yes, ^then, ^merge
  ^then:
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }\n`;
  await lab.open(
    "long.mlir",
    MINIMAL.replace("spirv.Return", `%yes = spirv.Constant true\n${selection.repeat(300)}$&`),
  );
  const pane = await showPane(lab, "Graph");
  await expect(pane).toContainText("601 blocks");
  await goTo(lab, "spirv.Return");
  await expect(pane.getByRole("listbox").getByRole("option", { selected: true })).toBeInViewport();
  expect(await pane.getByRole("listbox").getByRole("option").count()).toBeLessThan(100);
});

test("Source links each line to all of its IR, and says how to get a source", async ({ lab }) => {
  const pane = await showPane(lab, "Source");
  await expect(pane).toContainText("carries no source");
  await lab.open("lit.mlir", WITH_SOURCE);
  await showPane(lab, "Source");
  await goTo(lab, "spirv.FAdd");
  await expect(pane.locator(".linked")).toHaveText(`add(); // ${MARKUP}`);
  await pane.getByText("scale").click();
  await expect(lab.editor.locator(".linked")).toHaveText([/FMul/, /FDiv/]);
  await pane.getByRole("textbox", { name: "Source" }).press("Enter");
  await expect.poll(() => selectedText(lab)).toContain("FDiv");
});

test("Interface lists bindings, maps their bytes, and waits out a slip", async ({ lab, page }) => {
  await lab.open("lit.mlir", WITH_SOURCE);
  const pane = await showPane(lab, "Interface");
  await expect(pane).toContainText("Workgroup size 8 × 4 × 1");
  await expect(pane.getByRole("img", { name: "Padding, 12 bytes at 4" })).toBeVisible();
  await expect(pane.getByRole("region", { name: "Size" })).toContainText(`${(await lab.binary()).length} bytes`);
  await pane.getByRole("button", { name: "power" }).click();
  await expect.poll(() => selectedText(lab)).toContain("power: f32");

  await lab.replace("bind(2, 3)", "bind(2, 5");
  await expect(pane).toContainText("Paused");
  await page.keyboard.type(")");
  await expect(pane.getByRole("button", { name: `set 2, binding 5 @"${MARKUP}"` })).toHaveAttribute(
    "aria-current",
    "true",
  );
});

test("Diff ignores renumbering, and compares with a file that is dropped on it", async ({ lab }) => {
  const original = await lab.text();
  await lab.replace("%16 = spirv.GL.Sin %15", "%s = spirv.FNegate %15 : f32\n%16 = spirv.GL.Sin %s");
  let pane = await showPane(lab, "Diff");
  await expect(pane.getByRole("status")).toHaveText("1 change +2 −1");
  await pane.getByRole("option", { name: /FNegate/ }).click();
  await expect.poll(() => selectedText(lab)).toContain("FNegate");

  // Through a binary, the new value gets a number and all later ones move up.
  await lab.replace("%s =", "%99 =");
  await lab.replace("Sin %s", "Sin %99");
  await lab.open("edited.spv", await lab.binary());
  pane = await showPane(lab, "Diff");
  await expect(pane).toContainText("No differences");
  const { x = 0, y = 0 } = (await pane.boundingBox()) ?? {};
  await lab.drop("first.mlir", Buffer.from(original), { clientX: x + 50, clientY: y + 100 });
  await expect(pane.getByRole("status")).toHaveText("1 change +2 −1");
  await expect(pane).toContainText("Against first.mlir");
  await expect(lab.name).toHaveText("edited.spv");
});

test("a link carries the open pane and the selected lines", async ({ lab, elsewhere }) => {
  await (await showPane(lab, "Graph")).getByRole("option", { name: /^\^body/ }).click();
  const other = await elsewhere(await lab.share());
  const pane = other.page.getByRole("tabpanel", { name: "Graph" });
  await expect(pane.getByRole("listbox").getByRole("option", { selected: true })).toHaveAccessibleName(/^\^body/);
  await other.editor.press("Delete");
  expect(await other.text()).toMatch(/\^body, \^merge\n\s+\^continue:/);
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in any pane in the ${colorScheme} theme, and markup stays text`, async ({ lab, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await lab.open("lit.mlir", WITH_SOURCE);
    await lab.replace("FDiv", "FSub");
    for (const [title, sign] of Object.entries({
      Interface: "padding",
      Graph: "FSub",
      Source: "scale",
      Binary: "Operand 1",
      Diff: "FDiv",
    })) {
      await expect(await showPane(lab, title)).toContainText(sign);
      expect(await violations(page), title).toEqual([]);
      await expect(page.locator("main img[src=x]")).toHaveCount(0);
    }
  });
}
