import { expose } from "comlink";
import { expect, test } from "vitest";
import { type Limits, Supervisor, WorkerFailure } from "./supervisor";

/** A supervisor of stand-in workers, each of which answers with its own number. */
function supervise(limits?: Limits) {
  const workers: MessagePort[] = [];
  const apiOf = (number: number) => ({
    number: () => number,
    hang: () => new Promise<never>(() => undefined),
    fail: (isCrash: boolean) =>
      Promise.reject(isCrash ? new WebAssembly.RuntimeError("unreachable") : { message: "bad input" }),
  });
  const supervisor = new Supervisor<ReturnType<typeof apiOf>>(() => {
    const { port1, port2 } = new MessageChannel();
    expose(apiOf(workers.push(port1)), port2);
    return Object.assign(port1, { terminate: () => port1.close() }) as unknown as Worker;
  }, limits);
  return { supervisor, workers, workerNumber: () => supervisor.run((remote) => remote.number()) };
}

test("plain data that is thrown reaches the caller, and the worker lives on", async () => {
  const { supervisor, workerNumber } = supervise();
  await expect(supervisor.run((remote) => remote.fail(false))).rejects.toEqual({ message: "bad input" });
  expect(await workerNumber()).toBe(1);
});

test("a crash fails its own job, and the next gets a new worker", async () => {
  const { supervisor, workerNumber } = supervise();
  const [crashed, next] = [supervisor.run((remote) => remote.fail(true)), workerNumber()];
  await expect(crashed).rejects.toEqual(new WorkerFailure("it crashed or ran out of memory"));
  expect(await next).toBe(2);
});

test("a worker's error event fails the job that was waiting on it", async () => {
  const { supervisor, workers, workerNumber } = supervise();
  const waiting = supervisor.run((remote) => {
    workers[0]?.dispatchEvent(new Event("error"));
    return remote.hang();
  });
  await expect(waiting).rejects.toThrow("could not be loaded");
  expect(await workerNumber()).toBe(2);
});

test("a job that hangs is stopped", async () => {
  const { supervisor } = supervise({ jobMs: 10, abortedMs: 10 });
  await expect(supervisor.run((remote) => remote.hang())).rejects.toThrow("took over");
});

test("an aborted job never starts, and one that has started is not waited for", async () => {
  const { supervisor, workerNumber } = supervise({ jobMs: 60_000, abortedMs: 1 });
  const stale = new AbortController();
  let started = 0;
  const jobs = [1, 2].map(() =>
    supervisor.run((remote) => {
      started++;
      stale.abort();
      return remote.hang();
    }, stale.signal),
  );
  await Promise.all(jobs.map((job) => expect(job).rejects.toMatchObject({ name: "AbortError" })));
  expect(await workerNumber()).toBe(2);
  expect(started).toBe(1);
});
