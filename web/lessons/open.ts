import { decodeUtf8 } from "../files/encoding";
import { showModule } from "../files/module";
import type { OpenedFile } from "../files/open";
import { showInAddress } from "../link/address";
import { defineField } from "../state/fields";
import { notify } from "../state/notices";
import { work } from "../state/work";
import { LESSON_LINK } from "./entry";
import { beside, fetchFile, fetchLesson } from "./files";
import { readLesson } from "./format";

/** The text travels with the work, so a link shows the same lesson on any site and in any release. */
export const lesson = defineField<{ name?: string; text: string }>({
  key: "lesson",
  kind: "content",
  read(stored) {
    const { name, text } = Object(stored) as Record<string, unknown>;
    return typeof text === "string" ? { name: typeof name === "string" ? name : undefined, text } : undefined;
  },
});

export function addressOf(name: string): string {
  return `#${LESSON_LINK}${encodeURI(name)}`;
}

export async function showLesson(fragment: string): Promise<void> {
  const name = decodeURIComponent(fragment.slice(LESSON_LINK.length));
  const { text, module, job, fields } = await fetchLesson(name);
  if (!module) throw new Error(`\`lessons/${name}.md\` has no \`module:\` in its front matter.`);
  const [bytes, jobText] = await Promise.all([
    fetchFile(beside(name, module)).then((response) => response.arrayBuffer()),
    job && fetchFile(beside(name, job)).then((response) => response.text()),
  ]);
  const displaced = work.peek();
  await showModule({
    name: module,
    bytes: new Uint8Array(bytes),
    fields: { ...fields, job: jobText, lesson: { name, text } },
  });
  if (work.peek() !== displaced) showInAddress(work.peek(), fragment);
}

/** A dropped lesson is about the work on screen, so the files that it names are not looked for. */
export function attachLesson({ name, bytes }: OpenedFile): void {
  const text = decodeUtf8(bytes);
  const { pane } = readLesson(text).fields;
  const previous = lesson.value;
  const undo = () => {
    lesson.value = previous;
  };
  lesson.value = { text };
  if (pane !== undefined) work.peek().setField("pane", pane, false);
  const title = `${name} is now this module's lesson`;
  notify({ topic: "lesson", tone: "info", title, actions: [{ label: "Undo", run: undo }], until: "edit" });
}
