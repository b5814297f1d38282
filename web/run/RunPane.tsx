import { Download, GitCompareArrows, Square } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { work } from "../state/work";
import { Button } from "../ui/Button";
import { count } from "../ui/wording";
import type { Baseline } from "../wasm/run";
import { activity } from "./activity";
import { Choice } from "./Choice";
import { isSame, subjectOf } from "./client";
import { startRun } from "./entry";
import { downloadResults } from "./files";
import { followSetup, setup } from "./form";
import { Memories } from "./memory/Memories";
import { Listing, LogView, Placed, Report } from "./Reports";
import { cancel, type Outcome, outcome } from "./runs";
import { DEVICES, device, whyNoWebGpu } from "./settings";
import { SetUp } from "./setup/SetUp";
import { useResult } from "./use-result";
import { capitalized, duration } from "./wording";
import "./run.css";

/** The least room in which results can be seen. */
const RESULTS_HEIGHT = 200;

function describe({ gpu, cpu, failure, isCancelled }: Outcome): string {
  const onGpu = gpu && `the GPU${gpu.milliseconds === undefined ? "" : ` in ${duration(gpu.milliseconds)}`}`;
  const onCpu = cpu && `the CPU in ${duration(cpu.milliseconds)}`;
  if (onGpu || onCpu) return `Ran on ${[onGpu, onCpu].filter(Boolean).join(", and on ")}`;
  return isCancelled && !failure ? "Cancelled" : "Did not finish";
}

function Status() {
  const [busy, last] = [activity.value, outcome.value];
  const progress = busy?.progress;
  const isStale = last && !isSame(last.subject, subjectOf(work.value));
  const bar = useRef<HTMLDivElement>(null);
  // In a short pane, the set-up would hide that anything had happened.
  useEffect(() => {
    const box = last && bar.current?.getBoundingClientRect();
    if (box && innerHeight - box.bottom < RESULTS_HEIGHT) bar.current?.scrollIntoView({ block: "start" });
  }, [last]);
  return (
    <div class="run-status" ref={bar}>
      <output aria-label="Run status" aria-busy={busy !== undefined}>
        {busy ? `${busy.label}…` : last ? describe(last) : "Press Run, or Ctrl+Enter"}
      </output>
      {progress && (
        <small>
          {progress.done.toLocaleString("en")} of {count(progress.workgroups, "workgroup")},{" "}
          {progress.steps.toLocaleString("en", { notation: "compact" })} steps
        </small>
      )}
      {!busy && last?.gpu?.adapter && <small>{last.gpu.adapter}</small>}
      {!busy && last?.cpu?.log.findings.length === 0 && <small>no findings</small>}
      {!busy && isStale && <small class="stale">edited since</small>}
      {busy && (
        <>
          <Button small icon={Square} onClick={cancel}>
            Cancel
          </Button>
          <progress aria-label="Progress" max={progress?.workgroups} value={progress?.done || undefined} />
        </>
      )}
    </div>
  );
}

function Verdicts({ last }: { last: Outcome }) {
  const of = (name: string, ran = last.gpu ?? last.cpu) =>
    (ran?.verdicts ?? []).map(({ passed, message }) => ({ passed, message: name + message }));
  const verdicts = last.gpu && last.cpu ? [...of("on the GPU ", last.gpu), ...of("on the CPU ", last.cpu)] : of("");
  const failed = verdicts.filter(({ passed }) => !passed);
  if (verdicts.length === 0) return null;
  return (
    <output aria-label="Expected results">
      <Report tone={failed.length > 0 ? "error" : "success"}>
        <strong>{failed.length > 0 ? "Fail" : "Pass"}:</strong>{" "}
        {(failed.length > 0 ? failed : verdicts).map(({ message }) => message).join("; ")}
      </Report>
    </output>
  );
}

function Agreement({ last }: { last: Outcome }) {
  const memories = useResult((session) => session.memories("cpu"), [last]);
  if (!memories) return null;
  const total = (kind: "cells" | "byRounding") => memories.reduce((sum, it) => sum + (it.differences?.[kind] ?? 0), 0);
  const [differing, rounded] = [total("cells"), total("byRounding")];
  return (
    <output aria-label="Comparison">
      <Report tone={differing > 0 ? "warning" : "success"}>
        {differing > 0 ? `The GPU and the CPU differ in ${count(differing, "cell")}` : "The GPU and the CPU agree"}
        {rounded > 0 && `, apart from rounding in ${count(rounded, "cell")}`}.
      </Report>
    </output>
  );
}

function runOnCpu(): void {
  device.value = "cpu";
  void startRun();
}

function Reports({ last }: { last: Outcome }) {
  const { subject, failure, fallback, log, gpu, cpu } = last;
  const canTryCpu =
    failure && !log && !fallback && device.value !== "cpu" && !["module", "job"].includes(failure.cause);
  return (
    <div class="run-reports">
      {last.isOutOfDate && (
        <Report tone="warning">The shader code does not compile, so this ran its last version that did.</Report>
      )}
      {fallback && (
        <Report tone="info">
          The CPU was used, because <Placed problem={fallback} text={subject.text} />
        </Report>
      )}
      {failure && (
        <Report tone="error">
          <strong>{failure.cause === "module" ? "The module has errors:" : "Could not run:"}</strong>{" "}
          <Placed problem={failure.problem} text={subject.text} />{" "}
          {canTryCpu && (
            <Button small onClick={runOnCpu}>
              Use the CPU
            </Button>
          )}
        </Report>
      )}
      <Verdicts last={last} />
      {gpu && cpu && <Agreement last={last} />}
      {log && <LogView log={log} text={subject.text} />}
    </div>
  );
}

/** What the results can be held against, with the most telling first. */
function baselinesOf({ gpu, cpu }: Outcome): Baseline[] {
  const baselines: Baseline[] = ["input", "previous"];
  const verdicts = (gpu ?? cpu)?.verdicts ?? [];
  if (verdicts.some(({ passed }) => !passed)) baselines.unshift("expected");
  else if (verdicts.length > 0) baselines.push("expected");
  return gpu && cpu ? ["cpu", ...baselines] : baselines;
}

function Results({ last }: { last: Outcome }) {
  const baselines = baselinesOf(last);
  return (
    <section class="run-results" aria-label="Results" aria-busy={activity.value !== undefined}>
      <Memories key={String(baselines)} version={last} baselines={baselines} />
      {last.gpu && (
        <details class="run-section">
          <summary>
            WGSL <small>as it ran</small>
          </summary>
          <Listing label="WGSL" text={last.gpu.wgsl} />
        </details>
      )}
    </section>
  );
}

export default function RunPane() {
  useEffect(followSetup, []);
  const [last, lack] = [outcome.value, whyNoWebGpu()];
  const hasResults = Boolean(last?.gpu ?? last?.cpu);
  const choose = (chosen: keyof typeof DEVICES) => {
    device.value = chosen;
  };
  return (
    <div class="run" data-has-results={hasResults}>
      <div class="run-bar">
        <Choice label="Device" value={device.value ?? "auto"} choices={DEVICES} onChoose={choose} />
        <Button small icon={GitCompareArrows} title="On both devices" onClick={() => startRun({ compare: true })}>
          Compare
        </Button>
        <Button small icon={Download} disabled={!hasResults || Boolean(activity.value)} onClick={downloadResults}>
          Download results
        </Button>
      </div>
      <SetUp key={setup.value?.subject.work} />
      <Status />
      {lack && !last && <Report tone="info">{capitalized(lack)}, so kernels run on the CPU.</Report>}
      {last && <Reports last={last} />}
      {last && hasResults && <Results last={last} />}
    </div>
  );
}
