/** What the page and the compilers' worker say to each other. */

import type { Range } from "../wasm/core";
import type { Language } from "./language";
import type { Source } from "./source";

export interface Request extends Source {
  name: string;
  language: Language;
}

export interface Mistake {
  message: string;
  /** Missing if no one place is at fault. */
  range?: Range;
}

export type Answer = { words: Uint32Array; mistakes?: undefined } | { words?: undefined; mistakes: Mistake[] };
