#version 460
#extension GL_EXT_nonuniform_qualifier : require
// More buffers than any adapter binds, chosen at run time, in a set past WebGPU's four.
layout(local_size_x = 2) in;
layout(set = 9, binding = 0) buffer Many { uint items[]; } many[200];
void main() {
    uint id = gl_GlobalInvocationID.x, other = 100 + id * 99;
    many[nonuniformEXT(id)].items[1] = many[nonuniformEXT(other)].items[0] + many[nonuniformEXT(other)].items.length();
}
