import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { notifyFailure } from "../state/notices";
import { ask, type Question, rethrow } from "./client";

/** The worker's answer, asked for again whenever `inputs` change. The last one stays until the next has come. */
export function useResult<Answer>(question: Question<Answer>, inputs: unknown[]): Answer | undefined {
  const answer = useSignal<Answer>();
  useEffect(() => {
    let isStale = false;
    ask(async (session, api) => {
      if (isStale) return;
      const given = await question(session, api);
      if (!isStale) answer.value = given;
    })
      .catch(rethrow)
      .catch((error: unknown) => notifyFailure("run", "Could not show the results", error));
    return () => {
      isStale = true;
    };
  }, inputs);
  return answer.value;
}
