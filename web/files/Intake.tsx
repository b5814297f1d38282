/** The ways that a file gets in: the page's one file input, a drop anywhere, and a paste outside any field. */

import { useSignal } from "@preact/signals";
import { FileUp } from "lucide-preact";
import { createRef, type RefObject } from "preact";
import { useWindowEvent } from "../ui/events";
import { openFiles, openPasted } from "./open";
import "./intake.css";

const input = createRef<HTMLInputElement>();
let receiver = openFiles;

/** Shows the file picker. Its files are opened like any others, unless the caller has a use for them. */
export function chooseFiles(receive: (files: File[]) => void = openFiles): void {
  receiver = receive;
  input.current?.click();
}

function deliver({ currentTarget }: { currentTarget: HTMLInputElement }): void {
  const files = [...(currentTarget.files ?? [])];
  // Otherwise picking the same file again would be no change.
  currentTarget.value = "";
  if (files.length > 0) receiver(files);
  receiver = openFiles;
}

/** A part of the page that has its own use for the files that are dropped on it. */
export interface DropZone {
  element: RefObject<HTMLElement | null>;
  title: string;
  receive(files: File[]): void;
}

export const dropZones = new Set<DropZone>();

function zoneUnder({ clientX, clientY }: DragEvent): DropZone | undefined {
  const under = document.elementsFromPoint(clientX, clientY);
  return [...dropZones].find(({ element }) => element.current && under.includes(element.current));
}

function hasFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes("Files") ?? false;
}

function openPaste(event: ClipboardEvent): void {
  const files = [...(event.clipboardData?.files ?? [])];
  const text = event.clipboardData?.getData("text/plain");
  if (event.target instanceof Element && event.target.closest("input, textarea, [contenteditable]")) return;
  if (text) openPasted(text);
  else openFiles(files);
}

export function Intake() {
  const isOver = useSignal(false);
  const zone = useSignal<DropZone>();
  useWindowEvent("paste", openPaste);
  useWindowEvent("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    isOver.value = true;
    zone.value = zoneUnder(event);
  });
  useWindowEvent("dragleave", (event) => {
    if (!event.relatedTarget) isOver.value = false;
  });
  useWindowEvent("drop", (event) => {
    isOver.value = false;
    if (!hasFiles(event)) return;
    // The editor would insert the file's bytes as text.
    event.preventDefault();
    event.stopPropagation();
    (zoneUnder(event)?.receive ?? openFiles)([...(event.dataTransfer?.files ?? [])]);
  });
  return (
    <>
      <input ref={input} type="file" multiple hidden onChange={deliver} onCancel={deliver} />
      {isOver.value && (
        <div class="drop-target">
          <FileUp size={32} strokeWidth={1.5} />
          <strong>{zone.value?.title ?? "Drop to open"}</strong>
          <span>It stays in your browser.</span>
        </div>
      )}
    </>
  );
}
