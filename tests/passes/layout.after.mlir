!struct_3 = !spirv.struct<(f32 [0], vector<2xf32> [8])>
!mat2x2 = !spirv.matrix<2 x vector<2xf32>>
!mat3x3 = !spirv.matrix<3 x vector<3xf32>>
!struct = !spirv.struct<(
  f32 [0],
  vector<3xf32> [16],
  f32 [28],
  !spirv.array<3 x f32, stride=4> [32],
  !struct_3 [48],
  !mat2x2 [64, ColMajor, MatrixStride=8],
  !spirv.array<2 x !mat3x3, stride=48> [80, ColMajor, MatrixStride=16]
), Block>
!struct_2 = !spirv.struct<(
  f32 [0],
  vector<3xf32> [16],
  f32 [28],
  !spirv.array<3 x f32, stride=16> [32],
  !struct_3 [80],
  !mat2x2 [96, ColMajor, MatrixStride=16],
  !spirv.array<2 x !mat3x3, stride=48> [128, ColMajor, MatrixStride=16]
), Block>

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.GlobalVariable @storage bind(0, 0) : !spirv.ptr<!struct, StorageBuffer>
  spirv.GlobalVariable @uniform bind(0, 1) : !spirv.ptr<!struct_2, Uniform>
  spirv.GlobalVariable @shared : !spirv.ptr<!spirv.array<3 x f32>, Workgroup>

  spirv.func @copy() "None" {
    %storage = spirv.mlir.addressof @storage : !spirv.ptr<!struct, StorageBuffer>
    %shared = spirv.mlir.addressof @shared : !spirv.ptr<!spirv.array<3 x f32>, Workgroup>
    %c3_i32 = spirv.Constant 3 : i32

    %0 = spirv.AccessChain %storage[%c3_i32] : !spirv.ptr<!struct, StorageBuffer>, i32 -> !spirv.ptr<!spirv.array<3 x f32, stride=4>, StorageBuffer>
    %1 = spirv.Load "StorageBuffer" %0 : !spirv.array<3 x f32, stride=4>
    %2 = spirv.CompositeExtract %1[0] : !spirv.array<3 x f32, stride=4>
    %3 = spirv.CompositeExtract %1[1] : !spirv.array<3 x f32, stride=4>
    %4 = spirv.CompositeExtract %1[2] : !spirv.array<3 x f32, stride=4>
    %whole = spirv.CompositeConstruct %2, %3, %4 : (f32, f32, f32) -> !spirv.array<3 x f32>
    spirv.Store "Workgroup" %shared, %whole : !spirv.array<3 x f32>
    spirv.Return
  }
}

// -----

!struct = !spirv.struct<(f32 [64], !spirv.array<2 x f32, stride=32> [128]), Block>
!struct_2 = !spirv.struct<(!spirv.rtarray<vector<3xf32>, stride=16> [0]), Block>

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.GlobalVariable @push : !spirv.ptr<!struct, PushConstant>
  spirv.GlobalVariable @many bind(0, 0) : !spirv.ptr<!spirv.array<4 x !struct_2>, StorageBuffer>
}

// -----

// error at `spirv.GlobalVariable @huge bind(0, 0) : !spirv.ptr<!spirv.struct<(!spirv.array<2000000000 x f32>, f32)>, StorageBuffer>`: this type is too large for a buffer: offsets and strides have 32 bits
