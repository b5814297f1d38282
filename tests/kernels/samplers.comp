#version 460
#extension GL_EXT_samplerless_texture_functions : require
// Separate samplers: each address mode, offsets, projection and gathers.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { vec4 results[]; };
layout(binding = 1) uniform texture2D plain;
layout(binding = 2) uniform sampler samplers[4];
uint next;
void put(vec4 x) { results[gl_GlobalInvocationID.x * 24 + next++] = x; }
vec4 through(texture2D image, sampler state, vec2 place) { return textureLod(sampler2D(image, state), place, 0); }
void main() {
    next = 0;
    int id = int(gl_GlobalInvocationID.x);
    vec3 place = vec3(id * 37 % 64, id * 11 % 64, id * 23 % 64) / 23 - vec3(0.813, 0.931, 1.277);
    for (int i = 0; i < 4; i++) put(through(plain, samplers[i], place.xy));
    put(textureLodOffset(sampler2D(plain, samplers[1]), place.xy, 0, ivec2(-2, 1)));
    put(textureProjLod(sampler2D(plain, samplers[2]), vec3(place.xy, 2), 0));
    put(textureGrad(sampler2D(plain, samplers[0]), place.xy, vec2(0.1), vec2(0.2)));
    put(textureGather(sampler2D(plain, samplers[1]), place.xy, 2));
    put(textureGatherOffsets(sampler2D(plain, samplers[0]), place.xy, ivec2[](ivec2(0), ivec2(1, 2), ivec2(-1, 0), ivec2(2, -2))));
    put(texelFetchOffset(plain, ivec2(id % 4, id % 3), 0, ivec2(1)));
}
