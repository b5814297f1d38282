#!/usr/bin/env bash
# Compiles a fragment shader of so many lighting steps, each about 2 KB. Needs glslang.
#   bench/shader.sh COUNT OUT.spv [functions | one-function] [GLSLANG OPTION]...
set -euo pipefail
count=$1 out=$2 shape=${3:-functions}

step() {
  cat <<GLSL
  vec3 sum = base * 0.0$1;
  for (int i = 0; i < scene.count; i++) {
    vec3 toLight = scene.lights[i].position.xyz - position;
    float lambert = dot(normalize(toLight), normal);
    if (lambert <= 0.0) continue;
    vec4 projected = scene.lights[i].shadow * vec4(position, 1.0);
    if (texture(maps[$(($1 % 4))], projected.xy / projected.w).r < projected.z) lambert *= 0.$1;
    vec3 halfway = normalize(toLight + scene.eye - position);
    sum += scene.lights[i].colour.rgb * (base * lambert + pow(max(dot(halfway, normal), 0.0), $1.0));
  }
GLSL
}

{
  cat <<'GLSL'
#version 450
struct Light { vec4 position; vec4 colour; mat4 shadow; };
layout(binding = 0) uniform Scene { Light lights[16]; vec3 eye; int count; } scene;
layout(binding = 1) uniform sampler2D maps[4];
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec4 colour;
GLSL
  if [[ $shape == functions ]]; then
    for n in $(seq "$count"); do echo "vec3 shade$n(vec3 base) {" && step "$n" && echo "return sum; }"; done
    echo "void main() { vec3 lit = vec3(0.5);"
    seq -f "lit = shade%g(lit);" "$count"
  else
    echo "void main() { vec3 lit = vec3(0.5);"
    for n in $(seq "$count"); do echo "{ vec3 base = lit;" && step "$n" && echo "lit = sum; }"; done
  fi
  echo "colour = vec4(lit, 1.0); }"
} | glslang --quiet -V "${@:4}" --stdin -S frag -o "$out"
