spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, GroupNonUniform], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  spirv.func @remainder(%a: vector<2xi32>, %b: vector<2xi32>) -> vector<2xi32> "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "remainder", linkage_type = <Export>>} {
    %c0_v2i32 = spirv.Constant dense<0> : vector<2xi32>

    %0 = spirv.GL.SAbs %a : vector<2xi32>
    %1 = spirv.GL.SAbs %b : vector<2xi32>
    %2 = spirv.UMod %0, %1 : vector<2xi32>
    %3 = spirv.SLessThan %a, %c0_v2i32 : vector<2xi32>
    %4 = spirv.SNegate %2 : vector<2xi32>
    %r = spirv.Select %3, %4, %2 : vector<2xi1>, vector<2xi32>
    spirv.ReturnValue %r : vector<2xi32>
  }
}

// -----

spirv.module Physical32 OpenCL requires #spirv.vce<v1.0, [Kernel, Linkage, Addresses], []> attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Geometry, Kernel, Addresses], []>, #spirv.resource_limits<>>} {
  spirv.func @remainder(%a: i32, %b: i32) -> f32 "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "remainder", linkage_type = <Export>>} {
    %c0_i32 = spirv.Constant 0 : i32

    %0 = spirv.CL.s_abs %a : i32
    %1 = spirv.CL.s_abs %b : i32
    %2 = spirv.UMod %0, %1 : i32
    %3 = spirv.SLessThan %a, %c0_i32 : i32
    %4 = spirv.SNegate %2 : i32
    %r = spirv.Select %3, %4, %2 : i1, i32
    %f = spirv.ConvertSToF %r : i32 to f32
    %e = spirv.CL.exp %f : f32
    spirv.ReturnValue %e : f32
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, GroupNonUniform], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  spirv.func @collatz(%n: i32) -> i32 "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "collatz", linkage_type = <Export>>} {
    %c1_i32 = spirv.Constant 1 : i32
    %c3_i32 = spirv.Constant 3 : i32

    spirv.mlir.loop {
      spirv.Branch ^header(%n : i32)
    ^header(%x: i32):
      spirv.Branch ^body
    ^body:
      %big = spirv.UGreaterThan %x, %c1_i32 : i32
      %0, %next = spirv.mlir.selection -> i32, i32 {
        spirv.BranchConditional %big, ^then.2, ^else.2
      ^then.2:
        %half = spirv.ShiftRightLogical %x, %c1_i32 : i32, i32
        spirv.Branch ^merge.2(%half, %c1_i32 : i32, i32)
      ^else.2:
        spirv.Branch ^merge.2(%x, %c3_i32 : i32, i32)
      ^merge.2(%0: i32, %next: i32):
        spirv.mlir.merge %0, %next : i32, i32
      }
      spirv.Branch ^continue
    ^continue:
      %1 = spirv.IEqual %next, %c1_i32 : i32
      spirv.BranchConditional %1, ^header(%0 : i32), ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.ReturnValue %x : i32
  }
}

// -----

!struct = !spirv.struct<(!spirv.array<8 x f32>)>

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]> attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, GroupNonUniform], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  spirv.GlobalVariable @LocalInvocationId built_in("LocalInvocationId") : !spirv.ptr<vector<3xi32>, Input>

  spirv.func @clear(%row: !spirv.ptr<!struct, StorageBuffer> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0)>}) "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {
    %LocalInvocationId = spirv.mlir.addressof @LocalInvocationId : !spirv.ptr<vector<3xi32>, Input>
    %c8_i32 = spirv.Constant 8 : i32
    %c0_i32 = spirv.Constant 0 : i32
    %c0.0_f32 = spirv.Constant 0.0 : f32

    %0 = spirv.Load "Input" %LocalInvocationId : vector<3xi32>
    %i = spirv.CompositeExtract %0[0] : vector<3xi32>
    %at = spirv.UMod %i, %c8_i32 : i32
    %1 = spirv.AccessChain %row[%c0_i32, %at] : !spirv.ptr<!struct, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
    spirv.Store "StorageBuffer" %1, %c0.0_f32 : f32
    spirv.Return
  }
}
