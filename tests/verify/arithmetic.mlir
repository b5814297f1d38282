// Several mistakes are reported in one go, and the users of a wrong value are not blamed for it.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage, Int64], []> {
  spirv.func @f(%a: f32, %i: i32, %v: vector<3xf32>, %w: vector<4xf32>, %l: i64) "None" {
    // expected-error @+1 {{expects its result to be an integer scalar}}
    %0 = spirv.IAdd %a, %a : f32
    %1 = spirv.FMul %0, %0 : f32
    // expected-error @+1 {{expects its Operand 2 to be f32, like its result, but %i is i32}}
    %2 = "spirv.FAdd"(%a, %i) : (f32, i32) -> f32
    // expected-error @+1 {{the bit width of its result, but %l is i64}}
    %3 = "spirv.IMul"(%i, %l) : (i32, i64) -> i32
    // expected-error @+1 {{as many components as its Vector 1}}
    %4 = "spirv.Dot"(%v, %w) : (vector<3xf32>, vector<4xf32>) -> f32
    // expected-error @+1 {{as many components as its result}}
    %5 = "spirv.FOrdLessThan"(%v, %v) : (vector<3xf32>, vector<3xf32>) -> i1
    // expected-error @+1 {{a boolean scalar or vector}}
    %6 = "spirv.LogicalAnd"(%i, %i) : (i32, i32) -> i32
    spirv.Return
  }
}

// -----

// Signedness may differ, except for the unsigned operations.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @f(%u: i32, %s: si32) "None" {
    %0 = "spirv.IAdd"(%u, %s) : (i32, si32) -> si32
    // expected-error @+1 {{an unsigned integer}}
    %1 = "spirv.UDiv"(%s, %s) : (si32, si32) -> si32
    spirv.Return
  }
}

// -----

// Matrices
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @f(%m: !spirv.matrix<2 x vector<3xf32>>, %v2: vector<2xf32>, %v3: vector<3xf32>) "None" {
    %0 = "spirv.MatrixTimesVector"(%m, %v2) : (!spirv.matrix<2 x vector<3xf32>>, vector<2xf32>) -> vector<3xf32>
    // expected-error @+1 {{2 components long, to match the columns of its Matrix}}
    %1 = "spirv.MatrixTimesVector"(%m, %v3) : (!spirv.matrix<2 x vector<3xf32>>, vector<3xf32>) -> vector<3xf32>
    // expected-error @+1 {{a square matrix}}
    %2 = spirv.GL.Determinant %m : f32
    spirv.Return
  }
}

// -----

// Conversions
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @f(%f: f32, %i: i32, %v: vector<2xf32>) "None" {
    // expected-error @+1 {{expects its Signed Value to be an integer}}
    %0 = spirv.ConvertSToF %f : f32 to f32
    // expected-error @+1 {{of another width than its result}}
    %1 = spirv.SConvert %i : i32 to si32
    // expected-error @+1 {{32 bits in all}}
    %2 = spirv.Bitcast %v : vector<2xf32> to i32
    spirv.Return
  }
}
