import { expect, test } from "vitest";
import { textOf } from "../state/text";
import { foldAt } from "./structure";
import { isAside, nameAt, tokensOf } from "./tokens";

test.each([
  ['%i$1 = spirv.Load "Input" %"odd // name"', 'value %i$1|op spirv.Load|string "Input"|value %"odd // name"'],
  ['spirv.Branch ^merge.2 // to ^"x"', 'keyword spirv.Branch|label ^merge.2|comment // to ^"x"'],
  ['@"blur(vf2;" @.invented ^"if.true"', 'symbol @"blur(vf2;"|symbol @.invented|label ^"if.true"'],
  ["-1.5e-3 : vector<4xf32> loc(#a.frag:12:5)", "number -1.5e-3|type vector|type 4xf32|location loc(#a.frag:12:5)"],
  ["%c2e-5_f32, !a->i1", "value %c2e-5_f32|type !a|type i1"],
  ["!spirv.ptr<si32, Input>", "type !spirv.ptr|type si32|word Input"],
  ["%1 = OpFAdd %2 ; sum", "value %1|op OpFAdd|value %2|comment ; sum"],
])("the tokens of %s", (line, expected) => {
  expect([...tokensOf(line)].map(({ kind, from, to }) => `${kind} ${line.slice(from, to)}`).join("|")).toBe(expected);
});

test.each([
  ["  spirv.Debug.Line @a, 1", true],
  ['  @"a b" = spirv.CLDebug.Source "a"', true],
  ['    "void main() {\\n"', true],
  ['  %0 = spirv.Load "Input" %spirv.Debug.x', false],
])("whether %s is an aside", (line, expected) => {
  expect(isAside(line)).toBe(expected);
});

test("brackets fold to their closing line, and a run of asides into its first", () => {
  const doc = textOf(`!S = !spirv.struct<S, (
  a: f32,
), Block>
spirv.module {
  spirv.Source GLSL
    "void main() {"
    "  x();"
    "}"
  spirv.func @f() { // comment
    spirv.mlir.loop {
    ^header:
    }
  }
  spirv.func @unfinished() {`);
  const folds = Array.from({ length: doc.lines }, (_, index) => {
    const fold = foldAt(doc, doc.line(index + 1));
    return fold ? [`${index + 1}-${doc.lineAt(fold.to).number}`] : [];
  });
  expect(folds.flat()).toEqual(["1-3", "6-8", "9-13", "10-12"]);
});

test.each([
  ['%a = spirv.FNegate %"b| c" : f32', '%"b c"'],
  ["spirv.Store %pair#1|, %a", "%pair"],
  ["spirv.Return loc(#lit|_frag:2:0)", "#lit_frag"],
  ["spirv.Re|turn // %a", undefined],
])("the name at the bar in %s", (marked, name) => {
  expect(nameAt(marked.replace("|", ""), marked.indexOf("|"))?.name).toBe(name);
});
