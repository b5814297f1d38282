import type { Text } from "@codemirror/state";
import type { Remote } from "comlink";
import { causeOf } from "../state/notices";
import { stringOf } from "../state/text";
import type { Work } from "../state/work";
import type { Failure, Session } from "../wasm/run";
import { Supervisor } from "../worker/supervisor";
import { job } from "./entry";
import type { RunApi } from "./run.worker";

/** The longest time limit that a GPU run can be given. */
export const LONGEST_SECONDS = 600;

/** All that decides a run's results. */
export interface Subject {
  work: Work;
  text: Text;
  job: string;
}

export type Question<Answer> = (session: Remote<Session>, api: Remote<RunApi>) => Promise<Answer>;

const worker = new Supervisor<RunApi>(
  () => new Worker(new URL("./run.worker.ts", import.meta.url), { type: "module" }),
  { jobMs: (LONGEST_SECONDS + 60) * 1000, abortedMs: 3000 },
);

/** Results and the debugger live in the worker, so they are gone when this changes. */
export const { losses } = worker;

const loaded = new WeakMap<Remote<RunApi>, Partial<Subject>>();

/** `shown` must be the work on screen. */
export function subjectOf(shown: Work): Subject {
  return { work: shown, text: shown.text, job: job.value ?? "" };
}

export function isSame(a: Subject, b: Subject): boolean {
  return a.work === b.work && a.text === b.text && a.job === b.job;
}

/** Asks about what the worker already holds: results, a run in progress, the debugger. */
export function ask<Answer>(question: Question<Answer>, signal?: AbortSignal): Promise<Answer> {
  return worker.run(async (api) => {
    if (!loaded.has(api)) await api.start().then(() => loaded.set(api, {}));
    // Comlink follows a path of properties, though its types stop at the first.
    return question(api.session as unknown as Remote<Session>, api);
  }, signal);
}

/** Asks about a kernel and its job, each of which is sent and read only if it has changed. */
export function askAbout<Answer>(subject: Subject, question: Question<Answer>, signal?: AbortSignal): Promise<Answer> {
  return ask(async (session, api) => {
    const { work, text, job } = subject;
    const held = loaded.get(api) ?? {};
    if (held.work !== work) await session.forget();
    loaded.set(api, { work });
    if (held.text !== text) await session.setText(stringOf(text));
    loaded.set(api, { work, text });
    if (held.text !== text || held.job !== job) await session.setJob(job);
    loaded.set(api, subject);
    return question(session, api);
  }, signal);
}

export function failureOf(thrown: unknown): Failure {
  if (!(thrown instanceof Error)) return thrown as Failure;
  return { cause: "device", problem: { place: {}, message: causeOf(thrown), fixes: [] } };
}

/** For a caller that shows only a message. */
export function rethrow(thrown: unknown): never {
  throw thrown instanceof Error ? thrown : new Error((thrown as Failure).problem.message);
}
