import { EditorView } from "@codemirror/view";
import "./adopt-styles";

const field = {
  border: "1px solid var(--border-strong)",
  borderRadius: "var(--radius)",
  background: "var(--surface)",
  color: "var(--text)",
  font: "inherit",
  padding: "3px var(--space-2)",
};

/** One theme for light and dark, since the design tokens switch by themselves. */
export const theme = EditorView.theme({
  "&": { height: "100%", background: "var(--surface)", color: "var(--text)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "var(--size-code) / 1.6 var(--font-code)", fontVariantLigatures: "none" },
  ".cm-content": { padding: "var(--space-3) 0 var(--space-6)" },
  ".cm-line": { padding: "0 var(--space-4) 0 var(--space-1)" },
  ".cm-placeholder": { color: "var(--muted)" },
  ".cm-cursor, .cm-dropCursor": { borderLeft: "2px solid var(--accent)" },
  ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": {
    background: "var(--selection)",
  },
  ".cm-activeLine": { background: "transparent" },
  "&.cm-focused .cm-activeLine": { background: "var(--active-line)" },
  ".cm-line.cm-problemLine, &.cm-focused .cm-line.cm-problemLine": { background: "var(--error-tint)" },
  ".cm-selectionMatch, &.cm-focused .cm-matchingBracket": { background: "var(--hover)", borderRadius: "2px" },
  "&.cm-focused .cm-nonmatchingBracket": { background: "none" },
  ".cm-searchMatch": { background: "var(--warning-tint)", outline: "1px solid var(--border-strong)" },
  ".cm-searchMatch-selected": { outlineColor: "var(--warning)" },

  ".cm-gutters": { border: "none", background: "var(--surface)", color: "var(--faint)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "3ch", padding: "0 var(--space-1) 0 0" },
  ".cm-activeLineGutter": { background: "none", color: "var(--text)" },
  ".cm-gutter-lint": { width: "18px" },
  ".cm-gutter-lint .cm-gutterElement": { padding: "7px 0 0 7px" },
  ".cm-lint-marker-error": { content: "normal", width: "7px", height: "7px", borderRadius: "50%" },
  ".cm-lint-marker": { background: "var(--error)" },
  ".cm-lintRange-error": {
    backgroundImage: "none",
    textDecoration: "underline wavy var(--error) 1px",
    textUnderlineOffset: "4px",
    textDecorationSkipInk: "none",
  },
  ".cm-lintPoint-error:after": { borderBottomColor: "var(--error)" },
  ".cm-foldGutter .cm-gutterElement": { width: "18px", cursor: "pointer" },
  ".cm-foldGutter .fold-marker": {
    display: "block",
    width: "6px",
    height: "6px",
    margin: "6px auto 0",
    padding: "0",
    border: "solid currentColor",
    borderWidth: "0 1.5px 1.5px 0",
    rotate: "45deg",
  },
  ".cm-foldGutter .fold-marker.closed": { marginTop: "7px", rotate: "-45deg", color: "var(--text)" },
  ".cm-foldPlaceholder": {
    margin: "0 var(--space-2)",
    padding: "1px var(--space-2)",
    border: "none",
    borderRadius: "var(--radius)",
    background: "var(--hover)",
    color: "var(--muted)",
    font: "var(--size-small) var(--font-ui)",
  },

  ".cm-tooltip": {
    maxWidth: "min(640px, 92vw)",
    border: "1px solid var(--border)",
    borderRadius: "var(--radius)",
    background: "var(--raised)",
    boxShadow: "var(--shadow)",
    font: "var(--size-body) / 1.5 var(--font-ui)",
  },
  ".cm-tooltip-section": { border: "none", boxShadow: "none" },
  ".cm-diagnostic": { margin: "0", padding: "var(--space-2) var(--space-3)", border: "none", whiteSpace: "normal" },

  ".cm-panels": { background: "var(--chrome)", color: "var(--text)", zIndex: "var(--layer-panel)" },
  ".cm-panels-top": { borderBottom: "1px solid var(--border)" },
  ".cm-panels-bottom": { borderTop: "1px solid var(--border)" },
  ".cm-panel.cm-search": { padding: "var(--space-1) var(--space-6) var(--space-1) var(--space-3)" },
  ".cm-panel.cm-search label": { display: "inline-block", fontSize: "inherit" },
  ".cm-panel.cm-search input, .cm-panel.cm-search button, .cm-panel.cm-search > label": { verticalAlign: "middle" },
  ".cm-panel.cm-search [name=close]": { top: "6px", right: "10px", color: "var(--muted)", fontSize: "18px" },
  ".cm-textfield": field,
  ".cm-button, .cm-button:active": { ...field, cursor: "pointer" },
});
