// Ray queries
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage, RayQueryKHR], [SPV_KHR_ray_query]> {
  spirv.GlobalVariable @query : !spirv.ptr<!spirv.ray_query_khr, Private>
  spirv.func @f(%f: f32, %i: i32) "None" {
    %query = spirv.mlir.addressof @query : !spirv.ptr<!spirv.ray_query_khr, Private>
    spirv.KHR.RayQueryGenerateIntersection %query, %f
    // expected-error @+1 {{a 32-bit float scalar}}
    spirv.KHR.RayQueryGenerateIntersection %query, %i
    // expected-error @+1 {{a pointer to a ray query}}
    %0 = spirv.KHR.RayQueryProceed %f : i1
    spirv.Return
  }
}

// -----

// Mesh shaders
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, MeshShadingEXT], [SPV_EXT_mesh_shader]> {
  spirv.EntryPoint "MeshEXT" @f
  spirv.ExecutionMode @f "OutputPoints"
  spirv.ExecutionMode @f "OutputVertices", 2
  spirv.ExecutionMode @f "OutputPrimitivesEXT", 2
  spirv.func @f() "None" {
    %three = spirv.Constant 3 : i32
    // expected-error @+1 {{but OutputVertices is 2}}
    spirv.EXT.SetMeshOutputs %three, %three : i32, i32
    spirv.Return
  }
}

// -----

// Cooperative matrices
!a = !spirv.coopmatrix<16x8xf32, Subgroup, MatrixA>
!b = !spirv.coopmatrix<16x16xf32, Subgroup, MatrixB>
!c = !spirv.coopmatrix<16x16xf32, Subgroup, MatrixAcc>
spirv.module Logical Vulkan requires #spirv.vce<v1.6, [Shader, Linkage, CooperativeMatrixKHR, VulkanMemoryModel], [SPV_KHR_cooperative_matrix]> {
  spirv.func @f(%a: !a, %b: !b, %c: !c) "None" {
    // expected-error @+1 {{its rows equal to the columns of its A}}
    %0 = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c : !a, !b -> !c
    spirv.Return
  }
}
