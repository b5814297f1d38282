import { bitsOf, expect, MINIMAL, SHADER, test, wordsOf } from "./playground";
import { code } from "./source";

test("drop a shader, change a constant, download it, and get the same binary from its link", async ({
  lab,
  elsewhere,
}) => {
  await lab.drop("water.frag.spv", SHADER);
  await expect(lab.name).toHaveText("water.frag.spv");
  expect(wordsOf(SHADER)).toContain(bitsOf(24.5));

  await lab.replace("24.5 : f32", "77.25 : f32");
  const { name, bytes } = await lab.downloadBy(() => lab.button("Download .spv").click());
  expect(name).toBe("water.frag.spv");
  expect(wordsOf(bytes)).toContain(bitsOf(77.25));
  expect(wordsOf(bytes)).not.toContain(bitsOf(24.5));

  const colleague = await elsewhere(await lab.share());
  expect(await colleague.binary()).toEqual(bytes);
});

test("the page opens on a valid example, and asks nothing of other hosts", async ({ lab, page, baseURL }) => {
  await expect(lab.editor).toContainText("spirv.module");
  await expect(lab.status).toHaveText(/Valid SPIR-V 1\.0/);
  await expect(page.locator("input[type=file]")).toHaveCount(1);
  const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  expect(fetched.filter((url) => !url.startsWith(`${baseURL}`))).toEqual([]);
});

test("a region folds and unfolds", async ({ lab, page }) => {
  await lab.open("small.mlir", MINIMAL);
  await expect(page.locator(".token-op", { hasText: "spirv.FAdd" })).toBeVisible();
  await page.getByTitle("Fold", { exact: true }).filter({ visible: true }).nth(1).click();
  await expect(lab.editor).not.toContainText("spirv.FAdd");
  await expect(lab.editor).toContainText("spirv.EntryPoint");
  await lab.editor.getByText("4 lines").click();
  await expect(lab.editor).toContainText("spirv.FAdd");
});

test("the keyboard reaches the picker, the menus and the download", async ({ lab, page }) => {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), lab.editor.press("ControlOrMeta+o")]);
  await chooser.setFiles({ name: "small.mlir", mimeType: "text/plain", buffer: Buffer.from(MINIMAL) });
  await expect(lab.name).toHaveText("small.mlir");
  expect((await lab.downloadBy(() => lab.editor.press("ControlOrMeta+s"))).name).toBe("small.spv");

  await lab.editor.press("Shift+Tab");
  await expect(lab.editor).not.toBeFocused();
  await lab.button("Other formats").press("Enter");
  await page.keyboard.press("ArrowDown");
  const { bytes } = await lab.downloadBy(() => page.keyboard.press("Enter"));
  expect(bytes.toString()).toBe(MINIMAL);
  await expect(lab.button("Other formats")).toBeFocused();
});

test("new work takes the focus, so that typing can start at once", async ({ lab }) => {
  await lab.choose("Recent", /^New/);
  await expect(lab.name).toHaveText("untitled");
  await expect(lab.editor).toBeFocused();
  await lab.choose("Recent", "Write GLSL");
  await expect(code(lab)).toBeFocused();
  await lab.choose("Recent", "Write WGSL");
  await expect(lab.name).toHaveText("shader.wgsl");
  await expect(code(lab)).toBeFocused();
});
