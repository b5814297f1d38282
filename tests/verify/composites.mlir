// Indices and constituents
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @f(%v: vector<3xf32>, %s: !spirv.struct<(f32, i32)>, %f: f32, %c: i1) "None" {
    // expected-error @+1 {{has index 3, but vector<3xf32> has only 3 parts}}
    %0 = "spirv.CompositeExtract"(%v) {indices = [3 : i32]} : (vector<3xf32>) -> f32
    // expected-error @+1 {{expects its Object to be i32}}
    %1 = spirv.CompositeInsert %f, %s[1] : f32 into !spirv.struct<(f32, i32)>
    // expected-error @+1 {{is given 5 components, but vector<4xf32> has 4}}
    %2 = spirv.CompositeConstruct %v, %f, %f : (vector<3xf32>, f32, f32) -> vector<4xf32>
    // expected-error @+1 {{picks component 6, but its two vectors have only 6}}
    %3 = spirv.VectorShuffle [0, 6] %v, %v : vector<3xf32>, vector<3xf32> -> vector<2xf32>
    // expected-error @+1 {{between vectors by a scalar condition needs SPIR-V 1.4}}
    %4 = spirv.Select %c, %v, %v : i1, vector<3xf32>
    spirv.Return
  }
}
