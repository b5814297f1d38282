// Modes and interfaces
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  // expected-error @+2 {{needs execution mode OriginUpperLeft or OriginLowerLeft}}
  // expected-error @+1 {{must list @color in its interface}}
  spirv.EntryPoint "Fragment" @f
  // expected-error @+1 {{but the entry point is Fragment}}
  spirv.ExecutionMode @f "LocalSize", 1, 1, 1
  spirv.GlobalVariable @color {location = 0} : !spirv.ptr<f32, Output>
  spirv.func @f() "None" {
    %color = spirv.mlir.addressof @color : !spirv.ptr<f32, Output>
    %one = spirv.Constant 1.0 : f32
    spirv.Store "Output" %color, %one : f32
    spirv.Return
  }
}

// -----

// Limits hold through calls.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.EntryPoint "Vertex" @f
  spirv.func @discard() "None" {
    // expected-error @+1 {{is only for Fragment, but the Vertex entry point @f reaches it}}
    spirv.Kill
  }
  spirv.func @f() "None" {
    spirv.FunctionCall @discard() : () -> ()
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  // expected-error @+1 {{needs a function without parameters}}
  spirv.EntryPoint "GLCompute" @f
  // expected-error @+1 {{cannot have a size of 0}}
  spirv.ExecutionMode @f "LocalSize", 8, 0, 1
  spirv.func @f(%x: f32) "None" {
    spirv.Return
  }
}
