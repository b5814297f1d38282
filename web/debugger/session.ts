/** Starts, steps and ends the debugger. A session lasts for as long as its text and its job are those on screen. */

import { batch, effect, untracked } from "@preact/signals";
import { openPane } from "../panes/registry";
import { ask, askAbout, failureOf, isSame, losses, type Subject, subjectOf } from "../run/client";
import { checkRaces } from "../run/settings";
import { settledWork } from "../state/session";
import { work } from "../state/work";
import type { Command, Invocation, Stop } from "../wasm/run";
import { showStop } from "./editor";
import { breakpointOffsets, debugging, FIRST, failure, invocation, isWorking, watched } from "./state";

/** Aborted when the session ends. */
let lifetime = new AbortController();
let commands: Promise<void> = Promise.resolve();
let waiting = 0;
let wantsPause = false;

export function end(): void {
  lifetime.abort();
  if (!debugging.peek()) return;
  debugging.value = undefined;
  showStop(undefined);
  // If this fails the worker has gone, and its debugger with it.
  ask((session) => session.stopDebugging()).catch(() => undefined);
}

effect(() => {
  const [now, subject] = [subjectOf(work.value), debugging.value?.subject];
  if (!subject || isSame(now, subject)) return;
  watched.value = undefined;
  // This can be inside an update of the editor, which takes no other until it is done.
  queueMicrotask(() => untracked(end));
});

// A command that is under way ends the session itself, and says why.
losses.subscribe(() => waiting === 0 && end());

async function carryOut(command: Command, offsets: number[], signal: AbortSignal): Promise<Stop> {
  const give = (given: Command) => ask((session) => session.command(given, Uint32Array.from(offsets)), signal);
  await give(command);
  while (!(await ask((_, api) => api.advanceDebugger(), signal))) {
    if (wantsPause) await give("step_in");
    wantsPause = false;
  }
  return ask((session) => session.currentStop(), signal);
}

function publish(subject: Subject, stop: Stop): void {
  const before = new Map(debugging.value?.stop?.values.map(({ op, text }) => [op, text]));
  const changed = new Set(stop.values.filter(({ op, text }) => before.get(op) !== text).map(({ op }) => op));
  debugging.value = { subject, stop, changed: before.size > 0 ? changed : undefined };
  showStop(debugging.value);
}

/** Commands run in the order given, so no press of a key is lost. */
function enqueue(task: (signal: AbortSignal) => Promise<Stop>): void {
  const [{ signal }, subject] = [lifetime, debugging.peek()?.subject];
  if (!subject) return;
  waiting += 1;
  isWorking.value = true;
  commands = commands.then(async () => {
    try {
      wantsPause = false;
      const stop = await task(signal);
      if (!signal.aborted) publish(subject, stop);
    } catch (thrown) {
      if (signal.aborted) return;
      end();
      failure.value = { subject, failure: failureOf(thrown) };
      openPane.value = "debug";
    } finally {
      waiting -= 1;
      isWorking.value = waiting > 0;
    }
  });
}

export function give(command: Command): void {
  enqueue((signal) => carryOut(command, breakpointOffsets(work.peek().text), signal));
}

export function pause(): void {
  wantsPause = true;
}

/** Starts the chosen invocation, and takes it to the line at `offset`, or else to its first breakpoint or op. */
export async function start(offset?: number): Promise<void> {
  const subject = subjectOf(await settledWork());
  const { text } = subject;
  const goals = offset === undefined ? breakpointOffsets(text) : [text.lineAt(offset).from];
  lifetime.abort();
  lifetime = new AbortController();
  batch(() => {
    failure.value = undefined;
    debugging.value = { subject };
  });
  showStop(debugging.value);
  enqueue(async (signal) => {
    await askAbout(subject, (session) => session.startDebugging(invocation.value ?? FIRST, checkRaces.value), signal);
    const first = await carryOut("restart", goals, signal);
    const isThere = goals.length === 0 || !first.next || goals.includes(text.lineAt(first.next.from).from);
    return isThere ? first : carryOut("continue", goals, signal);
  });
}

export function debugAt(chosen: Invocation, offset?: number): Promise<void> {
  invocation.value = chosen;
  openPane.value = "debug";
  return start(offset);
}
