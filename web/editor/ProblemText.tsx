import type { Text } from "@codemirror/state";
import { lineAndColumn } from "../core/places";
import { Button } from "../ui/Button";
import { Prose } from "../ui/Prose";
import type { Problem } from "../wasm/core";
import { applyFix, reveal } from "./commands";
import "./problem-text.css";

/** A problem's message, its related place and its fixes. `text` is the one that it was found in. */
export function ProblemText({ problem: { message, related, fixes }, text }: { problem: Problem; text: Text }) {
  const relatedRange = related?.place.range;
  return (
    <div class="problem-text">
      <span>
        <Prose text={message} />
      </span>
      {related && (
        <span class="related">
          {relatedRange && (
            <button type="button" class="link" onClick={() => reveal(relatedRange)}>
              line {lineAndColumn(text, relatedRange.from).line}
            </button>
          )}{" "}
          <Prose text={related.message} />
        </span>
      )}
      {fixes.map((fix) => (
        <Button key={fix.title} small onClick={() => applyFix(text, fix)}>
          {fix.title}
        </Button>
      ))}
    </div>
  );
}
