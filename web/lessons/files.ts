/** Lessons are fetched as plain files, so that one can be added to a site without a build. */

import { type Chapter, type Lesson, readIndex, readLesson } from "./format";

/** Always a file under `lessons/`, whatever a link asks for. */
function urlOf(path: string): string {
  const parts = path.split("/");
  if (parts.some((part) => /^\.*$/.test(part))) throw new Error(`\`${path}\` is not the name of a file in lessons/.`);
  return `lessons/${parts.map(encodeURIComponent).join("/")}`;
}

export async function fetchFile(path: string): Promise<Response> {
  const response = await fetch(urlOf(path), { cache: "no-cache" }).catch((error: unknown) => {
    throw error instanceof TypeError
      ? new Error(`\`lessons/${path}\` could not be fetched: there is no network.`)
      : error;
  });
  if (!response.ok) throw new Error(`The server answered ${response.status} for \`lessons/${path}\`.`);
  return response;
}

export async function fetchIndex(): Promise<Chapter[]> {
  return readIndex(await (await fetchFile("index.txt")).text());
}

export async function fetchLesson(name: string): Promise<Lesson & { text: string }> {
  const text = await (await fetchFile(`${name}.md`)).text();
  return { ...readLesson(text), text };
}

/** The path of a file that a lesson names. */
export function beside(name: string, file: string): string {
  return name.slice(0, name.lastIndexOf("/") + 1) + file;
}

/** Fetches the lessons that were added after the build, so that the service worker has them too. */
export async function fetchAddedLessons(): Promise<void> {
  const fetchIfAdded = async (name: string) => {
    if (await caches.match(urlOf(`${name}.md`), { ignoreVary: true })) return;
    const { module, job } = await fetchLesson(name);
    await Promise.all([module, job].map((file) => file && fetchFile(beside(name, file))));
  };
  await Promise.allSettled((await fetchIndex()).flatMap(({ names }) => names).map(fetchIfAdded));
}
