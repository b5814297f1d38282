// passes: --canonicalize
// Constants fold, identities apply and what is left unused goes. A division by zero and x + 0.0 stay.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @integers(%x: i32) -> i32 "None" {
    %c0 = spirv.Constant 0 : i32
    %c2 = spirv.Constant 2 : i32
    %c3 = spirv.Constant 3 : i32
    %one = spirv.ISub %c3, %c2 : i32
    %same = spirv.IMul %one, %x : i32
    %zero = spirv.BitwiseXor %same, %x : i32
    %unused = spirv.IMul %x, %x : i32
    %fault = spirv.UDiv %c3, %zero : i32
    %sum = spirv.IAdd %fault, %c0 : i32
    spirv.ReturnValue %sum : i32
  }
  spirv.func @floats(%x: f32) -> f32 "None" {
    %zero = spirv.Constant 0.0 : f32
    %four = spirv.Constant 4.0 : f32
    %root = spirv.GL.Sqrt %four : f32
    %sum = spirv.FAdd %x, %zero : f32
    %product = spirv.FMul %sum, %root : f32
    spirv.ReturnValue %product : f32
  }
  spirv.func @composites(%v: vector<2xf32>, %x: f32) -> vector<2xf32> "None" {
    %0 = spirv.CompositeInsert %x, %v[0 : i32] : f32 into vector<2xf32>
    %y = spirv.CompositeExtract %0[1 : i32] : vector<2xf32>
    %1 = spirv.CompositeInsert %y, %v[0 : i32] : f32 into vector<2xf32>
    %swapped = spirv.CompositeInsert %x, %1[1 : i32] : f32 into vector<2xf32>
    spirv.ReturnValue %swapped : vector<2xf32>
  }
}

// -----

// One decided branch decides the next. A specialization constant decides nothing.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.SpecConstant @fancy spec_id(0) = true
  spirv.func @branches(%x: i32) -> i32 "None" {
    %true = spirv.Constant true
    %c1 = spirv.Constant 1 : i32
    %choice = spirv.mlir.selection -> i32 {
      spirv.BranchConditional %true, ^merge(%c1 : i32), ^else
    ^else:
      spirv.Branch ^merge(%x : i32)
    ^merge(%0: i32):
      spirv.mlir.merge %0 : i32
    }
    %result = spirv.mlir.selection -> i32 {
      spirv.Switch %choice : i32, [default: ^merge(%c1 : i32), 1: ^one]
    ^one:
      %square = spirv.IMul %x, %x : i32
      spirv.Branch ^merge(%square : i32)
    ^merge(%1: i32):
      spirv.mlir.merge %1 : i32
    }
    %fancy = spirv.mlir.referenceof @fancy : i1
    %2 = spirv.Select %fancy, %result, %x : i1, i32
    spirv.ReturnValue %2 : i32
  }
}

// -----

// An undefined operand does not make the result undefined.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @guarded() -> i1 "None" {
    %false = spirv.Constant false
    %unset = spirv.Undef : i1
    %both = spirv.LogicalAnd %false, %unset : i1
    spirv.ReturnValue %both : i1
  }
  spirv.func @low_bit() -> i32 "None" {
    %c1 = spirv.Constant 1 : i32
    %unset = spirv.Undef : i32
    %bit = spirv.BitwiseAnd %unset, %c1 : i32
    spirv.ReturnValue %bit : i32
  }
}
