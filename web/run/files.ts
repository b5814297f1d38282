/** Job files, data files and results, in and out. */

import { effect, untracked } from "@preact/signals";
import { ask as askCore } from "../core/client";
import { saveFile, withExtension } from "../files/download";
import { decodeUtf8 } from "../files/encoding";
import type { OpenedFile } from "../files/open";
import { openPane } from "../panes/registry";
import { dismiss, notify, notifyFailure, showToast } from "../state/notices";
import { settledWork } from "../state/session";
import { work } from "../state/work";
import { ask, askAbout, rethrow, subjectOf } from "./client";
import { job } from "./entry";
import { rewriteJob, setJob } from "./form";

/** Replaces the whole set-up, with a way back to the one that it displaces. */
export function replaceJob(text: string | undefined, title: string): void {
  const previous = job.value;
  setJob(text);
  openPane.value = "run";
  offerUndo(previous, title);
}

export function offerUndo(previous: string | undefined, title: string): void {
  const undo = () => setJob(previous);
  if (!previous || previous === job.value) showToast(title);
  else notify({ topic: "job", tone: "info", title, actions: [{ label: "Undo", run: undo }], until: "edit" });
}

let stopWaiting = () => {};

/** A job that comes before its kernel goes to the next module that is opened. */
function keepForNextModule(name: string, text: string): void {
  const shown = work.peek();
  notify({ topic: "job", tone: "info", title: `Now open the compute kernel that ${name} is for` });
  stopWaiting = effect(() => {
    if (work.value === shown) return;
    untracked(() => {
      stopWaiting();
      if (!job.value) replaceJob(text, `Set up from ${name}`);
    });
  });
}

/** A text with mistakes may be a kernel once they are mended. */
async function mayHaveKernel(): Promise<boolean> {
  const { runnable, needsLowering, errors, unreadable } = await askCore(work.peek().text, (module) => module.reading());
  return runnable || needsLowering || (errors.length > 0 && !unreadable);
}

export async function showJob({ name, bytes }: OpenedFile): Promise<void> {
  const text = decodeUtf8(bytes);
  if (text.trim() === "") throw new Error("The file is empty.");
  await ask((session) => session.checkJob(text)).catch(rethrow);
  const hasKernel = await mayHaveKernel();
  stopWaiting();
  dismiss("open");
  if (hasKernel) replaceJob(text, `Set up from ${name}`);
  else keepForNextModule(name, text);
}

/** Without a key, the worker chooses the input. */
export async function showData({ name, bytes }: OpenedFile, key?: string): Promise<void> {
  if (!(await mayHaveKernel())) throw new Error("It is not SPIR-V. To use it as data, first open a compute kernel.");
  const previous = job.value;
  await rewriteJob((session) => session.attach(key, name, bytes));
  openPane.value = "run";
  offerUndo(previous, `${name} is now an input`);
}

async function save(extension: string, write: () => Promise<BlobPart>): Promise<void> {
  const name = withExtension(work.peek().name, extension);
  try {
    saveFile(name, await write().catch(rethrow));
  } catch (error) {
    notifyFailure("download", `Could not write ${name}`, error);
  }
}

export function downloadJob(): Promise<void> {
  return save("job.json", async () => askAbout(subjectOf(await settledWork()), (session) => session.completeJob()));
}

export function downloadResults(): Promise<void> {
  return save("results.json", () => ask((session) => session.resultsJson()) as Promise<Uint8Array<ArrayBuffer>>);
}
