#!/usr/bin/env bash
# Compiles a fragment shader of so many lighting functions, each about 2 KB: bench/shader.sh COUNT OUT.spv. Needs glslang.
set -euo pipefail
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
  for n in $(seq "$1"); do
    cat <<GLSL
vec3 shade$n(vec3 base) {
  vec3 sum = base * 0.0$n;
  for (int i = 0; i < scene.count; i++) {
    vec3 toLight = scene.lights[i].position.xyz - position;
    float lambert = dot(normalize(toLight), normal);
    if (lambert <= 0.0) continue;
    vec4 projected = scene.lights[i].shadow * vec4(position, 1.0);
    if (texture(maps[$((n % 4))], projected.xy / projected.w).r < projected.z) lambert *= 0.$n;
    vec3 halfway = normalize(toLight + scene.eye - position);
    sum += scene.lights[i].colour.rgb * (base * lambert + pow(max(dot(halfway, normal), 0.0), $n.0));
  }
  return sum;
}
GLSL
  done
  echo "void main() { vec3 lit = vec3(0.5);"
  seq -f "lit = shade%g(lit);" "$1"
  echo "colour = vec4(lit, 1.0); }"
} | glslang --quiet -V --stdin -S frag -o "$2"
