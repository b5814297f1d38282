#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { uint values[]; };

void main() {
  uint n = values[gl_GlobalInvocationID.x];
  uint steps = 0u;
  while (n > 1u) {
    if (n % 2u == 0u) n /= 2u;
    else n = 3u * n + 1u;
    steps++;
  }
  values[gl_GlobalInvocationID.x] = steps;
}
