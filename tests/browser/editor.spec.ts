import { expect, MINIMAL, SHADER, test, wordsOf } from "./playground";
import { GLSL } from "./source";
import { cursorLine, delayAnswers, goTo, selectedText, showPane, violations } from "./views";

test("hover gives a value's type, and an op's operands, requirements and specification", async ({ lab, page }) => {
  await lab.editor.getByText("%radius").first().hover();
  await expect(page.getByRole("tooltip")).toContainText("%radius : !spirv.ptr<f32, Function>");
  await page.mouse.move(0, 0);

  await goTo(lab, "ImageSampleImplicitLod");
  await page.keyboard.press("ControlOrMeta+i");
  const card = page.getByRole("tooltip").filter({ hasText: "Operands" });
  await expect(card).toContainText(/Sampled Image, Coordinate.*CapabilityShader/);
  await expect(card.getByRole("link")).toHaveAttribute("href", /SPIRV\.html#OpImageSampleImplicitLod$/);
  expect(await violations(page)).toEqual([]);
});

test("Explain shows its card though the editor is redrawn while the core answers", async ({ lab, page }) => {
  await goTo(lab, "ImageSampleImplicitLod");
  await delayAnswers(page, 200);
  await page.keyboard.press("ControlOrMeta+i");
  for (let width = 1270; width > 1000 && !(await page.getByRole("tooltip").isVisible()); width -= 10) {
    await page.setViewportSize({ width, height: 720 });
    await page.waitForTimeout(50);
  }
  await expect(page.getByRole("tooltip")).toContainText("Operands");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("tooltip")).toBeHidden();
});

test("a command whose answer is late leaves alone a cursor that has moved on", async ({ lab, page }) => {
  await goTo(lab, "%albedo :");
  await delayAnswers(page, 200);
  await page.keyboard.press("F12");
  await lab.typeAtStart("// first\n");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ControlOrMeta+Shift+o");
  await expect(page.getByRole("dialog").getByRole("option")).toHaveCount(8);
  await expect(cursorLine(lab)).toContainText("// first");
});

test("what is typed straight after a command's key goes to its field, and not into the text", async ({ lab, page }) => {
  const before = await lab.text();
  await goTo(lab, "%glow");
  await delayAnswers(page, 200);
  await page.keyboard.press("F2");
  await page.keyboard.type("shine\n");
  await expect(cursorLine(lab)).toContainText("%shine =");
  await page.keyboard.press("ControlOrMeta+Shift+o");
  await page.keyboard.type("function\n");
  await expect(cursorLine(lab)).toContainText("spirv.func @main");
  expect(await lab.text()).toBe(before.replaceAll("%glow", "%shine"));
});

test("go to definition leads from a use to its address, and on to the global", async ({ lab, page }) => {
  await lab.typeAtStart("// größe 😀\n");
  await goTo(lab, "%albedo :");
  await page.keyboard.press("F12");
  await expect(cursorLine(lab)).toContainText("addressof @albedo");
  await cursorLine(lab)
    .getByText("@albedo")
    .click({ modifiers: ["ControlOrMeta"] });
  await expect(cursorLine(lab)).toContainText("GlobalVariable @albedo");
});

test("references are marked in the text and listed", async ({ lab, page }) => {
  await goTo(lab, "%radius");
  await expect(lab.editor.locator(".occurrence").first()).toHaveText("%radius");
  await page.keyboard.press("Shift+F12");
  const dialog = page.getByRole("dialog", { name: "References to %radius" });
  await expect(dialog.getByRole("option")).toHaveText([/Variable.*defined/, /Store/, /Load/]);
  expect(await violations(page)).toEqual([]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(cursorLine(lab)).toContainText('spirv.Store "Function" %radius');
});

test("rename changes the OpName, is one step to undo, and refuses a clash", async ({ lab, page }) => {
  const before = await lab.text();
  await goTo(lab, "%glow");
  await page.keyboard.press("F2");
  const field = page.getByRole("dialog").getByRole("combobox");
  await field.fill("7");
  await expect(page.getByRole("dialog")).toContainText("%7 is taken");
  await field.fill("warm light");
  await field.press("Enter");
  await expect(cursorLine(lab)).toContainText('%"warm light" =');
  expect((await lab.binary()).includes("warm light\0")).toBe(true);
  await lab.editor.press("ControlOrMeta+z");
  expect(await lab.text()).toBe(before);
});

test("completion offers ops, enumerants, values and types", async ({ lab, page }) => {
  await goTo(lab, "%base =");
  await page.keyboard.press("End");
  const complete = async (typed: string, offered: RegExp) => {
    await page.keyboard.type(typed);
    await page.getByRole("listbox", { name: "Completions" }).getByRole("option", { name: offered }).click();
  };
  await complete("\n%new = Load", /^spirv\.Load\b/);
  await complete(' "Fun', /^Function/);
  await complete('" %rad', /^%radius.*!spirv\.ptr<f32, Function>/);
  await complete(" : f3", /^f32/);
  await expect(cursorLine(lab)).toHaveText('    %new = spirv.Load "Function" %radius : f32');
  await expect(lab.status).toHaveText(/Valid/);

  await page.keyboard.type("\n%other = spirv.FNegate %new : f32");
  await expect(page.getByRole("option", { name: "f32", exact: true })).toBeVisible();
  await page.keyboard.press("Enter", { delay: 100 });
  await expect(cursorLine(lab)).toHaveText(/^\s*$/);
});

test("the list of problems does not cover the line being typed", async ({ lab, page }) => {
  await expect(lab.status).toHaveText(/Valid/);
  await lab.editor.press("ControlOrMeta+Home");
  for (let line = 0; line < 45; line++) await page.keyboard.press("ArrowDown");
  await expect(cursorLine(lab)).toBeInViewport();
  await page.keyboard.type("?");
  await expect(lab.problems.first()).toBeVisible();
  await expect(cursorLine(lab)).toBeInViewport({ ratio: 0.5 });
});

test("the outline filters and goes to a symbol, and search opens from the bar", async ({ lab, page }) => {
  await lab.editor.press("ControlOrMeta+Shift+o");
  await expect(page.getByRole("dialog").getByRole("option")).toHaveCount(8);
  await page.keyboard.type("function\n");
  await expect(cursorLine(lab)).toContainText("spirv.func @main");
  await lab.button("Search").click();
  await expect(page.getByRole("textbox", { name: "Find" })).toBeFocused();
});

test("format mends the layout and keeps comments and names", async ({ lab }) => {
  const tidy = MINIMAL.replace("spirv.Return", "// Done.\n    spirv.Return // Really.");
  await lab.open("untidy.mlir", tidy.replaceAll(/^ +/gm, "\t").replace("%sum = ", "%sum="));
  await lab.choose("More commands", /^Format/);
  await expect(lab.editor).toContainText("%sum = ");
  expect(await lab.text()).toBe(tidy);
});

test("an access chain shows the member that it reaches, and follows edits", async ({ lab }) => {
  await goTo(lab, "AccessChain");
  const hint = lab.editor.locator(".member-hint").first();
  await expect(hint).toHaveAttribute("data-path", ".center");
  await lab.replace("center:", "middle:");
  await goTo(lab, "AccessChain");
  await expect(hint).toHaveAttribute("data-path", ".middle");
});

/** The result of the first OpFSub. */
function idIn(binary: Uint8Array): number | undefined {
  const words = wordsOf(binary);
  return words[words.indexOf((5 << 16) | 131) + 2];
}

test("go to id uses the numbers of the file that was opened, after edits too", async ({ lab, page }) => {
  await lab.replace("%8 = spirv.Load", "%new = spirv.FNegate %3 : f32\n%8 = spirv.Load");
  expect(idIn(await lab.binary())).not.toBe(idIn(SHADER));

  await lab.button("Go to id").click();
  const field = page.getByRole("dialog").getByRole("combobox");
  await field.fill("9999");
  await expect(page.getByRole("dialog")).toContainText("There is no %9999 in the file that was opened");
  await field.fill(`error: line 80: ID '${idIn(SHADER)}[%x]' has the wrong type`);
  await field.press("Enter");
  await expect.poll(() => selectedText(lab)).toContain("spirv.FSub");
});

test("go to id uses the download's numbers in IR compiled from source, and in a stage of it", async ({ lab, page }) => {
  const goToSubtraction = async () => {
    const id = idIn(await lab.binary());
    await lab.button("Go to id").click();
    await page.getByRole("dialog").getByRole("combobox").fill(`%${id}`);
    await expect(page.getByRole("dialog")).toContainText("In the binary that Download .spv gives.");
    await page.keyboard.press("Enter");
    await expect.poll(() => selectedText(lab)).toContain("spirv.FSub");
  };
  await lab.open("glow.frag", GLSL.replace("glow * 0.25", "glow - 0.25"));
  await goToSubtraction();

  await lab.button("Side pane").click();
  await showPane(lab, "Passes");
  await lab.button("Edit this stage").click();
  await expect(lab.editor).not.toContainText("spirv.Variable");
  await goToSubtraction();
});
