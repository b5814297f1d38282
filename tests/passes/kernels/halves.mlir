// Arithmetic on 16-bit floats in a buffer needs both capabilities.
!in = memref<2x2xf16>
!out = memref<1x2xf16>
gpu.module @kernels attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader, Float16, StorageBuffer16BitAccess], []>, #spirv.resource_limits<>>} {
  gpu.func @main(%in: !in, %out: !out) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [2, 1, 1]>} {
    %i = gpu.global_id x
    %first = arith.constant 0 : index
    %second = arith.constant 1 : index
    %a = memref.load %in[%first, %i] : !in
    %b = memref.load %in[%second, %i] : !in
    %r0 = arith.addf %a, %b : f16
    %c0 = arith.constant 0 : index
    memref.store %r0, %out[%c0, %i] : !out
    gpu.return
  }
}
