/** The one answer that the page always needs: is the text valid? */

import { computed, signal } from "@preact/signals";
import { ask } from "../core/client";
import type { Verdict } from "../core/core.worker";
import { follow, type Job, type Outcome } from "./follow";
import { work } from "./work";

/** A kernel in other dialects is judged by what it lowers to. */
const checkText: Job<Verdict> = async (_work, text, stale) => {
  const verdict = await ask(text, (module) => module.verdict(), stale);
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
  const publish = (outcome: Outcome<Verdict>) => {
    latest.value = outcome;
  };
  follow(checkText, publish, { isUrgent: true });
}
