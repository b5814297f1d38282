/**
 * Splits one line into coloured tokens. No token spans lines, so any line of a huge text is coloured without reading
 * those before it. It forgives everything, and serves for Khronos assembly too: errors come from the core.
 */

const STRING = String.raw`"(?:[^"\\]|\\.)*"?`;
const NAME = String.raw`(?:${STRING}|(?:[\w.$]|-(?!>))+(?:#\d+)?)`;
const STRUCTURE =
  "module|func|mlir\\.(?:selection|loop|merge|yield)|Branch|BranchConditional|Switch|Return|ReturnValue|" +
  "FunctionCall|Kill|TerminateInvocation|Unreachable";

/** The first that matches wins. */
const PATTERNS = {
  comment: "(?://|;).*",
  location: String.raw`loc\((?:"[^"]*"|[^()"]|\([^()]*\))*\)`,
  string: STRING,
  value: `%${NAME}`,
  symbol: `@${NAME}`,
  label: String.raw`\^${NAME}`,
  attribute: `#${NAME}`,
  type: String.raw`!${NAME}|(?:\d+x)*(?:[su]?i\d+|b?f\d\w*)\b|(?:vector|tensor|memref)(?=<)`,
  keyword: String.raw`spirv\.(?:${STRUCTURE})(?![\w.])`,
  op: String.raw`(?:spirv|gpu|func|arith|math|scf|cf|memref|index|vector)\.[\w.]+|Op[A-Z]\w*`,
  number: String.raw`-?(?:0x[\dA-Fa-f]+|\d+(?:\.\d*)?(?:[eE][+-]?\d+)?)|(?:true|false)\b`,
  word: String.raw`[A-Za-z_][\w.]*`,
};

export type TokenKind = keyof typeof PATTERNS;

export interface Token {
  kind: TokenKind;
  from: number;
  to: number;
}

export const TOKEN_KINDS = Object.keys(PATTERNS) as TokenKind[];

const TOKEN = new RegExp(TOKEN_KINDS.map((kind) => `(${PATTERNS[kind]})`).join("|"), "g");

const ASIDE = new RegExp(String.raw`^\s*(?:(?:[@%]${NAME}\s*=\s*)?spirv\.(?:Debug|CLDebug|DebugInfo)\.|${STRING}\s*$)`);

export function* tokensOf(line: string): Generator<Token> {
  for (const match of line.matchAll(TOKEN)) {
    const kind = TOKEN_KINDS.find((_, index) => match[index + 1] !== undefined);
    if (kind) yield { kind, from: match.index, to: match.index + match[0].length };
  }
}

/** The value, symbol, label or alias that touches a column, without the number of a result. */
export function nameAt(line: string, column: number): { from: number; name: string } | undefined {
  // A location is one token, which may hold an alias.
  for (const { from, to } of tokensOf(line.replaceAll(" loc(", "    ("))) {
    if (from > column) break;
    const name = line.slice(from, to).replace(/(?<=.)#\d+$/, "");
    if (column <= to && /^[%@^!#]/.test(name)) return { from, name };
  }
  return undefined;
}

/** Whether a line is a debug instruction or a line of source text, and so no part of what the module does. */
export function isAside(line: string): boolean {
  return ASIDE.test(line);
}
