spirv.module Logical Vulkan requires #spirv.vce<v1.6, [Shader, VulkanMemoryModel, TensorsARM, GraphARM], [SPV_ARM_tensors, SPV_ARM_graph]> {
  spirv.ARM.GraphEntryPoint @pass_through as "main", @.set0_binding0, @.set0_binding1, @.set0_binding2

  spirv.GlobalVariable @.set0_binding0 bind(0, 0) : !spirv.ptr<!spirv.arm.tensor<2x3xf32>, UniformConstant>
  spirv.GlobalVariable @.set0_binding1 bind(0, 1) : !spirv.ptr<!spirv.arm.tensor<2x3xf32>, UniformConstant>
  spirv.GlobalVariable @.set0_binding2 bind(0, 2) : !spirv.ptr<!spirv.arm.tensor<2x3xf32>, UniformConstant>
  @.graph_constant_arm = spirv.ARM.GraphConstant 7 : !spirv.arm.tensor<2x3xf32>

  spirv.ARM.Graph @pass_through(%0: !spirv.arm.tensor<2x3xf32>) -> (!spirv.arm.tensor<2x3xf32>, !spirv.arm.tensor<2x3xf32>) {
    %graph_constant_arm = spirv.mlir.referenceof @.graph_constant_arm : !spirv.arm.tensor<2x3xf32>

    spirv.ARM.GraphOutputs %0, %graph_constant_arm : !spirv.arm.tensor<2x3xf32>, !spirv.arm.tensor<2x3xf32>
  }
}
