// An odd power that no float can hold, a counter whose last step would wrap, and a sum that starts at its accumulator.
!data = memref<3xf32>
gpu.module @kernels attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader, Int8], []>, #spirv.resource_limits<>>} {
  gpu.func @main(%data: !data) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %base = memref.load %data[%c0] : !data
    %odd = arith.constant 16777217 : i32
    %power = math.fpowi %base, %odd : f32, i32
    memref.store %power, %data[%c0] : !data

    %from = arith.constant 0 : i8
    %to = arith.constant 127 : i8
    %by = arith.constant 2 : i8
    %none = arith.constant 0.0 : f32
    %rounds = scf.for %at = %from to %to step %by iter_args(%count = %none) -> (f32) : i8 {
      %more = arith.subf %count, %base : f32
      scf.yield %more : f32
    }
    memref.store %rounds, %data[%c1] : !data

    %large = memref.load %data[%c2] : !data
    %lanes = arith.constant dense<[-1.0e8, 1.0]> : vector<2xf32>
    %sum = vector.reduction <add>, %lanes, %large : vector<2xf32> into f32
    memref.store %sum, %data[%c2] : !data
    gpu.return
  }
}
