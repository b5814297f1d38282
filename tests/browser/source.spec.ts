import { deflateSync } from "node:zlib";
import { bitsOf, expect, MINIMAL, SHADER, test, wordsOf } from "./playground";
import { fixture, run } from "./running";
import { code, compilation, compileErrors, GLSL, retype, WGSL } from "./source";
import { violations } from "./views";

for (const [name, text, model] of [
  ["glow.frag", GLSL, "Fragment"],
  ["glow.wgsl", WGSL, "GLCompute"],
] as const) {
  test(`one drop of ${name} shows its IR, which follows the typing`, async ({ lab }) => {
    await lab.drop(name, Buffer.from(text));
    await expect(lab.editor).toContainText(`spirv.EntryPoint "${model}"`);
    await expect(lab.status).toHaveText(/Valid/);
    expect(wordsOf(await lab.binary())).toContain(bitsOf(0.25));

    // No pause before the download: it waits for the compiler.
    await retype(lab, text.replace("0.25", "0.75"));
    const words = wordsOf(await lab.binary());
    expect(words).toContain(bitsOf(0.75));
    expect(words).not.toContain(bitsOf(0.25));
  });

  test(`an error in ${name} is on its line, and the last IR stays`, async ({ lab, page }) => {
    await lab.open(name, text);
    await retype(lab, `// é😀\n${text.replace("sin(", "sine(")}`);
    await expect(compileErrors(lab).first()).toContainText(/^line 6.*sine/);
    await expect(code(lab).locator(".cm-lintRange-error")).toHaveText("sine");
    await expect(compilation(lab)).toContainText("out of date");
    expect(await lab.text()).toContain("spirv.GL.Sin");
    expect(await violations(page)).toEqual([]);

    await lab.button("Download .spv").click();
    await expect(page.getByText("The shader code does not compile")).toBeVisible();
    await expect(lab.button("Download anyway")).toBeVisible();

    await code(lab).press("ControlOrMeta+z");
    await expect(compilation(lab)).toHaveText("Compiled");
    await expect(code(lab).locator(".cm-lintRange-error")).toHaveCount(0);
  });
}

test("a run says when the source has moved on from what ran", async ({ lab, page }) => {
  await lab.open("glow.wgsl", WGSL);
  await retype(lab, WGSL.replace("sin(", "sine("));
  await run(lab);
  await expect(page.getByText("so this ran its last version that did")).toBeVisible();
});

test("code that shares a line with its `if` has that line too", async ({ lab }) => {
  await lab.open("glow.frag", GLSL.replace("color = vec4(", "if (glow > 0.5) color = vec4("));
  expect(await lab.text()).toMatch(/spirv\.FMul .* loc\(#glow_frag:6:0\)/);
});

test("the stage comes from the name, or else the content, and can be chosen", async ({ lab, page }) => {
  await lab.open("shader.txt", "#version 450\nvoid main() { gl_Position = vec4(1); }");
  await expect(lab.editor).toContainText('EntryPoint "Vertex"');
  await lab.open("empty.comp", "#version 450\nvoid main() {}");
  await expect(lab.editor).toContainText('EntryPoint "GLCompute"');
  await page.getByRole("combobox", { name: "Language" }).selectOption("GLSL fragment");
  await expect(lab.editor).toContainText('EntryPoint "Fragment"');
  await page.getByRole("combobox", { name: "Target version" }).selectOption("SPIR-V 1.0");
  await expect(lab.status).toHaveText(/Valid SPIR-V 1.0/);

  await lab.open("grass.geom", "#version 450\nvoid main() {}");
  await expect(compileErrors(lab)).toContainText("no geometry shaders");
  await lab.open("binary.frag", SHADER);
  await expect(code(lab)).toHaveCount(0);
});

test("a shared array sized by a specialized workgroup compiles and runs", async ({ lab }) => {
  await lab.open("tree-sum.comp", fixture("tree-sum.comp"));
  await lab.pick("tree-sum.job.json", fixture("tree-sum.job.json"));
  await expect(lab.status).toHaveText(/Valid/);
  expect((await run(lab)).verdict).toBe("pass");
});

test("CRLF, a byte order mark and no final newline change nothing", async ({ lab }) => {
  await lab.open("glow.frag", GLSL.trimEnd());
  const clean = await lab.text();
  await lab.open("other.mlir", MINIMAL);
  await lab.open("glow.frag", `\uFEFF${GLSL.trimEnd().replaceAll("\n", "\r\n")}`);
  expect(await lab.text()).toBe(clean);
});

test("a character that GLSL lacks is named, as when code is copied from a web page", async ({ lab }) => {
  await lab.open("copied.frag", GLSL.replace("  color", "\u00a0 color"));
  await expect(compileErrors(lab)).toHaveText([/^line 6.*U\+00A0/]);
});

test("a file that does not compile opens, says what to do, and gets its IR once mended", async ({ lab, page }) => {
  await lab.open("old.frag", "#version 330\nuniform float time;\nvoid main() {}");
  await page.reload();
  await expect(compileErrors(lab)).toContainText(/line 2.*Put it in a block/);
  await retype(lab, GLSL);
  await expect(lab.status).toHaveText(/Valid/);
});

test("hand edits of the IR outlive typing in the source, a reload and a fresh copy", async ({ lab, page }) => {
  await lab.open("glow.frag", GLSL);
  await lab.typeAtStart("// mine\n");
  await retype(lab, GLSL.replace("sin", "cos"));
  expect(await lab.text()).toMatch(/^\/\/ mine\n.*GL\.Sin/s);
  await page.reload();
  await expect(code(lab)).toContainText("cos(");
  expect(await lab.text()).toMatch(/^\/\/ mine\n.*GL\.Sin/s);

  await lab.button("Compile a fresh copy").click();
  expect(await lab.text()).toContain("GL.Cos");
  await lab.button("Back to my edits").click();
  await expect(lab.editor).toContainText("// mine");
});

test("undoing the hand edits lets the IR follow again", async ({ lab }) => {
  await lab.open("glow.frag", GLSL);
  await lab.typeAtStart(" ");
  await retype(lab, GLSL.replace("sin", "cos"));
  await lab.editor.press("ControlOrMeta+z");
  expect(await lab.text()).toContain("GL.Cos");
});

test("a link holds the source, whose markup stays text, and needs no compiler", async ({ lab, elsewhere }) => {
  const markup = '// <img src=x onerror="alert(1)">';
  await lab.open("<b>.frag", `${GLSL}${markup}`);
  const other = await elsewhere(await lab.share());
  const fetched: string[] = [];
  other.page.context().on("request", (request) => fetched.push(request.url()));
  await other.page.reload();
  await expect(code(other)).toContainText(markup);
  await expect(other.status).toHaveText(/Valid/);
  await expect(other.page.locator("main img[src=x], header b")).toHaveCount(0);
  expect(fetched.filter((url) => /glslang|compiler/.test(url))).toEqual([]);
  await retype(other, GLSL.replace("sin", "cos"));
  expect(await other.text()).toContain("GL.Cos");
});

test("a link with only a source, as a script makes it, gets its IR", async ({ elsewhere }) => {
  const json = JSON.stringify({ name: "glow.frag", text: "", fields: { source: { text: GLSL } } });
  const { editor } = await elsewhere(`./#v1=${deflateSync(json).toString("base64url")}`);
  await expect(editor).toContainText('spirv.EntryPoint "Fragment"');
});

test("a line of source and its ops mark each other", async ({ lab }) => {
  await lab.open("glow.frag", GLSL);
  await code(lab).getByText("sin(").click();
  await expect(lab.editor.locator(".linked-line", { hasText: "GL.Sin" })).toBeVisible();
  await expect(lab.editor.locator(".linked-line", { hasText: "FMul" })).toHaveCount(0);
  await lab.editor.getByText("spirv.FMul").click();
  await expect(code(lab).locator(".linked-line")).toContainText("glow * 0.25");
  expect(await lab.text()).toMatch(/spirv\.Source <GLSL>, 450, "glow\.frag",\s+"#version 450/);
});

test("source pasted over the IR is new work, and the IR is kept", async ({ lab }) => {
  await lab.open("mine.mlir", MINIMAL);
  await lab.editor.press("ControlOrMeta+a");
  await lab.paste(lab.editor, WGSL);
  await expect(code(lab)).toContainText("@compute");
  await lab.choose("Recent", /^mine\.mlir/);
  expect(await lab.text()).toBe(MINIMAL);
});

test("each language has a shader to start from, and the page keeps its names", async ({ lab, page }) => {
  for (const language of ["GLSL", "WGSL"]) {
    await lab.choose("Recent", `Write ${language}`);
    await expect(lab.name).toHaveText(`shader.${language.toLowerCase()}`);
    await expect(lab.status).toHaveText(/Valid/);
  }
  await expect(page.locator("input[type=file]")).toHaveCount(1);
  await expect(lab.editor).toHaveCount(1);
  await expect(lab.button("Download .spv")).toHaveCount(1);
});

test("a compiler that could not be fetched is tried again", async ({ lab, context }) => {
  await context.route("**/glslang*.wasm", (route) => route.fulfill({ status: 503 }));
  await lab.open("glow.frag", GLSL);
  await expect(compileErrors(lab)).toContainText("503");
  await context.unroute("**/glslang*.wasm");
  await retype(lab, `${GLSL}\n`);
  await expect(lab.status).toHaveText(/Valid/);
});

test("Slang and HLSL are refused, with the command that compiles them", async ({ lab, page }) => {
  await lab.pick("blur.slang", '[shader("compute")] void main() {}');
  await expect(page.getByRole("alert")).toContainText(/blur\.slang.*slangc/);
  await lab.pick("blur.HLSL", "float4 main() : SV_Target { return 1; }");
  await expect(page.getByRole("alert")).toContainText(/blur\.HLSL.*dxc -spirv/);
});
