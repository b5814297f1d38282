export interface Change {
  from: number;
  to: number;
  insert: string;
}

/** Turns one text into another a line at a time, so that breakpoints and the reader stay on their lines. */
export function lineChanges(before: string, after: string): Change[] {
  const [old, now] = [linesOf(before), linesOf(after)];
  while (old.length > 0 && old.at(-1) === now.at(-1)) for (const lines of [old, now]) lines.pop();
  const changes: Change[] = [];
  let from = 0;
  for (const [at, line] of old.entries()) {
    const insert = now[at] ?? "";
    // A mark at the start of a line would follow its line break to the next.
    const kept = Number(line.endsWith("\n") && insert.endsWith("\n"));
    if (insert !== line)
      changes.push({ from, to: from + line.length - kept, insert: insert.slice(0, insert.length - kept) });
    from += line.length;
  }
  if (now.length > old.length) changes.push({ from, to: from, insert: now.slice(old.length).join("") });
  return changes;
}

function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}
