#version 460
// Lookup tables of several shapes, and arrays that start as one but change.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint values[]; };
#define FOUR(f, n) f(n), f(n + 1), f(n + 2), f(n + 3)
#define SIXTEEN(f, n) FOUR(f, n), FOUR(f, n + 4), FOUR(f, n + 8), FOUR(f, n + 12)
#define SQUARE(n) uint((n) * (n))
#define POINT(n) vec3(n, 2 * (n), 0.5)
#define ENTRY(n) Entry(-(n), uvec2(n, 7), float[](n, 1, 2, 3))
struct Entry { int key; uvec2 pair; float weights[4]; };
const uint squares[] = { SIXTEEN(SQUARE, 0), SIXTEEN(SQUARE, 16), SIXTEEN(SQUARE, 32), SIXTEEN(SQUARE, 48) };
const vec3 points[] = { SIXTEEN(POINT, 0) };
Entry entries[] = { SIXTEEN(ENTRY, 0) };
void main() {
    uint id = gl_GlobalInvocationID.x % 64;
    uint changed[64] = squares;
    changed[id / 2] = 5;
    vec3 either[16] = points;
    if (id % 3 == 0) either = vec3[](SIXTEEN(POINT, 9));
    Entry entry = entries[id % 16];
    values[gl_GlobalInvocationID.x] = squares[id] + squares[63 - id] * 3 + changed[id % 7] + uint(points[id % 16].y)
        + uint(either[id / 4].x) * 1000 + uint(entry.key) * 17 + entry.pair.x + uint(entries[id / 4].weights[id % 4]);
}
