spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @integers(%x: i32) -> i32 "None" {
    %c3_i32 = spirv.Constant 3 : i32
    %c0_i32 = spirv.Constant 0 : i32

    %fault = spirv.UDiv %c3_i32, %c0_i32 : i32
    spirv.ReturnValue %fault : i32
  }

  spirv.func @floats(%x: f32) -> f32 "None" {
    %c0.0_f32 = spirv.Constant 0.0 : f32
    %c2.0_f32 = spirv.Constant 2.0 : f32

    %sum = spirv.FAdd %x, %c0.0_f32 : f32
    %product = spirv.FMul %sum, %c2.0_f32 : f32
    spirv.ReturnValue %product : f32
  }

  spirv.func @composites(%v: vector<2xf32>, %x: f32) -> vector<2xf32> "None" {
    %y = spirv.CompositeExtract %v[1] : vector<2xf32>
    %swapped = spirv.CompositeConstruct %y, %x : (f32, f32) -> vector<2xf32>
    spirv.ReturnValue %swapped : vector<2xf32>
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.SpecConstant @fancy spec_id(0) = true

  spirv.func @branches(%x: i32) -> i32 "None" {
    %fancy = spirv.mlir.referenceof @fancy : i1

    %square = spirv.IMul %x, %x : i32
    %0 = spirv.Select %fancy, %square, %x : i1, i32
    spirv.ReturnValue %0 : i32
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @guarded() -> i1 "None" {
    %false = spirv.Constant false

    spirv.ReturnValue %false : i1
  }

  spirv.func @low_bit() -> i32 "None" {
    %undef = spirv.Undef : i32
    %c1_i32 = spirv.Constant 1 : i32

    %bit = spirv.BitwiseAnd %undef, %c1_i32 : i32
    spirv.ReturnValue %bit : i32
  }
}
