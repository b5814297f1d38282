import { randomBytes } from "node:crypto";
import { expect, MINIMAL, Playground, SHADER, test } from "./playground";

test("edits survive a reload that follows at once", async ({ lab, page }) => {
  await lab.typeAtStart("// mine\n");
  const text = await lab.text();
  await lab.typeAtStart("// unfinished %");
  await page.reload();
  expect(await lab.text()).toBe(`// unfinished %${text}`);
  await lab.button("Recent").click();
  await expect(page.getByRole("menuitem", { name: /ripples/ })).toHaveCount(1);
});

test("opening a file leaves edits one click away, and under Recent after a reload", async ({ lab, page }) => {
  await lab.typeAtStart("// mine\n");
  await lab.open("other.spv", SHADER);
  await expect(lab.editor).not.toContainText("// mine");
  await lab.button("Back to my edits").click();
  await expect(lab.editor).toContainText("// mine");

  await lab.open("small.mlir", MINIMAL);
  await page.reload();
  await expect(lab.name).toHaveText("small.mlir");
  await lab.choose("Recent", /^ripples.*Edited/);
  await expect(lab.editor).toContainText("// mine");
});

test("removing saved work can be undone", async ({ lab, page }) => {
  await lab.typeAtStart("// mine\n");
  await lab.open("small.mlir", MINIMAL);
  await lab.choose("Recent", "Remove ripples.frag.spv");
  await expect(page.getByText("Removed ripples.frag.spv")).toBeVisible();
  await lab.button("Undo").click();
  await page.reload();
  await lab.choose("Recent", /^ripples.*Edited/);
  await expect(lab.editor).toContainText("// mine");
});

/** Saves an edit, and opens the same work in another tab. */
async function secondTab(lab: Playground): Promise<Playground> {
  await lab.typeAtStart("// common\n");
  await lab.page.reload();
  await expect(lab.editor).toContainText("// common");
  const other = await new Playground(await lab.page.context().newPage()).visit();
  await expect(other.editor).toContainText("// common");
  return other;
}

test("two tabs that edit the same work both keep their edits", async ({ lab }) => {
  const other = await secondTab(lab);

  await lab.typeAtStart("// left\n");
  await other.typeAtStart("// right\n");
  for (const tab of [lab, other]) {
    await tab.page.reload();
    await expect(tab.editor).toBeVisible();
  }
  expect(await lab.text()).toMatch(/^\/\/ left\n\/\/ common\n/);
  expect(await other.text()).toMatch(/^\/\/ right\n\/\/ common\n/);
});

test("a tab finds its own edits though they moved as it was closing", async ({ lab }) => {
  const other = await secondTab(lab);
  await lab.typeAtStart("// left\n");
  await lab.page.reload();
  await expect(lab.editor).toContainText("// left");

  // A page that is closing can still write to the database, but not to its history entry.
  await other.page.evaluate("history.replaceState = () => {}");
  await other.typeAtStart("// right\n");
  await other.page.reload();
  await expect(other.editor).toContainText("// right");
});

test("leaving an emptied editor keeps what another tab has written in it since", async ({ lab, page }) => {
  await lab.choose("Recent", /^New/);
  await expect(lab.name).toHaveText("untitled");
  await lab.typeAtStart("x");
  await page.keyboard.press("Backspace");
  await page.reload();
  await expect(lab.name).toHaveText("untitled");
  const other = await new Playground(await page.context().newPage()).visit();
  await other.typeAtStart("// mine");
  await other.page.reload();
  await expect(other.editor).toContainText("// mine");
  await other.page.close();

  await lab.open("small.mlir", MINIMAL);
  await lab.choose("Recent", /^untitled/);
  await expect(lab.editor).toContainText("// mine");
});

function fillDatabase(): void {
  IDBObjectStore.prototype.put = () => {
    throw new DOMException("full", "QuotaExceededError");
  };
}

test("with the database full, two tabs keep their edits, and reloads make no more copies", async ({
  context,
  page,
}) => {
  await context.addInitScript(fillDatabase);
  const lab = await new Playground(page).visit();
  const other = await secondTab(lab);
  const tabs = Object.entries({ left: lab, right: other });
  for (const [side, tab] of tabs) await tab.typeAtStart(`// ${side}\n`);
  const countAfterReloads = async () => {
    for (const [side, tab] of tabs) {
      await tab.page.reload();
      await expect(tab.editor).toContainText(`// ${side}// common`);
    }
    await other.button("Recent").click();
    const rows = other.page.getByRole("menuitem", { name: /^ripples/ });
    await expect(rows.first()).toBeVisible();
    return rows.count();
  };
  const first = await countAfterReloads();
  expect(await countAfterReloads()).toBe(first);
});

test("with the database full, edits still survive a reload", async ({ page }) => {
  await page.addInitScript(fillDatabase);
  const lab = await new Playground(page).visit();
  await lab.typeAtStart("// mine\n");
  for (const _ of [1, 2]) {
    await page.reload();
    await expect(lab.editor).toContainText("// mine");
  }
});

test("with all storage blocked, the page says so, keeps edits in the tab and asks before closing", async ({ page }) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("blocked", "SecurityError");
        },
      });
    }
  });
  const lab = await new Playground(page).visit();
  await lab.typeAtStart("// mine\n");
  await expect(page.getByRole("alert")).toContainText("storage is full or blocked");
  await lab.open("small.mlir", MINIMAL);
  await lab.button("Back to my edits").click();
  await expect(lab.editor).toContainText("// mine");

  const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(dialog.type()).toBe("beforeunload");
  await dialog.accept();
});

test("when the browser's quota is used up the page says so, and saves once there is room", async ({
  page,
  baseURL,
}) => {
  const devtools = await page.context().newCDPSession(page);
  const { origin } = new URL(`${baseURL}`);
  // Before the first write, after which Chromium goes by the room that it remembers.
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  const lab = await new Playground(page).visit();
  // It fits neither in the database nor in localStorage, and doesn't compress.
  await lab.open("large.mlir", `${MINIMAL}// ${randomBytes(3 << 20).toString("hex")}`);
  await lab.typeAtStart("// mine\n");
  await expect(page.getByRole("alert")).toContainText("storage is full or blocked");

  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await lab.typeAtStart("// more\n");
  await expect(page.getByRole("alert")).toBeHidden();
  await page.reload();
  await expect(lab.editor).toContainText("// more// mine");
});
