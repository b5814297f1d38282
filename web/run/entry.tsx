/** All of running that the first load holds: the button, and what loads the rest. */

import { computed } from "@preact/signals";
import { Play } from "lucide-preact";
import type { OpenedFile } from "../files/open";
import { openPane } from "../panes/registry";
import { defineField } from "../state/fields";
import { notifyFailure } from "../state/notices";
import { report } from "../state/report";
import { settledWork } from "../state/session";
import { type Work, work } from "../state/work";
import { Button } from "../ui/Button";
import { useWindowEvent } from "../ui/events";
import { activity } from "./activity";

/** The text of a job file. */
export const job = defineField({
  key: "job",
  kind: "content",
  read: (stored) => (typeof stored === "string" ? stored : undefined),
});

let lastRunnable: Work | undefined;

/** It stays true through a slip in typing that hides the entry point. */
export const isRunnable = computed(() => {
  const verdict = report.value?.answer;
  if (verdict?.reading.runnable) lastRunnable = work.value;
  else if (verdict?.problems.length === 0) lastRunnable = undefined;
  return lastRunnable === work.value;
});

export const jobFiles = {
  accepts: ({ name }: File) => /\.json$/i.test(name),
  attaches: true,
  show: async (file: OpenedFile) => (await import("./files")).showJob(file),
};

/** A module can have any name, so a file with one of these is data only if a job calls for it. */
const isPlainData = ({ name }: File) => /\.(bin|raw|dat|txt)$/i.test(name);

function isCalledFor(file: File, batch: File[]): boolean {
  const comesWithModule = batch.some((other) => !isPlainData(other) && !/\.(json|png|csv|tsv)$/i.test(other.name));
  const named = [...(job.value ?? "").matchAll(/"file"\s*:\s*"(?:[^"]*[/\\])?([^"/\\]*)"/g)].map(([, name]) => name);
  return named.includes(file.name) || (isPlainData(file) && comesWithModule && batch.some(jobFiles.accepts));
}

export const dataFiles = {
  accepts: (file: File, batch: File[]) => /\.(png|csv|tsv)$/i.test(file.name) || isCalledFor(file, batch),
  attaches: true,
  show: async (file: OpenedFile) => (await import("./files")).showData(file),
};

/** With `compare`, on both devices. */
export async function startRun({ compare = false } = {}): Promise<void> {
  activity.value = { label: "Starting" };
  try {
    const running = (await import("./runs")).run(compare);
    await settledWork();
    openPane.value = "run";
    await running;
  } catch (error) {
    activity.value = undefined;
    notifyFailure("run", "Could not run this kernel", error);
  }
}

function toggleBreakpoint(): void {
  import("../debugger/editor").then(
    ({ toggleAtCursor }) => toggleAtCursor(),
    (error: unknown) => notifyFailure("debug", "Could not set a breakpoint", error),
  );
}

export function RunButton() {
  useWindowEvent("keydown", (event) => {
    if (event.key === "F9" && isRunnable.value) toggleBreakpoint();
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || !isRunnable.value) return;
    event.preventDefault();
    // A field gives up what was typed in it only as it loses the focus.
    if (event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement) {
      event.target.blur();
      event.target.focus();
    }
    void startRun();
  });
  if (!isRunnable.value) return null;
  return (
    <Button variant="primary" icon={Play} aria-keyshortcuts="Control+Enter" onClick={() => startRun()}>
      Run
    </Button>
  );
}
