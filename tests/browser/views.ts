/** What the tests of the panes and of the editor's features share. */

import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page, Worker } from "@playwright/test";
import type { Playground } from "./playground";

export async function violations(page: Page): Promise<string[]> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

export async function showPane({ page }: Playground, title: string): Promise<Locator> {
  await page.getByRole("tab", { name: title }).click();
  return page.getByRole("tabpanel", { name: title });
}

/** Puts the cursor just inside the next occurrence of a text. */
export async function goTo({ page, editor }: Playground, wanted: string): Promise<void> {
  await editor.press("ControlOrMeta+f");
  const field = page.getByRole("textbox", { name: "Find" });
  await field.clear();
  await field.pressSequentially(wanted);
  for (const key of ["Enter", "Escape", "ArrowLeft", "ArrowRight"]) await page.keyboard.press(key);
}

/** Makes the core as slow to answer as it is for a huge module or on a busy machine. */
export async function delayAnswers(page: Page, milliseconds: number): Promise<void> {
  await workerNamed(page, "core").evaluate((delay) => {
    const post = self.postMessage.bind(self);
    self.postMessage = (message: unknown) => void setTimeout(post, delay, message);
  }, milliseconds);
}

export function workerNamed(page: Page, name: string): Worker {
  const worker = page.workers().findLast((worker) => worker.url().includes(`/${name}.worker`));
  if (!worker) throw new Error(`The page has no ${name} worker.`);
  return worker;
}

export function cursorLine({ editor }: Playground): Locator {
  return editor.locator(".cm-activeLine");
}

/** The first line of a selection that a pane made. */
export async function selectedText({ page, editor }: Playground): Promise<string> {
  const number = Number(/Line ([\d,]+)/.exec(await page.locator(".position").innerText())?.[1]?.replace(",", ""));
  const marker = editor
    .locator("..")
    .locator(".cm-lineNumbers")
    .first()
    .getByText(String(number), { exact: true })
    .last();
  const top = (await marker.boundingBox())?.y ?? 0;
  return editor
    .locator(".cm-line")
    .evaluateAll(
      (lines, y) => lines.find((line) => Math.abs(line.getBoundingClientRect().y - y) < 4)?.textContent ?? "",
      top,
    );
}

export const MARKUP = "<img src=x onerror=alert(1)>";

/** Two source lines, the second of which makes code in two places, and markup wherever a module can hold text. */
export const WITH_SOURCE = String.raw`!Light = !spirv.struct<Light, (
  power: f32 [0],
  "${MARKUP}": vector<3xf32> [16]
), Block>

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 8, 4, 1
  spirv.GlobalVariable @"${MARKUP}" bind(2, 3) : !spirv.ptr<!Light, Uniform>
  spirv.func @main() "None" {
    %one = spirv.Constant 1.0 : f32
    %0 = spirv.FMul %one, %one : f32 loc("a.comp":2:0)
    %1 = spirv.FAdd %0, %one : f32 loc("a.comp":1:0)
    %2 = spirv.FDiv %1, %one : f32 loc("a.comp":2:0)
    spirv.Return
  }
  spirv.Source <GLSL>, 450, "a.comp", "add(); // ${MARKUP}\nscale();\n"
}
`;
