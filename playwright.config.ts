import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  const found = process.env.SPVLAB_CHROMIUM ?? onPath;
  if (!found) throw new Error("The browser tests need Chromium: put it on PATH, or set SPVLAB_CHROMIUM to its path.");
  return found;
}

// Playwright loads this file again in each worker, which must get the same port. Checkouts side by side must not.
process.env.SPVLAB_TEST_PORT ??= String(20_000 + (process.pid % 10_000));
const port = process.env.SPVLAB_TEST_PORT;

/** The tests see the built page under a prefix, as GitHub Pages serves it. */
const PREFIX = "/some/prefix/";
const baseURL = `http://localhost:${port}${PREFIX}`;

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  projects: [
    { name: "page", testMatch: "*.spec.ts" },
    { name: "screenshot", testMatch: "screenshot.ts" },
  ],
  use: {
    baseURL,
    // Only the offline tests want every page to fetch the whole site.
    serviceWorkers: "block",
    launchOptions: {
      executablePath: findChromium(),
      args: [
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--enable-unsafe-webgpu",
      ],
    },
  },
  webServer: { command: `npx vite preview --base ${PREFIX} --port ${port} --strictPort`, url: baseURL },
});
