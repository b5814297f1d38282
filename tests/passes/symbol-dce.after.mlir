!struct = !spirv.struct<(f32 [0]), Block>

spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader], []> {
  spirv.EntryPoint "GLCompute" @main, @used
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1

  spirv.SpecConstant @option spec_id(0) = 1 : i32
  spirv.GlobalVariable @bound bind(0, 0) : !spirv.ptr<!struct, StorageBuffer>
  spirv.GlobalVariable @used : !spirv.ptr<i32, Private>

  spirv.func @main() "None" {
    %used = spirv.mlir.addressof @used : !spirv.ptr<i32, Private>

    %0 = spirv.Load "Private" %used : i32
    spirv.Return
  }
}
