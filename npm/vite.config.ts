/** Builds the npm package into `target/npm`, from the WebAssembly that the page uses. */

import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { crateParts, licences, npmParts } from "../web/licences/plugin.ts";

const OUT = "target/npm";

const { name, version, license, engines } = JSON.parse(readFileSync("package.json", "utf8"));

const manifest = {
  name,
  version,
  description: "Reads, writes and verifies SPIR-V, as MLIR's SPIR-V dialect",
  license,
  engines,
  type: "module",
  sideEffects: false,
  types: "./index.d.ts",
  exports: { ".": { types: "./index.d.ts", default: "./index.js" } },
};

const packageFiles: Plugin = {
  name: "package-files",
  generateBundle() {
    this.emitFile({ type: "asset", fileName: "package.json", source: `${JSON.stringify(manifest, null, 2)}\n` });
    this.emitFile({ type: "asset", fileName: "README.md", source: readFileSync("docs/npm-package.md") });
  },
  writeBundle() {
    const options = "--ignoreConfig --noCheck --noResolve --declaration --emitDeclarationOnly";
    execSync(`npx tsc npm/index.ts ${options} --outDir ${OUT}`, { stdio: "inherit" });
  },
};

export default defineConfig({
  publicDir: false,
  plugins: [packageFiles, licences(() => [...npmParts("#js-base64"), ...crateParts(["spvlab-wasm"])])],
  build: { outDir: OUT, minify: false, lib: { entry: "npm/index.ts", formats: ["es"], fileName: "index" } },
});
