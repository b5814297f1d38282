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
    %c10_i32 = spirv.Constant 10 : i32
    %c1_i32 = spirv.Constant 1 : i32
    %c100_i32 = spirv.Constant 100 : i32
    %c7_i32 = spirv.Constant 7 : i32

    %0 = spirv.Load "Input" %GlobalInvocationId : vector<3xi32>
    %1 = spirv.CompositeExtract %0[0] : vector<3xi32>
    %2 = spirv.AccessChain %set0_binding0[%c0_i32, %1] : !spirv.ptr<!struct, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %3 = spirv.Load "StorageBuffer" %2 : i32
    %4 = spirv.mlir.selection -> i32 {
      spirv.Switch %3 : i32, [
        default: ^default(%c0_i32 : i32),
        4: ^case4,
        6: ^case4,
        2: ^case2(%3 : i32),
        9: ^case9
      ]
    ^case4:
      %5 = spirv.IMul %3, %c10_i32 : i32
      %6 = spirv.ISub %5, %c10_i32 : i32
      spirv.Branch ^case2(%6 : i32)
    ^case2(%7: i32):
      %8 = spirv.IAdd %7, %c1_i32 : i32
      spirv.Branch ^merge(%8 : i32)
    ^case9:
      spirv.Branch ^default(%c100_i32 : i32)
    ^default(%9: i32):
      %10 = spirv.IAdd %9, %c7_i32 : i32
      spirv.Branch ^merge(%10 : i32)
    ^merge(%4: i32):
      spirv.mlir.merge %4 : i32
    }
    spirv.Store "StorageBuffer" %2, %4 : i32
    spirv.Return
  }
}
