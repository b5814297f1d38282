import { useSignal } from "@preact/signals";
import { ChevronDown, ChevronLeft, ChevronRight, ChevronUp } from "lucide-preact";
import { useEffect, useErrorBoundary, useMemo } from "preact/hooks";
import { reveal, selection } from "../editor/commands";
import { isEmbedded } from "../embed/entry";
import { causeOf } from "../state/notices";
import { useJob } from "../state/use-job";
import { Button } from "../ui/Button";
import { Prose } from "../ui/Prose";
import { fetchIndex } from "./files";
import { readLesson } from "./format";
import { Markdown } from "./Markdown";
import { addressOf, lesson } from "./open";
import "./lesson.css";

/** The lesson's place in the gallery, if it is there. */
function Steps({ name }: { name: string }) {
  const names = useJob(fetchIndex).value?.flatMap((chapter) => chapter.names) ?? [];
  const at = names.indexOf(name);
  if (at < 0) return null;
  const step = (label: string, icon: typeof ChevronLeft, to: string | undefined) => (
    <Button
      variant="quiet"
      small
      icon={icon}
      iconOnly="always"
      disabled={!to}
      onClick={() => to && location.assign(addressOf(to))}
    >
      {label}
    </Button>
  );
  return (
    <>
      {step("Previous lesson", ChevronLeft, names[at - 1])}
      <small>
        {at + 1} of {names.length}
      </small>
      {step("Next lesson", ChevronRight, names[at + 1])}
    </>
  );
}

function Content({ name, text }: { name?: string; text: string }) {
  const isOpen = useSignal(true);
  const { title, introduction, sections } = useMemo(() => readLesson(text), [text]);
  const [task, ...asides] = sections;
  // The lesson takes its room from the editor, which may by then have scrolled to the lines that it selects.
  useEffect(() => {
    const { from, to } = selection.peek();
    if (from < to) reveal({ from, to }, { focus: false });
  }, []);
  const toggle = () => {
    isOpen.value = !isOpen.value;
  };
  return (
    <>
      <div class="lesson-bar">
        <h2>
          <Prose text={title} />
        </h2>
        {name && !isEmbedded && <Steps name={name} />}
        <Button variant="quiet" small icon={isOpen.value ? ChevronUp : ChevronDown} iconOnly="always" onClick={toggle}>
          {isOpen.value ? "Hide the lesson" : "Show the lesson"}
        </Button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and so the keyboard must reach it */}
      <div class="lesson-body" hidden={!isOpen.value} tabIndex={0}>
        <div>
          <Markdown nodes={introduction} />
        </div>
        {task && (
          <div class="lesson-task">
            <h3>{task.heading}</h3>
            <Markdown nodes={task.body} />
            {asides.map(({ heading, body }, index) => (
              <details key={index}>
                <summary>{heading}</summary>
                <Markdown nodes={body} />
              </details>
            ))}
          </div>
        )}
      </div>
    </>
  );
}

function Readable({ name, text }: { name?: string; text: string }) {
  const [error] = useErrorBoundary();
  if (error) return <p class="lesson-bar">This lesson can't be shown. {causeOf(error)}</p>;
  return <Content name={name} text={text} />;
}

export default function LessonPanel() {
  const shown = lesson.value;
  if (!shown) return null;
  return (
    <section class="lesson" aria-label="Lesson">
      <Readable key={shown.text} {...shown} />
    </section>
  );
}
