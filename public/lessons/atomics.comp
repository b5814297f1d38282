#version 450
layout(local_size_x = 8) in;
layout(binding = 0) readonly buffer Votes { uint votes[]; };
layout(binding = 1) buffer Tally { uint tally[]; };

void main() {
  uint choice = votes[gl_GlobalInvocationID.x];
  atomicAdd(tally[choice], 1u);
}
