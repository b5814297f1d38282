/** What the core adds to the text on screen: the names of struct members, and the other uses of the cursor's name. */

import type { Extension, Range } from "@codemirror/state";
import { Decoration, type EditorView, ViewPlugin, type ViewUpdate, WidgetType } from "@codemirror/view";
import { ask, type Question } from "../../core/client";
import { decorationLayer } from "../decorations";

/** Decorations that are asked for again once `isOutdated` updates pause. Until then they move with the text. */
function asked(
  isOutdated: (update: ViewUpdate) => boolean,
  questionFor: (view: EditorView) => Question<Range<Decoration>[]>,
): Extension {
  const { field, set } = decorationLayer("move");
  const plugin = ViewPlugin.define((view) => {
    let stale = new AbortController();
    const refresh = (pause: number) => {
      stale.abort();
      stale = new AbortController();
      const { signal } = stale;
      setTimeout(async () => {
        // A failure of the core is reported by the text's own check.
        const found = await ask(view.state.doc, questionFor(view), signal).catch(() => []);
        if (!signal.aborted) view.dispatch({ effects: set.of(Decoration.set(found, true)) });
      }, pause);
    };
    refresh(0);
    return {
      update: (update) => void (isOutdated(update) && refresh(update.docChanged ? 400 : 80)),
      destroy: () => stale.abort(),
    };
  });
  return [field, plugin];
}

/** Its text is drawn by the style sheet, so it is no part of what is selected, copied or searched. */
class Hint extends WidgetType {
  readonly path: string;

  constructor(path: string) {
    super();
    this.path = path;
  }

  override eq(other: Hint): boolean {
    return other.path === this.path;
  }

  toDOM(): HTMLElement {
    const element = Object.assign(document.createElement("span"), { className: "member-hint" });
    element.dataset.path = this.path;
    return element;
  }
}

export const memberHints = asked(
  ({ docChanged, viewportChanged }) => docChanged || viewportChanged,
  ({ visibleRanges }) =>
    async (module) => {
      const hints = await Promise.all(visibleRanges.map(({ from, to }) => module.memberHints(from, to)));
      return hints.flat().map(([{ from }, path]) => Decoration.widget({ widget: new Hint(path), side: 1 }).range(from));
    },
);

const occurrence = Decoration.mark({ class: "occurrence" });

export const occurrences = asked(
  ({ docChanged, selectionSet, viewportChanged, focusChanged }) =>
    docChanged || selectionSet || viewportChanged || focusChanged,
  ({ state, viewport, hasFocus }) =>
    async (module) => {
      const { empty, head } = state.selection.main;
      const places = empty && hasFocus ? await module.references(head) : [];
      const inView = places.filter(([{ from, to }]) => to > viewport.from && from < viewport.to);
      return inView.map(([{ from, to }]) => occurrence.range(from, to));
    },
);
