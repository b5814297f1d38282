#version 460
// The Mandelbrot set, coloured by how soon each point escapes.
layout(local_size_x = 8, local_size_y = 8) in;
layout(constant_id = 0) const int ITERATIONS = 24;
layout(binding = 0, rgba8) writeonly uniform image2D picture;
void main() {
    vec2 c = (vec2(gl_GlobalInvocationID.xy) + 0.5) / vec2(imageSize(picture)) * 3 - vec2(2.25, 1.5), z = vec2(0);
    int step = 0;
    for (; step < ITERATIONS && dot(z, z) < 4; step++) z = vec2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
    vec3 colour = step == ITERATIONS ? vec3(0) : 0.5 + 0.5 * cos(3 + float(step) * 0.3 + vec3(0, 0.6, 1));
    imageStore(picture, ivec2(gl_GlobalInvocationID.xy), vec4(colour, 1));
}
