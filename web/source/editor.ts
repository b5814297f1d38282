import { history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { EditorView, keymap } from "@codemirror/view";
import { computed, effect, signal } from "@preact/signals";
import { codeView } from "../editor/extensions";
import { problemDisplay, showProblems } from "../editor/problems";
import { searching } from "../editor/search";
import { colours } from "./colours";
import { outcome } from "./follow";
import { followIr, linkedLines } from "./linked-lines";
import type { Mistake } from "./request";
import { isAhead, readSource, type Source, source, wantsFocus } from "./source";

export const sourceView = signal<EditorView>();

const NONE: Mistake[] = [];

/** They stay up while the next compilation is under way. */
export const mistakes = computed(() => (isAhead.value && outcome.value?.mistakes) || NONE);

export function changeSource(change: Partial<Source>): void {
  source.value = { ...readSource(source.value), ...change };
}

function underline(view: EditorView): void {
  const [found, checked] = [mistakes.value, outcome.value?.source.text];
  // Until the next answer, the editor moves the old underlines along with the text.
  if (found.length > 0 && checked !== view.state.doc.toString()) return;
  const placed = found.filter(({ range }) => range);
  showProblems(view, { problems: placed.map(({ message, range }) => ({ message, place: { range }, fixes: [] })) });
}

/** An editor for the source of the work on screen. Returns what removes it. */
export function mountEditor(parent: HTMLElement): () => void {
  const view = new EditorView({
    parent,
    doc: source.value?.text,
    extensions: [
      EditorView.contentAttributes.of({ "aria-label": "Shader code", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) changeSource({ text: state.doc.toString() });
      }),
      problemDisplay,
      codeView,
      searching,
      history(),
      colours,
      indentOnInput(),
      bracketMatching(),
      linkedLines,
      keymap.of(historyKeymap),
    ],
  });
  const stops = [effect(() => underline(view)), followIr(view)];
  sourceView.value = view;
  if (wantsFocus.peek()) view.focus();
  wantsFocus.value = false;
  return () => {
    for (const stop of stops) stop();
    if (sourceView.peek() === view) sourceView.value = undefined;
    view.destroy();
  };
}
