import { expect, test } from "vitest";
import { readLesson } from "./format";

test("the first heading is the title, and the others part the sections", () => {
  const { title, introduction, sections } = readLesson("# The `main` *kernel*\n\nText.\n\n## Try it\n\n- One\n");
  expect([title, introduction.length]).toEqual(["The `main` kernel", 1]);
  expect(sections.map(({ heading, body }) => [heading, body[0]?.type])).toEqual([["Try it", "list"]]);
});

// Each took a backtracking parser many seconds, or overflowed its stack.
test.each(["*a ", "[a](", "> ", "- ", "**"])("a lesson of nothing but `%s` is read", (piece) => {
  expect(readLesson(`${piece.repeat(19_000 / piece.length)}a`).introduction).toHaveLength(1);
});
