#version 450

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
  float glow = 1.0 - length(uv);
  color = vec4(uv, glow, 1.0);
}
