// Each missing requirement is reported once.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @f(%p: !spirv.ptr<i32, Workgroup>, %f: f32) "None" {
    // expected-error @+1 {{needs capability Float64, which the module does not declare}}
    %0 = spirv.FConvert %f : f32 to f64
    %1 = spirv.FConvert %f : f32 to f64
    // expected-error @+1 {{needs capability DerivativeControl}}
    %2 = spirv.DPdxFine %f : f32
    %3 = spirv.DPdyFine %f : f32
    spirv.Return
  }
}

// -----

// A capability may need a version or an extension.
// expected-error @+1 {{capability GroupNonUniform needs SPIR-V 1.3, but the module is SPIR-V 1.0}}
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage, GroupNonUniform, StorageBuffer16BitAccess], []> {
}

// -----

// Storing 16-bit floats does not allow computing with them.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage, StorageBuffer16BitAccess], []> {
  spirv.func @f(%h: f16) "None" {
    %0 = spirv.FConvert %h : f16 to f32
    // expected-error @+1 {{on 16-bit floats needs capability Float16}}
    %1 = spirv.FAdd %h, %h : f16
    spirv.Return
  }
}

// -----

// A float atomic does not make a kernel a shader: this branch needs no selection.
spirv.module Physical32 OpenCL requires #spirv.vce<v1.0, [Kernel, Addresses, Linkage, AtomicFloat32AddEXT], [SPV_EXT_shader_atomic_float_add]> {
  spirv.func @f(%p: !spirv.ptr<f32, CrossWorkgroup>, %f: f32, %c: i1) "None" {
    %0 = spirv.EXT.AtomicFAdd <Device> <None> %p, %f : !spirv.ptr<f32, CrossWorkgroup>
    spirv.BranchConditional %c, ^yes, ^no
  ^yes:
    spirv.Return
  ^no:
    spirv.Return
  }
}
