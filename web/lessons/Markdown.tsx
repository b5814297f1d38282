/** Markdown as elements, never as HTML: a lesson may come from anyone's link, so its markup stays text. */

import type { MarkedToken, Token } from "marked";
import type { ComponentChild } from "preact";
import { Button } from "../ui/Button";
import { applyChanges } from "./changes";
import { LESSON_LINK } from "./entry";
import { readChanges } from "./format";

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

function Link({ href, tokens }: { href: string; tokens: Token[] }) {
  const label = <Markdown tokens={tokens} />;
  if (href.startsWith(`#${LESSON_LINK}`)) return <a href={href}>{label}</a>;
  if (!/^https?:\/\//i.test(href)) return label;
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {label}
    </a>
  );
}

const WRAPPERS = { paragraph: "p", blockquote: "blockquote", strong: "strong", em: "em", list_item: "li" } as const;

function elementOf(token: MarkedToken): ComponentChild {
  switch (token.type) {
    case "paragraph":
    case "blockquote":
    case "strong":
    case "em":
    case "list_item": {
      const Wrapper = WRAPPERS[token.type];
      return <Wrapper>{elementsOf(token.tokens)}</Wrapper>;
    }
    case "list":
      return token.ordered ? <ol>{elementsOf(token.items)}</ol> : <ul>{elementsOf(token.items)}</ul>;
    case "text":
      return token.tokens ? elementsOf(token.tokens) : token.raw;
    case "escape":
    case "image":
      return token.text;
    case "codespan":
      return <code>{token.text}</code>;
    case "code":
      return token.lang === "diff" ? <Diff text={token.text} /> : <pre>{token.text}</pre>;
    case "link":
      return <Link href={token.href} tokens={token.tokens} />;
    case "br":
      return <br />;
    case "space":
    case "def":
      return null;
    default:
      return token.raw;
  }
}

function elementsOf(tokens: Token[]): ComponentChild[] {
  return tokens.map((token) => elementOf(token as MarkedToken));
}

export function Markdown({ tokens }: { tokens: Token[] }) {
  return <>{elementsOf(tokens)}</>;
}
