#version 460
// Storage images of each kind of format, read and written in place.
layout(local_size_x = 5, local_size_y = 3) in;
layout(binding = 0, rgba32f) uniform image2D image_rgba32f;
layout(binding = 1, rg16f) uniform image2D image_rg16f;
layout(binding = 2, r16f) uniform image2D image_r16f;
layout(binding = 3, r11f_g11f_b10f) uniform image2D image_r11f_g11f_b10f;
layout(binding = 4, rgba16) uniform image2D image_rgba16;
layout(binding = 5, rgb10_a2) uniform image2D image_rgb10_a2;
layout(binding = 6, rg8) uniform image2D image_rg8;
layout(binding = 7, r8) uniform image2D image_r8;
layout(binding = 8, rgba8_snorm) uniform image2D image_rgba8_snorm;
layout(binding = 9, r16_snorm) uniform image2D image_r16_snorm;
layout(binding = 10, rgba32i) uniform iimage2D image_rgba32i;
layout(binding = 11, rg16i) uniform iimage2D image_rg16i;
layout(binding = 12, r8i) uniform iimage2D image_r8i;
layout(binding = 13, rg32ui) uniform uimage2D image_rg32ui;
layout(binding = 14, rgb10_a2ui) uniform uimage2D image_rgb10_a2ui;
layout(binding = 15, r16ui) uniform uimage2D image_r16ui;
layout(binding = 16, rgba8) uniform imageCube cube;
layout(binding = 17, r32f) uniform image1DArray lines;
layout(binding = 18, rgba16f) uniform imageBuffer texels;
void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    vec4 colour = vec4(vec2(at) / 6 - 0.25, 0.3, 0.9);
    imageStore(image_rgba32f, at, imageLoad(image_rgba32f, at).yxwz * 0.5 + colour);
    imageStore(image_rg16f, at, imageLoad(image_rg16f, at).yxwz * 0.5 + colour);
    imageStore(image_r16f, at, imageLoad(image_r16f, at).yxwz * 0.5 + colour);
    imageStore(image_r11f_g11f_b10f, at, imageLoad(image_r11f_g11f_b10f, at).yxwz * 0.5 + colour);
    imageStore(image_rgba16, at, imageLoad(image_rgba16, at).yxwz * 0.5 + colour);
    imageStore(image_rgb10_a2, at, imageLoad(image_rgb10_a2, at).yxwz * 0.5 + colour);
    imageStore(image_rg8, at, imageLoad(image_rg8, at).yxwz * 0.5 + colour);
    imageStore(image_r8, at, imageLoad(image_r8, at).yxwz * 0.5 + colour);
    imageStore(image_rgba8_snorm, at, imageLoad(image_rgba8_snorm, at).yxwz * 0.5 + colour);
    imageStore(image_r16_snorm, at, imageLoad(image_r16_snorm, at).yxwz * 0.5 + colour);
    imageStore(image_rgba32i, at, imageLoad(image_rgba32i, at).yxwz / 4 - ivec4(at, at));
    imageStore(image_rg16i, at, imageLoad(image_rg16i, at).yxwz / 4 - ivec4(at, at));
    imageStore(image_r8i, at, imageLoad(image_r8i, at).yxwz / 4 - ivec4(at, at));
    imageStore(image_rg32ui, at, imageLoad(image_rg32ui, at).yxwz / 512 + uvec4(at, 7, 1));
    imageStore(image_rgb10_a2ui, at, imageLoad(image_rgb10_a2ui, at).yxwz / 512 + uvec4(at, 7, 1));
    imageStore(image_r16ui, at, imageLoad(image_r16ui, at).yxwz / 512 + uvec4(at, 7, 1));
    imageStore(cube, ivec3(at, at.x % 6), colour);
    imageStore(lines, at, vec4(imageSize(lines).y));
    imageStore(texels, at.y * 10 + at.x, colour);
}
