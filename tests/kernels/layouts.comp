#version 460
#extension GL_EXT_scalar_block_layout : require
// Every block layout, row-major matrices, whole-struct copies, and aliased and sparse bindings.
layout(local_size_x = 4) in;
struct Part { vec3 place; float weights[2]; mat2 turn; };
layout(set = 0, binding = 0, std140) uniform Padded { Part padded[4]; layout(row_major) mat3x2 wide; layout(offset = 512) float far; };
layout(set = 0, binding = 7, scalar) buffer Tight { float first; Part tight[]; };
layout(set = 5, binding = 900, std430, row_major) buffer Rows { mat2x3 rows[]; };
layout(set = 1, binding = 1) buffer AsFloats { vec2 pairs[]; };
layout(set = 1, binding = 1) buffer AsWords { uint words[]; };
layout(push_constant) uniform Push { layout(offset = 16) vec3 shift; int pick; };
void main() {
    uint id = gl_GlobalInvocationID.x;
    Part part = padded[id];
    part.place += shift + tight[id].place.zxy * far;
    part.turn[1] += wide * part.place;
    tight[id] = part;
    rows[id][1] = part.place;
    rows[id][0][id % 3] = part.weights[1] + float(tight.length());
    rows[id + 4] = rows[id] * part.turn;
    words[id * 2 + 1] = floatBitsToUint(pairs[id].x * pick);
}
