import { computed } from "@preact/signals";
import { work } from "./work";

interface Definition<Value> {
  /** Part of the link format: once released, a key keeps its meaning. */
  key: string;
  /** Checks JSON that came from a link, and so from anyone. */
  read(stored: unknown): Value | undefined;
  /** "content" is the user's work, which must never be lost; "view" only says what they were looking at. */
  kind: "content" | "view";
}

/** A part of the current work that is saved with it and travels in its link. It reads and writes like a signal. */
export function defineField<Value>({ key, read, kind }: Definition<Value>): { value: Value | undefined } {
  const stored = computed(() => work.value.fields[key]);
  const checked = computed(() => (stored.value === undefined ? undefined : read(stored.value)));
  return {
    get value() {
      return checked.value;
    },
    set value(value) {
      work.peek().setField(key, value, kind === "content");
    },
  };
}
