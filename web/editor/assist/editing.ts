/** What only an editor that has had the focus needs. */

import { highlightSelectionMatches } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { searching } from "../search";
import { completion } from "./completion";
import { explanation } from "./hover";

export * as actions from "./actions";

export const editing: Extension = [
  completion,
  explanation,
  searching,
  highlightSelectionMatches({ minSelectionLength: 2 }),
];
