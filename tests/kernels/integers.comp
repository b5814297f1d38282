#version 460
// Integer instructions, on edge values and on constants that WGSL would refuse.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(constant_id = 0) const int ZERO = 0;
layout(constant_id = 1) const uint WIDE = 40;
const int EDGES[8] = int[](0, 1, -1, 31, -0x80000000, 0x7fffffff, -77, 0x12345678);
uint next;
void put(uint x) { results[gl_GlobalInvocationID.x * 64 + next++] = x; }
void put(int x) { put(uint(x)); }
void put(uvec2 x) { put(x.x); put(x.y); }
void main() {
    uint id = gl_GlobalInvocationID.x;
    next = 0;
    int a = EDGES[id % 8], b = EDGES[id / 8 % 8], high, low;
    uint x = uint(a), y = uint(b), carry;
    put(a + b); put(a * b); put(-a); put(abs(a)); put(sign(a)); put(~x); put(a >> (y & 31)); put(x >> (b & 31)); put(a << (y & 31));
    if (b != 0 && !(a == -0x80000000 && b == -1)) { put(a / b); put(x / y); put(x % y); } else next += 3;
    put((a & 0xffff) % ((b & 63) + 1));
    put(min(a, b)); put(max(x, y)); put(clamp(a, -5, 40)); put(clamp(x, 3u, 0xfffffff0u));
    put(bitCount(a)); put(findLSB(a)); put(findMSB(a)); put(findMSB(x)); put(bitfieldReverse(a));
    put(bitfieldExtract(a, int(id % 16), 9)); put(bitfieldExtract(x, 28, 4)); put(bitfieldExtract(a, 0, 0)); put(bitfieldInsert(x, y, int(id % 8), 20));
    put(uaddCarry(x, y, carry)); put(carry); put(usubBorrow(x, y, carry)); put(carry);
    imulExtended(a, b, high, low); put(high); put(low);
    uvec2 highs, lows;
    umulExtended(uvec2(x, y), uvec2(y), highs, lows); put(highs); put(lows);
    put(uvec2(lessThan(ivec2(a, b), ivec2(b, a)))); put(mix(uvec2(1), uvec2(2), bvec2(x < y, x > y)));
    put(packUnorm4x8(unpackUnorm4x8(x))); put(packSnorm2x16(unpackSnorm2x16(x)));
    put(floatBitsToUint(float(a))); put(floatBitsToUint(float(x))); put(int(float(a >> 4) * 1.5)); put(uint(float(x >> 9) + 0.75));
    if (id > 1000) { put(a / ZERO); put(x << WIDE); put(bitfieldExtract(x, int(WIDE), 9)); put(clamp(x, WIDE, 2u)); put(EDGES[WIDE]); }
}
