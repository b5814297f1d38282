spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.GlobalVariable @input : !spirv.ptr<i32, Input>

  spirv.func @f(%p: !spirv.ptr<i32, Function>, %x: i32, %c: i1) -> i32 "None" {
    %input = spirv.mlir.addressof @input : !spirv.ptr<i32, Input>

    %in = spirv.Load "Input" %input : i32
    %first = spirv.Load "Function" %p : i32
    %sum = spirv.IAdd %first, %x : i32
    spirv.Store "Function" %p, %sum : i32
    %changed = spirv.Load "Function" %p : i32
    %0 = spirv.mlir.selection -> i32 {
      spirv.BranchConditional %c, ^then, ^else
    ^then:
      %1 = spirv.IMul %changed, %in : i32
      spirv.Branch ^merge(%1 : i32)
    ^else:
      %2 = spirv.IMul %changed, %in : i32
      spirv.Branch ^merge(%2 : i32)
    ^merge(%0: i32):
      spirv.mlir.merge %0 : i32
    }
    spirv.ReturnValue %0 : i32
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.GlobalVariable @flag {volatile} : !spirv.ptr<i32, Workgroup>

  spirv.func @twice(%p: !spirv.ptr<i32, Workgroup>) -> i32 "None" {
    %first = spirv.Load "Workgroup" %p : i32
    %second = spirv.Load "Workgroup" %p : i32
    %sum = spirv.IAdd %first, %second : i32
    spirv.ReturnValue %sum : i32
  }

  spirv.func @caller() -> i32 "None" {
    %flag = spirv.mlir.addressof @flag : !spirv.ptr<i32, Workgroup>

    %sum = spirv.FunctionCall @twice(%flag) : (!spirv.ptr<i32, Workgroup>) -> i32
    spirv.ReturnValue %sum : i32
  }
}
