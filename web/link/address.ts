/**
 * The address bar holds a link only while the link says what is on screen. The history entry holds the work's id and
 * writer, so a reload returns each tab to its own work.
 */

import { computed, effect, signal } from "@preact/signals";
import { type Work, work } from "../state/work";
import { writerOf } from "../storage/library";

const linked = signal<{ work: Work; edits: number; fragment: string }>();

const fragment = computed(() => {
  const link = linked.value;
  return link?.work === work.value && link.edits === link.work.edits ? link.fragment : "";
});

export function showInAddress(work: Work, fragment: string): void {
  linked.value = { work, edits: work.edits, fragment };
}

export function readAddress(): { id: string | undefined; writer: string | undefined; fragment: string } {
  const state = history.state as { work?: string; writer?: string } | null;
  return { id: state?.work, writer: state?.writer, fragment: location.hash.slice(1) };
}

export function writeAddress(): void {
  const url = new URL(location.href);
  url.hash = fragment.value;
  history.replaceState({ work: work.value.id.value, writer: writerOf(work.value) }, "", url);
}

export function keepAddress(): void {
  effect(writeAddress);
}
