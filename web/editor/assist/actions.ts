/** The commands of the editor's bar and keys. */

import type { Text } from "@codemirror/state";
import { activateHover, EditorView } from "@codemirror/view";
import { ask, Refusal } from "../../core/client";
import { showToast } from "../../state/notices";
import { count } from "../../ui/wording";
import type { Located, Range } from "../../wasm/core";
import { reveal } from "../commands";
import { hover } from "./assist";
import { findIds } from "./ids";
import { type Choice, showPalette } from "./Palette";

/** More edits than this are made as one, which is quicker and loses only the cursor's place. */
const MOST_EDITS = 2000;

const NO_NAME = "Put the cursor on a value, label, symbol or type alias first.";

function filtered(choices: Choice[], noun: string) {
  return (query: string) => {
    const words = query.toLowerCase().split(/\s+/);
    const matches = ({ code, note }: Choice) => words.every((word) => `${code} ${note}`.toLowerCase().includes(word));
    const found = choices.filter(matches);
    return { choices: found, message: count(found.length, noun) };
  };
}

function applyEdits(view: EditorView, basis: Text, edits: Located<string>[]): void {
  if (view.state.doc !== basis) return;
  let changes = edits.map(([range, insert]) => ({ ...range, insert }));
  if (changes.length > MOST_EDITS) {
    const text = basis.toString();
    const pieces = changes.map(({ from, insert }, at) => text.slice(changes[at - 1]?.to ?? from, from) + insert);
    changes = [{ from: changes[0]?.from ?? 0, to: changes.at(-1)?.to ?? 0, insert: pieces.join("") }];
  }
  view.dispatch({ changes, userEvent: "input.replace" });
  view.focus();
}

function cursorTo({ from }: Range): void {
  reveal({ from, to: from });
}

export async function outline({ state: { doc } }: EditorView): Promise<void> {
  const symbols = await ask(doc, (module) => module.outline());
  const choices = symbols.map(([range, { name, kind }]) => ({ code: name, note: kind, run: () => cursorTo(range) }));
  showPalette({
    title: "Outline",
    placeholder: "Filter functions, variables and types",
    find: filtered(choices, "symbol"),
  });
}

export function goToId(): void {
  showPalette({ title: "Go to id", placeholder: "An id such as %123, or a whole validation message", find: findIds });
}

export async function goToDefinition({ state: { doc, selection } }: EditorView): Promise<void> {
  const [found] = await ask(doc, (module) => module.definition(selection.main.head));
  if (found) cursorTo(found[0]);
  else showToast(NO_NAME);
}

export async function findReferences({ state: { doc, selection } }: EditorView): Promise<void> {
  const places = await ask(doc, (module) => module.references(selection.main.head));
  if (!places[0]) return showToast(NO_NAME);
  const choices = places.map(([range, isDefinition]) => {
    const { text, number } = doc.lineAt(range.from);
    return { code: text.trim(), note: `${isDefinition ? "defined, " : ""}line ${number}`, run: () => cursorTo(range) };
  });
  const name = doc.sliceString(places[0][0].from, places[0][0].to);
  showPalette({ title: `References to ${name}`, placeholder: "Filter", find: filtered(choices, "place") });
}

export async function rename(view: EditorView): Promise<void> {
  const { doc, selection } = view.state;
  const [place] = await ask(doc, (module) => module.references(selection.main.head));
  if (!place) return showToast(NO_NAME);
  const old = doc.sliceString(place[0].from, place[0].to);
  const find = async (name: string) => {
    try {
      const edits = await ask(doc, (module) => module.rename(selection.main.head, name));
      const spelling = edits.find(([{ from }]) => from === place[0].from)?.[1] ?? "";
      const run = () => applyEdits(view, doc, edits);
      const choices = [{ code: `${old} → ${spelling}`, note: count(edits.length, "place"), run }];
      return { choices, message: "The name of a value or a symbol is its `OpName` in the binary." };
    } catch (error) {
      if (error instanceof Refusal) return { choices: [], message: error.message };
      throw error;
    }
  };
  showPalette({ title: `Rename ${old}`, placeholder: "New name", initial: old.slice(1).replace(/^"|"$/g, ""), find });
}

/** Hover, for the keyboard and for screen readers. */
export async function explain(view: EditorView): Promise<void> {
  const { doc, selection } = view.state;
  const [found] = await ask(doc, (module) => module.hover(selection.main.head));
  if (!found || doc !== view.state.doc) return showToast("Put the cursor on a name, an op or an enumerant first.");
  const [{ from }, { code, summary, facts }] = found;
  view.focus();
  view.dispatch({ effects: EditorView.announce.of([code, ...facts.map((it) => it.join(": ")), summary].join(". ")) });
  activateHover(view, from, 1, { tooltip: hover, until: ({ selection, docChanged }) => docChanged || !!selection });
}

export async function format(view: EditorView): Promise<void> {
  const { doc } = view.state;
  const edits = await ask(doc, (module) => module.format());
  if (edits.length === 0) showToast("There is nothing to format.");
  else applyEdits(view, doc, edits);
}
