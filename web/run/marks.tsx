/** Shows a run's findings in the editor, each under its line, until the text changes. */

import type { Text } from "@codemirror/state";
import { Decoration, type EditorView, WidgetType } from "@codemirror/view";
import { render } from "preact";
import { editorView } from "../editor/commands";
import { decorationLayer, extend } from "../editor/decorations";
import { ProblemText } from "../editor/ProblemText";
import type { Finding, Problem } from "../wasm/run";
import { capitalized, describeOccurrences } from "./wording";
import "./marks.css";

interface Mark {
  tone: "warning" | "error";
  title: string;
  problem: Problem;
  detail?: string;
}

class MarkWidget extends WidgetType {
  readonly #mark: Mark;

  constructor(mark: Mark) {
    super();
    this.#mark = mark;
  }

  toDOM({ state }: EditorView): HTMLElement {
    const { tone, title, problem, detail } = this.#mark;
    const element = Object.assign(document.createElement("div"), { className: `run-mark ${tone}` });
    const content = (
      <div>
        <strong>{title}</strong> {detail && <small>{detail}</small>}
        <ProblemText problem={problem} text={state.doc} />
      </div>
    );
    render(content, element);
    return element;
  }
}

const marks = decorationLayer("clear");

/** `text` is the one that ran. `failure` is what stopped the run. */
export function markFindings(text: Text, findings: Finding[], failure?: Problem): void {
  const all = findings.map((finding): Mark => {
    const { title, problem } = finding;
    return { tone: "warning", title: capitalized(title), problem, detail: describeOccurrences(finding) };
  });
  if (failure) all.push({ tone: "error", title: "Could not run", problem: failure });
  const view = editorView.peek();
  if (view?.state.doc !== text) return;
  extend(view, marks.field);
  const ranges = all.flatMap((mark) => {
    if (!mark.problem.place.range) return [];
    const line = text.lineAt(mark.problem.place.range.from);
    const widget = Decoration.widget({ widget: new MarkWidget(mark), block: true, side: 1 });
    return [Decoration.line({ class: `run-marked ${mark.tone}` }).range(line.from), widget.range(line.to)];
  });
  view.dispatch({ effects: marks.set.of(Decoration.set(ranges, true)) });
}
