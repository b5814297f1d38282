// passes: --decorate-spirv-composite-type-layout
// The same struct under the base rules and under those for uniform blocks. Workgroup memory gets no layout.
!inner = !spirv.struct<(f32, vector<2xf32>)>
!floats = !spirv.array<3 x f32>
!outer = !spirv.struct<(f32, vector<3xf32>, f32, !floats, !inner, !spirv.matrix<2 x vector<2xf32>>, !spirv.array<2 x !spirv.matrix<3 x vector<3xf32>>>)>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.GlobalVariable @storage bind(0, 0) : !spirv.ptr<!outer, StorageBuffer>
  spirv.GlobalVariable @uniform bind(0, 1) : !spirv.ptr<!outer, Uniform>
  spirv.GlobalVariable @shared : !spirv.ptr<!floats, Workgroup>
  spirv.func @copy() "None" {
    %storage = spirv.mlir.addressof @storage : !spirv.ptr<!outer, StorageBuffer>
    %shared = spirv.mlir.addressof @shared : !spirv.ptr<!floats, Workgroup>
    %c3 = spirv.Constant 3 : i32
    %0 = spirv.AccessChain %storage[%c3] : !spirv.ptr<!outer, StorageBuffer>, i32 -> !spirv.ptr<!floats, StorageBuffer>
    %whole = spirv.Load "StorageBuffer" %0 : !floats
    spirv.Store "Workgroup" %shared, %whole : !floats
    spirv.Return
  }
}

// -----

// A layout that is given stays, and an array of blocks has no stride.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.GlobalVariable @push : !spirv.ptr<!spirv.struct<(f32 [64], !spirv.array<2 x f32, stride=32> [128])>, PushConstant>
  spirv.GlobalVariable @many bind(0, 0) : !spirv.ptr<!spirv.array<4 x !spirv.struct<(!spirv.rtarray<vector<3xf32>>)>>, StorageBuffer>
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.GlobalVariable @huge bind(0, 0) : !spirv.ptr<!spirv.struct<(!spirv.array<2000000000 x f32>, f32)>, StorageBuffer>
}
