!pointer = !spirv.ptr<!Node, PhysicalStorageBuffer> {array_stride = 8}
!Node = !spirv.struct<Node, (
  next: !pointer [0]
), Block>
!f32_array = distinct !spirv.array<(2 : si32) x f32>
!struct = !spirv.struct<(
  si8,
  i64,
  f8E4M3FN,
  bf16,
  f16,
  f32,
  f32,
  f64,
  !spirv.array<(2 : si32) x f32>,
  !f32_array
)>
!cooperative_matrix_khr = !spirv.cooperative_matrix_khr<f32, <Subgroup>, @.spec0, @.spec0, 2>

spirv.module PhysicalStorageBuffer64 Vulkan requires #spirv.vce<v1.6, [Shader, Int8, Int64, Float16, Float64, Float8EXT, BFloat16TypeKHR, PhysicalStorageBufferAddresses, CooperativeMatrixKHR, VulkanMemoryModel, ReplicatedCompositesEXT], [SPV_EXT_float8, SPV_KHR_bfloat16, SPV_KHR_cooperative_matrix, SPV_EXT_replicated_composites]> {
  spirv.EntryPoint "GLCompute" @.main, @.private, @.workgroup, @.private_2
  spirv.ExecutionModeId @.main "LocalSizeId", @.spec0, 1, 1

  spirv.SpecConstant @.spec0 spec_id(0) = 16 : i32
  @.spec = spirv.SpecConstantOp <IMul>, @.spec0, 2 : i32
  spirv.GlobalVariable @.private {aliased_pointer} : !spirv.ptr<!pointer, Private>
  spirv.GlobalVariable @.workgroup : !spirv.ptr<!spirv.array<@.spec x f32>, Workgroup>
  spirv.GlobalVariable @.private_2 initializer(([-128, 18446744073709551615, 448.0, 3.14, 0.1, 1.0e-45, -0.0, 1.0e300, null, replicate<1.0e-45>] : !struct)) : !spirv.ptr<!struct, Private>

  spirv.func @.main() "None" {
    %null = spirv.Constant null : !spirv.array<(2 : si32) x f32>
    %cst = spirv.Constant dense<1.0e-45> : !cooperative_matrix_khr
    %spec = spirv.mlir.referenceof @.spec : i32
    %c2_si32 = spirv.Constant 2 : si32
    %c1_i32 = spirv.Constant 1 : i32
    %c2_i32 = spirv.Constant 2 : i32

    %0 = spirv.CopyLogical %null : !f32_array
    %1 = spirv.FAdd %cst, %cst : !cooperative_matrix_khr
    %2 = spirv.IAdd %spec, %c2_si32 : si32
    %3 = spirv.ShiftLeftLogical %c1_i32, %c2_i32 : i32, i32 -> si32
    spirv.ControlBarrier %c2_si32, <Workgroup>, <None>
    spirv.Return
  }
}
