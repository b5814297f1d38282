import { X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useJob } from "../state/use-job";
import { Button } from "../ui/Button";
import { useWindowEvent } from "../ui/events";
import { Prose } from "../ui/Prose";
import { isGalleryOpen } from "./entry";
import { fetchIndex, fetchLesson } from "./files";
import { addressOf, lesson } from "./open";
import "./gallery.css";

/** A lesson that can't be read says why on its card, and takes no other with it. */
function Card({ name, number, close }: { name: string; number: number; close(): void }) {
  const { value, failure } = useJob(() => fetchLesson(name), [name]);
  return (
    <li>
      <a href={addressOf(name)} aria-current={lesson.value?.name === name} onClick={close}>
        <span class="number">{number}</span>
        <strong>
          <Prose text={value?.title ?? name} />
        </strong>
        <span class={failure && "failure"}>
          <Prose text={failure ?? value?.summary ?? ""} />
        </span>
      </a>
    </li>
  );
}

export default function Gallery() {
  const dialog = useRef<HTMLDialogElement>(null);
  const { value: chapters = [], failure } = useJob(fetchIndex);
  const order = chapters.flatMap(({ names }) => names);
  const close = () => dialog.current?.close();
  const forget = () => {
    isGalleryOpen.value = false;
  };
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useWindowEvent("popstate", close);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the click is on the backdrop, and Escape does the same
    <dialog
      class="gallery"
      ref={dialog}
      aria-label="Lessons"
      onClose={forget}
      onClick={({ target }) => target === dialog.current && close()}
    >
      <div class="gallery-bar">
        <h2>Lessons</h2>
        <p>Each has a live module and one thing to try.</p>
        <Button variant="quiet" icon={X} iconOnly="always" onClick={close}>
          Close the gallery
        </Button>
      </div>
      <div class="gallery-body">
        {failure && (
          <p class="failure" role="alert">
            <Prose text={failure} />
          </p>
        )}
        {chapters.map(({ heading, names }, index) => (
          <div key={index}>
            {heading && <h3>{heading}</h3>}
            <ul>
              {names.map((name) => (
                <Card key={name} name={name} number={order.indexOf(name) + 1} close={close} />
              ))}
            </ul>
          </div>
        ))}
      </div>
    </dialog>
  );
}
