import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { isAside, TOKEN_KINDS, tokensOf } from "./tokens";

/** Of a longer line, such as a huge constant, only about the part on screen is read. */
const CONTEXT = 2000;

const marks = new Map(TOKEN_KINDS.map((kind) => [kind, Decoration.mark({ class: `token-${kind}` })]));
marks.delete("word");
const aside = Decoration.mark({ class: "token-aside" });

function colour({ state: { doc }, visibleRanges }: EditorView): DecorationSet {
  const builder = new RangeSetBuilder<Decoration>();
  for (const visible of visibleRanges) {
    const add = (from: number, to: number, mark: Decoration | undefined) => {
      const [start, end] = [Math.max(from, visible.from), Math.min(to, visible.to)];
      if (mark && start < end) builder.add(start, end, mark);
    };
    for (let at = visible.from; at < visible.to; ) {
      const line = doc.lineAt(at);
      if (isAside(line.text.slice(0, CONTEXT))) {
        add(line.from, line.to, aside);
      } else {
        const start = at - line.from > CONTEXT ? at : line.from;
        const text = line.text.slice(start - line.from, visible.to - line.from);
        for (const { kind, from, to } of tokensOf(text)) add(start + from, start + to, marks.get(kind));
      }
      at = line.to + 1;
    }
  }
  return builder.finish();
}

export const highlight = ViewPlugin.define(
  (view) => ({
    decorations: colour(view),
    update(update: ViewUpdate) {
      if (update.docChanged || update.viewportChanged) this.decorations = colour(update.view);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);
