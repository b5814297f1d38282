!Buffer = memref<4xf32, #spirv.storage_class<StorageBuffer>>

module attributes {
  gpu.container_module,
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>
} {
  gpu.module @kernels {
    gpu.func @main(%x: !Buffer, %y: !Buffer) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1]>} {
      %i = gpu.global_id x
      %value = memref.load %x[%i] : !Buffer
      %result = math.sqrt %value : f32
      memref.store %result, %y[%i] : !Buffer
      gpu.return
    }
  }
}
