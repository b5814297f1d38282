// A Sobel filter with a separate texture and sampler, images passed to functions, and entry point parameters.
Texture2D<float4> picture;
SamplerState state;
RWTexture2D<float4> edges;
RWBuffer<uint> histogram;

float brightness(Texture2D<float4> image, SamplerState sampler, float2 place) {
    return dot(image.SampleLevel(sampler, place, 0).rgb, float3(0.25, 0.5, 0.25));
}

[shader("compute")]
[numthreads(8, 8, 1)]
void main(uint3 id : SV_DispatchThreadID, uniform float gain) {
    uint2 size;
    picture.GetDimensions(size.x, size.y);
    static const float weights[3] = { 1, 2, 1 };
    float2 slope = 0, centre = (id.xy + 0.5) / size;
    for (int i = -1; i <= 1; i++)
        for (int side = -1; side <= 1; side += 2) {
            slope.x += side * weights[i + 1] * brightness(picture, state, centre + float2(side, i) / size);
            slope.y += side * weights[i + 1] * brightness(picture, state, centre + float2(i, side) / size);
        }
    edges[id.xy] = float4(saturate(length(slope) * gain).xxx, picture.Load(int3(id.xy, 0)).a);
    if (id.y == 0) histogram[id.x] = f32tof16(float(id.x)) + firstbithigh(id.x + 1);
}
