import type { Text } from "@codemirror/state";
import { lineAndColumn } from "../core/places";
import { reveal } from "../editor/commands";
import { ProblemText } from "../editor/ProblemText";
import { causeOf } from "../state/notices";
import { report } from "../state/report";
import type { Place } from "../wasm/core";
import { TryAgain } from "./TryAgain";
import "./problems.css";

function PlaceLink({ place: { range, word }, text }: { place: Place; text: Text }) {
  if (!range) return <span class="place">{word === undefined ? "module" : `word ${word}`}</span>;
  const { line, column } = lineAndColumn(text, range.from);
  return (
    <button type="button" class="place" title="Show in the editor" onClick={() => reveal(range)}>
      {line}:{column}
    </button>
  );
}

/** Every problem in the text, under the editor. It takes no room when there is none. */
export function Problems() {
  const outcome = report.value;
  if (!outcome || (outcome.answer?.problems.length === 0 && outcome.answer.warnings.length === 0)) return null;
  const { text, answer, error } = outcome;
  return (
    <section class="problems" aria-label="Problems">
      {error && (
        <p role="alert">
          This text could not be checked: {causeOf(error)} <TryAgain />
        </p>
      )}
      <ul>
        {answer?.problems.concat(answer.warnings).map((problem, index) => (
          <li key={index} class={index < answer.problems.length ? "error" : "warning"}>
            <PlaceLink place={problem.place} text={text} />
            <ProblemText problem={problem} text={text} />
          </li>
        ))}
      </ul>
    </section>
  );
}
