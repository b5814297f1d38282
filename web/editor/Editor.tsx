import { Compartment, EditorState } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import { batch, effect, untracked } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { wrapLines } from "../state/preferences";
import { report } from "../state/report";
import { type Work, work } from "../state/work";
import { loadedEditing } from "./assist/assist";
import { editorView, selection } from "./commands";
import { irEditor } from "./extensions";
import { showProblems } from "./problems";
import "./editor.css";

const wrapping = new Compartment();

function wrappingNow() {
  return wrapLines.value ? EditorView.lineWrapping : [];
}

function publishSelection(state: EditorState): void {
  const { from, to, head } = state.selection.main;
  selection.value = { from, to, head };
}

function stateFor(shown: Work): EditorState {
  const publish = (update: ViewUpdate) =>
    batch(() => {
      if (update.docChanged) shown.setText(update.state.doc);
      if (update.docChanged || update.selectionSet) publishSelection(update.state);
    });
  const extensions = [EditorView.updateListener.of(publish), irEditor, loadedEditing(), wrapping.of(wrappingNow())];
  return EditorState.create({ doc: shown.text, extensions });
}

/** A panel that opens below takes its room from the editor. Returns what stops watching for that. */
function keepCursorUncovered(view: EditorView): () => void {
  let bottom = 0;
  const observer = new ResizeObserver(() => {
    const before = bottom;
    bottom = view.scrollDOM.getBoundingClientRect().bottom;
    const { head } = view.state.selection.main;
    const cursor = view.hasFocus ? view.coordsAtPos(head) : null;
    const isCovered = cursor && cursor.top < before && cursor.bottom > bottom;
    if (isCovered) view.dispatch({ effects: EditorView.scrollIntoView(head) });
  });
  observer.observe(view.scrollDOM);
  return () => observer.disconnect();
}

/** Ties a view to the store, and returns what unties it. */
function connect(view: EditorView): () => void {
  const stops = [
    keepCursorUncovered(view),
    effect(() => {
      const shown = work.value;
      untracked(() => {
        view.scrollDOM.scrollTo(0, 0);
        view.setState(stateFor(shown));
        publishSelection(view.state);
      });
    }),
    effect(() => view.dispatch({ effects: wrapping.reconfigure(wrappingNow()) })),
    effect(() => {
      const latest = report.value;
      if (!latest || latest.text === view.state.doc) showProblems(view, latest?.answer);
    }),
  ];
  editorView.value = view;
  return () => {
    for (const stop of stops) stop();
    editorView.value = undefined;
    view.destroy();
  };
}

export function Editor() {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (host.current ? connect(new EditorView({ parent: host.current })) : undefined), []);
  return <div class="editor" ref={host} />;
}
