#version 460
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_EXT_shader_16bit_storage : require
// 16-bit floats: rounding, overflow, and neighbours that share a word.
layout(local_size_x = 32) in;
layout(binding = 0) buffer Singles { float16_t singles[]; };
struct Mixed { float16_t a; f16vec3 b; float c; f16mat2 d; };
layout(binding = 1) buffer Structs { Mixed structs[]; };
layout(binding = 2) buffer Bits { uint bits[]; };
shared float16_t tile[32];
void main() {
    uint id = gl_GlobalInvocationID.x;
    precise float16_t x = singles[id], third = x * 0.333hf, huge = x * 400.0hf, tiny = third * 0.0001hf;
    tile[id % 32] = third;
    barrier();
    singles[id] = tile[id % 32 ^ 1];
    structs[id].b = structs[id].b.zxy + f16vec3(x);
    structs[id].d = structs[id].d * third;
    structs[id].c = float(structs[id].a + 2048.0hf);
    bits[id] = packFloat2x16(f16vec2(huge, tiny)) ^ packFloat2x16(unpackFloat2x16(id * 0x01010101u % 0x70007000u & 0x7bff7bffu).yx);
}
