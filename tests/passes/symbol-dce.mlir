// passes: --symbol-dce
// What the host can name stays, used or not.
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader], []> {
  spirv.EntryPoint "GLCompute" @main, @used, @unused
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
  spirv.SpecConstant @option spec_id(0) = 1 : i32
  spirv.SpecConstant @idle = 2 : i32
  spirv.GlobalVariable @bound bind(0, 0) : !spirv.ptr<!spirv.struct<(f32 [0]), Block>, StorageBuffer>
  spirv.GlobalVariable @used : !spirv.ptr<i32, Private>
  spirv.GlobalVariable @unused : !spirv.ptr<vector<4xf32>, Private>
  spirv.func @uncalled() "None" {
    %unused = spirv.mlir.addressof @unused : !spirv.ptr<vector<4xf32>, Private>
    %0 = spirv.Load "Private" %unused : vector<4xf32>
    spirv.Return
  }
  spirv.func @main() "None" {
    %used = spirv.mlir.addressof @used : !spirv.ptr<i32, Private>
    %0 = spirv.Load "Private" %used : i32
    spirv.Return
  }
}
