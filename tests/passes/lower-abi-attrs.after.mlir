!struct = !spirv.struct<(!spirv.rtarray<f32, stride=4> [0]), Block>
!struct_2 = !spirv.struct<(f32 [0]), Block>

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]> {
  spirv.EntryPoint "GLCompute" @fill
  spirv.ExecutionMode @fill "LocalSize", 32, 1, 1

  spirv.GlobalVariable @data bind(0, 1) : !spirv.ptr<!struct, StorageBuffer>
  spirv.GlobalVariable @fill_arg_1 bind(2, 0) : !spirv.ptr<!struct_2, Uniform>

  spirv.func @fill() "None" {
    %fill_arg_1 = spirv.mlir.addressof @fill_arg_1 : !spirv.ptr<!struct_2, Uniform>
    %data = spirv.mlir.addressof @data : !spirv.ptr<!struct, StorageBuffer>
    %c0_i32 = spirv.Constant 0 : i32

    %0 = spirv.AccessChain %fill_arg_1[%c0_i32] : !spirv.ptr<!struct_2, Uniform>, i32 -> !spirv.ptr<f32, Uniform>
    %1 = spirv.Load "Uniform" %0 : f32
    %2 = spirv.AccessChain %data[%c0_i32, %c0_i32] : !spirv.ptr<!struct, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
    spirv.Store "StorageBuffer" %2, %1 : f32
    spirv.Return
  }
}

// -----

spirv.module Physical64 OpenCL requires #spirv.vce<v1.1, [Kernel, Addresses, SubgroupDispatch], []> attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.1, [Kernel, Addresses, SubgroupDispatch], []>, #spirv.resource_limits<>>} {
  spirv.EntryPoint "Kernel" @k
  spirv.ExecutionMode @k "SubgroupSize", 16

  spirv.func @k(%x: f32) "None" {
    spirv.Return
  }
}

// -----

// error at `%x`: a shader's parameter needs a `spirv.interface_var_abi` to say where it is bound
