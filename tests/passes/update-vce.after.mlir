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
