// Atomics, scopes and semantics
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.GlobalVariable @count : !spirv.ptr<i32, Workgroup>
  spirv.func @f(%one: i32, %scope: i32) "None" {
    %count = spirv.mlir.addressof @count : !spirv.ptr<i32, Workgroup>
    %x = spirv.Variable : !spirv.ptr<i32, Function>
    %0 = spirv.AtomicIAdd <Device> <None> %count, %one : !spirv.ptr<i32, Workgroup>
    // expected-error @+1 {{a pointer into Function}}
    %1 = spirv.AtomicIAdd <Device> <None> %x, %one : !spirv.ptr<i32, Function>
    // expected-error @+1 {{cannot release}}
    %2 = spirv.AtomicLoad %count, <Device>, <Release> : i32
    // expected-error @+1 {{a plain constant in a shader}}
    %3 = spirv.AtomicLoad %count, %scope, <None> : i32
    // expected-error @+1 {{may have only one of}}
    spirv.MemoryBarrier <Device>, <Acquire|Release>
    spirv.Return
  }
}

// -----

// Subgroups
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage, GroupNonUniformArithmetic, GroupNonUniformClustered], []> {
  spirv.func @f(%f: f32, %i: i32) "None" {
    %0 = spirv.GroupNonUniformFAdd <Subgroup> <Reduce> %f : f32 -> f32
    // expected-error @+1 {{must have scope Subgroup, but has Device}}
    %1 = spirv.GroupNonUniformFAdd <Device> <Reduce> %f : f32 -> f32
    // expected-error @+1 {{ClusterSize}}
    %2 = spirv.GroupNonUniformFAdd <Subgroup> <ClusteredReduce> %f : f32 -> f32
    // expected-error @+1 {{float scalar or vector}}
    %3 = spirv.GroupNonUniformFAdd <Subgroup> <Reduce> %i : i32 -> i32
    spirv.Return
  }
}
