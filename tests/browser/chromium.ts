/** How the tests and the benchmark start the browser. */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  const found = process.env.SPVLAB_CHROMIUM ?? onPath;
  if (!found) throw new Error("The browser tests need Chromium: put it on PATH, or set SPVLAB_CHROMIUM to its path.");
  return found;
}

export const launchOptions = {
  executablePath: findChromium(),
  args: [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--enable-unsafe-webgpu",
  ],
};
