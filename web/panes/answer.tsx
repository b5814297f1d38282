/** How a pane gets what it shows, and what it says when there is nothing. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Refusal } from "../core/client";
import { describeNote } from "../core/places";
import { TryAgain } from "../shell/TryAgain";
import { follow, type Job } from "../state/follow";
import { causeOf } from "../state/notices";
import { report } from "../state/report";
import { type Work, work } from "../state/work";
import { Button } from "../ui/Button";
import { Prose } from "../ui/Prose";
import { openPane } from "./registry";
import "./panes.css";

export interface Answered<Answer> {
  /** The last answer about this work. It stays while an edit leaves the text unreadable. */
  answer?: Answer;
  /** Why the text as it is now has none. */
  failure?: string;
  /** The failure is the page's, and not the text's. */
  hasCrashed?: boolean;
}

/** Runs a job now, after each pause in typing, and when one of `inputs` changes. */
export function useAnswer<Answer>(job: Job<Answer>, inputs: unknown[] = []): Answered<Answer> {
  const latest = useSignal<Answered<Answer> & { work?: Work }>({});
  useEffect(
    () =>
      follow(job, ({ work, text, answer, error }) => {
        const kept = latest.value.work === work ? latest.value.answer : undefined;
        if (!error) latest.value = { work, answer };
        else if (error instanceof Refusal)
          latest.value = { work, answer: kept, failure: describeNote(error.problem, text) };
        else latest.value = { work, failure: causeOf(error), hasCrashed: true };
      }),
    inputs,
  );
  return latest.value.work === work.value ? latest.value : {};
}

export function PaneMessage({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="pane-message">
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function Crash({ title, cause }: { title: string; cause: string }) {
  return (
    <PaneMessage title={title}>
      {cause} <TryAgain />
    </PaneMessage>
  );
}

function NotLowered() {
  const showPasses = () => {
    openPane.value = "passes";
  };
  return (
    <PaneMessage title="This text is not SPIR-V yet.">
      <p>Lower it in Passes, and choose “Edit this stage” to see the result here.</p>
      <Button small onClick={showPasses}>
        Show Passes
      </Button>
    </PaneMessage>
  );
}

interface ShownProps<Answer> {
  of: Answered<Answer>;
  children(answer: Answer): ComponentChildren;
}

/** An answer. One that an edit has left behind can be seen but not used, since its lines may have moved. */
export function Shown<Answer>({ of: { answer, failure, hasCrashed }, children }: ShownProps<Answer>) {
  if (work.value.text.length === 0) return <PaneMessage title="Open or paste a module to see it here." />;
  if (failure && hasCrashed) return <Crash title="This view failed." cause={failure} />;
  if (failure && report.value?.answer?.reading.needsLowering) return <NotLowered />;
  if (answer === undefined) {
    return failure ? (
      <PaneMessage title="The text can't be shown this way yet.">
        <Prose text={failure} />
      </PaneMessage>
    ) : null;
  }
  return (
    <div class="pane-answer">
      <div class="pane-content" inert={failure !== undefined}>
        {children(answer)}
      </div>
      {failure && <p class="pane-stale">Paused until the text can be read again</p>}
    </div>
  );
}
