// Sums of 8-bit integers, their zeros counted from each end, and their ones.
!in = memref<2x4xi8>
!out = memref<4x4xi8>
gpu.module @kernels attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader, Int8, StorageBuffer8BitAccess], []>, #spirv.resource_limits<>>} {
  gpu.func @main(%in: !in, %out: !out) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1]>} {
    %i = gpu.global_id x
    %first = arith.constant 0 : index
    %second = arith.constant 1 : index
    %a = memref.load %in[%first, %i] : !in
    %b = memref.load %in[%second, %i] : !in
    %r0 = arith.addi %a, %b : i8
    %c0 = arith.constant 0 : index
    memref.store %r0, %out[%c0, %i] : !out
    %r1 = math.ctlz %a : i8
    %c1 = arith.constant 1 : index
    memref.store %r1, %out[%c1, %i] : !out
    %r2 = math.cttz %a : i8
    %c2 = arith.constant 2 : index
    memref.store %r2, %out[%c2, %i] : !out
    %r3 = math.ctpop %a : i8
    %c3 = arith.constant 3 : index
    memref.store %r3, %out[%c3, %i] : !out
    gpu.return
  }
}
