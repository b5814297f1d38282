/** All of the lessons that the first load holds. */

import { computed, signal } from "@preact/signals";
import { GraduationCap } from "lucide-preact";
import type { OpenedFile } from "../files/open";
import { work } from "../state/work";
import { Button } from "../ui/Button";
import { lazy } from "../ui/lazy";

const Gallery = lazy("the lessons", () => import("./Gallery"));
const LessonPanel = lazy("the lesson", () => import("./LessonPanel"));

const hasLesson = computed(() => work.value.fields.lesson !== undefined);
export const isGalleryOpen = signal(false);

/** What follows the `#` in the address of a lesson, before its name. */
export const LESSON_LINK = "lesson=";

export async function showLesson(fragment: string): Promise<void> {
  await (await import("./open")).showLesson(fragment);
}

export const lessonFiles = {
  accepts: ({ name }: File) => /\.md$/i.test(name),
  attaches: true,
  show: async (file: OpenedFile) => (await import("./open")).attachLesson(file),
};

export function openGallery(): void {
  isGalleryOpen.value = true;
}

export function LessonsButton() {
  return (
    <Button variant="quiet" icon={GraduationCap} iconOnly="narrow" aria-haspopup="dialog" onClick={openGallery}>
      Lessons
    </Button>
  );
}

export function Lessons() {
  return (
    <>
      {hasLesson.value && <LessonPanel />}
      {isGalleryOpen.value && <Gallery />}
    </>
  );
}
