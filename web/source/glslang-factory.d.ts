/** Emscripten's factory, which `vite.config.ts` exports from the package. */
declare module "@webgpu/glslang/dist/web-devel/glslang.js?factory" {
  export interface Glslang {
    compileGLSL(text: string, stage: string, debug: boolean, version: string): Uint32Array;
  }

  export function Module(options: {
    wasmBinary: ArrayBuffer;
    print(line: string): void;
    printErr(line: string): void;
    onAbort(cause: unknown): void;
    onRuntimeInitialized(this: Glslang): void;
  }): void;
}
