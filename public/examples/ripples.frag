#version 450
// Rings of light over a texture. To rebuild the binary:
//   glslang -V ripples.frag -o ripples.frag.spv
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1) uniform Ripples {
    vec2 center;
    float time;
    int rings;
} ripples;

void main() {
    float radius = distance(uv, ripples.center);
    float glow = 0.0;
    for (int ring = 1; ring <= ripples.rings; ring++) {
        glow += sin(radius * 24.5 * ring - ripples.time);
    }
    vec4 base = texture(albedo, uv);
    if (base.a < 0.125) discard;
    color = base * (1.0 + glow);
}
