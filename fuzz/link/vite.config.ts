import { defineConfig } from "vite";

/** Jazzer instruments CommonJS, so the target and the libraries that it reaches become one such file. */
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: "fuzz/link/target.ts",
    outDir: "target/fuzz-link/build",
    rolldownOptions: { output: { format: "cjs", entryFileNames: "link.cjs" } },
  },
});
