// passes: --strip-debuginfo
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], [SPV_KHR_non_semantic_info]> {
  spirv.func @twice(%x: i32) -> i32 "None" {
    spirv.Debug.Line @.source, 3, 3, 0, 0
    %sum = spirv.IAdd %x, %x : i32 loc("twice.comp":3:1)
    spirv.ReturnValue %sum : i32
  }
  @.source = spirv.Debug.Source "twice.comp"
}
