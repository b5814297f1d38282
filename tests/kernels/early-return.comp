#version 460
// Invocations past the end return before a barrier. GPUs allow that, and WGSL doesn't.
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { uint values[]; };
shared uint tile[8];
void main() {
    uint id = gl_GlobalInvocationID.x;
    if (id >= values.length()) return;
    tile[id % 8] = values[id];
    barrier();
    values[id] = tile[id % 8 ^ 1];
}
