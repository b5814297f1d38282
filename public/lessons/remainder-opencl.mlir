!Buffer = memref<4xi32, #spirv.storage_class<CrossWorkgroup>>

module attributes {
  gpu.container_module,
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses, Int64], []>, #spirv.resource_limits<>>
} {
  gpu.module @kernels {
    gpu.func @main(%a: !Buffer, %b: !Buffer) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1]>} {
      %i = gpu.global_id x
      %x = memref.load %a[%i] : !Buffer
      %y = memref.load %b[%i] : !Buffer
      %r = arith.remsi %x, %y : i32
      memref.store %r, %a[%i] : !Buffer
      gpu.return
    }
  }
}
