import { signal } from "@preact/signals";

const query = matchMedia("(width < 900px)");

/** Whether the window has room for only one column. */
export const isNarrow = signal(query.matches);

query.addEventListener("change", () => {
  isNarrow.value = query.matches;
});
