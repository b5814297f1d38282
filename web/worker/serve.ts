import { expose } from "comlink";

export interface Lifeline {
  lock: string;
}

/**
 * The worker's side of a `Supervisor`. A worker that the browser ends sends no event, so it holds a lock for life, and
 * the supervisor waits for that lock. Over plain HTTP, or with storage blocked, there are no locks, and only the time
 * limit tells.
 */
export function serve(api: object): void {
  expose(api);
  const lock = `spvlab worker ${Math.random()}`;
  const holdForLife = () => new Promise(() => postMessage({ lock } satisfies Lifeline));
  navigator.locks?.request(lock, holdForLife).catch(() => undefined);
}
