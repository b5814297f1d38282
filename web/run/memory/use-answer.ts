import { useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { notifyFailure } from "../../state/notices";
import { ask, type Question, rethrow } from "../client";

/** The worker's answer, asked for again whenever `inputs` change. The last one stays until the next has come. */
export function useAnswer<Answer>(question: Question<Answer>, inputs: unknown[]): Answer | undefined {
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

/** The size of an element's content, in CSS pixels. */
export function useSize(element: RefObject<HTMLElement | null>): { width: number; height: number } {
  const size = useSignal({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) size.value = { width: entry.contentRect.width, height: entry.contentRect.height };
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element, size]);
  return size.value;
}
