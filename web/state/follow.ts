/** Answers that follow the editor's text. */

import type { Text } from "@codemirror/state";
import { effect, signal } from "@preact/signals";
import { isHuge } from "./text";
import { type Work, work } from "./work";

/** Its offsets are into `text`, which the editor may have left behind. */
export type Outcome<Answer> = { work: Work; text: Text } & (
  | { answer: Answer; error?: undefined }
  | { answer?: undefined; error: Error }
);

export type Job<Answer> = (work: Work, text: Text, stale: AbortSignal) => Promise<Answer>;

const PAUSE_MS = 30;
const HUGE_PAUSE_MS = 300;

/** Whatever reads it is asked again by `tryAgain`. */
export const attempt = signal(0);

/** Asks everything about the text again, as after a worker has stopped. */
export function tryAgain(): void {
  attempt.value += 1;
}

/**
 * Runs a job now, and again after each pause in typing. An answer about a text that has since changed is dropped.
 * With `isUrgent`, only a huge text waits for a pause. Returns what stops it, so it can be the body of a `useEffect`.
 */
export function follow<Answer>(
  job: Job<Answer>,
  receive: (outcome: Outcome<Answer>) => void,
  { isUrgent = false } = {},
) {
  let asked: Work | undefined;
  return effect(() => {
    void attempt.value;
    const about = { work: work.value, text: work.value.text };
    const stale = new AbortController();
    const run = async () => {
      const result = await job(about.work, about.text, stale.signal).then(
        (answer) => ({ answer }),
        (error: Error) => ({ error }),
      );
      if (!stale.signal.aborted) receive({ ...about, ...result });
    };
    let timer: ReturnType<typeof setTimeout> | undefined;
    // Even a timer of no length would fire only after the frame that shows the key.
    if (isUrgent && !isHuge(about.text)) queueMicrotask(run);
    else timer = setTimeout(run, asked !== about.work ? 0 : isHuge(about.text) ? HUGE_PAUSE_MS : PAUSE_MS);
    asked = about.work;
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  });
}
