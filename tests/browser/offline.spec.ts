import type { Page } from "@playwright/test";
import { test as base, expect, MINIMAL, Playground } from "./playground";
import { run } from "./running";
import { built, serveSite } from "./site";
import { GLSL, WGSL } from "./source";

const test = base.extend<{ site: Awaited<ReturnType<typeof serveSite>> }>({
  site: async ({ context: _ }, use) => {
    const site = await serveSite();
    await use(site);
    site.stop();
  },
});

test.use({ serviceWorkers: "allow" });

async function firstVisit(page: Page, url: string): Promise<Playground> {
  const lab = await new Playground(page).visit(url);
  await expect
    .poll(() => page.evaluate(() => navigator.serviceWorker.controller !== null), { timeout: 60_000 })
    .toBe(true);
  return lab;
}

test("after one visit, parts that were never used work with the server gone", async ({ page, site }) => {
  site.changed.set("lessons/index.txt", `${built("lessons/index.txt")}\nours.md`);
  site.changed.set("lessons/ours.md", "---\nmodule: ours.mlir\n---\n# Added later\n");
  site.changed.set("lessons/ours.mlir", MINIMAL);
  const lab = await firstVisit(page, site.url);
  await expect.poll(() => page.evaluate(async () => Boolean(await caches.match("lessons/ours.mlir")))).toBe(true);
  site.stop();

  await lab.visit(`${site.url}?embed#lesson=ours`);
  await expect(page.getByRole("heading", { name: "Added later" })).toBeVisible();
  await lab.visit(site.url);
  for (const [name, text] of Object.entries({ "a.frag": GLSL, "a.wgsl": WGSL })) {
    await lab.open(name, text);
    await expect(lab.status).toHaveText(/Valid/);
  }
  await lab.share();
  await lab.button("Lessons").click();
  await page.getByRole("link", { name: /Your first kernel/ }).click();
  await expect(lab.name).toHaveText("first-kernel.mlir");
  expect((await run(lab)).verdict).toBe("pass");
});

test("a new release is offered, the old tab keeps its parts, and the work survives", async ({ page, site }) => {
  const lab = await firstVisit(page, site.url);
  await lab.open("mine.mlir", MINIMAL);

  const worker = built("sw.js").toString();
  const old = JSON.parse(/^const RELEASE = (.*);/.exec(worker)?.[1] ?? "");
  const gallery = old.assets.find((name: string) => /Gallery.*\.js$/.test(name));
  const entry = "assets/index-next.js";
  const assets = [...old.assets.filter((name: string) => name !== gallery), entry];
  site.changed.set(gallery, null);
  site.changed.set(entry, `document.documentElement.lang = "en-GB"; import("../${old.entry}");`);
  site.changed.set("index.html", built("index.html").toString().replace(old.entry, entry));
  site.changed.set(
    "sw.js",
    worker.replace(/^.*/, `const RELEASE = ${JSON.stringify({ ...old, id: "next", entry, assets })};`),
  );

  await page.evaluate(() => dispatchEvent(new Event("online")));
  await expect(page.getByText("A new release of spvlab is ready")).toBeVisible();
  await lab.button("Lessons").click();
  await lab.button("Close the gallery").click();

  await lab.typeAtStart("// last words\n");
  await lab.button("Reload").click();
  await expect(page.locator("html")).toHaveAttribute("lang", "en-GB");
  expect(await lab.text()).toBe(`// last words\n${MINIMAL}`);

  await page.goto("about:blank");
  site.stop();
  await lab.visit(site.url);
  await expect(page.locator("html")).toHaveAttribute("lang", "en-GB");
  await expect.poll(() => page.evaluate(() => caches.keys())).toEqual([`spvlab ${site.url} next`]);
});

test("a lesson that is changed on the server shows at once", async ({ page, site }) => {
  const lab = await firstVisit(page, site.url);
  site.changed.set("lessons/words.md", built("lessons/words.md").toString().replace(/^# .*/m, "# Revised"));
  await lab.visit(`${site.url}#lesson=words`);
  await expect(page.getByRole("heading", { name: "Revised" })).toBeVisible();
});
