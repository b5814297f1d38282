/** What a run or the debugger has to say, apart from its buffers. */

import type { Text } from "@codemirror/state";
import { Bug, CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { lineAndColumn } from "../core/places";
import { reveal } from "../editor/commands";
import { notifyFailure } from "../state/notices";
import { work } from "../state/work";
import { Button } from "../ui/Button";
import { Prose } from "../ui/Prose";
import { count } from "../ui/wording";
import type { Finding, Log, Problem, Range } from "../wasm/run";
import { capitalized, describeInvocation, describeOccurrences } from "./wording";
import "./run.css";

const ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert, error: CircleAlert };
const PRINTED_LINES = 1000;

export function Report({ tone, children }: { tone: keyof typeof ICONS; children: ComponentChildren }) {
  const Icon = ICONS[tone];
  return (
    <div class={`run-report ${tone}`} role={tone === "error" ? "alert" : undefined}>
      <Icon size={14} aria-hidden />
      <div>{children}</div>
    </div>
  );
}

/** A link for as long as the editor holds the text that the range is in. */
export function LineLink({ range, text }: { range: Range | undefined; text: Text }) {
  if (!range) return null;
  const label = `line ${lineAndColumn(text, range.from).line}`;
  if (work.value.text !== text) return <span class="muted">{label}</span>;
  return (
    <button type="button" class="link" onClick={() => reveal(range)}>
      {label}
    </button>
  );
}

export function Placed({ problem: { message, place, related }, text }: { problem: Problem; text: Text }) {
  return (
    <>
      <Prose text={message} />
      {place.range && (
        <>
          {" "}
          <span class="run-place">
            (<LineLink range={place.range} text={text} />)
          </span>
        </>
      )}
      {related && (
        <small>
          <LineLink range={related.place.range} text={text} /> <Prose text={related.message} />
        </small>
      )}
    </>
  );
}

function debug({ invocation, problem }: Finding): void {
  import("../debugger/session").then(
    ({ debugAt }) => debugAt(invocation, problem.place.range?.from),
    (error: unknown) => notifyFailure("debug", "Could not start the debugger", error),
  );
}

export function LogView({ log: { findings, printed, notes }, text }: { log: Log; text: Text }) {
  const lines = printed.slice(0, PRINTED_LINES).map((line) => `${describeInvocation(line.invocation)}: ${line.text}`);
  if (printed.length > lines.length) lines.push(`and ${count(printed.length - lines.length, "more line")}`);
  return (
    <>
      {findings.length > 0 && (
        <ul class="run-findings" aria-label="Findings">
          {findings.map((finding) => (
            <li key={finding}>
              <Report tone="warning">
                <strong>{capitalized(finding.title)}:</strong> <Placed problem={finding.problem} text={text} />
                <small>{describeOccurrences(finding)}</small>
              </Report>
              <Button small icon={Bug} disabled={work.value.text !== text} onClick={() => debug(finding)}>
                Debug
              </Button>
            </li>
          ))}
        </ul>
      )}
      {notes.map((note) => (
        <Report key={note} tone="info">
          <Prose text={capitalized(note)} />
        </Report>
      ))}
      {printed.length > 0 && (
        <details class="run-section" open>
          <summary>
            Printed <small>{count(printed.length, "line")}</small>
          </summary>
          <Listing label="Printed" text={lines.join("\n")} />
        </details>
      )}
    </>
  );
}

export function Listing({ label, text }: { label: string; text: string }) {
  return <textarea class="run-listing" aria-label={label} readOnly wrap="off" value={text} />;
}
