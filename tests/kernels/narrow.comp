#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_scalar_block_layout : require
// 8- and 16-bit integers: wrapping, both signs, casts, and neighbours that share a word.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Bytes { uint8_t bytes[]; };
struct Odd { int8_t a; u8vec3 b; int16_t c; uint8_t d; };
layout(binding = 1, scalar) buffer Structs { Odd structs[]; };
layout(binding = 2) buffer Results { int results[]; };
uint next;
void put(int x) { results[gl_GlobalInvocationID.x * 16 + next++] = x; }
void main() {
    next = 0;
    uint id = gl_GlobalInvocationID.x;
    uint8_t u = bytes[id] * uint8_t(37);
    int8_t s = int8_t(u);
    int16_t w = int16_t(s) * 700s;
    bytes[id] = ~u >> 1;
    Odd odd = structs[id];
    structs[id] = Odd(s >> 2, odd.b.zxy + u, w + odd.c, uint8_t(odd.a - s));
    put(s / int8_t(-3)); put(u / uint8_t(3)); put(abs(s)); put(int(min(uint16_t(w), 40000us))); put(s < int8_t(5) ? 1 : 2); put(w << 3);
    put(int(pack32(u8vec4(u, odd.b)))); put(unpack8(w).y); put(unpack16(int(id) * -99991).y); put(int(float(s) * 1.5));
    put(float16BitsToInt16(float16_t(s))); put(int(uint16BitsToFloat16(uint16_t(u) + 0x5000us)));
    switch (int(s)) { case -34: put(1); break; default: put(int(uint(s))); }
}
