/** The IR follows the source for as long as it is what the compiler last wrote. Once edited by hand, it is left alone. */

import { Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { editorView } from "../editor/commands";
import { attempt } from "../state/follow";
import { expectChange, open, show } from "../state/session";
import { Work, work } from "../state/work";
import { type Compilation, compile } from "./compile";
import { lineChanges } from "./line-changes";
import { compiled, isAhead, isHandEdited, recordOf, type Source, source } from "./source";

const PAUSE_MS = 200;

const latest = signal<Compilation & { work: Work; source: Source }>();

/** The last compilation of the work on screen. Its source may since have changed. */
export const outcome = computed(() => (latest.value?.work === work.value ? latest.value : undefined));

function replaceIr(from: Source, ir: string): void {
  const view = editorView.peek();
  if (!view) return;
  const changes = lineChanges(view.state.doc.toString(), ir);
  // With lines, the source's cursor says where to look.
  const effects = from.debug ? [] : EditorView.scrollIntoView(changes[0]?.from ?? 0, { yMargin: 64 });
  batch(() => {
    // Undo in the IR is for hand edits. The source has its own.
    if (changes.length > 0) view.dispatch({ changes, effects, annotations: Transaction.addToHistory.of(false) });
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
    void [isHandEdited.value, attempt.value];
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
