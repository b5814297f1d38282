import init, { type GpuRun, type Progress, Session } from "../wasm/run";
import { serve } from "../worker/serve";

/** The page is heard from, and can cancel, this often. */
const SLICE_MS = 50;
const STEPS = 200_000;

const ready = init().then(() => new Session());
let cancelGpu = () => {};

async function slice<Result>(advance: (session: Session) => Result, isDone: (result: Result) => boolean) {
  const [session, end] = [await ready, performance.now() + SLICE_MS];
  let result = advance(session);
  while (!isDone(result) && performance.now() < end) result = advance(session);
  return result;
}

const api = {
  session: undefined as Session | undefined,
  async start(): Promise<void> {
    api.session = await ready;
  },
  async runOnGpu(seconds: number): Promise<GpuRun> {
    const cancelled = new Promise<void>((resolve) => {
      cancelGpu = resolve;
    });
    return (await ready).runOnGpu(seconds, cancelled);
  },
  cancelGpu: (): void => cancelGpu(),
  advanceOnCpu: (): Promise<Progress> =>
    slice(
      (session) => session.advanceOnCpu(STEPS),
      ({ done, workgroups }) => done === workgroups,
    ),
  advanceDebugger: (): Promise<boolean> => slice((session) => session.advanceDebugger(STEPS), Boolean),
};

export type RunApi = typeof api;

// A trap inside a Rust future settles no promise of ours. As an error it reaches the supervisor.
addEventListener("unhandledrejection", ({ reason }) => reportError(reason));

serve(api);
