import type { Text } from "@codemirror/state";
import { batch, computed, signal } from "@preact/signals";
import { stringOf, textOf } from "./text";

/** Optional parts of a piece of work, as JSON. Those that this release doesn't know are carried along untouched. */
export type Fields = Readonly<Record<string, unknown>>;

/** What a link holds, and what is saved. */
export interface Snapshot {
  name: string;
  text: string;
  fields: Fields;
}

export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(2)).join("-");
}

/** One module, and all that the user has done to it. */
export class Work {
  /** Its key in storage. It gets a new one if another tab has changed what the old one holds. */
  readonly id = signal(newId());
  readonly name: string;
  /** The file as it was opened, in whatever form it had. */
  readonly original: Uint8Array;
  readonly #text;
  readonly #fields;
  readonly #edits = signal(0);
  readonly #editsTakenBack = signal(0);
  readonly #editedBefore;

  constructor({ name, text, fields }: Snapshot, original: Uint8Array = new TextEncoder().encode(text), edited = false) {
    this.name = name;
    this.original = original;
    this.#text = signal(textOf(text));
    this.#fields = signal(fields);
    this.#editedBefore = edited;
  }

  get text(): Text {
    return this.#text.value;
  }

  get fields(): Fields {
    return this.#fields.value;
  }

  /** Counts the edits since this tab loaded it. */
  get edits(): number {
    return this.#edits.value;
  }

  readonly #edited = computed(() => this.#editedBefore || this.edits > this.#editsTakenBack.value);

  /** Whether it holds anything that exists nowhere else. */
  get edited(): boolean {
    return this.#edited.value;
  }

  /** Whether it holds nothing at all, as when what was pasted into an empty editor has opened on its own. */
  get isBlank(): boolean {
    return this.text.length === 0 && this.original.length === 0 && Object.keys(this.fields).length === 0;
  }

  countEdit(): void {
    this.#edits.value = this.#edits.peek() + 1;
  }

  /** Notes that the page itself has undone the last edit, so that neither step makes the work edited. */
  noteTakenBack(): void {
    this.#editsTakenBack.value = this.#editsTakenBack.peek() + 2;
  }

  /** Only the editor calls this. To change the text, dispatch to the editor, which keeps the undo history. */
  setText(text: Text): void {
    batch(() => {
      this.#text.value = text;
      this.countEdit();
    });
  }

  setField(key: string, value: unknown, isEdit: boolean): void {
    if (this.#fields.peek()[key] === value) return;
    batch(() => {
      this.#fields.value = { ...this.#fields.peek(), [key]: value };
      if (isEdit) this.countEdit();
    });
  }

  snapshot(): Snapshot {
    return { name: this.name, text: stringOf(this.text), fields: this.fields };
  }
}

export function blankWork(): Work {
  return new Work({ name: "untitled", text: "", fields: {} });
}

/** What is on screen. Change it through `state/session.ts`. */
export const work = signal(blankWork());
