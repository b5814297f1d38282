/** The source editor, as a user handles it. */

import type { Locator } from "@playwright/test";
import type { Playground } from "./playground";

export const GLSL = `#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() {
  float glow = sin(uv.x);
  color = vec4(glow * 0.25);
}
`;

export const WGSL = `@group(0) @binding(0) var<storage, read_write> values: array<f32>;
override gain = 0.25;
@compute @workgroup_size(4)
fn main(@builtin(global_invocation_id) id: vec3u) {
  values[id.x] = sin(values[id.x]) * gain;
}
`;

export function code({ page }: Playground): Locator {
  return page.getByRole("textbox", { name: "Shader code" });
}

export function compilation({ page }: Playground): Locator {
  return page.getByRole("status", { name: "Compilation" });
}

export function compileErrors({ page }: Playground): Locator {
  return page.getByRole("region", { name: "Compile errors" }).getByRole("listitem");
}

export async function retype(lab: Playground, text: string): Promise<void> {
  await code(lab).press("ControlOrMeta+a");
  await lab.paste(code(lab), text);
}
