!struct = !spirv.struct<(!spirv.rtarray<i32, stride=4> [0]), Block>

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.EntryPoint "GLCompute" @.main, @.GlobalInvocationId
  spirv.ExecutionMode @.main "LocalSize", 1, 1, 1

  spirv.GlobalVariable @.GlobalInvocationId built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @.set0_binding0 bind(0, 0) : !spirv.ptr<!struct, StorageBuffer>

  spirv.func @.main() "None" {
    %GlobalInvocationId = spirv.mlir.addressof @.GlobalInvocationId : !spirv.ptr<vector<3xi32>, Input>
    %set0_binding0 = spirv.mlir.addressof @.set0_binding0 : !spirv.ptr<!struct, StorageBuffer>
    %c0_i32 = spirv.Constant 0 : i32
    %c0x7F800000_f32 = spirv.Constant 0x7F800000 : f32
    %c0xFF800000_f32 = spirv.Constant 0xFF800000 : f32
    %c1_i32 = spirv.Constant 1 : i32
    %c0x7FC01234_f32 = spirv.Constant 0x7FC01234 : f32
    %c2_i32 = spirv.Constant 2 : i32
    %c0xFF800001_f32 = spirv.Constant 0xFF800001 : f32
    %c3_i32 = spirv.Constant 3 : i32
    %c-0.0_f32 = spirv.Constant -0.0 : f32
    %c4_i32 = spirv.Constant 4 : i32
    %c1.0e-45_f32 = spirv.Constant 1.0e-45 : f32
    %c5_i32 = spirv.Constant 5 : i32

    %0 = spirv.Load "Input" %GlobalInvocationId : vector<3xi32>
    %1 = spirv.CompositeExtract %0[0] : vector<3xi32>
    %2 = spirv.AccessChain %set0_binding0[%c0_i32, %1] : !spirv.ptr<!struct, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %3 = spirv.Load "StorageBuffer" %2 : i32
    %4 = spirv.Bitcast %c0x7F800000_f32 : f32 to i32
    %5 = spirv.AccessChain %set0_binding0[%c0_i32, %c0_i32] : !spirv.ptr<!struct, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    spirv.Store "StorageBuffer" %5, %4 : i32
    %6 = spirv.Bitcast %c0xFF800000_f32 : f32 to i32
    %7 = spirv.AccessChain %set0_binding0[%c0_i32, %c1_i32] : !spirv.ptr<!struct, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    spirv.Store "StorageBuffer" %7, %6 : i32
    %8 = spirv.Bitcast %c0x7FC01234_f32 : f32 to i32
    %9 = spirv.AccessChain %set0_binding0[%c0_i32, %c2_i32] : !spirv.ptr<!struct, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    spirv.Store "StorageBuffer" %9, %8 : i32
    %10 = spirv.Bitcast %c0xFF800001_f32 : f32 to i32
    %11 = spirv.AccessChain %set0_binding0[%c0_i32, %c3_i32] : !spirv.ptr<!struct, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    spirv.Store "StorageBuffer" %11, %10 : i32
    %12 = spirv.Bitcast %c-0.0_f32 : f32 to i32
    %13 = spirv.AccessChain %set0_binding0[%c0_i32, %c4_i32] : !spirv.ptr<!struct, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    spirv.Store "StorageBuffer" %13, %12 : i32
    %14 = spirv.Bitcast %c1.0e-45_f32 : f32 to i32
    %15 = spirv.AccessChain %set0_binding0[%c0_i32, %c5_i32] : !spirv.ptr<!struct, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    spirv.Store "StorageBuffer" %15, %14 : i32
    spirv.Return
  }
}
