import { expect, test } from "./playground";
import { code, compileErrors, GLSL, retype } from "./source";

const WIDTH = 390;

test.use({ viewport: { width: WIDTH, height: 800 }, isMobile: true, hasTouch: true });

test("each menu opens within a phone's screen", async ({ lab, page }) => {
  for (const name of ["Recent", "Other formats", "More commands"]) {
    await lab.button(name).tap();
    const box = await page.getByRole("menu").boundingBox();
    expect(box?.x, name).toBeGreaterThanOrEqual(0);
    expect((box?.x ?? 0) + (box?.width ?? Number.NaN), name).toBeLessThanOrEqual(WIDTH);
    await page.keyboard.press("Escape");
  }
});

test("a compile error leaves the shader code its room", async ({ lab }) => {
  await lab.open("glow.frag", GLSL);
  const top = (await code(lab).boundingBox())?.y;
  await retype(lab, "#version 450\nvoid main() { oops; }");
  await expect(compileErrors(lab)).not.toHaveCount(0);
  expect((await code(lab).boundingBox())?.y).toBe(top);
});
