/** The page as a user handles it. Every test also fails on an uncaught error or a breach of the security policy. */

import { readFileSync } from "node:fs";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

/** A fragment shader from glslang. Its source is beside it. */
export const SHADER = readFileSync(new URL("../../public/examples/ripples.frag.spv", import.meta.url));

export const MINIMAL = `spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @main() "None" {
    %one = spirv.Constant 1.5 : f32
    %sum = spirv.FAdd %one, %one : f32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
`;

export function wordsOf(bytes: Uint8Array): Uint32Array {
  return new Uint32Array(new Uint8Array(bytes).buffer);
}

export function bitsOf(float: number): number | undefined {
  return new Uint32Array(Float32Array.of(float).buffer)[0];
}

export class Playground {
  readonly page: Page;
  readonly editor: Locator;
  readonly status: Locator;
  readonly problems: Locator;
  readonly name: Locator;

  constructor(page: Page) {
    this.page = page;
    this.editor = page.getByRole("textbox", { name: "IR" });
    this.status = page.getByRole("contentinfo").getByRole("status");
    this.problems = page.getByRole("region", { name: "Problems" }).getByRole("listitem");
    this.name = page.locator(".work-name span");
  }

  async visit(url = "./"): Promise<this> {
    await this.page.goto(url);
    await expect(this.editor).toBeVisible();
    return this;
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name });
  }

  async choose(menu: string, item: string | RegExp): Promise<void> {
    await this.button(menu).click();
    await this.page.getByRole("menuitem", { name: item }).click();
  }

  async pick(name: string, content: Uint8Array | string): Promise<void> {
    const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
    await this.page.locator("input[type=file]").setInputFiles(file);
  }

  /** Picks a file, and waits for it to be on screen. */
  async open(name: string, content: Uint8Array | string): Promise<void> {
    await this.pick(name, content);
    await expect(this.name).toHaveText(name);
  }

  async drop(name: string, content: Uint8Array, at = { clientX: 0, clientY: 0 }): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
        return transfer;
      },
      { name, bytes: [...content] },
    );
    for (const type of ["dragover", "drop"]) await this.editor.dispatchEvent(type, { dataTransfer, ...at });
  }

  async paste(target: Locator, text: string): Promise<void> {
    await target.evaluate((element, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  /** Finds the next occurrence with the editor's search, and types over it. */
  async replace(wanted: string, replacement: string): Promise<void> {
    await this.editor.press("ControlOrMeta+f");
    const field = this.page.getByRole("textbox", { name: "Find" });
    await field.clear();
    await field.pressSequentially(wanted);
    await field.press("Enter");
    await field.press("Escape");
    await this.page.keyboard.type(replacement);
  }

  async typeAtStart(text: string): Promise<void> {
    await this.editor.press("ControlOrMeta+Home");
    await this.page.keyboard.type(text);
  }

  async downloadBy(action: () => Promise<void>): Promise<{ name: string; bytes: Buffer }> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  async binary(): Promise<Buffer> {
    return (await this.downloadBy(() => this.button("Download .spv").click())).bytes;
  }

  /** All of the text. The editor draws only what is in view. */
  async text(): Promise<string> {
    return (await this.downloadBy(() => this.choose("Other formats", /^Text/))).bytes.toString();
  }

  async share(): Promise<string> {
    await this.button("Share").click();
    await expect(this.page).toHaveURL(/#v1=/);
    return this.page.url();
  }
}

interface Fixtures {
  /** The page, open on its example. */
  lab: Playground;
  /** Opens an address in a browser that has never seen the page. */
  elsewhere(url: string): Promise<Playground>;
}

export const test = base.extend<Fixtures>({
  context: async ({ context }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    await use(context);
    expect(faults).toEqual([]);
  },
  lab: async ({ page }, use) => use(await new Playground(page).visit()),
  elsewhere: async ({ browser }, use) => {
    const context = await browser.newContext();
    await use(async (url) => new Playground(await context.newPage()).visit(url));
    await context.close();
  },
});
