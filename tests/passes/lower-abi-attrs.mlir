// passes: --spirv-lower-abi-attrs
!data = !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32>)>, StorageBuffer>
spirv.module Logical GLSL450 {
  spirv.func @fill(%data: !data {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1)>},
                   %arg1: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(2, 0), Uniform>}) "None"
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>} {
    %c0 = spirv.Constant 0 : i32
    %0 = spirv.AccessChain %data[%c0, %c0] : !data, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
    spirv.Store "StorageBuffer" %0, %arg1 : f32
    spirv.Return
  }
}

// -----

// An OpenCL kernel keeps its parameters.
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.1, [Kernel, Addresses, SubgroupDispatch], []>, #spirv.resource_limits<>>} {
  spirv.module Physical64 OpenCL {
    spirv.func @k(%x: f32) "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<subgroup_size = 16>} {
      spirv.Return
    }
  }
}

// -----

spirv.module Logical GLSL450 {
  spirv.func @unbound(%x: f32) "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
    spirv.Return
  }
}
