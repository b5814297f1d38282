import { ask } from "../core/client";
import { causeOf } from "../state/notices";
import { Supervisor } from "../worker/supervisor";
import type { CompilerApi } from "./compiler.worker";
import { isLanguage, kindOf, OTHER_STAGES } from "./language";
import type { Mistake } from "./request";
import type { Source } from "./source";

/** glslang copies the text to its stack. */
const LENGTH_LIMIT = 1_000_000;

/** A first job also downloads its compiler, which the next keystroke should not start over. */
const compilers = new Supervisor<CompilerApi>(
  () => new Worker(new URL("./compiler.worker.ts", import.meta.url), { type: "module" }),
  { jobMs: 120_000, abortedMs: 20_000 },
);

export interface Compilation {
  /** Missing if there are mistakes. */
  module?: { binary: Uint8Array; ir: string };
  mistakes: Mistake[];
  /** The failure is the page's, and not the source's. */
  hasCrashed?: boolean;
}

function failure(message: string): Compilation {
  return { mistakes: [{ message }] };
}

/** Never rejects: a compiler that crashes or can't be fetched is one more reason why the source has no IR. */
export async function compile(name: string, source: Source, signal?: AbortSignal): Promise<Compilation> {
  const language = source.language ?? kindOf(name, source.text);
  if (!isLanguage(language)) {
    const instead = "Compile it with `glslang -V -g`, and open the binary.";
    return failure(`The page's glslang has no ${OTHER_STAGES[language]} shaders. ${instead}`);
  }
  if (source.text.length > LENGTH_LIMIT) {
    return failure(`It is longer than the limit of ${LENGTH_LIMIT.toLocaleString("en")} characters.`);
  }
  try {
    const request = { ...source, name, language };
    const { words, mistakes } = await compilers.run(async (remote) => remote.compile(request), signal);
    if (!words) return { mistakes };
    const binary = new Uint8Array(words.buffer, words.byteOffset, words.byteLength);
    return { module: { binary, ir: await ask(binary, (module) => module.toText(), signal) }, mistakes: [] };
  } catch (error) {
    return { ...failure(causeOf(error)), hasCrashed: true };
  }
}
