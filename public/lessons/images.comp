#version 450
layout(local_size_x = 4) in;
layout(binding = 0) uniform texture2D ramp;
layout(binding = 1) uniform sampler smoothly;
layout(binding = 2) buffer Result { float values[]; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  vec2 uv = vec2((float(i) + 0.5) / 4.0, 0.5);
  values[i] = textureLod(sampler2D(ramp, smoothly), uv, 0.0).r;
}
