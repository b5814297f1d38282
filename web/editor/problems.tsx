/** Shows the core's problems in the editor: underlined, in the gutter, and explained on hover. */

import { type Diagnostic, lintGutter, nextDiagnostic, previousDiagnostic, setDiagnostics } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import { Decoration, type EditorView, keymap } from "@codemirror/view";
import { render } from "preact";
import type { Verdict } from "../core/core.worker";
import type { Problem } from "../wasm/core";
import { decorationLayer } from "./decorations";
import { ProblemText } from "./ProblemText";

const tint = Decoration.line({ class: "cm-problemLine" });
const tints = decorationLayer("move");

function diagnosticOf(problem: Problem, severity: Diagnostic["severity"], text: Text): Diagnostic {
  const { from, to } = problem.place.range ?? { from: 0, to: 0 };
  return {
    from: Math.min(from, text.length),
    to: Math.min(to, text.length),
    severity,
    message: problem.message,
    renderMessage() {
      const element = document.createElement("div");
      render(<ProblemText problem={problem} text={text} />, element);
      return element;
    },
  };
}

export function showProblems(view: EditorView, verdict: Partial<Verdict> | undefined): void {
  const { problems = [], warnings = [] } = verdict ?? {};
  const { doc } = view.state;
  const errors = problems.map((problem) => diagnosticOf(problem, "error", doc));
  const diagnostics = errors.concat(warnings.map((warning) => diagnosticOf(warning, "warning", doc)));
  const starts = new Set(errors.map(({ from }) => doc.lineAt(from).from));
  const lines = [...starts].map((start) => tint.range(start));
  view.dispatch(setDiagnostics(view.state, diagnostics), { effects: tints.set.of(Decoration.set(lines, true)) });
}

export const problemDisplay: Extension = [
  tints.field,
  lintGutter(),
  keymap.of([{ key: "F8", run: nextDiagnostic, shift: previousDiagnostic }]),
];
