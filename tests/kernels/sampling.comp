#version 460
// Each kind of sampled image.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { vec4 results[]; };
layout(binding = 3) uniform sampler1DArray lines;
layout(binding = 4) uniform sampler3D volume;
layout(binding = 5) uniform samplerCubeArray cubes;
layout(binding = 6) uniform sampler2DArrayShadow shadows;
layout(binding = 7) uniform isampler2D integers;
layout(binding = 8) uniform samplerBuffer texels;
layout(binding = 9) uniform sampler2D several[2];
uint next;
void put(vec4 x) { results[gl_GlobalInvocationID.x * 24 + next++] = x; }
void main() {
    next = 0;
    int id = int(gl_GlobalInvocationID.x);
    vec3 place = vec3(id * 37 % 64, id * 11 % 64, id * 23 % 64) / 23 - vec3(0.813, 0.931, 1.277);
    put(textureLod(lines, place.xy * 2, 0));
    put(textureLod(volume, place, 0));
    put(textureLod(cubes, vec4(place - 0.5, id % 2), 0));
    put(vec4(textureGrad(shadows, vec4(place.xy, id % 2, 0.5), vec2(0), vec2(0))));
    put(textureGather(shadows, vec3(place.xy, 1), 0.4));
    put(vec4(textureLod(integers, place.xy, 0)));
    put(texelFetch(texels, id % 10));
    put(textureLod(several[1], place.xy, 0));
    put(vec4(textureSize(cubes, 0), textureSize(texels)));
    put(vec4(textureSize(lines, 0), textureSize(volume, 0).z, textureQueryLevels(volume)));
}
