/** Markdown as elements, never as HTML: a lesson may come from anyone's link, so its markup stays text. */

import type { Node } from "commonmark";
import type { ComponentChild, ComponentChildren } from "preact";
import { Button } from "../ui/Button";
import { applyChanges } from "./changes";
import { LESSON_LINK } from "./entry";
import { childrenOf, readChanges } from "./format";

function Diff({ text }: { text: string }) {
  const lineOf = (line: string, index: number) => {
    const Line = ({ "-": "del", "+": "ins" } as const)[line[0] as "-" | "+"] ?? "span";
    return <Line key={index}>{line}</Line>;
  };
  return (
    <div class="lesson-diff">
      <pre>{text.split("\n").map(lineOf)}</pre>
      <Button small onClick={() => applyChanges(readChanges(text))}>
        Make this edit
      </Button>
    </div>
  );
}

function Link({ href, label }: { href: string; label: ComponentChildren }) {
  if (href.startsWith(`#${LESSON_LINK}`)) return <a href={href}>{label}</a>;
  if (!/^https?:\/\//i.test(href)) return <>{label}</>;
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {label}
    </a>
  );
}

/** What nests deeper is left out, since drawing it would overflow the stack. */
const DEEPEST = 16;

const WRAPPERS = { block_quote: "blockquote", strong: "strong", emph: "em", item: "li" } as const;

function elementOf(node: Node, depth: number): ComponentChild {
  const children = depth < DEEPEST ? childrenOf(node).map((child) => elementOf(child, depth + 1)) : "…";
  const text = node.literal ?? "";
  switch (node.type) {
    case "block_quote":
    case "strong":
    case "emph":
    case "item": {
      const Wrapper = WRAPPERS[node.type];
      return <Wrapper>{children}</Wrapper>;
    }
    case "paragraph":
      return node.parent?.type === "item" && node.parent.parent?.listTight ? children : <p>{children}</p>;
    case "list":
      return node.listType === "ordered" ? <ol>{children}</ol> : <ul>{children}</ul>;
    case "code":
      return <code>{text}</code>;
    case "code_block":
      return node.info === "diff" ? <Diff text={text.trimEnd()} /> : <pre>{text.trimEnd()}</pre>;
    case "link":
      return <Link href={node.destination ?? ""} label={children} />;
    case "linebreak":
      return <br />;
    case "softbreak":
      return " ";
    default:
      return node.isContainer ? children : text;
  }
}

export function Markdown({ nodes }: { nodes: Node[] }) {
  return <>{nodes.map((node) => elementOf(node, 0))}</>;
}
