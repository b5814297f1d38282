#version 460
// Barriers that are uniform, though WGSL can't see it: their conditions come from writable and shared memory.
layout(local_size_x = 16) in;
layout(binding = 0) buffer Data { uint rounds; uint values[]; };
shared uint tile[16], leader;
uint exchange(uint value, uint distance) {
    if (distance == 0) return value + 100;
    tile[gl_LocalInvocationIndex] = value;
    barrier();
    uint other = tile[(gl_LocalInvocationIndex + distance) % 16];
    barrier();
    return other;
}
void main() {
    uint own = values[gl_GlobalInvocationID.x];
    if (gl_LocalInvocationIndex == 3) leader = own % 5;
    barrier();
    for (uint round = 0; round < rounds + leader; round++) {
        if (round == 1) continue;
        switch ((round + leader) % 4) {
        case 0: own += exchange(own, round);
        case 1: own ^= exchange(own * 3, 2); break;
        case 2: if (own % 2 == 0) break; own += 7; break;
        default: own = exchange(own, 5) + 1; if (round > 7) { values[gl_GlobalInvocationID.x] = own; return; }
        }
        for (uint i = 0; i < own % 3; i++) own += i + 2;
    }
    uint tries = 0;
    do { own += exchange(own, 1); } while (++tries < leader);
    values[gl_GlobalInvocationID.x] = own + 1000;
}
