import { signal } from "@preact/signals";
import { WorkerFailure } from "../worker/supervisor";

export interface Notice {
  /** A notice replaces the last one on its topic. */
  topic: string;
  tone: "info" | "warning" | "error";
  title: string;
  /** Lines in which `backticks` mark code. */
  details?: string[];
  /** Choosing one also dismisses the notice. */
  actions?: { label: string; run(): unknown }[];
  /** It goes at the next edit, when other work is shown (the default), or only when dismissed. */
  until?: "edit" | "switch" | "dismissed";
}

export const notices = signal<readonly Notice[]>([]);

export function notify(notice: Notice): void {
  notices.value = [...notices.peek().filter(({ topic }) => topic !== notice.topic), notice];
}

function removeWhere(test: (notice: Notice) => boolean): void {
  if (notices.peek().some(test)) notices.value = notices.peek().filter((notice) => !test(notice));
}

export function dismiss(topic: string): void {
  removeWhere((notice) => notice.topic === topic);
}

export function expireNotices(event: "edit" | "switch"): void {
  removeWhere(({ until = "switch" }) => until === "edit" || until === event);
}

export function causeOf(error: unknown): string {
  if (error instanceof WorkerFailure) {
    return `spvlab's worker stopped (${error.message}) and will be restarted. Your text is safe.`;
  }
  return error instanceof Error ? error.message : String(error);
}

export function notifyFailure(topic: string, title: string, error: unknown): void {
  notify({ topic, tone: "error", title, details: [causeOf(error)] });
}

/** A confirmation that needs no answer, and goes by itself. */
export const toast = signal<string>();

let toastTimer: ReturnType<typeof setTimeout> | undefined;

export function showToast(message: string): void {
  toast.value = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    toast.value = undefined;
  }, 4000);
}
