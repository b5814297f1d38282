// `expm1` and `log1p` keep a small argument. Each is divided by it, so that the tolerance is relative.
!in = memref<2x6xf32>
!out = memref<2x6xf32>
gpu.module @kernels attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader], []>, #spirv.resource_limits<>>} {
  gpu.func @main(%in: !in, %out: !out) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [6, 1, 1]>} {
    %i = gpu.global_id x
    %first = arith.constant 0 : index
    %second = arith.constant 1 : index
    %a = memref.load %in[%first, %i] : !in
    %b = memref.load %in[%second, %i] : !in
    %f0 = math.expm1 %a : f32
    %r0 = arith.divf %f0, %b : f32
    %c0 = arith.constant 0 : index
    memref.store %r0, %out[%c0, %i] : !out
    %f1 = math.log1p %a : f32
    %r1 = arith.divf %f1, %b : f32
    %c1 = arith.constant 1 : index
    memref.store %r1, %out[%c1, %i] : !out
    gpu.return
  }
}
