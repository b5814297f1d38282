import "fake-indexeddb/auto";
import { beforeEach, expect, test } from "vitest";
import { textOf } from "../state/text";
import { Work } from "../state/work";
import * as database from "./database";

async function saved(name: string, edit?: string): Promise<Work> {
  const work = new Work({ name, text: "opened", fields: { future: 1 } }, Uint8Array.of(3, 2, 35, 7));
  if (edit) work.setText(textOf(edit));
  await database.save(work, database.newLease());
  return work;
}

async function inAnotherTab(work: Work) {
  const loaded = await database.load(work.id.value);
  if (!loaded) throw new Error("not saved");
  return { work: loaded.work, lease: database.newLease(loaded.summary.stamp) };
}

async function allTexts(): Promise<(string | undefined)[]> {
  const loaded = await Promise.all((await database.list()).map(({ id }) => database.load(id)));
  return loaded.map((entry) => entry?.work.text.toString()).sort();
}

beforeEach(async () => {
  for (const { id, stamp } of await database.list()) await database.remove(id, database.newLease(stamp));
});

test("work comes back with its fields and the file that it was opened from", async () => {
  const { work } = await inAnotherTab(await saved("a.spv", "edited"));
  expect(work.snapshot()).toEqual({ name: "a.spv", text: "edited", fields: { future: 1 } });
  expect([...work.original]).toEqual([3, 2, 35, 7]);
  expect(work.edited).toBe(true);
});

test("two tabs that edit the same work end with one copy each", async () => {
  const first = await saved("a.spv");
  const tabs = { left: await inAnotherTab(first), right: await inAnotherTab(first) };
  for (const round of [1, 2]) {
    for (const [side, { work, lease }] of Object.entries(tabs)) {
      work.setText(textOf(`${side} ${round}`));
      await database.save(work, lease);
    }
  }
  expect(await allTexts()).toEqual(["left 2", "right 2"]);
});

test("a tab that only looks neither undoes another's edits nor makes a copy", async () => {
  const first = await saved("a.spv");
  const [writer, reader] = [await inAnotherTab(first), await inAnotherTab(first)];
  for (const round of [1, 2]) {
    reader.work.setField("pane", round, false);
    await database.save(reader.work, reader.lease);
    writer.work.setText(textOf(`edit ${round}`));
    await database.save(writer.work, writer.lease);
  }
  expect(await allTexts()).toEqual(["edit 2"]);
});

test("old unedited work is dropped, and edited work never is", async () => {
  await saved("0.spv", "edited");
  for (let index = 0; index < 30; index++) await saved(`${index}.spv`);
  expect(await allTexts()).toEqual(["edited", ...Array(11).fill("opened")]);
});
