import { expect, MINIMAL, SHADER, test, wordsOf } from "./playground";

const HEX = [...wordsOf(SHADER)].map((word) => `0x${word.toString(16).padStart(8, "0")}`).join(",");

test("every form of a module opens as the same text", async ({ lab }) => {
  const expected = await lab.text();
  const forms = {
    "big-endian.spv": Buffer.from(SHADER).swap32(),
    "words.txt": HEX,
    "array.h": `const uint32_t shader[] = {\n${HEX}\n};\n`,
    "windows.mlir": `\ufeff${expected.replaceAll("\n", "\r\n")}`,
  };
  for (const [name, content] of Object.entries(forms)) {
    await lab.open(name, content);
    await expect(lab.status).toHaveText(/Valid/);
    expect(await lab.text(), name).toBe(expected);
  }
});

test("assembly is exported, and opens as the same module", async ({ lab }) => {
  const expected = await lab.binary();
  const { name, bytes } = await lab.downloadBy(() => lab.choose("Other formats", /^Khronos/));
  expect(name).toBe("ripples.frag.spvasm");
  expect(bytes.toString()).toContain("OpEntryPoint Fragment");
  await lab.open(name, bytes);
  await expect(lab.editor).toContainText("spirv.module");
  expect(await lab.binary()).toEqual(expected);
});

test("assembly with a mistake opens as it is, and converts once mended", async ({ lab }) => {
  await lab.open("typed.spvasm", "OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL45\n");
  await expect(lab.problems).toHaveText([/^3:23/]);
  await lab.replace("GLSL45", "GLSL450");
  await lab.button("Convert from Khronos assembly").click();
  await expect(lab.editor).toContainText("spirv.module Logical GLSL450");
});

test("pasted assembly keeps its ids, and the edits that it displaces", async ({ lab, page }) => {
  await lab.typeAtStart("// mine\n");
  await lab.editor.press("ControlOrMeta+a");
  const head = "OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450";
  await lab.paste(lab.editor, `${head}\n%9 = OpTypeFloat 32\n%40 = OpSpecConstant %9 7`);
  await expect(lab.name).toHaveText("pasted");
  await lab.button("Go to id").click();
  await page.getByRole("dialog").getByRole("combobox").fill("40");
  await expect(page.getByRole("dialog")).toContainText("OpSpecConstant");
  await page.keyboard.press("Escape");
  await lab.button("Back to my edits").click();
  await expect(lab.editor).toContainText("// mine");
});

test("work that was only pasted over has no edits to keep", async ({ lab, page }) => {
  await lab.open("small.mlir", MINIMAL);
  await lab.editor.press("ControlOrMeta+a");
  await lab.paste(lab.editor, HEX);
  await expect(lab.name).toHaveText("pasted");
  await expect(page.getByText("are kept under Recent")).toHaveCount(0);
  await lab.choose("Recent", /^small\.mlir Opened/);
  await expect(lab.name).toHaveText("small.mlir");
  expect(await lab.text()).toBe(MINIMAL);
});

test("hex that is pasted over the text, or on the page, turns into IR", async ({ lab, page }) => {
  const expected = await lab.text();
  await lab.choose("Recent", /^New/);
  await expect(lab.name).toHaveText("untitled");
  await lab.paste(lab.editor, `{${HEX}}`);
  await expect(lab.editor).toContainText("spirv.module");
  expect(await lab.text()).toBe(expected);

  await expect(lab.name).toHaveText("pasted");
  await expect(page.getByText("are kept under Recent")).toHaveCount(0);

  await lab.open("other.mlir", MINIMAL);
  await lab.paste(page.locator("body"), HEX);
  await expect(lab.name).toHaveText("pasted");
  expect(await lab.text()).toBe(expected);
});

test("MLIR 22's text is exported", async ({ lab }) => {
  await lab.open("small.mlir", MINIMAL);
  const { name, bytes } = await lab.downloadBy(() => lab.choose("Other formats", /^MLIR 22/));
  expect(name).toBe("small.upstream.mlir");
  expect(bytes.toString()).toContain("spirv.FAdd");
});
