/** How long the user waits. Each time is taken in the page, from the event to the end of the frame that answers it. */

import { basename } from "node:path";
import type { JSHandle, Page } from "@playwright/test";

const EDITS = 9;

export async function bytesInPage(page: Page, path: string): Promise<JSHandle<Uint8Array<ArrayBuffer>>> {
  await page.route("**/benchmark-input", (route) => route.fulfill({ path }), { times: 1 });
  return page.evaluateHandle(async () => new Uint8Array(await (await fetch("benchmark-input")).arrayBuffer()));
}

/** Times what `act` starts: from its last event of a type until a frame shows an element with a text. */
async function timeUntil(page: Page, event: string, selector: string, text: string, act: () => Promise<void>) {
  const watch = await page.evaluateHandle(
    ({ event, selector, text }) => {
      let start = 0;
      const note = ({ timeStamp }: Event) => {
        start = timeStamp;
      };
      addEventListener(event, note, true);
      const time = new Promise<number>((resolve) => {
        const observer = new MutationObserver(() => {
          if (!document.querySelector(selector)?.textContent.includes(text)) return;
          observer.disconnect();
          // A task posted from a frame's callback runs once that frame is painted.
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        });
        observer.observe(document.body, { subtree: true, childList: true, characterData: true });
      });
      return { time };
    },
    { event, selector, text },
  );
  await act();
  return watch.evaluate(({ time }) => time);
}

/** The name in the toolbar changes in the same frame as the editor's text. */
export async function drop(page: Page, path: string): Promise<number> {
  const [bytes, name] = [await bytesInPage(page, path), basename(path)];
  const dataTransfer = await bytes.evaluateHandle((bytes, name) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([bytes], name));
    return transfer;
  }, name);
  return timeUntil(page, "drop", ".work-name", name, () =>
    dataTransfer.evaluate((dataTransfer) => void dispatchEvent(new DragEvent("drop", { dataTransfer }))),
  );
}

export async function waitUntilValid(page: Page): Promise<void> {
  await page.waitForSelector(".verdict .valid");
}

/** Puts the cursor at the end of an op in the last function, so that all of the text is read before the mistake. */
export async function goToLastOp(page: Page): Promise<void> {
  await page.focus(".cm-content");
  for (const key of ["ControlOrMeta+End", "ControlOrMeta+f"]) await page.keyboard.press(key);
  await page.locator(".cm-search [name=search]").pressSequentially("spirv.Return");
  for (const key of ["Shift+Enter", "Escape", "End"]) await page.keyboard.press(key);
}

/** The pause that the page waits for is part of each time. */
export async function timeDiagnostics(page: Page, path: string): Promise<{ error: number[]; valid: number[] }> {
  await drop(page, path);
  await waitUntilValid(page);
  await goToLastOp(page);
  const timeKey = async (key: string, verdict: string) => {
    await page.waitForTimeout(600);
    return timeUntil(page, "keydown", ".verdict", verdict, () => page.keyboard.press(key));
  };
  const times = { error: [] as number[], valid: [] as number[] };
  for (let edit = 0; edit < EDITS; edit++) {
    times.error.push(await timeKey("?", "error"));
    times.valid.push(await timeKey("Backspace", "Valid"));
  }
  return times;
}
