/** spvlab's core as a library, for Node and for pages. The WebAssembly is inside this file, and starts at the first call. */

import { toUint8Array } from "js-base64";
import { initSync, Module, type Note, type Problem } from "../web/wasm/core";
import wasmUrl from "../web/wasm/core_bg.wasm?url&inline";

/** A module in any form, told by its content: a binary, IR, Khronos assembly or hex words. */
export type Input = string | ArrayBuffer | ArrayBufferView;

/** A place in a text has a `line` and a `column`, and one in a binary a `word`. A fault of the whole has neither. */
export interface Diagnostic {
  message: string;
  /** From 1. */
  line?: number;
  /** From 1, in UTF-16 units. */
  column?: number;
  /** From 0, in 32-bit words. */
  word?: number;
  /** Another place that the fault involves, such as an earlier definition. */
  related?: Diagnostic;
}

/** The input is at fault. The message gives the first fault and its place. */
export class SpirvError extends Error {
  override readonly name = "SpirvError";
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic[]) {
    const more = diagnostics.length > 1 ? ` (and ${diagnostics.length - 1} more)` : "";
    super(diagnostics.slice(0, 1).map(describe) + more);
    this.diagnostics = diagnostics;
  }
}

export interface DeserializeOptions {
  /** spvlab's IR, which is the default; only what MLIR 22 reads; or Khronos assembly. */
  format?: "ir" | "upstream" | "assembly";
}

export interface SerializeOptions {
  /** With `false`, a module that can be read is written even if it is invalid. */
  verify?: boolean;
}

/** Prints a module as text, valid or not. Throws a `SpirvError` if it can't be read whole, or put in that format. */
export function deserialize(input: Input, { format = "ir" }: DeserializeOptions = {}): string {
  return withModule(input, (module) => {
    refuse(module.reading().errors);
    if (format === "ir") return module.toText();
    if (format === "upstream") return module.toUpstream();
    if (format === "assembly") return module.toAssembly();
    throw new TypeError(`The format must be "ir", "upstream" or "assembly", and not "${format}".`);
  });
}

/** Writes a module as a little-endian binary. Throws a `SpirvError` if it is invalid. */
export function serialize(input: Input, { verify = true }: SerializeOptions = {}): Uint8Array<ArrayBuffer> {
  return withModule(input, (module) => {
    if (verify) refuse(module.verify());
    return module.toBinary();
  });
}

/** Lists a module's faults, those of reading included. A valid module has none. */
export function verify(input: Input): Diagnostic[] {
  const bytes = bytesOf(input);
  return withModule(bytes, (module) => diagnosticsOf(module.verify(), bytes));
}

function refuse(problems: Problem[]): void {
  if (problems.length > 0) throw problems;
}

let hasStarted = false;

/** The core throws a problem as plain data, and `refuse` throws a list of them. */
function withModule<Result>(input: Input, use: (module: Module) => Result): Result {
  if (!hasStarted) initSync({ module: toUint8Array(wasmUrl.slice(wasmUrl.indexOf(",") + 1)) });
  hasStarted = true;
  const bytes = bytesOf(input);
  const module = new Module(bytes);
  try {
    return use(module);
  } catch (thrown) {
    throw thrown instanceof Error ? thrown : new SpirvError(diagnosticsOf([thrown as Problem].flat(), bytes));
  } finally {
    module.free();
  }
}

function bytesOf(input: Input): Uint8Array {
  if (typeof input === "string") return new TextEncoder().encode(input);
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  if (!ArrayBuffer.isView(input)) throw new TypeError("The input must be a string, an ArrayBuffer or a typed array.");
  return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
}

function diagnosticsOf(problems: Problem[], input: Uint8Array): Diagnostic[] {
  const text = problems.length > 0 ? new TextDecoder("utf-8", { ignoreBOM: true }).decode(input) : "";
  const locate = ({ message, place: { range, word } }: Note): Diagnostic => {
    if (range) return { message, ...lineAndColumn(text, range.from) };
    return word === undefined ? { message } : { message, word };
  };
  return problems.map(({ related, ...note }) => ({ ...locate(note), ...(related && { related: locate(related) }) }));
}

function lineAndColumn(text: string, offset: number): { line: number; column: number } {
  let [line, start] = [1, text.startsWith("\ufeff") ? 1 : 0];
  for (let end = text.indexOf("\n"); end >= 0 && end < offset; end = text.indexOf("\n", start)) {
    [line, start] = [line + 1, end + 1];
  }
  return { line, column: Math.max(0, offset - start) + 1 };
}

function describe({ message, line, column, word }: Diagnostic): string {
  if (line !== undefined) return `line ${line}, column ${column}: ${message}`;
  return word === undefined ? message : `word ${word}: ${message}`;
}
