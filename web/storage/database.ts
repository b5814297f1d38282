/**
 * Saved work in IndexedDB. Tabs share it, so a tab only overwrites what it has itself read or written. If another tab
 * got there first, the work is saved under a new id and both versions survive.
 */

import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import { stringOf } from "../state/text";
import { type Fields, newId, Work } from "../state/work";

export interface Summary {
  id: string;
  name: string;
  edited: boolean;
  length: number;
  savedAt: number;
  /** Names this state of the content: who wrote it, and after how many edits. */
  stamp: string;
}

/** A tab's claim on one piece of work. */
export interface Lease {
  writer: string;
  /** The stamp that it had when it was loaded. */
  base: string;
}

/** Apart, so that listing reads no text and a change of view writes none. */
interface Schema extends DBSchema {
  summaries: { key: string; value: Summary };
  texts: { key: string; value: string };
  fields: { key: string; value: Fields };
  originals: { key: string; value: Uint8Array };
}

const VERSION = 1;
const STORES = ["summaries", "texts", "fields", "originals"] as const;

/** Edited work is kept until the user removes it. */
const UNEDITED_KEPT = 10;

type Writing = IDBPTransaction<Schema, typeof STORES, "readwrite">;

let connection: Promise<IDBPDatabase<Schema>> | undefined;

async function connect(): Promise<IDBPDatabase<Schema>> {
  const forget = () => {
    connection = undefined;
  };
  connection ??= openDB<Schema>("spvlab", VERSION, {
    upgrade(database) {
      for (const store of STORES) database.createObjectStore(store);
    },
    blocking(_version, _wanted, event) {
      (event.target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  });
  connection.catch(forget);
  return connection;
}

/** Makes all of the changes or none. */
async function change<Result>(changes: (transaction: Writing) => Promise<Result>): Promise<Result> {
  const transaction = (await connect()).transaction(STORES, "readwrite");
  const made = changes(transaction).catch((error: unknown) => {
    if (!transaction.error) transaction.abort();
    throw error;
  });
  const [result] = await Promise.all([made, transaction.done]);
  return result;
}

export function newLease(base = newId()): Lease {
  return { writer: newId(), base };
}

export function isWrittenBy({ stamp }: Summary, writer: string): boolean {
  return stamp.startsWith(`${writer}/`);
}

export function isHeldBy(summary: Summary, { writer, base }: Lease): boolean {
  return summary.stamp === base || isWrittenBy(summary, writer);
}

export function summarize(work: Work, { writer, base }: Lease): Summary {
  const stamp = work.edits > 0 ? `${writer}/${work.edits}` : base;
  const { name, edited } = work;
  return { id: work.id.peek(), name, edited, length: work.text.length, savedAt: Date.now(), stamp };
}

export function newestFirst(summaries: Summary[]): Summary[] {
  return summaries.sort((a, b) => b.savedAt - a.savedAt);
}

export async function list(): Promise<Summary[]> {
  return (await connect()).getAll("summaries");
}

export async function load(id: string): Promise<{ work: Work; summary: Summary } | undefined> {
  const transaction = (await connect()).transaction(STORES);
  const [summary, text = "", fields = {}, original] = await Promise.all([
    transaction.objectStore("summaries").get(id),
    transaction.objectStore("texts").get(id),
    transaction.objectStore("fields").get(id),
    transaction.objectStore("originals").get(id),
  ]);
  if (!summary) return undefined;
  const work = new Work({ name: summary.name, text, fields }, original, summary.edited);
  work.id.value = id;
  return { work, summary };
}

export async function save(work: Work, lease: Lease): Promise<void> {
  await change(async (transaction) => {
    let stored = await transaction.objectStore("summaries").get(work.id.peek());
    if (stored && !isHeldBy(stored, lease)) {
      if (work.edits === 0) return;
      work.id.value = newId();
      stored = undefined;
    }
    const summary = summarize(work, lease);
    const { text, fields, original } = work;
    await transaction.objectStore("summaries").put(summary, summary.id);
    await transaction.objectStore("fields").put(fields, summary.id);
    if (stored?.stamp !== summary.stamp) await transaction.objectStore("texts").put(stringOf(text), summary.id);
    if (!stored) {
      await transaction.objectStore("originals").put(original, summary.id);
      await prune(transaction, summary);
    }
  });
}

/** Drops unedited work that is old, or that was just opened again. */
async function prune(transaction: Writing, added: Summary): Promise<void> {
  const all = newestFirst(await transaction.objectStore("summaries").getAll());
  const unedited = all.filter(({ id, edited }) => !edited && id !== added.id);
  for (const [index, { id, name, length }] of unedited.entries()) {
    if (index >= UNEDITED_KEPT || (name === added.name && length === added.length)) await erase(transaction, id);
  }
}

async function erase(transaction: Writing, id: string): Promise<void> {
  await Promise.all(STORES.map((store) => transaction.objectStore(store).delete(id)));
}

/** Leaves what another tab has since saved under this id. */
export function remove(id: string, lease: Lease): Promise<void> {
  return change(async (transaction) => {
    const stored = await transaction.objectStore("summaries").get(id);
    if (stored && isHeldBy(stored, lease)) await erase(transaction, id);
  });
}
