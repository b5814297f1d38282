// GLSL.std.450
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage, Float64], []> {
  spirv.func @f(%d: f64, %v: vector<4xf32>, %i: i32) "None" {
    %0 = spirv.GL.Sqrt %d : f64
    // expected-error @+1 {{a 16-bit or 32-bit}}
    %1 = spirv.GL.Sin %d : f64
    // expected-error @+1 {{with 3 components}}
    %2 = spirv.GL.Cross %v, %v : vector<4xf32>
    // expected-error @+1 {{the component type of its result}}
    %3 = "spirv.GL.Length"(%v) : (vector<4xf32>) -> f64
    // expected-error @+1 {{float scalar or vector}}
    %4 = spirv.GL.FAbs %i : i32
    spirv.Return
  }
}

// -----

// OpenCL.std
spirv.module Physical32 OpenCL requires #spirv.vce<v1.0, [Kernel, Addresses, Linkage], []> {
  spirv.func @f(%f: f32, %i: i32) "None" {
    %0 = spirv.CL.fma %f, %f, %f : f32
    // expected-error @+1 {{a float scalar or vector}}
    %1 = spirv.CL.cos %i : i32
    // expected-error @+1 {{a 32-bit integer scalar or vector}}
    %2 = "spirv.CL.pown"(%f, %f) : (f32, f32) -> f32
    spirv.Return
  }
}
