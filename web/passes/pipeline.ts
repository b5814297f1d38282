import { defineField } from "../state/fields";

export const LONGEST_PIPELINE = 32;

/** The names of the passes. Without it, the text gets the pipeline that suits it. */
export const pipeline = defineField({
  key: "pipeline",
  kind: "view",
  read: (stored) =>
    Array.isArray(stored) ? stored.filter((name) => typeof name === "string").slice(0, LONGEST_PIPELINE) : undefined,
});
