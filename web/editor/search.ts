import { search, searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";

/** It is apart from `codeView` to stay out of the first load. */
export const searching: Extension = [search({ top: true }), keymap.of(searchKeymap)];
