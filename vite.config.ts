import { readFileSync } from "node:fs";
import type { Plugin } from "vite";
import { defineConfig } from "vitest/config";
import { crateParts, licences, npmParts } from "./web/licences/plugin.ts";
import { offline } from "./web/offline/plugin.ts";

const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "img-src 'self' data: blob:",
  "font-src 'self'",
  "connect-src 'self'",
  "worker-src 'self'",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** Only in builds, since the development server injects styles. */
const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [{ tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY } }],
};

/** glslang's package hides Emscripten's factory, which is the only way to get its log and say where its WebAssembly is. */
const glslangFactory: Plugin = {
  name: "glslang-factory",
  enforce: "pre",
  load: {
    filter: { id: /glslang\.js\?factory/ },
    handler: (id) => `${readFileSync(id.replace(/\?.*/, ""), "utf8").split("if (typeof exports")[0]}export { Module };`,
  },
};

const bundled = () => [
  ...npmParts(".prod:not(:root)"),
  ...crateParts(["spvlab-wasm", "spvlab-wasm-run", "spvlab-wasm-wgsl"]),
];

export default defineConfig({
  root: "web",
  base: "./",
  publicDir: "../public",
  cacheDir: "../node_modules/.vite",
  appType: "mpa",
  plugins: [contentSecurityPolicy, glslangFactory, licences(bundled), offline()],
  worker: { format: "es", plugins: () => [glslangFactory] },
  optimizeDeps: { exclude: ["@webgpu/glslang"] },
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    // The first releases with light-dark(), on which the themes rest.
    target: ["chrome123", "firefox120", "safari17.5"],
  },
  test: { include: ["**/*.test.ts"] },
});
