import { expect, MINIMAL, SHADER, test, wordsOf } from "./playground";

test("an error is on its line, after text outside ASCII, and one click mends it", async ({ lab, page }) => {
  await lab.open("small.mlir", `// größe → 😀\n${MINIMAL}`);
  await lab.replace("FAdd", "FAddd");
  await expect(lab.problems).toHaveText([/^5:12.*spirv\.FAdd/]);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("spirv.FAddd");
  await lab.button("Change to spirv.FAdd").click();
  await expect(lab.status).toHaveText(/Valid/);
  expect(await lab.text()).toBe(`// größe → 😀\n${MINIMAL}`);
});

test("a problem leads to its related place", async ({ lab, page }) => {
  await lab.open("twice.mlir", MINIMAL.replace("%sum =", "%one ="));
  await lab.problems.getByRole("button", { name: "line 3" }).click();
  await expect(page.getByRole("contentinfo")).toContainText("Line 3 of");
});

test("members that overlap are a warning, and the module still downloads", async ({ lab, page }) => {
  const buffer = "spirv.GlobalVariable @b : !spirv.ptr<!spirv.struct<(f32 [0], f32 [0])>, Uniform>\n  spirv.func";
  await lab.open("overlap.mlir", MINIMAL.replace("spirv.func", buffer));
  await expect(lab.status).toHaveText(/Valid SPIR-V 1.0, with 1 warning/);
  await expect(lab.problems).toHaveText([/^2:.*overlap/]);
  await expect(page.locator(".cm-lintRange-warning")).toHaveCount(1);
  expect(wordsOf(await lab.binary())[0]).toBe(0x07230203);
});

test("a text that does not parse is not downloaded as a binary", async ({ lab, page }) => {
  await lab.open("broken.mlir", MINIMAL.replace("%one, %one", "%one, %nothing"));
  await lab.button("Download .spv").click();
  await expect(page.getByRole("alert")).toContainText(/Could not write.*line 4, column/);
});

function patched(word: number, value: number): Uint8Array {
  const words = wordsOf(SHADER);
  words[word] = value;
  return new Uint8Array(words.buffer);
}

const UNREADABLE: [name: string, content: Uint8Array, message: RegExp][] = [
  ["empty.spv", new Uint8Array(), /empty/],
  ["header.spv", SHADER.subarray(0, 12), /word 3: .*header/],
  ["picture.png", Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0", "latin1"), /not SPIR-V/],
  ["bound.spv", patched(3, 0xffffffff), /word 3: .*id bound/],
];

test("a file that can't be read says why, and leaves the work alone", async ({ lab, page }) => {
  await lab.typeAtStart("// mine\n");
  for (const [name, content, message] of UNREADABLE) {
    await lab.pick(name, content);
    await expect(page.getByRole("alert")).toContainText(`Could not open ${name}`);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(lab.editor).toContainText("// mine");
  }
});

test("a damaged binary opens as far as it goes, with the word where it stops", async ({ lab, page }) => {
  await lab.open("cut.spv", SHADER.subarray(0, SHADER.length - 28));
  await expect(page.getByRole("alert")).toContainText(/cut\.spv is damaged.*word \d+: /);
  await expect(lab.editor).toContainText("spirv.module");

  await lab.open("zero.spv", patched(7, 0));
  await expect(page.getByRole("alert")).toContainText(/zero\.spv.*word 7: /);
});

test("a fault that the text can't show is reported with its word", async ({ lab, page }) => {
  // The capability, two words after the header, goes behind the import and the memory model.
  const words = [...wordsOf(SHADER)];
  words.splice(14, 0, ...words.splice(5, 2));
  await lab.open("order.spv", new Uint8Array(Uint32Array.from(words).buffer));
  await expect(page.getByRole("alert")).toContainText(/errors that its text does not show.*word 14: /);
});

test("an invalid module takes a second step to download, and opens with its error on its line", async ({
  lab,
  page,
}) => {
  await lab.open("slip.mlir", MINIMAL.replace("spirv.FAdd", "spirv.IAdd"));
  let downloads = 0;
  page.on("download", () => downloads++);
  await lab.button("Download .spv").click();
  await expect(page.getByRole("alert")).toContainText(/This module has \d+ error/);
  const { name, bytes } = await lab.downloadBy(() => lab.button("Download anyway").click());
  expect(downloads).toBe(1);

  await lab.open(name, bytes);
  await expect(page.locator(".cm-problemLine")).toContainText("spirv.IAdd");
});

test("a missing capability is added in one click", async ({ lab }) => {
  await lab.open("double.mlir", MINIMAL.replaceAll("f32", "f64"));
  await lab.problems
    .getByRole("button", { name: /Float64/ })
    .first()
    .click();
  await expect(lab.status).toHaveText(/Valid/);
  await expect(lab.editor).toContainText("[Shader, Float64]");
});
