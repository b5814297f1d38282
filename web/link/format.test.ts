import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { decodeLink, encodeLink, UNPACKED_LIMIT } from "./format";

const snapshot = { name: "a.spv", text: "// größe 😀 \ud800\n%x = ", fields: { future: { nested: [1] } } };

function linkTo(json: string | Buffer): string {
  return `v1=${deflateSync(json).toString("base64url")}`;
}

test("a link holds any text, and fields that this release doesn't know", async () => {
  const fragment = await encodeLink(snapshot);
  expect(fragment).toMatch(/^v1=[\w-]+$/);
  expect(await decodeLink(fragment)).toEqual(snapshot);
});

test("punctuation that a chat app took for part of the link is ignored", async () => {
  expect(await decodeLink(`${await encodeLink(snapshot)}).`)).toEqual(snapshot);
});

test("only the text is required", async () => {
  expect(await decodeLink(linkTo('{"text":"x","fields":null}'))).toEqual({ name: "untitled", text: "x", fields: {} });
});

test("a link cut anywhere is refused", async () => {
  const fragment = await encodeLink(snapshot);
  for (let length = 3; length < fragment.length; length++) {
    await expect(decodeLink(fragment.slice(0, length))).rejects.toThrow("cut short");
  }
});

test.each([
  ["section-2", "not a spvlab link"],
  ["v2=AAAA", "newer spvlab"],
  [linkTo("null"), "damaged"],
  [linkTo('{"text":1}'), "holds no module"],
  [linkTo(`{"text":"","fields":${"[".repeat(5000)}${"]".repeat(5000)}}`), "nest deeper"],
  [linkTo(JSON.stringify({ text: "\n".repeat(1e6) })), "a million lines"],
  [linkTo(JSON.stringify({ text: "", fields: { lines: Array(1e6).fill(0) } })), "a million lines"],
])("a bad link is refused with its cause (%#)", async (fragment, cause) => {
  await expect(decodeLink(fragment)).rejects.toThrow(cause);
});

test("a link that unpacks past the limit is refused", { timeout: 60_000 }, async () => {
  await expect(decodeLink(linkTo(Buffer.alloc(UNPACKED_LIMIT + 1)))).rejects.toThrow("limit of 64 MiB");
});
