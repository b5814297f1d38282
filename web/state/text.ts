/** Between strings and the editor's texts. At megabytes, each way takes a good part of a task's budget. */

import { Text } from "@codemirror/state";

/** Checking, saving and comparing all want the same string. */
const strings = new WeakMap<Text, string>();

export function textOf(string: string): Text {
  if (string.includes("\r")) return Text.of(string.split(/\r\n?|\n/));
  // Splitting on a string is several times as quick as on a pattern.
  const text = Text.of(string.split("\n"));
  strings.set(text, string);
  return text;
}

export function stringOf(text: Text): string {
  const string = strings.get(text) ?? text.toString();
  strings.set(text, string);
  return string;
}

/** Whether work on a text is worth putting off, or splitting across tasks. */
export function isHuge({ length }: { length: number }): boolean {
  return length > 1e6;
}

/** Lets the page draw and take input between two steps on a huge text. */
export async function pauseIfHuge(text: { length: number }): Promise<void> {
  if (isHuge(text)) await new Promise((resolve) => setTimeout(resolve));
}
