#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba8) writeonly uniform image2D picture;

void main() {
  ivec2 p = ivec2(gl_GlobalInvocationID.xy);
  bool lit = (p.x & p.y) == 0;
  vec3 color = lit ? vec3(1.0, 0.8, 0.2) : vec3(0.0, 0.2, 0.4);
  imageStore(picture, p, vec4(color, 1.0));
}
