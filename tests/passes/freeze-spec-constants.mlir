// passes: --spirv-freeze-spec-constants
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.SpecConstant @size spec_id(3) = 8 : i32
  spirv.func @f(%x: i32) -> i32 "None" {
    %size = spirv.mlir.referenceof @size : i32
    %0 = spirv.IMul %x, %size : i32
    spirv.ReturnValue %0 : i32
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.EntryPoint "GLCompute" @main
  spirv.SpecConstant @width spec_id(0) = 0 : i32
  spirv.SpecConstantComposite @size (@width, 1, 1) : vector<3xi32> {built_in = "WorkgroupSize"}
  spirv.func @main() "None" {
    spirv.Return
  }
}
