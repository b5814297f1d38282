import { expect, MINIMAL, Playground, test } from "./playground";
import { serveSite } from "./site";
import { violations } from "./views";

test("the copied frame shows the module in someone's notes, and leads back to the page", async ({ page, context }) => {
  const site = await serveSite();
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const lab = await new Playground(page).visit(site.url);
  await lab.open('"><b>.mlir', MINIMAL);
  await lab.choose("Other formats", /^Embedded frame/);
  await expect(page.getByText("Copied an <iframe>")).toBeVisible();
  site.changed.set("notes.html", await page.evaluate(() => navigator.clipboard.readText()));

  await page.goto(`${site.url}notes.html`);
  await expect(page.locator("b")).toHaveCount(0);
  const frame = page.frameLocator("iframe");
  const editor = frame.getByRole("textbox", { name: "IR" });
  await expect(editor).toContainText("spirv.FAdd");
  await expect(frame.getByRole("button", { name: "Recent" })).toHaveCount(0);

  await editor.pressSequentially("// a reader's note\n");
  const [tab] = await Promise.all([
    context.waitForEvent("page"),
    frame.getByRole("button", { name: "Open in spvlab" }).click(),
  ]);
  const full = new Playground(tab);
  await expect(full.editor).toContainText("a reader's note");
  await expect(full.button("Recent")).toBeVisible();

  await frame.getByRole("button", { name: "Start over" }).click();
  await expect(editor).not.toContainText("a reader's note");
  site.stop();
});

test("a frame neither shows the reader's own work nor adds to it", async ({ lab, page }) => {
  await lab.open("private.mlir", MINIMAL);
  await lab.visit("./?embed");
  await expect(lab.name).toHaveText("ripples.frag.spv");
  await lab.visit("./?embed#lesson=words");
  await expect(lab.name).toHaveText("words.mlir");
  await expect(lab.status).toHaveText(/Valid/);
  expect(await violations(page)).toEqual([]);
  await lab.visit();
  await expect(lab.name).toHaveText("private.mlir");
});
