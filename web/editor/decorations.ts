import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

/** Decorations that are replaced whole, by the effect `set`. An edit in between moves them along, or clears them. */
export function decorationLayer(onEdit: "move" | "clear") {
  const set = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(shown, { effects, changes, docChanged }) {
      const kept = docChanged && onEdit === "clear" ? Decoration.none : shown.map(changes);
      return effects.find((effect) => effect.is(set))?.value ?? kept;
    },
    provide: (field) => EditorView.decorations.from(field),
  });
  return { field, set };
}

/** Adds an extension that was not in the first load, unless its field is there. Each new piece of work starts without. */
export function extend(view: EditorView, field: StateField<unknown>, extension: Extension = field): void {
  if (view.state.field(field, false) === undefined) view.dispatch({ effects: StateEffect.appendConfig.of(extension) });
}
