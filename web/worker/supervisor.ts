import { signal } from "@preact/signals";
import { type Remote, wrap } from "comlink";
import type { Lifeline } from "./serve";

/** The worker died, hung or threw. It has been discarded, and the next job gets a new one. */
export class WorkerFailure extends Error {}

/** The last worker to stop between jobs, when there was no caller to tell. */
export const idleFailure = signal<WorkerFailure>();

export interface Limits {
  /** How long any job may take. */
  jobMs: number;
  /** How long an aborted job may run on. Past that, a new worker is quicker than waiting. */
  abortedMs: number;
}

type Job<Api, Result> = (remote: Remote<Api>) => Promise<Result>;

/** Rust traps both at a panic and when it can't allocate, and the trap says only "unreachable". */
function describe({ name, message }: Error): string {
  return name === "RuntimeError" ? "it crashed or ran out of memory" : message;
}

/**
 * Runs jobs on a Comlink worker, one at a time, starting the worker when one is needed.
 *
 * A worker reports what it expects, such as bad input, by returning or throwing plain data. A thrown `Error` means that
 * its state can't be trusted, as after a trap in WebAssembly.
 */
export class Supervisor<Api> {
  /** Counts the workers that were discarded, and with them whatever they held. */
  readonly losses = signal(0);
  readonly #spawn: () => Worker;
  readonly #limits: Limits;
  #live: { worker: Worker; remote: Remote<Api> } | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #failJob: ((failure: WorkerFailure) => void) | undefined;

  constructor(spawn: () => Worker, limits: Limits = { jobMs: 60_000, abortedMs: 1500 }) {
    this.#spawn = spawn;
    this.#limits = limits;
  }

  /** Starts the worker ahead of its first job. */
  warm(): void {
    this.#connect();
  }

  /** Aborting rejects at once with the signal's reason, and a job that has not started never does. */
  run<Result>(job: Job<Api, Result>, signal?: AbortSignal): Promise<Result> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const abort = () => reject(signal?.reason);
      signal?.addEventListener("abort", abort);
      this.#queue = this.#queue.then(async () => {
        if (!signal?.aborted) await this.#execute(job, signal).then(resolve, reject);
        signal?.removeEventListener("abort", abort);
      });
    });
  }

  async #execute<Result>(job: Job<Api, Result>, signal?: AbortSignal): Promise<Result> {
    const stopAfter = (ms: number) => setTimeout(() => this.#discard(`it took over ${ms / 1000} seconds`), ms);
    const timers = [stopAfter(this.#limits.jobMs)];
    const hurry = () => timers.push(stopAfter(this.#limits.abortedMs));
    signal?.addEventListener("abort", hurry);
    try {
      return await new Promise<Result>((resolve, reject) => {
        this.#failJob = reject;
        const { remote } = this.#connect();
        job(remote).then(resolve, (thrown: unknown) => {
          if (!(thrown instanceof Error)) reject(thrown);
          else if (this.#live?.remote === remote) this.#discard(describe(thrown));
        });
      });
    } finally {
      this.#failJob = undefined;
      timers.forEach(clearTimeout);
      signal?.removeEventListener("abort", hurry);
    }
  }

  #connect(): { remote: Remote<Api> } {
    if (!this.#live) {
      const worker = this.#spawn();
      const lose = (cause: string) => {
        if (this.#live?.worker === worker) this.#discard(cause);
      };
      worker.addEventListener("error", (event) => lose(event.message || "it could not be loaded"));
      worker.addEventListener("messageerror", () => lose("its answer could not be read"));
      worker.addEventListener("message", ({ data: { lock } }: MessageEvent<Partial<Lifeline>>) => {
        if (lock) void navigator.locks.request(lock, () => lose("it ended without a word, as when memory runs out"));
      });
      this.#live = { worker, remote: wrap<Api>(worker) };
    }
    return this.#live;
  }

  #discard(cause: string): void {
    this.#live?.worker.terminate();
    this.#live = undefined;
    this.losses.value += 1;
    if (this.#failJob) this.#failJob(new WorkerFailure(cause));
    else idleFailure.value = new WorkerFailure(cause);
  }
}
