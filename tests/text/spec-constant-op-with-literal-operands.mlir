!struct = !spirv.struct<(!spirv.rtarray<i32, stride=4> [0]), Block>

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.EntryPoint "GLCompute" @.main, @.GlobalInvocationId
  spirv.ExecutionMode @.main "LocalSize", 1, 1, 1

  spirv.GlobalVariable @.GlobalInvocationId built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @.set0_binding0 bind(0, 0) : !spirv.ptr<!struct, StorageBuffer>
  spirv.SpecConstant @.spec7 spec_id(7) = 2 : i32
  spirv.SpecConstantComposite @.WorkgroupSize (@.spec7, 1, 1) : vector<3xi32> {built_in = "WorkgroupSize"}
  @.spec = spirv.SpecConstantOp <VectorShuffle>, @.WorkgroupSize, @.WorkgroupSize, 2, 0 : vector<2xi32>
  @.spec_2 = spirv.SpecConstantOp <CompositeExtract>, @.spec, 1 : i32
  @.spec_3 = spirv.SpecConstantOp <IMul>, @.spec_2, 10 : i32

  spirv.func @.main() "None" {
    %GlobalInvocationId = spirv.mlir.addressof @.GlobalInvocationId : !spirv.ptr<vector<3xi32>, Input>
    %set0_binding0 = spirv.mlir.addressof @.set0_binding0 : !spirv.ptr<!struct, StorageBuffer>
    %c0_i32 = spirv.Constant 0 : i32
    %spec_3 = spirv.mlir.referenceof @.spec_3 : i32

    %0 = spirv.Load "Input" %GlobalInvocationId : vector<3xi32>
    %1 = spirv.CompositeExtract %0[0] : vector<3xi32>
    %2 = spirv.AccessChain %set0_binding0[%c0_i32, %1] : !spirv.ptr<!struct, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %3 = spirv.Load "StorageBuffer" %2 : i32
    %4 = spirv.IAdd %3, %spec_3 : i32
    spirv.Store "StorageBuffer" %2, %4 : i32
    spirv.Return
  }
}
