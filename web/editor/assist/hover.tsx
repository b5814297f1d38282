import type { EditorView, Tooltip } from "@codemirror/view";
import { render } from "preact";
import { ask } from "../../core/client";
import { Code } from "../../ui/Code";
import { Prose } from "../../ui/Prose";
import type { Hover } from "../../wasm/core";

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

export async function tooltipAt(view: EditorView, at: number, side: number): Promise<Tooltip | null> {
  const { doc } = view.state;
  const [found] = await ask(doc, (module) => module.hover(at)).catch(() => []);
  if (!found || doc !== view.state.doc) return null;
  const [{ from, to }, hover] = found;
  if ((at === from && side < 0) || (at === to && side > 0)) return null;
  const create = () => {
    const dom = Object.assign(document.createElement("div"), { className: "hover-card", role: "tooltip" });
    render(<Card {...hover} />, dom);
    return { dom };
  };
  return { pos: from, end: to, above: true, create };
}
