/** Answers that follow the editor's text, and the one that the page always needs: is it valid? */

import type { Text } from "@codemirror/state";
import { computed, effect, signal } from "@preact/signals";
import { ask, type Question } from "../core/client";
import type { Problem, Reading } from "../wasm/core";
import { type Work, work } from "./work";

/** Its offsets are into `text`, which the editor may have left behind. */
export type Outcome<Answer> = { work: Work; text: Text } & (
  | { answer: Answer; error?: undefined }
  | { answer?: undefined; error: Error }
);

/**
 * Asks now, and again after each pause in typing. An answer about a text that has since changed is dropped.
 * Returns a function that stops it, so it can be the body of a `useEffect`.
 */
export function followText<Answer>(question: Question<Answer>, receive: (outcome: Outcome<Answer>) => void) {
  return follow((_work, text, signal) => ask(text, question, signal), receive);
}

export type Job<Answer> = (work: Work, text: Text, stale: AbortSignal) => Promise<Answer>;

/** Like `followText`, for an answer that takes more than one question about the text. */
export function follow<Answer>(job: Job<Answer>, receive: (outcome: Outcome<Answer>) => void) {
  let asked: Work | undefined;
  return effect(() => {
    const about = { work: work.value, text: work.value.text };
    const pause = asked !== about.work ? 0 : about.text.length > 1e6 ? 300 : 20;
    asked = about.work;
    const stale = new AbortController();
    const timer = setTimeout(async () => {
      const result = await job(about.work, about.text, stale.signal).then(
        (answer) => ({ answer }),
        (error: Error) => ({ error }),
      );
      if (!stale.signal.aborted) receive({ ...about, ...result });
    }, pause);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  });
}

export interface Verdict {
  reading: Reading;
  problems: Problem[];
  /** Only a valid module has any. */
  warnings: Problem[];
}

const check: Question<Verdict> = async (module) => {
  const [reading, problems] = await Promise.all([module.reading(), module.verify()]);
  return { reading, problems, warnings: problems.length === 0 ? await module.warnings() : [] };
};

/** A kernel in other dialects is judged by what it lowers to. */
const checkText: Job<Verdict> = async (_work, text, stale) => {
  const verdict = await ask(text, check, stale);
  if (!verdict.reading.needsLowering) return verdict;
  const { bytes, problems } = await (await import("../passes/client")).lower(text, stale);
  const lowered = problems.length === 0 ? await ask(bytes, (module) => module.reading(), stale) : verdict.reading;
  return { reading: { ...lowered, needsLowering: true }, problems, warnings: [] };
};

const latest = signal<Outcome<Verdict>>();

/** The last check of the work on screen. An empty editor has none: it is a start, not a mistake. */
export const report = computed(() => {
  const outcome = latest.value;
  return outcome?.work === work.value && outcome.text.length > 0 ? outcome : undefined;
});

export function keepChecked(): void {
  follow(checkText, (outcome) => {
    latest.value = outcome;
  });
}
