import {
  acceptCompletion,
  autocompletion,
  type CompletionSource,
  closeCompletion,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { ask } from "../../core/client";

/** What opens the list unasked: the start of a name or of a word, or a bracket or quote that an enumerant follows. */
const TRIGGER = /(?:[%^@!][\w.$-]*|[A-Za-z_][\w.]*|[<|]|[ ([]")$/;

const source: CompletionSource = async (context) => {
  if (!context.explicit && !context.matchBefore(TRIGGER)) return null;
  const stale = new AbortController();
  context.addEventListener("abort", () => stale.abort());
  const [found] = await ask(context.state.doc, (module) => module.complete(context.pos), stale.signal).catch(() => []);
  if (!found) return null;
  const [{ from }, completions] = found;
  const options = completions.map(({ label, kind, detail }, rank) => {
    return { label, detail, type: kind, sortText: String(rank).padStart(5, "0") };
  });
  // A sigil after nothing starts a different sort of word.
  return { from, options, validFor: from < context.pos ? /^[%^@!]?[\w.$]*$/ : /^[\w.]*$/ };
};

/** After a word that is typed in full, Enter starts a new line as usual. */
function closeIfComplete(view: EditorView): false {
  const { head } = view.state.selection.main;
  const label = selectedCompletion(view.state)?.label;
  if (label && view.state.sliceDoc(Math.max(0, head - label.length), head) === label) closeCompletion(view);
  return false;
}

export const completion: Extension = [
  Prec.highest(keymap.of([{ key: "Enter", run: closeIfComplete }])),
  autocompletion({
    override: [source],
    icons: false,
    maxRenderedOptions: 50,
  }),
  keymap.of([{ key: "Tab", run: acceptCompletion }]),
];
