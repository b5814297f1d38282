/** The editor's knowledge of the IR. What is not needed to read a module loads when it is first used. */

import { type Extension, Facet, Prec, StateEffect } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { notifyFailure } from "../../state/notices";
import { editorView } from "../commands";
import { linkedSelection, washes } from "../linked";
import { memberHints, occurrences } from "./marks";
import "./assist.css";

type Actions = typeof import("./actions");

export const COMMANDS = {
  outline: { title: "Outline", key: "Mod-Shift-o" },
  goToId: { title: "Go to id", key: "Mod-k" },
  goToDefinition: { title: "Go to definition", key: "F12" },
  findReferences: { title: "Find references", key: "Shift-F12" },
  rename: { title: "Rename", key: "F2" },
  explain: { title: "Explain", key: "Mod-i" },
  format: { title: "Format", key: "Shift-Alt-f" },
} satisfies Record<keyof Actions, { title: string; key: string }>;

export type CommandName = keyof typeof COMMANDS;

export function runCommand(name: CommandName): true {
  const view = editorView.peek();
  import("./actions")
    .then((actions) => view && actions[name](view))
    .catch((error: unknown) => notifyFailure("assist", `${COMMANDS[name].title} failed`, error));
  return true;
}

export const hover = hoverTooltip(async (view, at, side) => (await import("./hover")).tooltipAt(view, at, side), {
  hideOnChange: true,
});

const hasCompletion = Facet.define<true>();

/** A new state needs it too: a query begun in the old one reads its field when the answer comes. */
export let loadedCompletion: Extension = [];

async function addCompletion(view: EditorView): Promise<void> {
  const { completion } = await import("./completion");
  if (view.state.facet(hasCompletion).length > 0) return;
  loadedCompletion = [hasCompletion.of(true), completion];
  view.dispatch({ effects: StateEffect.appendConfig.of(loadedCompletion) });
}

const pointer = EditorView.domEventHandlers({
  focus: (_event, view) => void addCompletion(view),
  keydown: (_event, view) => void addCompletion(view),
  mousedown(event, view) {
    const isOnName = (event.target as Element).closest(".token-value, .token-symbol, .token-label, .token-type");
    if (!isOnName || event.button !== 0 || !(event.ctrlKey || event.metaKey)) return false;
    view.dispatch({ selection: { anchor: view.posAtCoords(event, false) } });
    return runCommand("goToDefinition");
  },
});

const keys = Object.entries(COMMANDS).map(([name, { key }]) => ({ key, run: () => runCommand(name as CommandName) }));

export const assist: Extension = [
  Prec.high(keymap.of(keys)),
  pointer,
  hover,
  memberHints,
  occurrences,
  linkedSelection,
  washes,
];
