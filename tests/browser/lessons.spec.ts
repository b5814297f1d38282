/** Opens every lesson in the index, runs those that have a job, and checks that each edit does what its lesson says. */

import { readFileSync } from "node:fs";
import { readIndex, readLesson } from "../../web/lessons/format";
import { expect, Playground, test, wordsOf } from "./playground";
import { results, run } from "./running";

interface Promised {
  /** What the first run finds, in a lesson that is about a bug. */
  bug?: { verdict: "pass" | "fail"; finding: RegExp };
  /** After the edit: what the IR has, how the expected buffer starts, and what a run finds. */
  ir?: RegExp;
  values?: number[];
  finding?: RegExp;
}

const PROMISES: Record<string, Promised> = {
  fragment: { ir: /GL\.Length.*\n.*GL\.SmoothStep.*\n.*FSub/ },
  signedness: { values: [4, 2147483644] },
  images: { ir: /spirv\.ImageFetch/, values: [0, 0, 8, 8] },
  layout: { ir: /MatrixStride=16/, values: [1, 0, 0, 0, 2, 3, 4, 5, 6, 7, 0, 0, 8, 9] },
  "spec-constants": { values: [0, 2, 4, 6] },
  "block-arguments": { values: [0, 5, 0, 2] },
  "control-flow": { ir: /mlir\.selection.*mlir\.selection/s, values: [0, 8, 10, 10] },
  "first-kernel": { values: [1, 4, 9, 16, 5, 6, 7, 8] },
  "shared-memory": { finding: /Data race.*tile/s },
  atomics: { values: [3, 3, 8, 2], finding: /Data race/ },
  picture: { ir: /BitwiseXor/ },
  race: { bug: { verdict: "fail", finding: /Data race.*partial/s }, values: [36] },
  "out-of-bounds": { bug: { verdict: "pass", finding: /Out of bounds/ }, values: [0, 1, 4, 9, 16, 25] },
  wgsl: { ir: /^(?!.*naga_div).*IMul/s },
  mem2reg: { ir: /GL\.UMin/, values: [0, 1, 3, 6] },
  "gpu-func": { ir: /math\.rsqrt/, values: [1, 2, 3, 4] },
  "remainder-vulkan": { values: [1, 0, 7, -7] },
  "remainder-opencl": { values: [1, 1, 1, 1] },
};

function file(name: string): string {
  return readFileSync(new URL(`../../public/lessons/${name}`, import.meta.url), "utf8");
}

const found = (finding: RegExp | undefined) =>
  finding ? expect.arrayContaining([expect.stringMatching(finding)]) : [];

for (const name of readIndex(file("index.txt")).flatMap(({ names }) => names)) {
  test(`the lesson "${name}" opens and does what it says`, async ({ page }) => {
    const text = file(`${name}.md`);
    const { title, job } = readLesson(text);
    const { bug, ir, values, finding } = PROMISES[name] ?? {};
    const lab = await new Playground(page).visit(`./#lesson=${name}`);
    await expect(page.getByRole("region", { name: "Lesson" }).getByRole("heading", { level: 2 })).toHaveText(title);
    await expect(lab.status).toHaveText(/Valid/);
    await expect(lab.editor).toHaveCount(1);
    if (job) {
      const { verdict, findings } = await run(lab);
      expect({ verdict, findings }).toEqual({ verdict: bug?.verdict ?? "pass", findings: found(bug?.finding) });
    }
    if (!text.includes("```diff")) return;

    const before = await lab.text();
    for (const answer of await page.locator(".lesson summary").all()) await answer.click();
    await lab.button("Make this edit").first().click();
    const after = await lab.text();
    expect(after).not.toBe(before);
    if (ir) expect(after).toMatch(ir);
    if (!job || !(name in PROMISES)) return;
    expect((await run(lab)).findings).toEqual(found(finding));
    const [checked = ""] = Object.keys(JSON.parse(file(job)).expect);
    const data = (await results(lab))[checked]?.data;
    if (values) expect(data?.slice(0, values.length)).toEqual(values.map((value) => expect.closeTo(value, 4)));
  });
}

test("the words lesson's edit changes the word that it names", async ({ page }) => {
  const lab = await new Playground(page).visit("./#lesson=words");
  expect([...wordsOf(await lab.binary())]).toEqual(expect.arrayContaining([0x07230203, 0x0003003e, 0x3f800000]));
  await lab.button("Make this edit").click();
  expect(wordsOf(await lab.binary())).toContain(0x3f000000);
});

test("the stepping lesson shows the values that it names", async ({ page }) => {
  await new Playground(page).visit("./#lesson=stepping");
  const header = page.locator(".cm-line", { hasText: /^\s*\^header/ }).locator(".debug-value");
  for (const [round, a] of [0, 1, 1, 2, 3, 5, 8].entries()) {
    await page.getByRole("button", { name: round === 0 ? "Start" : "Continue", exact: true }).click();
    await expect(header).toHaveText([`${round}`, `${a}`, /\d/]);
  }
});

for (const [name, before, after] of [
  ["mem2reg", /\^header\(%sum: i32, %k: i32\)/, /\^header\(%n\S*: i32, %sum: i32, %k: i32\)/],
  ["gpu-func", /GL\.Sqrt/, /GL\.InverseSqrt.*FMul/s],
  ["remainder-vulkan", /GL\.SAbs.*GL\.SAbs.*UMod.*Select/s, /^(?!.*SAbs).*UMod/s],
  ["remainder-opencl", /(CL\.s_abs.*){2}/s, /(CL\.s_abs.*){3}/s],
] as const) {
  test(`the first pass of the lesson "${name}" gives the ops that it names`, async ({ page }) => {
    const lab = await new Playground(page).visit(`./#lesson=${name}`);
    const firstStage = async () => {
      await lab.button("Edit this stage").click();
      await expect(page.getByRole("list", { name: "Pipeline" }).getByText(/mem2reg|convert-to/)).toHaveCount(0);
      return lab.text();
    };
    expect(await firstStage()).toMatch(before);
    await expect(page.getByRole("region", { name: "Lesson" })).toBeVisible();

    await page.goto("about:blank");
    await lab.visit(`./#lesson=${name}`);
    await lab.button("Make this edit").click();
    await expect(page.getByRole("tabpanel")).toContainText(/UMin|rsqrt|remui|absi/);
    expect(await firstStage()).toMatch(after);
  });
}
