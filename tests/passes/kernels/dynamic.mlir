// The host chooses how many rows there are. Each row is rearranged, and its first element goes to its neighbour's place.
gpu.module @kernels [#spirv.target_env<#spirv.vce<v1.3, [Shader, GroupNonUniformRotateKHR], [SPV_KHR_subgroup_rotate]>, #spirv.resource_limits<>>] {
  gpu.func @main(%rows: memref<?x4xi32>, %firsts: memref<?xi32>) kernel attributes {known_block_size = array<i32: 4, 1, 1>} {
    %c0 = arith.constant 0 : index
    %i = gpu.global_id x
    %count = memref.dim %rows, %c0 : memref<?x4xi32>
    %at = arith.remui %i, %count : index
    %row = vector.load %rows[%at, %c0] : memref<?x4xi32>, vector<4xi32>
    gpu.barrier
    %even, %odd = vector.deinterleave %row : vector<4xi32> -> vector<2xi32>
    %swapped = vector.interleave %odd, %even : vector<2xi32> -> vector<4xi32>
    %middle = vector.extract_strided_slice %row {offsets = [1], sizes = [2], strides = [1]} : vector<4xi32> to vector<2xi32>
    %new = vector.insert_strided_slice %middle, %swapped {offsets = [2], strides = [1]} : vector<2xi32> into vector<4xi32>
    %is_inside = arith.cmpi ult, %i, %count : index
    scf.if %is_inside {
      vector.store %new, %rows[%i, %c0] : memref<?x4xi32>, vector<4xi32>
    }
    %first = vector.extract %row[0] : i32 from vector<4xi32>
    %next, %is_valid = gpu.rotate %first, 1, 4 : i32
    %spread = memref.reinterpret_cast %firsts to offset: [1], sizes: [4], strides: [2]
        : memref<?xi32> to memref<4xi32, strided<[2], offset: 1>>
    memref.store %next, %spread[%i] : memref<4xi32, strided<[2], offset: 1>>
    gpu.return
  }
}
