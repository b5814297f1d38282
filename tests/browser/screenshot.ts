/** Takes the README's picture: `npm run screenshot`. */

import { expect, test } from "./playground";

test.use({ viewport: { width: 1280, height: 760 }, deviceScaleFactor: 1.5, colorScheme: "light" });

test("docs/screenshot.png", async ({ lab, page }) => {
  await expect(lab.status).toHaveText(/Valid/);
  await page.evaluate(() => document.fonts.ready);
  await page.screenshot({ path: "docs/screenshot.png" });
});
