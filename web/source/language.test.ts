import { expect, test } from "vitest";
import { isSource, kindOf } from "./language";

test.each([
  ["a.vert", "", "vert"],
  ["A.FRAG", "layout(local_size_x = 1) in;", "frag"],
  ["a.comp.glsl", "", "comp"],
  ["blur_vs.glsl", "", "vert"],
  ["refs.glsl", "gl_Position = p;", "vert"],
  ["a.glsl", "#pragma shader_stage(compute)", "comp"],
  ["a.glsl", "// gl_Position\n/* local_size_x */", "frag"],
  ["a.glsl", "gl_Position = p; EmitVertex();", "geom"],
  ["pasted", "@fragment fn f() {}", "wgsl"],
])("%s holding %j is %s", (name, text, kind) => {
  expect(kindOf(name, text)).toBe(kind);
});

test("a broken module is not source, whatever its name or the source that it quotes", () => {
  expect(isSource("a.frag", 'OpCapability Shader\nOpSource GLSL 450 %1 "\n#version 450\n"')).toBe(false);
  expect(isSource("a", 'spirv.module {\n "void main() {"')).toBe(false);
  expect(isSource("a.frag", "\x03\x02\x23\x07\0\0")).toBe(false);
  expect(isSource("notes.txt", "hello")).toBe(false);
  expect(isSource("a", "// for spirv.module\n#version 450")).toBe(true);
});
