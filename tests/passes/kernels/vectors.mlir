// Vectors are loaded from scalars, taken apart, put together and reduced. A strided memref skips elements.
!odd = memref<4xf32, strided<[2], offset: 1>>
gpu.module @kernels {
  gpu.func @main(%data: memref<8xf32>, %odd: !odd) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %v = vector.load %data[%c0] : memref<8xf32>, vector<4xf32>
    %third = vector.extract %v[%c2] : f32 from vector<4xf32>
    %threes = vector.broadcast %third : f32 to vector<4xf32>
    %steps = arith.constant dense<[0.0, 10.0, 20.0, 30.0]> : vector<4xf32>
    %fused = vector.fma %v, %threes, %steps : vector<4xf32>
    %mixed = vector.shuffle %v, %fused [7, 0, 5, 1] : vector<4xf32>, vector<4xf32>
    %scratch = memref.alloca() : memref<f32>
    %far = memref.load %odd[%c2] : !odd
    memref.store %far, %scratch[] : memref<f32>
    %kept = memref.load %scratch[] : memref<f32>
    %sum = vector.reduction <add>, %mixed, %kept : vector<4xf32> into f32
    %changed = vector.insert %sum, %mixed [1] : f32 into vector<4xf32>
    vector.store %changed, %data[%c0] : memref<8xf32>, vector<4xf32>
    %lanes:4 = vector.to_elements %fused : vector<4xf32>
    %most = vector.reduction <maximumf>, %v : vector<4xf32> into f32
    %pair = vector.from_elements %lanes#2, %most : vector<2xf32>
    %true = arith.constant true
    %negated = arith.negf %pair : vector<2xf32>
    %chosen = arith.select %true, %negated, %pair : vector<2xf32>
    vector.store %chosen, %data[%c4] : memref<8xf32>, vector<2xf32>
    gpu.return
  }
}
