/** The files that a teacher writes: a lesson in Markdown, and the index. See docs/teaching.md. */

import { type Node, Parser } from "commonmark";
import { parse } from "yaml";

/** A lesson is short, and a link from anyone must not be able to stall the page. */
const LENGTH_LIMIT = 20_000;

export interface Section {
  heading: string;
  body: Node[];
}

export interface Lesson {
  title: string;
  summary: string;
  /** Names of files beside the lesson's own. */
  module: string | undefined;
  job: string | undefined;
  /** The rest of the front matter: fields as a link has them. */
  fields: Record<string, unknown>;
  introduction: Node[];
  /** The first is the thing to try. The others start closed. */
  sections: Section[];
}

const FRONT_MATTER = /^---[ \t]*\n([\s\S]*?)^---[ \t]*$/m;

function cleanText(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

function readFrontMatter(yaml: string): Record<string, unknown> {
  try {
    // The first line of the file is `---`. A blank one in its place keeps the parser's line numbers true.
    const read: unknown = parse(`\n${yaml}`) ?? {};
    if (typeof read !== "object" || Array.isArray(read)) throw new Error("It is not a list of `key: value` lines.");
    return JSON.parse(JSON.stringify(read));
  } catch (error) {
    throw new Error(`Its front matter can't be read: ${(error as Error).message.split(":\n")[0]}`);
  }
}

export function childrenOf(parent: Node): Node[] {
  const children = [];
  for (let child = parent.firstChild; child; child = child.next) children.push(child);
  return children;
}

/** Its text, with code in backticks. */
function proseOf(heading: Node): string {
  let prose = "";
  for (let walker = heading.walker(), step = walker.next(); step; step = walker.next()) {
    prose += step.node.type === "code" ? `\`${step.node.literal}\`` : (step.node.literal ?? "");
  }
  return prose;
}

export function readLesson(file: string): Lesson {
  if (file.length > LENGTH_LIMIT)
    throw new Error(`A lesson has at most ${LENGTH_LIMIT.toLocaleString("en")} characters.`);
  const text = cleanText(file).trimStart();
  const [whole = "", yaml = ""] = (text.startsWith("---") && FRONT_MATTER.exec(text)) || [];
  const { summary, module, job, ...fields } = readFrontMatter(yaml);
  const string = (value: unknown) => (typeof value === "string" ? value : undefined);

  let title: string | undefined;
  const introduction: Node[] = [];
  const sections: Section[] = [];
  for (const node of childrenOf(new Parser().parse(text.slice(whole.length)))) {
    if (node.type !== "heading") (sections.at(-1)?.body ?? introduction).push(node);
    else if (node.level === 1 && title === undefined) title = proseOf(node);
    else sections.push({ heading: proseOf(node), body: [] });
  }
  const files = { module: string(module), job: string(job) };
  return { title: title || "Lesson", summary: string(summary) ?? "", ...files, fields, introduction, sections };
}

export interface Chapter {
  heading: string;
  /** Each lesson's file, without `.md`. */
  names: string[];
}

/** A line that starts with `#` heads a chapter, and any other names a lesson. */
export function readIndex(text: string): Chapter[] {
  const chapters: Chapter[] = [{ heading: "", names: [] }];
  for (const line of cleanText(text).split("\n")) {
    const entry = line.trim();
    if (entry.startsWith("#")) chapters.push({ heading: entry.replace(/^#+\s*/, ""), names: [] });
    else if (entry) chapters.at(-1)?.names.push(entry.replace(/\.md$/i, ""));
  }
  return chapters.filter(({ names }) => names.length > 0);
}

/** One replacement of a `diff` block. */
export interface Change {
  before: string;
  after: string;
}

/** A blank line parts the changes. A line with neither `-` nor `+` is context, and stands on both sides. */
export function readChanges(diff: string): Change[] {
  return diff.split(/\n[ \t]*\n/).map((hunk) => {
    const without = (sign: string) => {
      const lines = hunk.split("\n").filter((line) => !line.startsWith(sign));
      return lines.map((line) => line.replace(/^[-+]/, "").trim()).join("\n");
    };
    return { before: without("+"), after: without("-") };
  });
}
