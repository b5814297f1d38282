/** Finds the ids of a driver's or a validator's message, which are those of the file that was opened. */

import { ask } from "../../core/client";
import { changesSinceOpened, counterpart, hasOwnIds } from "../../core/compare";
import { work } from "../../state/work";
import { editorView } from "../commands";
import { selectLines } from "../linked";
import type { Choice, Found } from "./Palette";

const MOST_IDS = 20;

/** `%12`, spirv-val's `'12[%name]'`, `id 12`, or a number alone. */
const ID = /%(\d+)\b|\b(\d+)\[%|\bid\b\W{0,4}(\d+)\b|^\s*(\d+)\s*$/gi;

export function idsIn(message: string): number[] {
  const numbers = [...message.matchAll(ID)].map((match) => Number(match.slice(1).join("")));
  return [...new Set(numbers)].filter((id) => id < 2 ** 32).slice(0, MOST_IDS);
}

export async function findIds(message: string): Promise<Found> {
  const current = work.peek();
  const { text, original } = current;
  const isInFile = await hasOwnIds(current);
  const binary = isInFile ? "the file that was opened" : "the binary that Download .spv gives";
  const ids = idsIn(message);
  if (ids.length === 0) return { choices: [], message: `Ids are those of ${binary}.` };

  const hunks = isInFile ? await changesSinceOpened(current, text) : [];
  const choices: Choice[] = [];
  for (const id of ids) {
    const [row] = await ask(isInFile ? original : text, async (module) => {
      const index = await module.rowOfId(id);
      return index === undefined ? [] : module.binaryRows(index, index + 1);
    });
    if (!row) continue;
    const { first, last, fate } = counterpart(hunks, row.line, "before");
    const notes = {
      kept: `line ${first}`,
      changed: `since edited, line ${first}`,
      removed: `since removed, near line ${first}`,
    };
    const run = () => {
      selectLines(first, last);
      editorView.peek()?.focus();
    };
    const code = row.assembly.startsWith(`%${id} `) ? row.assembly : `%${id} is ${row.assembly}`;
    choices.push({ code, note: row.line > 0 ? notes[fate] : "not in the text", run });
  }
  const absent = `There is no ${ids.map((id) => `%${id}`).join(" or ")} in ${binary}.`;
  return { choices, message: choices.length > 0 ? `In ${binary}.` : absent };
}
