// Loads, stores and access chains
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.GlobalVariable @in : !spirv.ptr<f32, Input>
  spirv.func @f(%i: i32, %f: f32) "None" {
    %in = spirv.mlir.addressof @in : !spirv.ptr<f32, Input>
    %two = spirv.Constant 2 : i32
    %x = spirv.Variable : !spirv.ptr<f32, Function>
    %s = spirv.Variable : !spirv.ptr<!spirv.struct<(f32, f32)>, Function>
    // expected-error @+1 {{storage class Input is read-only}}
    spirv.Store "Input" %in, %f : f32
    // expected-error @+1 {{expects its Object to be f32}}
    "spirv.Store"(%x, %i) : (!spirv.ptr<f32, Function>, i32) -> ()
    // expected-error @+1 {{expects its result to be f32}}
    %0 = "spirv.Load"(%x) : (!spirv.ptr<f32, Function>) -> i32
    // expected-error @+1 {{a power of two}}
    %1 = spirv.Load "Function" %x ["Aligned", 3] : f32
    // expected-error @+1 {{by a constant, but %i is not one}}
    %2 = spirv.AccessChain %s[%i] : !spirv.ptr<!spirv.struct<(f32, f32)>, Function>, i32 -> !spirv.ptr<f32, Function>
    // expected-error @+1 {{selects member 2}}
    %3 = spirv.AccessChain %s[%two] : !spirv.ptr<!spirv.struct<(f32, f32)>, Function>, i32 -> !spirv.ptr<f32, Function>
    // expected-error @+1 {{one index too many}}
    %4 = spirv.AccessChain %x[%i] : !spirv.ptr<f32, Function>, i32 -> !spirv.ptr<f32, Function>
    spirv.Return
  }
}

// -----

// Storage classes
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  // expected-error @+1 {{outside a function cannot have storage class Function}}
  spirv.GlobalVariable @local : !spirv.ptr<f32, Function>
  // expected-error @+1 {{a boolean has no size there}}
  spirv.GlobalVariable @flags : !spirv.ptr<!spirv.struct<(i1 [0]), Block>, PushConstant>
}

// -----

// Logical pointers
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.GlobalVariable @shared : !spirv.ptr<f32, Workgroup>
  spirv.func @f(%c: i1) "None" {
    %shared = spirv.mlir.addressof @shared : !spirv.ptr<f32, Workgroup>
    %x = spirv.Variable : !spirv.ptr<f32, Function>
    // expected-error @+1 {{cannot produce a pointer into Function}}
    %0 = spirv.Select %c, %x, %x : i1, !spirv.ptr<f32, Function>
    // expected-error @+1 {{needs capability VariablePointers}}
    %1 = spirv.Select %c, %shared, %shared : i1, !spirv.ptr<f32, Workgroup>
    // expected-error @+2 {{cannot be used with Logical addressing}}
    // expected-error @+1 {{needs capability Addresses}}
    %2 = spirv.ConvertPtrToU %x : !spirv.ptr<f32, Function> to i32
    spirv.Return
  }
}
