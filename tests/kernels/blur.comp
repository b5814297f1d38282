#version 460
// A Gaussian blur, from a sampled picture to a storage image.
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1, rgba8) writeonly uniform image2D blurred;
layout(push_constant) uniform Settings { int radius; float sigma; };
void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(blurred);
    if (any(greaterThanEqual(pixel, size))) return;
    vec4 sum = vec4(0);
    float weights = 0;
    for (int y = -radius; y <= radius; y++)
        for (int x = -radius; x <= radius; x++) {
            float weight = exp(-float(x * x + y * y) / (2 * sigma * sigma));
            sum += weight * textureLod(picture, (vec2(pixel + ivec2(x, y)) + 0.5) / vec2(size), 0);
            weights += weight;
        }
    imageStore(blurred, pixel, sum / weights);
}
