/** Long enough for the first module to be on screen and checked before anything else is fetched. */
const DELAY_MS = 2500;

/** Where the browser has no service workers or refuses one, as over plain HTTP, the page just needs its network. */
export function keepOffline(): void {
  if (!import.meta.env.PROD || !("serviceWorker" in navigator)) return;
  setTimeout(() => import("./register").then(({ register }) => register()).catch(() => undefined), DELAY_MS);
}
