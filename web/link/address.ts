/**
 * The address bar holds a link only while the link says what is on screen. The history entry holds the work's id, so a
 * reload returns each tab to its own work.
 */

import { computed, effect, signal } from "@preact/signals";
import { type Work, work } from "../state/work";

const linked = signal<{ work: Work; edits: number; fragment: string }>();

const fragment = computed(() => {
  const link = linked.value;
  return link?.work === work.value && link.edits === link.work.edits ? link.fragment : "";
});

export function showInAddress(work: Work, fragment: string): void {
  linked.value = { work, edits: work.edits, fragment };
}

export function readAddress(): { id: string | undefined; fragment: string } {
  return { id: (history.state as { work?: string } | null)?.work, fragment: location.hash.slice(1) };
}

export function writeAddress(): void {
  const url = new URL(location.href);
  url.hash = fragment.value;
  history.replaceState({ work: work.value.id.value }, "", url);
}

export function keepAddress(): void {
  effect(writeAddress);
}
