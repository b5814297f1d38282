spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @twice(%x: i32) -> i32 "None" {
    %sum = spirv.IAdd %x, %x : i32
    spirv.ReturnValue %sum : i32
  }
}
