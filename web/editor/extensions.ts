import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, codeFolding, foldGutter, foldKeymap, indentOnInput } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { count } from "../ui/wording";
import { assist } from "./assist/assist";
import { highlight } from "./highlight";
import { convertOnPaste } from "./paste";
import { problemDisplay } from "./problems";
import { structure } from "./structure";
import { theme } from "./theme";

const folding: Extension = [
  codeFolding({
    preparePlaceholder: ({ doc }, { from, to }) => doc.lineAt(to).number - doc.lineAt(from).number,
    placeholderDOM: (_view, onclick, lines: number) =>
      Object.assign(document.createElement("span"), {
        className: "cm-foldPlaceholder",
        textContent: count(lines, "line"),
        onclick,
      }),
  }),
  foldGutter({
    markerDOM: (isOpen) =>
      Object.assign(document.createElement("span"), {
        className: isOpen ? "fold-marker" : "fold-marker closed",
        title: isOpen ? "Fold" : "Unfold",
      }),
  }),
];

/** What any view of code on the page has: the look, line numbers and keys. */
export const codeView: Extension = [
  theme,
  lineNumbers(),
  highlightSpecialChars(),
  drawSelection(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  keymap.of(defaultKeymap),
];

/** The main editor. Tab is left to move the focus. */
export const irEditor: Extension = [
  EditorView.contentAttributes.of({ "aria-label": "IR", tabindex: "0" }),
  EditorState.allowMultipleSelections.of(true),
  EditorState.languageData.of(() => [{ commentTokens: { line: "//" }, indentOnInput: /^\s*\}$/ }]),
  placeholder("Drop a .spv file here, or paste MLIR, GLSL, WGSL, Khronos assembly, hex words or a C array."),
  problemDisplay,
  codeView,
  history(),
  highlight,
  structure,
  folding,
  indentOnInput(),
  bracketMatching(),
  convertOnPaste,
  assist,
  keymap.of([...historyKeymap, ...foldKeymap]),
];
