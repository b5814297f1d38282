// A dynamic memref is a bare pointer here.
gpu.module @kernels [#spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses], []>, #spirv.resource_limits<>>] {
  gpu.func @main(%pairs: memref<?x2xf32>, %sums: memref<?xf32>) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %i = gpu.global_id x
    %left = memref.load %pairs[%i, %c0] : memref<?x2xf32>
    %right = memref.load %pairs[%i, %c1] : memref<?x2xf32>
    %sum = arith.addf %left, %right : f32
    memref.store %sum, %sums[%i] : memref<?xf32>
    gpu.return
  }
}
