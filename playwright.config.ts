import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser/chromium";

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
    launchOptions,
  },
  webServer: { command: `npx vite preview --base ${PREFIX} --port ${port} --strictPort`, url: baseURL },
});
