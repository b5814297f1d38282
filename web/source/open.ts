import type { OpenedFile } from "../files/open";
import { showCompiled } from "./follow";
import { isModule, isSource } from "./language";
import { readSource, wantsFocus } from "./source";
import glsl from "./starters/shader.glsl?raw";
import wgsl from "./starters/shader.wgsl?raw";

/** Every damaged module comes by here, and may be huge. Its start is enough to tell. */
const SNIFFED = 1 << 20;

/** Languages that the page has no compiler for, by extension, and the command that gives their binary. */
const COMMANDS: Record<string, string> = {
  hlsl: "dxc -spirv -Zi -T PROFILE -E ENTRY FILE -Fo shader.spv",
  slang: "slangc FILE -target spirv -g -o shader.spv",
};

function refuseOtherLanguage(name: string): void {
  const command = COMMANDS[/\.(hlsl|slang)$/i.exec(name)?.[1]?.toLowerCase() ?? ""];
  if (command) throw new Error(`The page compiles only GLSL and WGSL. Run \`${command}\`, and open the binary.`);
}

/** The side pane starts closed, to leave the source and the IR half of the window each. */
function showSource(name: string, text: string, fields: OpenedFile["fields"] = {}): Promise<void> {
  const source = readSource({ ...Object(fields.source), text: text.replace(/\r\n?/g, "\n") });
  return showCompiled(name, source, { pane: "", ...fields });
}

export async function showIfSource({ name, bytes, fields }: OpenedFile): Promise<boolean> {
  const decoder = new TextDecoder();
  const start = decoder.decode(bytes.subarray(0, SNIFFED));
  if (isModule(start)) return false;
  refuseOtherLanguage(name);
  if (!isSource(name, start)) return false;
  await showSource(name, decoder.decode(bytes), fields);
  return true;
}

export function isPastedSource(text: string): boolean {
  return isSource("", text.slice(0, SNIFFED));
}

export function showStarter(language: "GLSL" | "WGSL"): Promise<void> {
  wantsFocus.value = true;
  return language === "GLSL" ? showSource("shader.glsl", glsl) : showSource("shader.wgsl", wgsl);
}
