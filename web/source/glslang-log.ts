/** Reads glslang's log, whose entries are like `ERROR: 0:4: 'q' : undeclared identifier`. */

import type { Range } from "../wasm/core";
import type { Mistake } from "./request";

const ENTRY = /^ERROR: (?:\S*?:(\d+): )?(?:'(.*?)' : )?(.*(?:\n {2}.*)*)/gm;
const NOISE = /compilation terminated|compilation errors?\./;
const NOT_ASCII = /\P{ASCII}/u;

/** What to do about the messages that OpenGL, WebGL and Shadertoy code meets first. */
const HINTS: [RegExp, string][] = [
  [/require version|bad profile name/, "Start the file with `#version 450`."],
  [/non-opaque uniforms/, "Put it in a block: `layout(binding = 0) uniform Params { float time; };`"],
  [/requires location/, "Put `layout(location = 0)` before it, with a number of its own."],
  [/requires? layout\(binding/, "Put `layout(binding = 0)` before it, with a number of its own."],
  [/gl_Frag(Color|Data)/, "Declare an output in its place: `layout(location = 0) out vec4 color;`"],
  [/#include/, "There are no other files here: paste the included text in its place."],
  [/extension not supported/, "The page's glslang is from 2020. Compile with a newer one, and open the binary."],
  [/Missing entry point/, "Add a `void main()`."],
];

/** The token, if it stands on the line just once, or else the line without its indent. */
function rangeOf(lines: string[], number: number, token: string): Range | undefined {
  const line = lines[number - 1];
  if (line === undefined) return undefined;
  const start = lines.slice(0, number - 1).reduce((sum, { length }) => sum + length + 1, 0);
  const at = token ? line.indexOf(token) : -1;
  if (at >= 0 && at === line.lastIndexOf(token)) return { from: start + at, to: start + at + token.length };
  return { from: start + line.length - line.trimStart().length, to: start + line.length };
}

/** glslang quotes the first byte of such a character alone, which garbles its entry. */
function strayCharacter(entry: string, line = ""): string | undefined {
  return entry.includes("unexpected token") && NOT_ASCII.test(entry) ? NOT_ASCII.exec(line)?.[0] : undefined;
}

export function mistakesIn(log: string, text: string): Mistake[] {
  const lines = text.split("\n");
  const entries = [...log.matchAll(ENTRY)].filter(([entry]) => !NOISE.test(entry));
  const mistakes = entries.map(([entry, line, token = "", cause = ""]) => {
    const stray = strayCharacter(entry, lines[Number(line) - 1]);
    if (stray) {
      const code = stray.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
      const message = `The character U+${code} is not ASCII, so only a comment can hold it.`;
      return { message, range: rangeOf(lines, Number(line), stray) };
    }
    const said = `${token && `\`${token}\`: `}${cause.replace(/\s+/g, " ").trim()}`;
    const hint = HINTS.find(([sign]) => sign.test(entry))?.[1];
    return { message: hint ? `${said}. ${hint}` : said, range: rangeOf(lines, Number(line), token) };
  });
  return mistakes.length > 0 ? mistakes : [{ message: log.trim() }];
}
