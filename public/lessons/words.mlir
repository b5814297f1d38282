spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.EntryPoint "Fragment" @main, @red
  spirv.ExecutionMode @main "OriginUpperLeft"

  spirv.GlobalVariable @red {location = 0} : !spirv.ptr<f32, Output>

  spirv.func @main() "None" {
    %red = spirv.mlir.addressof @red : !spirv.ptr<f32, Output>
    %level = spirv.Constant 1.0 : f32
    spirv.Store "Output" %red, %level : f32
    spirv.Return
  }
}
