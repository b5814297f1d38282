/** The editor's knowledge of the IR. What is not needed to read a module loads when it is first used. */

import { type Extension, Facet, Prec, StateEffect } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { notifyFailure } from "../../state/notices";
import { editorView } from "../commands";
import { linkedSelection, washes } from "../linked";
import { memberHints, occurrences } from "./marks";
import "./assist.css";

type Actions = typeof import("./actions");
type Editing = typeof import("./editing");

export const COMMANDS = {
  outline: { title: "Outline", key: "Mod-Shift-o" },
  goToId: { title: "Go to id", key: "Mod-k" },
  goToDefinition: { title: "Go to definition", key: "F12" },
  findReferences: { title: "Find references", key: "Shift-F12" },
  rename: { title: "Rename", key: "F2" },
  explain: { title: "Explain", key: "Mod-i" },
  search: { title: "Search", key: "Mod-f" },
  format: { title: "Format", key: "Shift-Alt-f" },
} satisfies Record<keyof Actions, { title: string; key: string }>;

export type CommandName = keyof typeof COMMANDS;

let loaded: Editing | undefined;

const hasEditing = Facet.define<true>();

/** A new state needs it too: a completion begun in the old one reads its field when the answer comes. */
export function loadedEditing(): Extension {
  return loaded ? [hasEditing.of(true), loaded.editing] : [];
}

async function loadEditing(view: EditorView): Promise<Editing> {
  loaded = await import("./editing");
  if (view.state.facet(hasEditing).length === 0)
    view.dispatch({ effects: StateEffect.appendConfig.of(loadedEditing()) });
  return loaded;
}

/** It starts within the key press, so what is typed next goes to the command's field. */
async function carryOut(name: CommandName, view: EditorView): Promise<void> {
  if (loaded) return loaded.actions[name](view);
  // Until there is a field, what is meant for it must not land in the text.
  view.contentDOM.blur();
  const { actions } = await loadEditing(view).finally(() => view.focus());
  return actions[name](view);
}

export function runCommand(name: CommandName): true {
  const view = editorView.peek();
  if (view) carryOut(name, view).catch((error) => notifyFailure("assist", `${COMMANDS[name].title} failed`, error));
  return true;
}

const hover = hoverTooltip(async (view, at, side) => (await import("./hover")).tooltipAt(view, at, side), {
  hideOnChange: true,
});

const pointer = EditorView.domEventHandlers({
  // A failure is reported by the first command that needs it.
  focus: (_event, view) => void loadEditing(view).catch(() => undefined),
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
