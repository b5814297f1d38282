/** Shows a run's findings in the editor, each under its line, until the text changes. */

import { type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { render } from "preact";
import { editorView } from "../editor/commands";
import { ProblemText } from "../editor/ProblemText";
import type { Finding, Problem } from "../wasm/run";
import { capitalized, describeOccurrences } from "./wording";
import "./marks.css";

/** The editor, with an extension that was not in the first load. Each new piece of work starts without it. */
export function editorWith(field: StateField<unknown>, extension: Extension = field): EditorView | undefined {
  const view = editorView.peek();
  if (view && view.state.field(field, false) === undefined) {
    view.dispatch({ effects: StateEffect.appendConfig.of(extension) });
  }
  return view;
}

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

const setMarks = StateEffect.define<DecorationSet>();

const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (shown, { effects, docChanged }) =>
    effects.find((effect) => effect.is(setMarks))?.value ?? (docChanged ? Decoration.none : shown),
  provide: (field) => EditorView.decorations.from(field),
});

/** `text` is the one that ran. `failure` is what stopped the run. */
export function markFindings(text: Text, findings: Finding[], failure?: Problem): void {
  const all = findings.map((finding): Mark => {
    const { title, problem } = finding;
    return { tone: "warning", title: capitalized(title), problem, detail: describeOccurrences(finding) };
  });
  if (failure) all.push({ tone: "error", title: "Could not run", problem: failure });
  const view = editorWith(marks);
  if (view?.state.doc !== text) return;
  const ranges = all.flatMap((mark) => {
    if (!mark.problem.place.range) return [];
    const line = text.lineAt(mark.problem.place.range.from);
    const widget = Decoration.widget({ widget: new MarkWidget(mark), block: true, side: 1 });
    return [Decoration.line({ class: `run-marked ${mark.tone}` }).range(line.from), widget.range(line.to)];
  });
  view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
}
