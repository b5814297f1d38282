/** The IR follows the source for as long as it is what the compiler last wrote. Once edited by hand, it is left alone. */

import { Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { editorView } from "../editor/commands";
import { expectChange, open, show } from "../state/session";
import { Work, work } from "../state/work";
import { type Compilation, compile } from "./compile";
import { compiled, fingerprint, fingerprintOf, recordOf, type Source, source } from "./source";

const PAUSE_MS = 200;

const latest = signal<Compilation & { work: Work; source: Source }>();

/** The last compilation of the work on screen. Its source may since have changed. */
export const outcome = computed(() => (latest.value?.work === work.value ? latest.value : undefined));

export const isHandEdited = computed(() => {
  const { text } = work.value;
  return text.length > 0 && fingerprint(text.toString()) !== compiled.value?.ir;
});

/** Whether the source has changed since the IR was made. */
export const isAhead = computed(() => source.value && fingerprintOf(source.value) !== compiled.value?.source);

/** Replaces only what lies between the first and last difference, which keeps the reader's place. */
function replaceIr(from: Source, ir: string): void {
  const view = editorView.peek();
  if (!view) return;
  const old = view.state.doc.toString();
  const shared = Math.min(old.length, ir.length);
  let [start, end] = [0, 0];
  while (start < shared && old[start] === ir[start]) start++;
  while (start + end < shared && old.at(-1 - end) === ir.at(-1 - end)) end++;
  const changes = { from: start, to: old.length - end, insert: ir.slice(start, ir.length - end) };
  // With lines, the source's cursor says where to look.
  const effects = from.debug ? [] : EditorView.scrollIntoView(start, { yMargin: 64 });
  batch(() => {
    // Undo in the IR is for hand edits. The source has its own.
    if (old !== ir) view.dispatch({ changes, effects, annotations: Transaction.addToHistory.of(false) });
    compiled.value = recordOf(from, view.state.doc.toString());
  });
}

async function catchUp(shown: Work, from: Source, stale: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  const compilation = await compile(shown.name, from, stale);
  if (stale.aborted) return;
  batch(() => {
    latest.value = { ...compilation, work: shown, source: from };
    if (compilation.module && !isHandEdited.peek()) replaceIr(from, compilation.module.ir);
  });
}

/** Returns a function that stops it. A link whose IR is up to date opens without fetching a compiler. */
export function keepFollowing(): () => void {
  return effect(() => {
    const [shown, from] = [work.value, source.value];
    // Undoing the last hand edit lets the IR catch up.
    void isHandEdited.value;
    if (!from || !isAhead.value) return;
    const stale = new AbortController();
    untracked(() => expectChange(catchUp(shown, from, stale.signal)));
    return () => stale.abort();
  });
}

/** Shows a source and its IR as new work. Call it from a task given to `open`. */
export async function showCompiled(name: string, from: Source, fields: Work["fields"]): Promise<void> {
  const compilation = await compile(name, from);
  const { ir = "", binary } = compilation.module ?? {};
  const record = binary && recordOf(from, ir);
  const made = new Work({ name, text: ir, fields: { ...fields, source: from, compiled: record } }, binary);
  latest.value = { ...compilation, work: made, source: from };
  show(made);
}

/** Goes on from the source as new work, so that the hand-edited IR stays under Recent. */
export function compileAfresh(): Promise<void> {
  const [{ name, fields }, from] = [work.peek(), source.value];
  return open(name, async () => {
    if (!from) return;
    await showCompiled(name, from, fields);
    work.peek().countEdit();
  });
}
