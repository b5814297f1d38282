/**
 * Writes `licences.txt` from what npm and Cargo say is shipped. Vite's own `build.license` won't do: it sees neither
 * workers nor WebAssembly.
 */

import { execSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";

export interface Part {
  /** Its name, version and licence. */
  title: string;
  texts: string[];
}

interface Crate {
  id: string;
  name: string;
  version: string;
  license: string;
  authors: string[];
  manifest_path: string;
  /** Null for our own. */
  source: string | null;
  targets: { kind: string[] }[];
}

interface Metadata {
  packages: Crate[];
  resolve: { nodes: { id: string; deps: { pkg: string; dep_kinds: { kind: string | null }[] }[] }[] };
}

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

function jsonFrom<Answer>(command: string): Answer {
  return JSON.parse(execSync(command, { cwd: ROOT, encoding: "utf8", maxBuffer: 1 << 28 }));
}

function textsIn(folder: string): string[] {
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  const notices = files.filter(({ name }) => /^(licen[cs]e|copying|notice)/i.test(name));
  return notices.map(({ name }) => readFileSync(join(folder, name), "utf8"));
}

/** What npm packages hold in compiled form, without its notice. */
const COMPILED_IN = {
  "@webgpu/glslang": { "glslang, https://github.com/KhronosGroup/glslang": "glslang.txt" },
  "@viz-js/viz": {
    "Graphviz, whose source and terms are at https://gitlab.com/graphviz/graphviz": "graphviz.txt",
    "Expat, https://libexpat.github.io": "expat.txt",
    "Viz.js, https://github.com/mdaines/viz-js": "viz.txt",
  },
} as Record<string, Record<string, string>>;

/** The packages that a selector of `npm query` finds. */
export function npmParts(selector: string): Part[] {
  const found = jsonFrom<{ name: string; version: string; license: string; path: string }[]>(`npm query "${selector}"`);
  return found.flatMap(({ name, version, license, path }) => {
    const inside = COMPILED_IN[name];
    if (!inside) return { title: `${name} ${version} (${license})`, texts: textsIn(path) };
    return Object.entries(inside).map(([what, file]) => ({
      title: `${what}, in ${name} ${version}`,
      texts: [readFileSync(new URL(file, import.meta.url), "utf8")],
    }));
  });
}

/** The crates that some of ours are linked with, in WebAssembly. */
export function crateParts(ours: string[]): Part[] {
  const { packages, resolve } = jsonFrom<Metadata>(
    "cargo metadata --format-version 1 --filter-platform wasm32-unknown-unknown",
  );
  const linked = new Set(packages.filter(({ name }) => ours.includes(name)));
  for (const crate of linked) {
    for (const { pkg, dep_kinds } of resolve.nodes.find(({ id }) => id === crate.id)?.deps ?? []) {
      const used = packages.find(({ id, targets }) => id === pkg && !targets[0]?.kind.includes("proc-macro"));
      if (used && dep_kinds.some(({ kind }) => kind === null)) linked.add(used);
    }
  }
  const partOf = ({ name, version, license, authors, manifest_path }: Crate) => {
    const texts = textsIn(dirname(manifest_path));
    const stated = `Under ${license}, by ${authors.join(", ") || "its authors"}. Its crate holds no licence text.`;
    return { title: `${name} ${version} (${license})`, texts: texts.length > 0 ? texts : [stated] };
  };
  return [...linked].filter(({ source }) => source !== null).map(partOf);
}

/** Each text stands once, under all the parts that carry it. */
function noticeOf(parts: Part[]): string {
  const titles = new Map([[readFileSync(join(ROOT, "LICENSE"), "utf8").trim(), ["spvlab (MIT)"]]]);
  for (const { title, texts } of parts) {
    if (texts.length === 0) throw new Error(`${title} has no licence text. Add one to web/licences.`);
    for (const text of texts.map((text) => text.trim())) titles.set(text, [...(titles.get(text) ?? []), title]);
  }
  const rule = "=".repeat(80);
  return [...titles].map(([text, names]) => `${rule}\n${names.join("\n")}\n${rule}\n\n${text}\n`).join("\n");
}

export function licences(parts: () => Part[]): Plugin {
  return {
    name: "licences",
    apply: "build",
    generateBundle() {
      this.emitFile({ type: "asset", fileName: "licences.txt", source: noticeOf(parts()) });
    },
  };
}
