/** Tells which language and stage a text is in, from its file name or else from what it says. */

/** By glslang's file extensions. Links hold the keys, so they never change. */
export const LANGUAGES = {
  vert: "GLSL vertex",
  frag: "GLSL fragment",
  comp: "GLSL compute",
  wgsl: "WGSL",
} as const;

export type Language = keyof typeof LANGUAGES;

/** Stages that the page's build of glslang leaves out. */
export const OTHER_STAGES = {
  geom: "geometry",
  tesc: "tessellation",
  mesh: "mesh and task",
  rgen: "ray tracing",
} as const;

type Kind = Language | keyof typeof OTHER_STAGES;
type Signs = readonly (readonly [Kind, RegExp])[];

/** As in `blur.frag`, `blur.fs`, `blur.frag.glsl` and `blur_frag.glsl`. */
const named = (extensions: string) => new RegExp(`\\.(${extensions})$|(^|[._-])(${extensions})\\.glsl$`, "i");

const NAMES: Signs = [
  ["wgsl", /\.wgsl$/i],
  ["vert", named("vert|vertex|vs|vsh")],
  ["frag", named("frag|fragment|fs|fsh")],
  ["comp", named("comp|compute|csh")],
  ["geom", named("geom")],
  ["tesc", named("tesc|tese")],
  ["mesh", named("mesh|task")],
  ["rgen", named("rgen|rint|rahit|rchit|rmiss|rcall")],
];

/** The first that matches decides: a mesh shader has a local size too, and a geometry shader writes `gl_Position`. */
const STAGE_SIGNS: Signs = [
  ["vert", /#\s*pragma\s+shader_stage\s*\(\s*vertex/],
  ["frag", /#\s*pragma\s+shader_stage\s*\(\s*fragment/],
  ["comp", /#\s*pragma\s+shader_stage\s*\(\s*compute/],
  ["mesh", /\b(SetMeshOutputsEXT|EmitMeshTasksEXT|max_primitives)\b/],
  ["rgen", /\b(rayPayload(In)?|hitAttribute|gl_LaunchID)(EXT|NV)\b/],
  ["geom", /\b(EmitVertex|max_vertices)\b/],
  ["tesc", /\bgl_Tess(Coord|LevelOuter)\b/],
  ["comp", /\b(local_size_[xyz](_id)?|gl_(Global|Local)InvocationID|gl_WorkGroupID)\b/],
  ["vert", /\bgl_(Position|PointSize|VertexIndex|InstanceIndex)\b/],
];

/** A module, even a broken one, may quote its source. */
const MODULE = /\0|\bspirv\.\w|\bgpu\.(module|func)\b|\bOp(Capability|MemoryModel)\b|0x0?7230203/i;
const GLSL = /^[ \t]*#[ \t]*version[ \t]+\d|\bvoid\s+main\s*\(/m;
const WGSL = /@(vertex|fragment|compute)\b/;
const COMMENTS = /\/\/.*|\/\*[\s\S]*?(\*\/|$)/g;

function firstMatch(signs: Signs, text: string): Kind | undefined {
  return signs.find(([, sign]) => sign.test(text))?.[0];
}

export function isModule(text: string): boolean {
  return MODULE.test(text.replace(COMMENTS, " "));
}

export function isSource(name: string, text: string): boolean {
  const code = text.replace(COMMENTS, " ");
  if (isModule(text)) return false;
  return firstMatch(NAMES, name) !== undefined || /\.glsl$/i.test(name) || GLSL.test(code) || WGSL.test(code);
}

export function kindOf(name: string, text: string): Kind {
  const code = text.replace(COMMENTS, " ");
  return firstMatch(NAMES, name) ?? (WGSL.test(code) ? "wgsl" : firstMatch(STAGE_SIGNS, code)) ?? "frag";
}

export function isLanguage(kind: unknown): kind is Language {
  return typeof kind === "string" && Object.hasOwn(LANGUAGES, kind);
}
