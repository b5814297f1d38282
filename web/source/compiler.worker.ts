import { serve } from "../worker/serve";
import { compileGlsl } from "./glslang";
import type { Answer, Mistake, Request } from "./request";

async function compileWgsl({ name, text, version, debug }: Request): Promise<Answer> {
  const naga = await import("../wasm/wgsl");
  await naga.default();
  try {
    return { words: naga.compileWgsl(text, Number(version.slice(2)), debug ? name : undefined) };
  } catch (thrown) {
    if (thrown instanceof Error) throw thrown;
    return { mistakes: [thrown as Mistake] };
  }
}

const api = {
  compile: (request: Request) => (request.language === "wgsl" ? compileWgsl(request) : compileGlsl(request)),
};

export type CompilerApi = typeof api;

serve(api);
