// What SPIR-V has and WGSL lacks. Blank lines part the declarations, and each may use only those below it.

// Whether any invocation of the workgroup is still in the loop. WGSL counts the answer as uniform.
fn any_awake(index: u32) -> bool {
    if skip_to == 0u { atomicStore(&awake_votes, 1u); }
    workgroupBarrier();
    if index == 0u { awake_verdict = atomicExchange(&awake_votes, 0u); }
    return workgroupUniformLoad(&awake_verdict) != 0u;
}

var<workgroup> awake_votes: atomic<u32>;

var<workgroup> awake_verdict: u32;

// WGSL needs every invocation to reach every barrier. So one that branches past a barrier goes along, idle, until
// it comes to the place with this number. Zero means that it is awake.
var<private> skip_to: u32;

// WGSL refuses infinities and NaNs in constant expressions.
fn from_bits(bits: u32) -> f32 { return bitcast<f32>(bits); }

fn number_clamp(x: f32, low: f32, high: f32) -> f32 { return number_min(number_max(x, low), high); }

fn number_min(x: f32, y: f32) -> f32 { return select(select(min(x, y), x, is_nan(y)), y, is_nan(x)); }

fn number_max(x: f32, y: f32) -> f32 { return select(select(max(x, y), x, is_nan(y)), y, is_nan(x)); }

// WGSL may assume that there are no NaNs, so these look at the bits.
fn is_nan(x: f32) -> bool { return (bitcast<u32>(x) & 0x7fffffffu) > 0x7f800000u; }

fn is_inf(x: f32) -> bool { return (bitcast<u32>(x) & 0x7fffffffu) == 0x7f800000u; }

fn float_mod(x: f32, y: f32) -> f32 { return x - y * floor(x / y); }

fn signed_mod(x: i32, y: i32) -> i32 {
    let rest = x % y;
    return select(rest, rest + y, rest != 0 && (rest ^ y) < 0);
}

fn signed_mul_high(x: u32, y: u32) -> u32 {
    return mul_high(x, y) - select(0u, y, i32(x) < 0) - select(0u, x, i32(y) < 0);
}

fn mul_high(x: u32, y: u32) -> u32 {
    let first = (x >> 16u) * (y & 0xffffu) + (((x & 0xffffu) * (y & 0xffffu)) >> 16u);
    let second = (x & 0xffffu) * (y >> 16u) + (first & 0xffffu);
    return (x >> 16u) * (y >> 16u) + (first >> 16u) + (second >> 16u);
}

fn saturating_add(x: i32, y: i32) -> i32 {
    return select(x + y, (x >> 31u) ^ 0x7fffffff, ((x ^ (x + y)) & (y ^ (x + y))) < 0);
}

fn saturating_sub(x: i32, y: i32) -> i32 {
    return select(x - y, (x >> 31u) ^ 0x7fffffff, ((x ^ y) & (x ^ (x - y))) < 0);
}

fn signed_bytes(x: u32) -> vec4i { return (vec4i(i32(x)) << vec4u(24u, 16u, 8u, 0u)) >> vec4u(24u); }

fn unsigned_bytes(x: u32) -> vec4i { return signed_bytes(x) & vec4i(255); }

fn scalar_refract(i: f32, n: f32, eta: f32) -> f32 { return refract(vec2f(i, 0.0), vec2f(n, 0.0), eta).x; }

fn inverse2(m: mat2x2f) -> mat2x2f { return mat2x2f(m[1].y, -m[0].y, -m[1].x, m[0].x) * (1.0 / determinant(m)); }

fn inverse3(m: mat3x3f) -> mat3x3f {
    return transpose(mat3x3f(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]))) * (1.0 / determinant(m));
}

fn inverse4(m: mat4x4f) -> mat4x4f {
    let s = cross(m[0].xyz, m[1].xyz);
    let t = cross(m[2].xyz, m[3].xyz);
    let u = m[0].xyz * m[1].w - m[1].xyz * m[0].w;
    let v = m[2].xyz * m[3].w - m[3].xyz * m[2].w;
    let rows = mat4x4f(
        vec4f(cross(m[1].xyz, v) + t * m[1].w, -dot(m[1].xyz, t)),
        vec4f(cross(v, m[0].xyz) - t * m[0].w, dot(m[0].xyz, t)),
        vec4f(cross(m[3].xyz, u) + s * m[3].w, -dot(m[3].xyz, s)),
        vec4f(cross(u, m[2].xyz) - s * m[2].w, dot(m[2].xyz, s)));
    return transpose(rows) * (1.0 / (dot(s, v) + dot(t, u)));
}

fn pack_halves(v: vec2f) -> u32 { return f16_bits(v.x) | (f16_bits(v.y) << 16u); }

fn unpack_halves(bits: u32) -> vec2f { return vec2f(f16_value(bits), f16_value(bits >> 16u)); }

fn quantize_f16(x: f32) -> f32 {
    let bits = f16_bits(x);
    return f16_value(select(bits, bits & 0x8000u, (bits & 0x7c00u) == 0u));
}

fn truncate_f16(x: f32) -> f32 {
    let bits = f16_bits(x);
    return f16_value(bits - u32(abs(f16_value(bits)) > abs(x)));
}

// An f16 is held in an f32 and rounded after each operation, so it works on every adapter.
fn round_f16(x: f32) -> f32 { return f16_value(f16_bits(x)); }

fn f16_bits(x: f32) -> u32 {
    let negative = (bitcast<u32>(x) >> 16u) & 0x8000u;
    let bits = bitcast<u32>(x) & 0x7fffffffu;
    if bits > 0x7f800000u { return negative | 0x7e00u; }
    if bits < 0x38800000u { return negative | u32(round(abs(x) * 0x1p24f)); }
    return negative | min((bits - 0x38000000u + 0xfffu + ((bits >> 13u) & 1u)) >> 13u, 0x7c00u);
}

fn f16_value(half: u32) -> f32 {
    let bits = half & 0x7fffu;
    let normal = (bits << 13u) + select(0x38000000u, 0x70000000u, bits >= 0x7c00u);
    return bitcast<f32>(((half & 0x8000u) << 16u) | select(normal, bitcast<u32>(f32(bits) * 0x1p-24f), bits < 0x400u));
}

// The ballot of the lanes from `first` up to but not including `end`.
fn lanes_between(first: u32, end: u32) -> vec4u { return lanes_below(end) & ~lanes_below(first); }

fn lanes_below(end: u32) -> vec4u {
    let starts = vec4u(0u, 32u, 64u, 96u);
    let counts = max(vec4u(end), starts) - starts;
    return select((vec4u(1u) << counts) - vec4u(1u), vec4u(0xffffffffu), counts >= vec4u(32u));
}

fn ballot_has(ballot: vec4u, lane: u32) -> bool { return ((ballot[(lane / 32u) & 3u] >> lane) & 1u) != 0u; }

fn ballot_count(ballot: vec4u) -> u32 { return dot(countOneBits(ballot), vec4u(1u)); }

fn ballot_first(ballot: vec4u) -> u32 {
    let lanes = firstTrailingBit(ballot) | vec4u(0u, 32u, 64u, 96u);
    return min(min(lanes.x, lanes.y), min(lanes.z, lanes.w));
}

fn ballot_last(ballot: vec4u) -> u32 {
    let lanes = vec4i(firstLeadingBit(ballot) | vec4u(0u, 32u, 64u, 96u));
    return u32(max(max(lanes.x, lanes.y), max(lanes.z, lanes.w)));
}

// A sampler's state has: bit 0, linear filtering; bits 1-2, clamp, repeat, mirror or border; bit 3, coordinates in
// texels; bits 4-6, whether less, equal and greater pass a comparison.
fn sampler_wrap(state: u32, i: i32, size: i32) -> i32 {
    let twice = (i % (2 * size) + 2 * size) % (2 * size);
    switch (state >> 1u) & 3u {
        case 0u { return clamp(i, 0, size - 1); }
        case 1u { return twice % size; }
        case 2u { return min(twice, 2 * size - 1 - twice); }
        default { return i; }
    }
}

fn sampler_compare(state: u32, reference: f32, depth: f32) -> f32 {
    return f32((state >> (4u + u32(reference >= depth) + u32(reference > depth))) & 1u);
}

// The texel of a cube that a place one step past the edge of its face stands for.
fn cube_neighbour(p: vec3i, size: i32) -> vec3i {
    let s = (f32(p.x) + 0.5) / f32(size) * 2.0 - 1.0;
    let t = (f32(p.y) + 0.5) / f32(size) * 2.0 - 1.0;
    let directions = array(
        vec3f(1.0, -t, -s), vec3f(-1.0, -t, s), vec3f(s, 1.0, t), vec3f(s, -1.0, -t), vec3f(s, -t, 1.0), vec3f(-s, -t, -1.0));
    let place = cube_face(directions[p.z % 6]);
    return vec3i(clamp(vec2i(floor(place.xy * f32(size))), vec2i(0), vec2i(size - 1)), p.z - p.z % 6 + i32(place.z));
}

// Where a direction meets a cube: the place on the face, from 0 to 1, and the face.
fn cube_face(d: vec3f) -> vec3f {
    let a = abs(d);
    var place = vec3f(vec2f(-d.z * sign(d.x), -d.y) / a.x, f32(d.x < 0.0));
    if a.y >= a.x { place = vec3f(vec2f(d.x, d.z * sign(d.y)) / a.y, 2.0 + f32(d.y < 0.0)); }
    if a.z >= max(a.x, a.y) { place = vec3f(vec2f(d.x * sign(d.z), -d.y) / a.z, 4.0 + f32(d.z < 0.0)); }
    return vec3f(clamp(place.xy * 0.5 + 0.5, vec2f(0.0), vec2f(0.99999994)), place.z);
}
