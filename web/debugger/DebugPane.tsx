import { Bug, CircleDot } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { isSame, subjectOf } from "../run/client";
import { followSetup, setup } from "../run/form";
import { Memories } from "../run/memory/Memories";
import { LineLink, LogView, Placed, Report } from "../run/Reports";
import { ExtentField } from "../run/setup/Fields";
import { describeExtent } from "../run/wording";
import { work } from "../state/work";
import { Button } from "../ui/Button";
import type { Extent, Invocation } from "../wasm/run";
import { debuggingEditor, toggleAtCursor } from "./editor";
import { debugAt, start } from "./session";
import { debugging, FIRST, failure, invocation } from "./state";
import { Workgroup } from "./Workgroup";
import "../run/setup/setup.css";

function Coordinates({ label, part, bounds }: { label: string; part: keyof Invocation; bounds: Extent }) {
  const chosen = invocation.value ?? FIRST;
  const commit = async (list: string) => {
    const typed = list.slice(1, -1).split(",").map(Number);
    const isWithin = (at: number, axis: number) => Number.isInteger(at) && at >= 0 && at < (bounds[axis] ?? 0);
    if (typed.length !== 3 || !typed.every(isWithin)) {
      throw new Error(`there are ${describeExtent(bounds)}, counted from 0`);
    }
    const next = { ...chosen, [part]: typed };
    if (debugging.value) await debugAt(next, debugging.value.stop?.next?.from);
    else invocation.value = next;
  };
  const axes = Math.max(1, bounds.findLastIndex((side, axis) => side > 1 || chosen[part][axis]) + 1);
  return (
    <span class="debug-coordinates">
      {label} <ExtentField label={label} value={chosen[part]} axes={axes} separator="" onCommit={commit} />
      <small>of {describeExtent(bounds)}</small>
    </span>
  );
}

function Introduction() {
  return (
    <div class="pane-message debug-introduction">
      <p>Step one invocation through the kernel, forward and back, on the inputs of the Run pane.</p>
      <p>Click in the editor's gutter, right of a line's number, to stop there.</p>
      <Button small icon={CircleDot} aria-keyshortcuts="F9" onClick={toggleAtCursor}>
        Breakpoint at the cursor
      </Button>
    </div>
  );
}

export default function DebugPane() {
  const shown = work.value;
  useEffect(followSetup, []);
  useEffect(() => void (shown && debuggingEditor()), [shown]);
  const { form } = setup.value ?? {};
  const { subject, stop } = debugging.value ?? {};
  const failed = failure.value && isSame(failure.value.subject, subjectOf(shown)) ? failure.value.failure : undefined;
  return (
    <div class="run">
      <div class="run-bar">
        {form && <Coordinates label="Invocation" part="local" bounds={form.workgroupSize} />}
        {form && <Coordinates label="Workgroup" part="workgroup" bounds={form.workgroups} />}
        <span>
          {!subject && (
            <Button small variant="primary" icon={Bug} onClick={() => start()}>
              Start
            </Button>
          )}
        </span>
      </div>
      {failed && (
        <Report tone="error">
          <strong>Could not debug:</strong> <Placed problem={failed.problem} text={shown.text} />
        </Report>
      )}
      {!subject && <Introduction />}
      {subject && stop && (
        <>
          {stop.calls.length > 0 && (
            <div class="run-section debug-row">
              <strong>Called from</strong>
              {stop.calls.toReversed().map((range) => (
                <LineLink key={range.from} range={range} text={subject.text} />
              ))}
            </div>
          )}
          <LogView log={stop.log} text={subject.text} />
          {form && <Workgroup stop={stop} text={subject.text} size={form.workgroupSize} />}
          <section class="run-section run-results" aria-label="Memory">
            <Memories version={stop} baselines={["stop"]} />
          </section>
        </>
      )}
    </div>
  );
}
