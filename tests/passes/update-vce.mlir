// passes: --spirv-update-vce
// What nothing can use goes, and with the version go the listed buffers. What only Vulkan can judge stays.
spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Matrix, Shader, Float64, GroupNonUniformVote, StorageBufferArrayDynamicIndexing], [SPV_KHR_shader_ballot]> {
  spirv.EntryPoint "GLCompute" @main, @data
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
  spirv.GlobalVariable @data bind(0, 0) : !spirv.ptr<!spirv.struct<(f32 [0]), Block>, StorageBuffer>
  spirv.func @main() "None" {
    spirv.Return
  }
}

// -----

// The target has the extension, so the version stays at 1.0.
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader, Int64, Float64], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  spirv.module Logical GLSL450 {
    spirv.GlobalVariable @data bind(0, 0) : !spirv.ptr<!spirv.struct<(i64 [0]), Block>, StorageBuffer>
  }
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>} {
  spirv.module Logical GLSL450 {
    spirv.GlobalVariable @wide : !spirv.ptr<f64, Private>
  }
}

// -----

// A byte that is only widened needs no Int8, and spirv-val then allows it no name.
spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader, Linkage, StorageBuffer8BitAccess], []> {
  spirv.GlobalVariable @data bind(0, 0) : !spirv.ptr<!spirv.struct<(i8 [0]), Block>, StorageBuffer>
  spirv.func @widen() -> i32 "None" {
    %data = spirv.mlir.addressof @data : !spirv.ptr<!spirv.struct<(i8 [0]), Block>, StorageBuffer>
    %c0 = spirv.Constant 0 : i32
    %p = spirv.AccessChain %data[%c0] : !spirv.ptr<!spirv.struct<(i8 [0]), Block>, StorageBuffer>, i32 -> !spirv.ptr<i8, StorageBuffer>
    %byte = spirv.Load "StorageBuffer" %p : i8
    %wide = spirv.UConvert %byte : i8 to i32
    spirv.ReturnValue %wide : i32
  }
}
