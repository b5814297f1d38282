/** The npm package, packed and installed outside the checkout. */

import { execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, MINIMAL, SHADER, test, wordsOf } from "./playground";
import { serveSite } from "./site";

// The package is built once, for all of them.
test.describe.configure({ mode: "default" });

let project: string;
let spvlab: typeof import("../../npm/index");

const installed = (file: string) => join(project, "node_modules/spvlab", file);

test.beforeAll(async () => {
  project = mkdtempSync(join(tmpdir(), "spvlab-"));
  execSync("npm run pack", { stdio: "pipe" });
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  execSync(`npm install --offline --no-audit --prefix "${project}" "${process.cwd()}/target/spvlab-${version}.tgz"`);
  spvlab = await import(pathToFileURL(installed("index.js")).href);
});

test.afterAll(() => rmSync(project, { recursive: true }));

test("in Node, a shader goes to each form of text and back", () => {
  const text = spvlab.deserialize(SHADER);
  expect(text).toContain("spirv.func @main");
  expect(spvlab.verify(wordsOf(SHADER))).toEqual([]);
  expect(spvlab.deserialize(spvlab.serialize(text))).toBe(text);
  expect(spvlab.deserialize(spvlab.deserialize(SHADER, { format: "assembly" }))).toBe(text);
  expect(spvlab.deserialize(MINIMAL, { format: "upstream" })).toContain("spirv.FAdd");
});

test("a fault comes with its place", () => {
  const twice = `// größe 😀\n${MINIMAL.replace("%sum =", "%one =")}`;
  expect(spvlab.verify(twice)).toMatchObject([{ line: 5, column: 5, related: { line: 4, column: 5 } }]);
  expect(() => spvlab.deserialize(twice)).toThrow(spvlab.SpirvError);

  const invalid = MINIMAL.replace("FAdd", "IAdd");
  expect(() => spvlab.serialize(invalid)).toThrow(/^line 4, column \d+: /);
  expect(spvlab.verify(spvlab.serialize(invalid, { verify: false }))[0]?.word).toBeGreaterThan(5);
  expect(() => spvlab.deserialize(SHADER.subarray(0, 12))).toThrow(/^word 3: /);
  expect(() => spvlab.verify(12 as never)).toThrow(TypeError);
});

test("its types are found, and are strict", () => {
  const use = `import { deserialize, serialize, verify } from "spvlab";
    export const line: number | undefined = verify(serialize(deserialize("")))[0]?.line;
    // @ts-expect-error
    deserialize("", { format: "glsl" });`;
  writeFileSync(join(project, "use.ts"), use);
  const check = `npx tsc --ignoreConfig --noEmit --strict --module nodenext "${join(project, "use.ts")}"`;
  expect(execSync(check, { encoding: "utf8" })).toBe("");
});

test("in a page, its one file is enough", async ({ page }) => {
  const site = await serveSite();
  site.changed.set("index.html", "<title>A page</title>").set("spvlab.js", readFileSync(installed("index.js")));
  await page.goto(site.url);
  const script = `import("./spvlab.js").then((it) => it.deserialize(it.serialize(${JSON.stringify(MINIMAL)})))`;
  expect(await page.evaluate(script).finally(site.stop)).toBe(spvlab.deserialize(spvlab.serialize(MINIMAL)));
});
