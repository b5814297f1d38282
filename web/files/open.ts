/** Every file comes through here, whether it was dropped, picked or pasted, and goes where its kind belongs. */

import { lessonFiles } from "../lessons/entry";
import { dataFiles, jobFiles } from "../run/entry";
import { open } from "../state/session";
import type { Fields } from "../state/work";
import { showModule } from "./module";

export interface OpenedFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  /** What its work starts with, as when a lesson opens it. */
  fields?: Fields;
}

interface FileKind {
  /** `batch` is all that came at once. */
  accepts(file: File, batch: File[]): boolean;
  /** It adds to the work on screen, as a job file does, so it waits for a module that was dropped with it. */
  attaches: boolean;
  /** What it throws is shown to the user. */
  show(file: OpenedFile): Promise<void>;
}

/** The first kind that accepts a file gets it. A kind that needs much code imports it in `show`. */
const kinds: FileKind[] = [
  jobFiles,
  dataFiles,
  lessonFiles,
  // The core tells a module's form by its content, so this comes last and takes any name.
  { accepts: () => true, attaches: false, show: showModule },
];

/** The core's own limit, applied before the file is read. */
const SIZE_LIMIT = 256 << 20;

export const EXAMPLE = "ripples.frag.spv";

export async function readFile(file: File): Promise<OpenedFile> {
  if (file.size > SIZE_LIMIT) throw new Error(`It is larger than the limit of ${SIZE_LIMIT >> 20} MiB.`);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

export function openFiles(files: File[]): void {
  const routed = files.map((file) => ({ file, kind: kinds.find((kind) => kind.accepts(file, files)) }));
  const turn = (kind?: FileKind) => (kind?.attaches ? kinds.indexOf(kind) : -1);
  routed.sort((a, b) => turn(a.kind) - turn(b.kind));
  for (const { file, kind } of routed) void open(file.name, async () => kind?.show(await readFile(file)));
}

export function openPasted(text: string): void {
  openFiles([new File([text], "pasted")]);
}

export async function showExample(): Promise<void> {
  const response = await fetch(`examples/${EXAMPLE}`);
  if (!response.ok) throw new Error(`The server answered ${response.status} for the example.`);
  await showModule({ name: EXAMPLE, bytes: new Uint8Array(await response.arrayBuffer()) });
}
