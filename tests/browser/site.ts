/** A static host for the built page, whose files a test can change and which it can take off the network. */

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export function built(path: string): Buffer {
  return readFileSync(new URL(`../../dist/${path}`, import.meta.url));
}

export async function serveSite() {
  /** These stand in for the built files. Null removes one. */
  const changed = new Map<string, Buffer | string | null>();
  const server = createServer(({ url = "" }, response) => {
    const path = new URL(url, "http://localhost").pathname.replace("/course/", "") || "index.html";
    try {
      const body = changed.has(path) ? changed.get(path) : built(path);
      if (body === null) throw new Error("removed");
      response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise<void>((resolve) => server.listen(0, "localhost", resolve));
  const stop = () => server.close().closeAllConnections();
  return { url: `http://localhost:${(server.address() as AddressInfo).port}/course/`, changed, stop };
}
