import { useEffect, useState } from "preact/hooks";
import { causeOf } from "../state/notices";

/** Fetches once, when the component appears. Both parts are missing until then. */
export function useFetched<Value>(fetch: () => Promise<Value>): { value?: Value; failure?: string } {
  const [result, setResult] = useState<{ value?: Value; failure?: string }>({});
  useEffect(() => {
    fetch().then(
      (value) => setResult({ value }),
      (error: unknown) => setResult({ failure: causeOf(error) }),
    );
  }, [fetch]);
  return result;
}
