/** A link's fragment: `v1=`, then JSON, compressed with zlib and written in base64url. See docs/playground.md. */

import { fromUint8Array, toUint8Array } from "js-base64";
import type { Snapshot } from "../state/work";

const VERSION = 1;

/** Refuses a small link that unpacks to something huge. It is several times what fits in a browser's address bar. */
export const UNPACKED_LIMIT = 64 << 20;

/** Far above real use, and below what would stall the page or overflow the stack of whatever copies a link's fields. */
const MOST_PIECES = 1_000_000;
const DEEPEST = 64;

/** The fault is the link's, and the message says how. */
export class LinkError extends Error {}

export async function encodeLink(snapshot: Snapshot): Promise<string> {
  checkExtent(snapshot);
  const json = new Blob([JSON.stringify(snapshot)]);
  if (json.size > UNPACKED_LIMIT) throw new LinkError(`A link holds at most ${UNPACKED_LIMIT >> 20} MiB of text.`);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  return `v${VERSION}=${fromUint8Array(new Uint8Array(packed), true)}`;
}

export async function decodeLink(fragment: string): Promise<Snapshot> {
  const [, version, payload = ""] = /^v(\d+)(?:=|%3D)([\w-]*)/i.exec(fragment) ?? [];
  if (!version) throw new LinkError("What follows the # in the address is not a spvlab link.");
  if (Number(version) > VERSION) throw new LinkError("It was made by a newer spvlab. Reload the page to update.");
  try {
    const snapshot = snapshotIn(JSON.parse(await unpack(payload)));
    checkExtent(snapshot);
    return snapshot;
  } catch (error) {
    if (error instanceof LinkError) throw error;
    throw new LinkError(
      `It is damaged, or was cut short after ${fragment.length} characters, as chat apps do with long links. ` +
        "Ask for it again, or for a file.",
    );
  }
}

async function unpack(payload: string): Promise<string> {
  const packed = new Blob([toUint8Array(payload) as Uint8Array<ArrayBuffer>]).stream();
  const reader = packed.pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > UNPACKED_LIMIT) throw new LinkError(`It unpacks to more than the limit of ${UNPACKED_LIMIT >> 20} MiB.`);
    chunks.push(next.value);
  }
  return new Blob(chunks).text();
}

function snapshotIn({ name, text, fields }: Record<string, unknown>): Snapshot {
  if (typeof text !== "string") throw new LinkError("It holds no module.");
  return {
    name: typeof name === "string" ? name.slice(0, 255) : "untitled",
    text,
    fields: typeof fields === "object" ? { ...fields } : {},
  };
}

/** A line costs the page about as much as a value does, however well either compresses. */
function checkExtent(snapshot: Snapshot): void {
  let pieces = 0;
  const count = () => {
    if (++pieces > MOST_PIECES) throw new LinkError("It holds more than the limit of a million lines and values.");
  };
  const visit = (value: unknown, depth: number) => {
    count();
    if (depth > DEEPEST) throw new LinkError(`Its fields nest deeper than the limit of ${DEEPEST}.`);
    if (typeof value === "string") for (const _ of value.matchAll(/\r\n?|\n/g)) count();
    else if (typeof value === "object") for (const part of Object.values(value ?? {})) visit(part, depth + 1);
  };
  visit(snapshot, 0);
}
