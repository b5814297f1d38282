/** The commands of the editor's bar and keys. Each opens its field before it waits for the core, since typing won't wait. */

import { openSearchPanel } from "@codemirror/search";
import type { EditorState, Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { ask, Refusal } from "../../core/client";
import { showToast } from "../../state/notices";
import { count } from "../../ui/wording";
import type { Located, Range } from "../../wasm/core";
import { reveal } from "../commands";
import { nameAt } from "../tokens";
import { showCard } from "./hover";
import { findIds } from "./ids";
import { type Choice, showPalette } from "./Palette";

/** More edits than this are made as one, which is quicker and loses only the cursor's place. */
const MOST_EDITS = 2000;

const NO_NAME = "Put the cursor on a value, label, symbol or type alias first.";

function filtered(choices: Promise<Choice[]>, noun: string) {
  return async (query: string) => {
    const words = query.toLowerCase().split(/\s+/);
    const matches = ({ code, note }: Choice) => words.every((word) => `${code} ${note}`.toLowerCase().includes(word));
    const found = (await choices).filter(matches);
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

function nameAtCursor({ doc, selection }: EditorState): { from: number; name: string } | undefined {
  const line = doc.lineAt(selection.main.head);
  const found = nameAt(line.text, selection.main.head - line.from);
  return found && { ...found, from: line.from + found.from };
}

/** An answer about the cursor's place is of no use once the text or the cursor has changed. */
function hasMovedOn({ state }: EditorView, asked: EditorState): boolean {
  return state.doc !== asked.doc || !state.selection.eq(asked.selection);
}

export function search(view: EditorView): void {
  openSearchPanel(view);
}

export function outline({ state: { doc } }: EditorView): void {
  const choices = ask(doc, (module) => module.outline()).then((symbols) =>
    symbols.map(([range, { name, kind }]) => ({ code: name, note: kind, run: () => cursorTo(range) })),
  );
  showPalette({
    title: "Outline",
    placeholder: "Filter functions, variables and types",
    find: filtered(choices, "symbol"),
  });
}

export function goToId(): void {
  showPalette({ title: "Go to id", placeholder: "An id such as %123, or a whole validation message", find: findIds });
}

export async function goToDefinition(view: EditorView): Promise<void> {
  const { state } = view;
  const [found] = await ask(state.doc, (module) => module.definition(state.selection.main.head));
  if (hasMovedOn(view, state)) return;
  if (found) cursorTo(found[0]);
  else showToast(NO_NAME);
}

export function findReferences({ state }: EditorView): void {
  const { doc, selection } = state;
  const { name } = nameAtCursor(state) ?? {};
  if (!name) return void showToast(NO_NAME);
  const choiceOf = ([range, isDefinition]: Located<boolean>) => {
    const { text, number } = doc.lineAt(range.from);
    return { code: text.trim(), note: `${isDefinition ? "defined, " : ""}line ${number}`, run: () => cursorTo(range) };
  };
  const choices = ask(doc, (module) => module.references(selection.main.head)).then((places) => places.map(choiceOf));
  showPalette({ title: `References to ${name}`, placeholder: "Filter", find: filtered(choices, "place") });
}

export function rename(view: EditorView): void {
  const { doc, selection } = view.state;
  const place = nameAtCursor(view.state);
  if (!place) return void showToast(NO_NAME);
  const old = place.name;
  const find = async (name: string) => {
    try {
      const edits = await ask(doc, (module) => module.rename(selection.main.head, name));
      const spelling = edits.find(([{ from }]) => from === place.from)?.[1] ?? "";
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
  const { state } = view;
  view.focus();
  const [found] = await ask(state.doc, (module) => module.hover(state.selection.main.head));
  if (hasMovedOn(view, state)) return;
  if (found) showCard(view, found);
  else showToast("Put the cursor on a name, an op or an enumerant first.");
}

export async function format(view: EditorView): Promise<void> {
  const { doc } = view.state;
  const edits = await ask(doc, (module) => module.format());
  if (edits.length === 0) showToast("There is nothing to format.");
  else applyEdits(view, doc, edits);
}
