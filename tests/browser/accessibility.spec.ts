import { expect, MINIMAL, test } from "./playground";
import { violations } from "./views";

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ lab, page }) => {
    await page.emulateMedia({ colorScheme });
    await expect(lab.status).toHaveText(/Valid/);
    expect(await violations(page)).toEqual([]);

    await lab.open("slip.mlir", MINIMAL.replace("FAdd", "FAddd"));
    await lab.button("Download .spv").click();
    await expect(page.getByRole("alert")).toBeVisible();
    await lab.button("Recent").click();
    await expect(page.getByRole("menuitem", { name: /^ripples/ })).toBeVisible();
    expect(await violations(page)).toEqual([]);
  });
}

test("on a phone, the main controls and the menus are in view", async ({ lab, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  for (const name of ["Open", "Recent", "Share", "Download .spv"]) {
    await expect(lab.button(name)).toBeInViewport({ ratio: 1 });
  }
  await lab.open("small.mlir", MINIMAL);
  await page.getByRole("tab", { name: "Passes" }).click();
  await page.reload();
  await expect(page.getByRole("tab", { name: "Passes" })).toBeInViewport({ ratio: 0.9 });
  await lab.button("Other formats").click();
  await expect(page.getByRole("menu")).toBeInViewport({ ratio: 1 });
});
