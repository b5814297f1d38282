/** The source of a piece of work, as it is saved and as links hold it. See docs/teaching.md. */

import { computed, signal } from "@preact/signals";
import { defineField } from "../state/fields";
import { stringOf } from "../state/text";
import { work } from "../state/work";
import { isLanguage, type Language } from "./language";

export const VERSIONS = ["1.0", "1.1", "1.2", "1.3", "1.4", "1.5"] as const;
export type Version = (typeof VERSIONS)[number];

export interface Source {
  text: string;
  /** Only if the user chose it. Otherwise the work's name and the text tell. */
  language: Language | undefined;
  version: Version;
  /** Whether the module gets the source text and its lines. */
  debug: boolean;
}

/** Fills in what is missing. SPIR-V 1.3 is Vulkan 1.1's, and the first with subgroups and the StorageBuffer class. */
export function readSource(stored: unknown): Source {
  const { text, language, version, debug } = Object(stored) as Record<string, unknown>;
  return {
    text: typeof text === "string" ? text : "",
    language: isLanguage(language) ? language : undefined,
    version: VERSIONS.find((known) => known === version) ?? "1.3",
    debug: debug !== false,
  };
}

export const source = defineField({ key: "source", kind: "content", read: readSource });

/** Whether the next source editor to appear takes the focus. */
export const wantsFocus = signal(false);

/** Fingerprints of the last source that compiled and of its IR. They tell which of the two has been edited since. */
export interface Compiled {
  source: string;
  ir: string;
}

export const compiled = defineField<Compiled>({
  key: "compiled",
  kind: "view",
  read(stored) {
    const { source, ir } = Object(stored) as Record<string, unknown>;
    return typeof source === "string" && typeof ir === "string" ? { source, ir } : undefined;
  },
});

/** The length and the 32-bit FNV-1a hash of the UTF-16 units. The browser's own hashes need HTTPS. */
function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${text.length}:${hash >>> 0}`;
}

export function fingerprintOf({ text, language, version, debug }: Source): string {
  return fingerprint([language, version, debug, text].join("\n"));
}

export function recordOf(from: Source, ir: string): Compiled {
  return { source: fingerprintOf(from), ir: fingerprint(ir) };
}

export const isHandEdited = computed(() => {
  const { text } = work.value;
  return text.length > 0 && fingerprint(stringOf(text)) !== compiled.value?.ir;
});

/** Whether the source has changed since the IR was made. */
export const isAhead = computed(() => source.value && fingerprintOf(source.value) !== compiled.value?.source);

/** Once the work has settled, this means that the source does not compile. */
export const isOutOfDate = computed(() => Boolean(isAhead.value) && !isHandEdited.value);
