import { type Extension, Prec, StateEffect, StateField } from "@codemirror/state";
import { EditorView, keymap, showTooltip, type Tooltip } from "@codemirror/view";
import { render } from "preact";
import { ask } from "../../core/client";
import { Code } from "../../ui/Code";
import { Prose } from "../../ui/Prose";
import type { Hover, Located } from "../../wasm/core";

function Card({ code, summary, facts, link }: Hover) {
  return (
    <>
      <div class="hover-code">
        {code.split("\n").map((line, at) => (
          <Code key={at} text={line} />
        ))}
      </div>
      {facts.length > 0 && (
        <dl>
          {facts.map(([label, value]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
      {summary && (
        <p>
          <Prose text={summary} />
        </p>
      )}
      {link && (
        <a href={link} target="_blank" rel="noreferrer">
          Specification
        </a>
      )}
    </>
  );
}

function tooltipOf([{ from, to }, hover]: Located<Hover>): Tooltip {
  const create = () => {
    const dom = Object.assign(document.createElement("div"), { className: "hover-card", role: "tooltip" });
    render(<Card {...hover} />, dom);
    return { dom };
  };
  return { pos: from, end: to, above: true, create };
}

export async function tooltipAt(view: EditorView, at: number, side: number): Promise<Tooltip | null> {
  const { doc } = view.state;
  const [found] = await ask(doc, (module) => module.hover(at)).catch(() => []);
  if (!found || doc !== view.state.doc) return null;
  const [{ from, to }] = found;
  return (at === from && side < 0) || (at === to && side > 0) ? null : tooltipOf(found);
}

const setCard = StateEffect.define<Tooltip | null>();

/**
 * The card that the keyboard asked for. It can't be a hover tooltip: CodeMirror drops one whose answer is under way
 * at any update of the view, and asks again wherever the pointer is.
 */
const card = StateField.define<Tooltip | null>({
  create: () => null,
  update(shown, { effects, docChanged, selection }) {
    const set = effects.find((effect) => effect.is(setCard));
    if (set) return set.value;
    return docChanged || selection ? null : shown;
  },
  provide: (field) => showTooltip.from(field),
});

function hideCard(view: EditorView): boolean {
  if (!view.state.field(card)) return false;
  view.dispatch({ effects: setCard.of(null) });
  return true;
}

export function showCard(view: EditorView, found: Located<Hover>): void {
  const [, { code, summary, facts }] = found;
  const spoken = [code, ...facts.map((fact) => fact.join(": ")), summary].join(". ");
  view.dispatch({ effects: [setCard.of(tooltipOf(found)), EditorView.announce.of(spoken)] });
}

const leaving = EditorView.domEventObservers({
  blur: ({ relatedTarget }, view) => void (!view.dom.contains(relatedTarget as Node | null) && hideCard(view)),
});

export const explanation: Extension = [card, leaving, Prec.high(keymap.of([{ key: "Escape", run: hideCard }]))];
