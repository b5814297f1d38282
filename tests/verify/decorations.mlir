// Targets
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.GlobalVariable @a {location = 0} : !spirv.ptr<f32, Input>
  // expected-error @+1 {{decoration Component belongs on an Input or Output variable}}
  spirv.GlobalVariable @b {component = 1} : !spirv.ptr<f32, Private>
  // expected-error @+1 {{together with Restrict}}
  spirv.GlobalVariable @c {restrict, aliased} : !spirv.ptr<f32, Private>
  spirv.func @f(%f: f32) "None" {
    %0 = spirv.FAdd %f, %f {no_contraction} : f32
    // expected-error @+1 {{decoration Location belongs on a variable, which %1 is not}}
    %1 = spirv.FAdd %f, %f {location = 1} : f32
    // expected-error @+2 {{integer arithmetic that can overflow}}
    // expected-error @+1 {{needs SPIR-V 1.4}}
    %2 = spirv.FAdd %f, %f {no_signed_wrap} : f32
    spirv.Return
  }
}

// -----

// Layout is the client API's rule, so it is checked on request.
// expected-warning @+1 {{has member 1 at offset 12, which overlaps member 0}}
!overlap = !spirv.struct<(vector<4xf32> [0], f32 [12]), Block>
// expected-warning @+1 {{must be aligned to 4 bytes}}
!odd = !spirv.struct<(f32 [2]), Block>
// expected-warning @+1 {{has stride 8, but its elements take 16 bytes}}
!tight = !spirv.array<2 x vector<4xf32>, stride=8>
// expected-warning @+1 {{needs a MatrixStride}}
!bare = !spirv.struct<(!spirv.matrix<2 x vector<2xf32>> [0]), Block>
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.GlobalVariable @a bind(0, 0) : !spirv.ptr<!overlap, Uniform>
  spirv.GlobalVariable @b bind(0, 1) : !spirv.ptr<!odd, Uniform>
  spirv.GlobalVariable @c bind(0, 2) : !spirv.ptr<!spirv.struct<(!tight [0]), Block>, Uniform>
  spirv.GlobalVariable @d bind(0, 3) : !spirv.ptr<!bare, Uniform>
  spirv.GlobalVariable @e bind(0, 4) : !spirv.ptr<!spirv.struct<(vector<3xf32> [0], f32 [12]), Block>, Uniform>
}
