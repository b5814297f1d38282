// Generics, interfaces, structured and byte-address buffers, and parameters passed by reference.
struct Particle { float3 position; float mass; float3 velocity; uint flags; float2x3 frame; };
interface IForce { float3 on(Particle particle); }
struct Gravity : IForce { float strength; float3 on(Particle particle) { return float3(0, -strength * particle.mass, 0); } }
struct Drag : IForce { float3 on(Particle particle) { return -0.125 * particle.velocity; } }
void apply<F : IForce>(F force, inout Particle particle, float dt) { particle.velocity += force.on(particle) * dt / particle.mass; }

cbuffer Settings { float dt; uint count; float4x4 transform; };
RWStructuredBuffer<Particle> particles;
RWByteAddressBuffer totals;
StructuredBuffer<float> strengths;
groupshared uint flagged;

[shader("compute")]
[numthreads(32, 1, 1)]
void main(uint3 id : SV_DispatchThreadID, uint index : SV_GroupIndex) {
    if (index == 0) flagged = 0;
    GroupMemoryBarrierWithGroupSync();
    if (id.x < count) {
        Particle particle = particles[id.x];
        Gravity gravity = { strengths[id.x] };
        for (int step = 0; step < 3; step++) {
            apply(gravity, particle, dt);
            switch (particle.flags % 4) {
            case 0: continue;
            case 1: apply(Drag(), particle, dt); break;
            default: particle.frame[step % 2] += particle.velocity;
            }
            particle.position += mul(transform, float4(particle.velocity, 1)).xyz * dt;
        }
        particles[id.x] = particle;
        InterlockedAdd(flagged, particle.flags % 3);
    }
    GroupMemoryBarrierWithGroupSync();
    if (index == 0) totals.InterlockedAdd(4, flagged);
    totals.InterlockedMax(8, WaveActiveMax(id.x));
}
