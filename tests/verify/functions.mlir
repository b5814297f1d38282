// Calls and returns
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @half(%x: f32) -> f32 "None" {
    // expected-error @+1 {{returns nothing, but @half must return f32}}
    spirv.Return
  }
  spirv.func @f(%f: f32, %i: i32) "None" {
    // expected-error @+1 {{passes 2 arguments, but @half takes 1}}
    %0 = spirv.FunctionCall @half(%f, %f) : (f32, f32) -> f32
    // expected-error @+1 {{expects argument 1 of @half to be f32, but %i is i32}}
    %1 = spirv.FunctionCall @half(%i) : (i32) -> f32
    // expected-error @+1 {{expects its result to be f32}}
    %2 = spirv.FunctionCall @half(%f) : (f32) -> i32
    spirv.Return
  }
}

// -----

// Dominance and block arguments
spirv.module Physical32 OpenCL requires #spirv.vce<v1.0, [Kernel, Addresses, Linkage], []> {
  spirv.func @f(%c: i1, %f: f32, %i: i32) "None" {
    spirv.BranchConditional %c, ^left, ^join(%f : f32)
  ^left:
    %sum = spirv.FAdd %f, %f : f32
    // expected-error @+1 {{%i has type i32, but the block takes f32}}
    spirv.Branch ^join(%i : i32)
  ^join(%x: f32):
    // expected-error @+1 {{uses %sum, whose definition does not dominate it}}
    %0 = spirv.FNegate %sum : f32
    spirv.Return
  }
}

// -----

// A value passed to a block must dominate the branch.
spirv.module Physical32 OpenCL requires #spirv.vce<v1.0, [Kernel, Addresses, Linkage], []> {
  spirv.func @f(%c: i1, %f: f32) "None" {
    spirv.BranchConditional %c, ^left, ^right
  ^left:
    %sum = spirv.FAdd %f, %f : f32
    spirv.Branch ^join(%sum : f32)
  ^right:
    spirv.Branch ^join(%sum : f32)
  // expected-error @+1 {{takes %sum from ^right, which its definition does not dominate}}
  ^join(%x: f32):
    spirv.Return
  }
}

// -----

// A block must end.
spirv.module Physical32 OpenCL requires #spirv.vce<v1.0, [Kernel, Addresses, Linkage], []> {
  spirv.func @f(%f: f32) "None" {
    // expected-error @+1 {{must end with a branch, a return or the like}}
    %0 = spirv.FNegate %f : f32
  }
}
