/**
 * All of the user's work, wherever it is at the moment.
 *
 * Work is "unsaved" from a change until the database has it, and stays in memory that long. A page that is closing
 * can't wait for the database, so it writes unsaved edits to localStorage, where the next page finds them. The same
 * serves when the database is full or blocked.
 */

import { signal } from "@preact/signals";
import { isHuge } from "../state/text";
import { newId, work as onScreen, type Snapshot, Work } from "../state/work";
import * as database from "./database";
import { local } from "./local";

const RESCUE_PREFIX = "spvlab.unsaved.v1.";

interface Rescued {
  id: string;
  lease: database.Lease;
  snapshot: Snapshot;
  edited: boolean;
  edits: number;
}

const leases = new WeakMap<Work, database.Lease>();
const unsaved = new Map<Work, { changedAt: number; timer: ReturnType<typeof setTimeout> }>();

/** What was taken over from earlier pages, by its writer there. */
const recovered = new Map<string, Work>();

/** Whether there are edits that no storage would take. */
export const isAtRisk = signal(false);

function leaseOf(work: Work): database.Lease {
  const lease = leases.get(work) ?? database.newLease();
  leases.set(work, lease);
  return lease;
}

/** Names this tab's edits to a piece of work. Unlike the work's id, it stays the same when another tab saves first. */
export function writerOf(work: Work): string {
  return leaseOf(work).writer;
}

function rescueKey(work: Work): string {
  return RESCUE_PREFIX + writerOf(work);
}

/** Saves new work at once, and other work once changes to it pause. */
export function saveSoon(work: Work): void {
  clearTimeout(unsaved.get(work)?.timer);
  const delay = !leases.has(work) ? 0 : isHuge(work.text) ? 1000 : 200;
  unsaved.set(work, { changedAt: Date.now(), timer: setTimeout(() => save(work), delay) });
}

async function save(work: Work): Promise<void> {
  const pending = unsaved.get(work);
  clearTimeout(pending?.timer);
  try {
    await database.save(work, leaseOf(work));
  } catch {
    isAtRisk.value = !rescue();
    return;
  }
  if (unsaved.get(work) === pending) release(work);
}

function release(work: Work): void {
  clearTimeout(unsaved.get(work)?.timer);
  unsaved.delete(work);
  local.remove(rescueKey(work));
  if (isAtRisk.peek()) isAtRisk.value = !rescue();
}

/** Stores every unsaved edit without waiting. Returns whether all of them fitted. */
function rescue(): boolean {
  const write = (work: Work) => {
    const { edited, edits } = work;
    const rescued: Rescued = { id: work.id.peek(), lease: leaseOf(work), snapshot: work.snapshot(), edited, edits };
    return local.write(rescueKey(work), rescued);
  };
  const all = [...unsaved.keys()];
  for (const work of all) if (work.edits === 0) local.remove(rescueKey(work));
  const stored = all.filter((work) => work.edits > 0).map(write);
  // What was just opened should still be there after a reload, but it must never take the room of an edit.
  const shown = onScreen.peek();
  if (unsaved.has(shown) && shown.edits === 0) write(shown);
  return stored.every(Boolean);
}

/** For a page that may be about to close. Returns whether it can without loss. */
export function saveNow(): boolean {
  for (const work of unsaved.keys()) void save(work);
  return rescue();
}

async function takeOver({ id, lease, snapshot, edited, edits }: Rescued): Promise<Work> {
  const saved = await database.load(id).catch(() => undefined);
  const work = new Work(snapshot, saved?.work.original, edited);
  work.id.value = findUnsaved(id) ? newId() : id;
  if (edits !== 0) work.countEdit();
  if (saved && database.isHeldBy(saved.summary, lease)) leases.set(work, database.newLease(saved.summary.stamp));
  saveSoon(work);
  return work;
}

/** Takes over the edits that earlier pages left in localStorage. */
export async function recover(): Promise<void> {
  // While the database takes nothing, every open tab leaves its own copy of all that it took over.
  const byContent = new Map<string, Work>();
  for (const key of local.keys(RESCUE_PREFIX)) {
    const rescued = local.read(key) as Rescued | null | undefined;
    if (!rescued) continue;
    const content = JSON.stringify([rescued.snapshot, rescued.edits !== 0]);
    const work = byContent.get(content) ?? (await takeOver(rescued));
    byContent.set(content, work);
    recovered.set(rescued.lease.writer, work);
    // There may be no room for both copies at once.
    local.remove(key);
    if (!rescue()) local.write(key, rescued);
  }
}

/** The id that a writer's edits have now, if it made any. */
export async function idOfEdits(writer: string): Promise<string | undefined> {
  const work = recovered.get(writer);
  if (work) await save(work);
  return work?.id.peek() ?? (await list()).find((summary) => database.isWrittenBy(summary, writer))?.id;
}

function findUnsaved(id: string): Work | undefined {
  return [...unsaved.keys()].find((work) => work.id.peek() === id);
}

export async function list(): Promise<database.Summary[]> {
  const saved = await database.list().catch(() => []);
  const inMemory = [...unsaved].map(([work, { changedAt }]) => ({
    ...database.summarize(work, leaseOf(work)),
    savedAt: changedAt,
  }));
  return database.newestFirst([...inMemory, ...saved.filter(({ id }) => !findUnsaved(id))]);
}

export async function load(id: string): Promise<Work | undefined> {
  const inMemory = findUnsaved(id);
  if (inMemory) return inMemory;
  const saved = await database.load(id).catch(() => undefined);
  if (saved) leases.set(saved.work, database.newLease(saved.summary.stamp));
  return saved?.work;
}

export async function remove(work: Work): Promise<void> {
  release(work);
  await database.remove(work.id.peek(), leaseOf(work)).catch(() => undefined);
}

/** Undoes a removal. Until it is saved again, its edits are nowhere else. */
export function restore(work: Work): void {
  if (work.edited) work.countEdit();
  saveSoon(work);
}
