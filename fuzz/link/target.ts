/** A Jazzer.js target for the link reader, on through everything that reads a link's fields before it is drawn. */

import "./globals";
import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";
import { breakpointOffsets, invocation } from "../../web/debugger/state";
import { linkedLines } from "../../web/editor/linked";
import { foldAt } from "../../web/editor/structure";
import { tokensOf } from "../../web/editor/tokens";
import { readLesson } from "../../web/lessons/format";
import { Markdown } from "../../web/lessons/Markdown";
import { lesson } from "../../web/lessons/open";
import { decodeLink, encodeLink, LinkError } from "../../web/link/format";
import { openPane } from "../../web/panes/registry";
import { pipeline } from "../../web/passes/pipeline";
import { job } from "../../web/run/entry";
import { DEVICES, device } from "../../web/run/settings";
import { kindOf } from "../../web/source/language";
import { compiled, fingerprintOf, source, VERSIONS } from "../../web/source/source";
import { type Snapshot, Work, work } from "../../web/state/work";

/** Mutations seldom get through the checksum, or leave a string in JSON whole, so the first character picks a layer. */
function fragmentOf(input: Buffer): string {
  const pack = (json: string | Buffer) => `v1=${deflateSync(json).toString("base64url")}`;
  const [layer, text] = [input.toString("latin1", 0, 1), input.toString("utf8", 1)];
  if (layer === "#") return text;
  if (layer === "{") return pack(input);
  return pack(JSON.stringify({ name: text, text, fields: { lesson: { text }, source: { text } } }));
}

function assertAll(type: string, values: unknown[]): void {
  for (const value of values) assert.ok(value === undefined || typeof value === type, `${value} is no ${type}`);
}

function showLesson(text: string): void {
  let read: ReturnType<typeof readLesson>;
  try {
    read = readLesson(text);
  } catch (error) {
    assert.match((error as Error).message, /^(Its front matter|A lesson has at most)/);
    return;
  }
  assertAll("string", [read.title, read.summary, ...read.sections.map(({ heading }) => heading)]);
  for (const nodes of [read.introduction, ...read.sections.map(({ body }) => body)]) Markdown({ nodes });
}

function show(snapshot: Snapshot): void {
  // It comes from a worker, and goes to storage.
  work.value = new Work(structuredClone(snapshot));
  const { name, text } = work.value;
  for (let number = 1; number <= text.lines; number++) {
    const line = text.line(number);
    for (const { from, to } of tokensOf(line.text)) assert.ok(from < to && to <= line.length);
    assert.ok((foldAt(text, line)?.to ?? 0) <= text.length);
  }
  const { workgroup = [], local = [] } = invocation.value ?? {};
  assertAll("number", [...(linkedLines.value ?? []), ...breakpointOffsets(text), ...workgroup, ...local]);
  assertAll("string", [name, openPane.value, job.value, compiled.value?.ir, ...(pipeline.value ?? [])]);
  assertAll("string", [DEVICES[device.value ?? "auto"], lesson.value?.name]);
  if (source.value) {
    assert.ok(VERSIONS.includes(source.value.version));
    assertAll("string", [fingerprintOf(source.value), kindOf(name, source.value.text)]);
  }
  if (lesson.value) showLesson(lesson.value.text);
}

export async function fuzz(input: Buffer): Promise<void> {
  const snapshot = await decodeLink(fragmentOf(input)).catch((error: unknown) => {
    if (!(error instanceof LinkError)) throw error;
  });
  if (!snapshot) return;
  show(snapshot);
  assert.equal(JSON.stringify(await decodeLink(await encodeLink(snapshot))), JSON.stringify(snapshot));
}
