/**
 * Keeps a whole release in a cache of its own. The page and plain files come from the network while there is one, so a
 * reload always gets the newest. An older release's cache stays until no tab can still need its lazily loaded parts.
 *
 * It imports no code: it must be a classic script for Firefox.
 */

import type { Release } from "./release";

declare const RELEASE: Release;

/** TypeScript's library for workers can't be loaded beside the one for pages. */
interface WorkerEvent {
  request: Request;
  resultingClientId: string;
  waitUntil(task: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as {
  registration: ServiceWorkerRegistration;
  clients: {
    claim(): Promise<void>;
    matchAll(options: {
      includeUncontrolled: true;
    }): Promise<{ id: string; url: string; postMessage(data: unknown): void }[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate" | "fetch", listener: (event: WorkerEvent) => void): void;
};

/** How long a network that is there but silent is waited for, when the cache has the file. */
const PATIENCE_MS = 3000;

const { scope } = worker.registration;
/** Several copies of spvlab may share an origin. */
const FAMILY = `spvlab ${scope} `;
const CACHE = FAMILY + RELEASE.id;
const ANY_VARIANT = { ignoreVary: true };

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  const fresh = (name: string) => new Request(name, { cache: "no-cache" });
  const keepAsset = async (name: string) => {
    const kept = await caches.match(name, ANY_VARIANT);
    await (kept ? cache.put(name, kept) : cache.add(name));
  };
  // A plain file may have been removed from the server since the build.
  const keepPlain = async (name: string) => {
    const response = await fetch(fresh(name.split("/").map(encodeURIComponent).join("/")));
    if (response.ok) await cache.put(response.url, response);
  };
  await Promise.all([cache.add(fresh(scope)), ...RELEASE.assets.map(keepAsset), ...RELEASE.plain.map(keepPlain)]);
  const page = await (await cache.match(scope, ANY_VARIANT))?.text();
  if (!page?.includes(RELEASE.entry)) throw new Error("The server is between two releases.");
  await worker.skipWaiting();
}

async function tabs() {
  return (await worker.clients.matchAll({ includeUncontrolled: true })).filter(({ url }) => url.startsWith(scope));
}

async function activate(): Promise<void> {
  await worker.clients.claim();
  for (const tab of await tabs()) tab.postMessage({ entry: RELEASE.entry });
}

async function dropOlderReleases(openingTab: string): Promise<void> {
  if ((await tabs()).some(({ id }) => id !== openingTab)) return;
  // Caches are listed oldest first. One that comes after ours is a release that is being installed.
  const names = (await caches.keys()).filter((name) => name.startsWith(FAMILY));
  await Promise.all(names.slice(0, Math.max(0, names.indexOf(CACHE))).map((name) => caches.delete(name)));
}

async function cacheFirst(request: Request): Promise<Response> {
  return (await caches.match(request, ANY_VARIANT)) ?? fetch(request);
}

async function networkFirst(fetching: Promise<Response>, key: string): Promise<Response> {
  const kept = await caches.match(key, { ...ANY_VARIANT, cacheName: CACHE });
  if (!kept) return fetching;
  const answered = fetching.then(
    (response) => (response.status >= 500 ? kept : response),
    () => kept,
  );
  return Promise.race([answered, new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

async function fetchAndKeep(event: WorkerEvent): Promise<Response> {
  const response = await fetch(event.request);
  const copy = response.clone();
  if (response.ok) event.waitUntil(caches.open(CACHE).then((cache) => cache.put(event.request.url, copy)));
  return response;
}

function route(event: WorkerEvent): void {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const [path = ""] = request.url.slice(scope.length).split(/[?#]/);
  if (path === "" || path === "index.html") {
    // The cached page is never replaced: it must stay the one whose assets are in the cache.
    event.respondWith(networkFirst(fetch(request), scope));
    if (request.mode === "navigate") event.waitUntil(dropOlderReleases(event.resultingClientId));
  } else if (path.startsWith("assets/")) {
    event.respondWith(cacheFirst(request));
  } else if (path.startsWith("lessons/") || RELEASE.plain.includes(path)) {
    event.respondWith(networkFirst(fetchAndKeep(event), request.url));
  }
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", route);
