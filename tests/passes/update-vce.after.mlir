!struct = !spirv.struct<(f32 [0]), Block>

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, StorageBufferArrayDynamicIndexing], []> {
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1

  spirv.GlobalVariable @data bind(0, 0) : !spirv.ptr<!struct, StorageBuffer>

  spirv.func @main() "None" {
    spirv.Return
  }
}

// -----

!struct = !spirv.struct<(i64 [0]), Block>

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Linkage, Int64, Shader], [SPV_KHR_storage_buffer_storage_class]> attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader, Int64, Float64], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  spirv.GlobalVariable @data bind(0, 0) : !spirv.ptr<!struct, StorageBuffer>
}

// -----

// error at `spirv.GlobalVariable @wide : !spirv.ptr<f64, Private>`: this type of 64 bits needs capability Float64, which the `spirv.target_env` does not have

// -----

!struct = !spirv.struct<(i8 [0]), Block>

spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader, Linkage, StorageBuffer8BitAccess], []> {
  spirv.GlobalVariable @data bind(0, 0) : !spirv.ptr<!struct, StorageBuffer>

  spirv.func @widen() -> i32 "None" {
    %data = spirv.mlir.addressof @data : !spirv.ptr<!struct, StorageBuffer>
    %c0_i32 = spirv.Constant 0 : i32

    %p = spirv.AccessChain %data[%c0_i32] : !spirv.ptr<!struct, StorageBuffer>, i32 -> !spirv.ptr<i8, StorageBuffer>
    %0 = spirv.Load "StorageBuffer" %p : i8
    %wide = spirv.UConvert %0 : i8 to i32
    spirv.ReturnValue %wide : i32
  }
}
