#version 460
// GLSL's functions, matrices, and infinities and NaNs.
layout(local_size_x = 32) in;
layout(binding = 0) buffer Results { float results[]; };
uint next;
void put(float x) { results[gl_GlobalInvocationID.x * 128 + next++] = x; }
void put(vec2 x) { put(x.x); put(x.y); }
void put(vec3 x) { put(x.xy); put(x.z); }
void put(vec4 x) { put(x.xyz); put(x.w); }
void main() {
    next = 0;
    float x = (float(gl_GlobalInvocationID.x) - 15.25) / 4, y = 1.3 - x / 3, unit = x / 4.5, whole;
    vec3 v = vec3(x, y, 0.5), n = normalize(vec3(1, y, x));
    put(vec4(roundEven(x * 8), trunc(x), floor(x), ceil(x))); put(vec4(fract(x), abs(x), sign(x), mod(x, -0.7)));
    put(vec4(sin(x), cos(x), tan(unit), atan(x, y))); put(vec4(asin(unit), acos(unit), atan(x), radians(x)));
    put(vec4(sinh(x), cosh(x), tanh(x), asinh(x))); put(vec4(acosh(x + 5), atanh(unit), pow(abs(x), y), degrees(x)));
    put(vec4(exp(x), exp2(x), log(abs(x)), log2(abs(x)))); put(vec2(sqrt(abs(x)), inversesqrt(abs(x))));
    put(clamp(v, -1, 1)); put(mix(v, n, 0.25)); put(step(n, v)); put(smoothstep(-1, 2, v)); put(fma(v, n, v));
    put(cross(v, n)); put(reflect(v, n)); put(refract(normalize(v), n, 0.8)); put(faceforward(n, v, n));
    put(vec4(length(x), normalize(x), reflect(x, 1.0), faceforward(1.0, x, y))); put(vec2(refract(unit, 1.0, 0.5), distance(v, n)));
    int exponent;
    put(modf(x, whole)); put(whole); put(frexp(x, exponent)); put(float(exponent)); put(ldexp(x, exponent));
    mat4 m = mat4(4, x, 0, 1, y, 5, 1, 0, 2, 0, 6, unit, 0, 1, x, 7);
    put(inverse(m) * vec4(v, 1)); put(v * inverse(mat3(m))); put(inverse(mat2(m))[1]); put(determinant(m));
    put((outerProduct(v, v.xy) * transpose(mat3x2(m)  * 2.0)[0].xy)); put((m * m)[2]);
    put(unpackHalf2x16(packHalf2x16(vec2(x * 1e-6, y * 1000))));
    float infinity = 1.0 / 0.0, nan = uintBitsToFloat(0x7fc00000 | gl_GlobalInvocationID.x), odd = x > 2 ? nan : x > 0 ? infinity : x;
    put(vec4(isnan(odd), isinf(odd), odd != odd, odd == odd)); put(vec2(!(odd < 1), odd >= 1)); put(-infinity); put(3.402823466e38);
    put(smoothstep(2.0, -1.0, x));
}
