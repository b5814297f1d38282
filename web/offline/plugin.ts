/** Builds `sw.js`, and tells it which files make up this release. */

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";
import type { Release } from "./release.ts";

const WORKER = "sw.js";

function filesUnder(folder: string): string[] {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile() && !entry.name.startsWith("."));
  return files.map(({ parentPath, name }) => relative(folder, join(parentPath, name)).replaceAll(sep, "/")).sort();
}

export function offline(): Plugin {
  let publicDir = "";
  return {
    name: "offline",
    apply: "build",
    enforce: "post",
    configResolved(config) {
      publicDir = config.publicDir;
    },
    buildStart() {
      const id = fileURLToPath(new URL("service-worker.ts", import.meta.url));
      this.emitFile({ type: "chunk", id, fileName: WORKER });
    },
    generateBundle(_options, bundle) {
      const [worker, page] = [bundle[WORKER], bundle["index.html"]];
      if (worker?.type !== "chunk" || page?.type !== "asset") return this.error("The page or its worker is missing.");
      const assets = Object.keys(bundle).filter((name) => name.startsWith("assets/"));
      const plain = filesUnder(publicDir);
      const hash = createHash("sha256").update(page.source).update(assets.sort().join());
      for (const name of plain) hash.update(name).update(readFileSync(join(publicDir, name)));
      const entry = assets.find((name) => name.endsWith(".js") && String(page.source).includes(`src="./${name}"`));
      if (!entry) return this.error("The page names no script.");
      const release: Release = { id: hash.digest("hex").slice(0, 16), entry, assets, plain };
      worker.code = `const RELEASE = ${JSON.stringify(release)};\n${worker.code}`;
    },
  };
}
