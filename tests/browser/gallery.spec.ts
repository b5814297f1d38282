import { expect, MINIMAL, Playground, test } from "./playground";
import { code } from "./source";
import { violations } from "./views";

test("the gallery opens a lesson, which has an address, neighbours and a way back", async ({ lab, page }) => {
  await lab.button("Lessons").click();
  await page.getByRole("link", { name: /The header and the words/ }).click();
  await expect(lab.name).toHaveText("words.mlir");
  await expect(page).toHaveURL(/#lesson=words$/);
  await expect(page.getByRole("dialog")).toHaveCount(0);

  await lab.button("Make this edit").click();
  await lab.button("Next lesson").click();
  await expect(code(lab)).toContainText("#version 450");
  await page.goBack();
  await expect(lab.editor).toContainText("spirv.Constant 0.5");
  await lab.button("Make this edit").click();
  await expect(page.getByText("The text to change is no longer there.")).toBeVisible();
});

test("a lesson added to the server needs no build, and a broken one harms no other", async ({ lab, page }) => {
  const files = {
    "index.txt": "\uFEFF# Week 1\r\nweek 1/sums.md\r\nbroken\r\nmissing.md",
    "week 1/sums.md": "\uFEFF---\r\nsummary: Adding.\r\nmodule: sums.mlir\r\n---\r\n# Sums\r\nOne and one.",
    "week 1/sums.mlir": MINIMAL,
    "broken.md": "---\nsummary: fine\nmodule: a: b\n---\n",
  };
  for (const [name, body] of Object.entries(files)) {
    await page.route(`**/lessons/${encodeURI(name)}`, (route) => route.fulfill({ body }));
  }
  await lab.button("Lessons").click();
  await expect(page.getByRole("link")).toHaveText([/Sums.*Adding/, /front matter.*line 3/, /404.*missing\.md/]);
  await page.getByRole("link", { name: "Sums" }).click();
  await expect(page.getByRole("region", { name: "Lesson" })).toContainText("One and one.");
  await expect(lab.editor).toContainText("spirv.FAdd");
});

test("an address can name only a file among the lessons", async ({ lab, page }) => {
  await lab.visit("./#lesson=..%2Fexamples%2Fx");
  await expect(page.getByRole("alert")).toContainText("is not the name of a file in lessons/");
  await expect(lab.name).toHaveText("ripples.frag.spv");
});

test("a dropped lesson travels in the link, and its markup stays text", async ({ lab, elsewhere }) => {
  const markup = '<img src=x onerror="alert(1)">';
  await lab.open("mine.mlir", MINIMAL);
  await lab.pick(
    "mine.md",
    `# <i>Mine</i>\n\n${markup}\n\n[bad](javascript:alert(1)) ![alt](x.png) [next](#lesson=words)`,
  );
  const { page } = await elsewhere(await lab.share());
  const lesson = page.getByRole("region", { name: "Lesson" });
  await expect(lesson.getByRole("heading")).toHaveText("<i>Mine</i>");
  await expect(lesson).toContainText(markup);
  await expect(lesson.locator("img, i")).toHaveCount(0);
  await expect(lesson.getByRole("link")).toHaveText(["next"]);
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in a lesson or the gallery, in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    const lab = await new Playground(page).visit("./#lesson=fragment");
    await code(lab).getByText("length").click();
    await expect(lab.editor.locator(".linked-line").first()).toBeVisible();
    expect(await violations(page)).toEqual([]);
    await lab.button("Lessons").click();
    await expect(page.getByRole("link", { name: /Find the race/ })).toBeVisible();
    expect(await violations(page)).toEqual([]);
  });
}

test.describe("on a tablet", () => {
  test.use({ viewport: { width: 768, height: 1024 }, hasTouch: true, isMobile: true });

  test("a lesson is done by touch alone, and nothing is out of view", async ({ lab, page }) => {
    await lab.button("Lessons").tap();
    await page.getByRole("link", { name: /From GLSL to IR/ }).tap();
    await lab.button("Make this edit").tap();
    await expect(lab.editor).toContainText("GL.SmoothStep");
    for (const name of ["Open", "Share", "Download .spv", "Next lesson", "Save the shader code"]) {
      await expect(lab.button(name)).toBeInViewport({ ratio: 1 });
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(768);
  });
});
