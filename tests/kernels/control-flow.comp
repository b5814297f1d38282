#version 460
// Fallthrough, exits from several constructs at once, values that outlive their block, and phis that swap.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint values[]; };
struct Pair { uint low; uint parts[3]; };
Pair kept;
void mingle(inout uint a, inout Pair pair, out uint b) { b = a + pair.parts[a % 3]; pair.parts[b % 3] += a; a ^= pair.low++; }
uint search(uint x) {
    for (uint i = 0;; i++) {
        switch ((x + i) % 7) {
        case 0: continue;
        case 1: x += 3;
        default: x ^= 5; if (x % 4 == 0) break;
        case 4: case 5: for (uint j = 0; j < 5; j++) { if (j == x % 6) break; if (x % 11 == 3) return x + j; x += j; } break;
        case 6: switch (x % 3) { case 0: return i; case 1: continue; } x++;
        }
        if (i > 9) return x;
    }
}
void main() {
    uint id = gl_GlobalInvocationID.x, a = values[id], b = 1, c = 2;
    for (uint i = 0; i < id % 5; i++) { uint t = a; a = b; b = c; c = t; }
    uint last;
    do { last = a; a = a / 2 + b; if (a % 3 == 0) continue; b++; } while (a % 4 != 0 && b < 40 && a != last);
    Pair pair = Pair(id, uint[](1, 2, 3));
    kept = pair;
    mingle(a, pair, c);
    mingle(pair.parts[id % 3], kept, b);
    while (true) { if (++c % 8 == 0 || search(c) % 5 == 0) break; }
    values[id] = search(id) + a * 3 + b * 5 + c * 7 + last * 11 + pair.parts[1] + kept.parts[2];
}
