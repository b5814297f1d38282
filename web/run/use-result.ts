import { notifyFailure } from "../state/notices";
import { useJob } from "../state/use-job";
import { ask, type Question, rethrow } from "./client";

/** The worker's answer, asked for again whenever `inputs` change. The last one stays until the next has come. */
export function useResult<Answer>(question: Question<Answer>, inputs: unknown[]): Answer | undefined {
  // `ask` is not given the signal: a slow answer that is aborted costs the worker, and the results with it.
  const job = (stale: AbortSignal) =>
    ask(async (session, api) => (stale.aborted ? undefined : question(session, api)))
      .catch(rethrow)
      .catch((error: unknown) => void notifyFailure("run", "Could not show the results", error));
  return useJob(job, inputs).value;
}
