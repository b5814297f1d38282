import { lazy } from "../ui/lazy";

/** Whether the address has `?embed`: the page is a figure in someone's slides or notes. */
export const isEmbedded = new URLSearchParams(location.search).has("embed");

/** The link that the frame was given, which its address loses at the first edit. */
export const given = location.hash.slice(1);

export const EmbedBar = lazy("the toolbar", () => import("./EmbedBar"));
