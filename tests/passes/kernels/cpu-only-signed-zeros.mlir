// -0 is less than 0. A GPU need not keep the sign of a zero.
!in = memref<2x4xf32>
!out = memref<2x4xf32>
gpu.module @kernels attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader], []>, #spirv.resource_limits<>>} {
  gpu.func @main(%in: !in, %out: !out) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1]>} {
    %i = gpu.global_id x
    %first = arith.constant 0 : index
    %second = arith.constant 1 : index
    %one = arith.constant 1.0 : f32
    %a = memref.load %in[%first, %i] : !in
    %b = memref.load %in[%second, %i] : !in
    %f0 = arith.maximumf %a, %b : f32
    %r0 = math.copysign %one, %f0 : f32
    %c0 = arith.constant 0 : index
    memref.store %r0, %out[%c0, %i] : !out
    %f1 = arith.minimumf %a, %b : f32
    %r1 = math.copysign %one, %f1 : f32
    %c1 = arith.constant 1 : index
    memref.store %r1, %out[%c1, %i] : !out
    gpu.return
  }
}
