import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { bitsOf, expect, MINIMAL, test, wordsOf } from "./playground";
import { SQUARES } from "./running";

/** Made by the first release. It must open in every later one. */
const FIRST_LINK = readFileSync(new URL("v1.link", import.meta.url), "utf8").trim();

test("a link of format 1 opens", async ({ lab }) => {
  await lab.visit(`./${FIRST_LINK}`);
  await expect(lab.name).toHaveText("pinned.spv");
  await expect(lab.editor).toContainText("// größe → 😀");
  expect(wordsOf(await lab.binary())).toContain(bitsOf(1.5));
});

test("a link restores comments and unfinished edits exactly, and markup stays text", async ({ lab, elsewhere }) => {
  const text = `// <img src=x onerror=alert(1)> größe 😀\t \n${MINIMAL}%half = spirv.<b>`;
  await lab.open("<i>name<i>.mlir", text);
  const colleague = await elsewhere(await lab.share());
  await expect(colleague.name).toHaveText("<i>name<i>.mlir");
  expect(await colleague.text()).toBe(text);
});

test("the address drops a link that edits have outdated, and a reload keeps the edits", async ({ lab, page }) => {
  await lab.share();
  await lab.typeAtStart("// later\n");
  await expect(page).not.toHaveURL(/#/);
  await page.reload();
  await expect(lab.editor).toContainText("// later");
});

test("opening a link leaves edits one click away", async ({ lab }) => {
  await lab.typeAtStart("// mine\n");
  await lab.visit(`./${FIRST_LINK}`);
  await expect(lab.name).toHaveText("pinned.spv");
  await lab.button("Back to my edits").click();
  await expect(lab.editor).toContainText("// mine");
});

test("a damaged link says so, and the work stays", async ({ lab, page, elsewhere }) => {
  await lab.typeAtStart("// mine\n");
  const damaged = new URL(FIRST_LINK.slice(0, -20), page.url()).href;
  await lab.visit(damaged);
  await expect(page.getByRole("alert")).toContainText("damaged, or was cut short");
  await expect(lab.editor).toContainText("// mine");

  const newcomer = await elsewhere(damaged);
  await expect(newcomer.page.getByRole("alert")).toContainText("damaged, or was cut short");
  await expect(newcomer.status).toHaveText(/Valid/);
});

test("a long link comes with a warning and the offer of a file", async ({ lab, page }) => {
  const text = `// ${randomBytes(3000).toString("hex")}\n${MINIMAL}`;
  await lab.open("long.mlir", text);
  await lab.share();
  await expect(page.getByText("too long for some chat apps")).toBeVisible();
  expect((await lab.downloadBy(() => lab.button("Save as a file").click())).bytes.toString()).toBe(text);
});

test("fields of any wrong shape leave the page working", async ({ lab, page }) => {
  const keys = [
    "pane",
    "lines",
    "job",
    "device",
    "breakpoints",
    "invocation",
    "pipeline",
    "compiled",
    "lesson",
    "source",
  ];
  const parts = { text: 1, name: [], language: {}, version: null, workgroup: [-1, 0.5, "x"], local: 3, toString: 0 };
  const shapes = [null, -1.5, "constructor", [-1, 1e300], [null, [], {}], parts, { text: `${"> ".repeat(9000)}a` }];
  for (const [index, shape] of shapes.entries()) {
    const fields = Object.fromEntries(keys.map((key) => [key, shape]));
    const json = JSON.stringify({ name: `shape ${index}`, text: SQUARES, fields });
    await lab.visit(`./#v1=${deflateSync(json).toString("base64url")}`);
    await expect(lab.name).toHaveText(`shape ${index}`);
    await expect(lab.status).toHaveText(/Valid/);
    const shown = { Debug: "Start", Passes: "Add a pass", Run: "Download results" };
    for (const [title, text] of Object.entries(shown)) {
      await page.getByRole("tab", { name: title }).click();
      await expect(page.getByRole("tabpanel")).toContainText(text);
    }
  }
});
