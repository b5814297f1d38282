/** Installs the service worker, and offers each new release to a page that is already open. */

import { notify } from "../state/notices";
import type { Release } from "./release";

const CHECK_EVERY_MS = 3_600_000;

function offerRelease({ entry }: Pick<Release, "entry">): void {
  if ([...document.scripts].some(({ src }) => src.endsWith(entry))) return;
  notify({
    topic: "release",
    tone: "info",
    title: "A new release of spvlab is ready",
    details: ["Your work stays as it is."],
    actions: [{ label: "Reload", run: () => location.reload() }],
    until: "dismissed",
  });
}

export async function register(): Promise<void> {
  const { serviceWorker } = navigator;
  serviceWorker.onmessage = ({ data }) => offerRelease(data);
  await serviceWorker.register("sw.js", { updateViaCache: "none" });
  const registration = await serviceWorker.ready;

  // It fails when there is no network, and the next check makes up for that.
  const check = () => document.hidden || registration.update().catch(() => undefined);
  setInterval(check, CHECK_EVERY_MS);
  document.addEventListener("visibilitychange", check);
  addEventListener("online", check);

  if (!serviceWorker.controller) {
    await new Promise((resolve) => serviceWorker.addEventListener("controllerchange", resolve));
  }
  // Reading lessons takes two parsers, which by now come from the cache.
  await (await import("../lessons/files")).fetchAddedLessons();
}
