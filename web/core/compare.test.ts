import { expect, test } from "vitest";
import { counterpart } from "./compare";

test("a line is found again after insertions, changes and removals", () => {
  const hunk = (a: number, b: number, c: number, d: number) => ({
    before: { start: a, end: b },
    after: { start: c, end: d },
  });
  const hunks = [hunk(1, 1, 1, 3), hunk(2, 3, 4, 5), hunk(4, 5, 6, 6), hunk(6, 7, 7, 9)];
  const found = [1, 2, 3, 5, 6, 7].map((line) => Object.values(counterpart(hunks, line, "before")).join(" "));
  expect(found).toEqual(["1 1 kept", "4 4 kept", "5 5 changed", "7 7 removed", "7 7 kept", "8 9 changed"]);
  expect(counterpart(hunks, 4, "after")).toEqual({ first: 2, last: 2, fate: "kept" });
});
