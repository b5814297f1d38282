!struct = !spirv.struct<(!spirv.rtarray<i32, stride=4> [0]), Block>
!mat2x2 = !spirv.matrix<2 x vector<2xf32>>
!struct_2 = !spirv.struct<(!mat2x2 [0, RowMajor, MatrixStride=16], !mat2x2 [32, ColMajor, MatrixStride=16]), Block>

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.EntryPoint "GLCompute" @.main, @.GlobalInvocationId
  spirv.ExecutionMode @.main "LocalSize", 1, 1, 1

  spirv.GlobalVariable @.GlobalInvocationId built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @.set0_binding0 bind(0, 0) : !spirv.ptr<!struct, StorageBuffer>
  spirv.GlobalVariable @.set0_binding1 bind(0, 1) : !spirv.ptr<!struct_2, Uniform>

  spirv.func @.main() "None" {
    %GlobalInvocationId = spirv.mlir.addressof @.GlobalInvocationId : !spirv.ptr<vector<3xi32>, Input>
    %set0_binding0 = spirv.mlir.addressof @.set0_binding0 : !spirv.ptr<!struct, StorageBuffer>
    %set0_binding1 = spirv.mlir.addressof @.set0_binding1 : !spirv.ptr<!struct_2, Uniform>
    %c0_i32 = spirv.Constant 0 : i32
    %c1_i32 = spirv.Constant 1 : i32

    %0 = spirv.Load "Input" %GlobalInvocationId : vector<3xi32>
    %1 = spirv.CompositeExtract %0[0] : vector<3xi32>
    %2 = spirv.AccessChain %set0_binding0[%c0_i32, %1] : !spirv.ptr<!struct, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %3 = spirv.Load "StorageBuffer" %2 : i32
    %4 = spirv.AccessChain %set0_binding1[%c0_i32, %c1_i32, %c0_i32] : !spirv.ptr<!struct_2, Uniform>, i32, i32, i32 -> !spirv.ptr<f32, Uniform>
    %5 = spirv.AccessChain %set0_binding1[%c1_i32, %c1_i32, %c0_i32] : !spirv.ptr<!struct_2, Uniform>, i32, i32, i32 -> !spirv.ptr<f32, Uniform>
    %6 = spirv.Load "Uniform" %4 : f32
    %7 = spirv.Load "Uniform" %5 : f32
    %8 = spirv.FAdd %6, %7 : f32
    %9 = spirv.ConvertFToU %8 : f32 to i32
    spirv.Store "StorageBuffer" %2, %9 : i32
    spirv.Return
  }
}
