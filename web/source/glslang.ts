import { type Glslang, Module } from "@webgpu/glslang/dist/web-devel/glslang.js?factory";
import wasmUrl from "@webgpu/glslang/dist/web-devel/glslang.wasm?url";
import { mistakesIn } from "./glslang-log";
import { mend } from "./glslang-output";
import type { Answer, Request } from "./request";

const STAGES: Record<string, string> = { vert: "vertex", frag: "fragment", comp: "compute" };

const log: string[] = [];
let loading: Promise<Glslang> | undefined;

async function load(): Promise<Glslang> {
  const response = await fetch(wasmUrl);
  if (!response.ok) throw new Error(`the server answered ${response.status} for glslang`);
  const wasmBinary = await response.arrayBuffer();
  const print = (line: string) => log.push(line);
  return new Promise((resolve, reject) => {
    Module({
      wasmBinary,
      print,
      printErr: print,
      onAbort: (cause) => reject(new Error(String(cause))),
      // The instance has a `then` that yields itself, so a promise of it would never settle.
      onRuntimeInitialized() {
        resolve({ compileGLSL: this.compileGLSL });
      },
    });
  });
}

export async function compileGlsl(request: Request): Promise<Answer> {
  const { text, language, version, debug } = request;
  loading ??= load();
  const glslang = await loading;
  log.length = 0;
  try {
    const words = glslang.compileGLSL(text, STAGES[language] ?? language, debug, version);
    return { words: mend(words, request) };
  } catch (error) {
    if (!(error instanceof Error) || error.message !== "GLSL compilation failed") throw error;
    return { mistakes: mistakesIn(log.join("\n"), text) };
  }
}
