#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { uint values[]; };

void main() {
  uint n = gl_GlobalInvocationID.x;
  uint sum = 0u;
  for (uint k = 1u; k <= n; k++) {
    sum += k;
  }
  values[n] = sum;
}
