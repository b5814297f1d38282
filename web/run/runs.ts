/** Starts, follows and cancels runs. Only a press of a button or a key comes here, so opening a link runs nothing. */

import { computed, effect, signal } from "@preact/signals";
import { isOutOfDate } from "../source/source";
import { settledWork } from "../state/session";
import { work } from "../state/work";
import type { CpuRun, Failure, GpuRun, Log, Problem } from "../wasm/run";
import { activity } from "./activity";
import { ask, askAbout, failureOf, LONGEST_SECONDS, losses, type Subject, subjectOf } from "./client";
import { mistyped, refresh } from "./form";
import { markFindings } from "./marks";
import { checkRaces, device, timeLimit, whyNoWebGpu } from "./settings";

export interface Outcome {
  subject: Subject;
  gpu?: GpuRun;
  cpu?: CpuRun & { milliseconds: number };
  /** Why the GPU was passed over. */
  fallback?: Problem;
  failure?: Failure;
  log?: Log;
  isCancelled?: boolean;
  /** The work has a source, which has changed since it last compiled. */
  isOutOfDate: boolean;
}

const latest = signal<Outcome>();

/** How the last run of the work on screen ended. */
export const outcome = computed(() => (latest.value?.subject.work === work.value ? latest.value : undefined));

let current: { controller: AbortController; subject?: Subject } | undefined;

export function cancel(): void {
  current?.controller.abort();
}

effect(() => {
  if (work.value !== current?.subject?.work && current?.subject) cancel();
});

losses.subscribe(() => {
  if (latest.value?.gpu || latest.value?.cpu) latest.value = undefined;
});

function runOnGpu(subject: Subject, signal: AbortSignal): Promise<GpuRun> {
  activity.value = { label: "Running on the GPU" };
  return askAbout(
    subject,
    (_, api) => {
      if (signal.aborted) return Promise.reject(undefined);
      signal.addEventListener("abort", () => void api.cancelGpu());
      return api.runOnGpu(Math.min(timeLimit.value, LONGEST_SECONDS));
    },
    signal,
  );
}

async function runOnCpu(made: Outcome, signal: AbortSignal): Promise<void> {
  const label = "Running on the CPU";
  activity.value = { label };
  await askAbout(made.subject, (session) => session.startOnCpu(checkRaces.value), signal);
  const start = performance.now();
  try {
    for (let isDone = false; !isDone; ) {
      const progress = await ask((_, api) => api.advanceOnCpu(), signal);
      activity.value = { label, progress };
      isDone = progress.done === progress.workgroups;
    }
  } catch (thrown) {
    made.log = await ask((session) => session.abandonOnCpu());
    throw thrown;
  }
  const milliseconds = performance.now() - start;
  made.cpu = { ...(await ask((session) => session.finishOnCpu(made.gpu !== undefined))), milliseconds };
  made.log = made.cpu.log;
}

async function runOnDevices(made: Outcome, compare: boolean, signal: AbortSignal): Promise<void> {
  const [refused] = mistyped.values();
  if (refused) throw { ...failureOf(new Error(refused)), cause: "job" } satisfies Failure;
  const wanted = compare ? "auto" : (device.value ?? "auto");
  try {
    if (wanted !== "cpu") made.gpu = await runOnGpu(made.subject, signal);
  } catch (thrown) {
    const { cause, problem } = failureOf(thrown);
    const reason = cause === "no_device" ? { ...problem, message: whyNoWebGpu() ?? problem.message } : problem;
    if (wanted === "gpu" || (cause !== "kernel" && cause !== "no_device")) throw { cause, problem: reason };
    made.fallback = reason;
  }
  if (compare || !made.gpu) await runOnCpu(made, signal);
}

let previous: Promise<void> = Promise.resolve();

/** Runs the work on screen, in place of any run in progress. Only `startRun` calls this. */
export function run(compare: boolean): Promise<void> {
  cancel();
  const own: NonNullable<typeof current> = { controller: new AbortController() };
  const { signal } = own.controller;
  current = own;
  const running = previous.then(async () => {
    await settledWork();
    own.subject = subjectOf(work.peek());
    const made: Outcome = { subject: own.subject, isOutOfDate: isOutOfDate.peek() };
    await runOnDevices(made, compare, signal).catch((thrown: unknown) => {
      if (signal.aborted) made.isCancelled = true;
      else made.failure = failureOf(thrown);
    });
    if (current !== own) return;
    latest.value = made;
    activity.value = undefined;
    markFindings(made.subject.text, made.log?.findings ?? [], made.failure?.problem);
    void refresh();
  });
  previous = running.catch(() => undefined);
  return running;
}
