import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { attempt } from "./follow";
import { causeOf } from "./notices";

/** Runs a job now, and when one of `inputs` changes. Its last value, or why it failed, stays until the next has come. */
export function useJob<Value>(job: (stale: AbortSignal) => Promise<Value>, inputs: unknown[] = []) {
  const outcome = useSignal<{ value?: Value; failure?: string }>({});
  useEffect(() => {
    const stale = new AbortController();
    const publish = (next: typeof outcome.value) => {
      if (!stale.signal.aborted) outcome.value = next;
    };
    job(stale.signal).then(
      (value) => publish({ value }),
      (error: unknown) => publish({ failure: causeOf(error) }),
    );
    return () => stale.abort();
  }, [...inputs, attempt.value]);
  return outcome.value;
}
