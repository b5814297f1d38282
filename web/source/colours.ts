/** Colours GLSL, HLSL, Slang and WGSL, which are enough like C, with the IR editor's classes. */

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const KEYWORDS = `alias break buffer case centroid coherent const continue continuing default discard do else enable flat
  fn for highp if in inout layout let loop lowp mediump noperspective out override precise precision readonly restrict
  return shared smooth struct switch uniform var volatile while writeonly cbuffer groupshared register static`;

const TYPE =
  /^(void|bool|u?int|float|double|[fiu](16|32|64)|[biud]?(vec|mat)\d(x\d)?[fhiu]?|array|atomic|ptr|[iu]?(sampler|image|texture)(\d\w*|Cube\w*|Buffer|_\w+)|sampler)$/;

const HLSL_TYPE = /^((float|half|double|u?int|bool)(\d(x\d)?)?|\w*(Texture(\dD|Cube)\w*|Buffer|SamplerState))$/;

const parser = clike({
  name: "shader",
  keywords: Object.fromEntries(KEYWORDS.split(/\s+/).map((word) => [word, true])),
  // The mode takes a test in place of a set, though its types don't say so.
  types: ((word: string) => TYPE.test(word) || HLSL_TYPE.test(word)) as never,
  atoms: { true: true, false: true },
  hooks: {
    "#": (stream: { eatWhile(match: RegExp): boolean }) => stream.eatWhile(/\w/) && "meta",
    "@": (stream: { eatWhile(match: RegExp): boolean }) => stream.eatWhile(/\w/) && "meta",
  },
});

const style = HighlightStyle.define([
  { tag: tags.keyword, class: "token-keyword" },
  { tag: tags.typeName, class: "token-type" },
  { tag: [tags.number, tags.atom], class: "token-number" },
  { tag: tags.string, class: "token-string" },
  { tag: tags.comment, class: "token-comment" },
  { tag: tags.meta, class: "token-label" },
]);

export const colours: Extension = [StreamLanguage.define(parser), syntaxHighlighting(style)];
