#version 460
#extension GL_EXT_shader_atomic_float : require
// Atomics of both signs on buffers, shared memory and images, beside plain accesses to the same memory.
layout(local_size_x = 32) in;
layout(binding = 0) buffer Totals { int lowest, highest; uint bits, claimed, winners; float sum; int groups[]; };
layout(binding = 1, r32i) uniform iimage2D counts;
struct Tally { float scale; int lowest; uint bins[3]; bool seen; };
shared Tally tally;
void main() {
    int id = int(gl_GlobalInvocationID.x), value = id * 37 % 101 - 50;
    if (gl_LocalInvocationIndex == 0) tally = Tally(2.0, 0, uint[](0, 0, 0), true);
    barrier();
    atomicMin(tally.lowest, value);
    atomicAdd(tally.bins[id % 3], 1);
    atomicMin(lowest, value);
    atomicMax(highest, value);
    atomicXor(bits, uint(id) * 0x9e3779b9u);
    if (atomicCompSwap(claimed, 0, 9) == 0) atomicAdd(winners, 1);
    atomicAdd(sum, float(value) / 4);
    imageAtomicAdd(counts, ivec2(id % 5, id % 3), value);
    imageAtomicMin(counts, ivec2(7, 7), value);
    barrier();
    Tally copy = tally;
    if (gl_LocalInvocationIndex == 0 && copy.seen) groups[gl_WorkGroupID.x] = int(copy.scale) * copy.lowest * 100 + int(copy.bins[1]);
}
