spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  @size = spirv.Constant 8 : i32

  spirv.func @f(%x: i32) -> i32 "None" {
    %size = spirv.mlir.referenceof @size : i32

    %0 = spirv.IMul %x, %size : i32
    spirv.ReturnValue %0 : i32
  }
}

// -----

// error at `spirv.EntryPoint "GLCompute" @main`: with these specialization constants a side of the workgroup is 0, and it must be at least 1
