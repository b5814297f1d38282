// passes: --inline
// A chain of calls goes, and a callee's variable starts anew. DontInline stays.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @bump(%x: i32) -> i32 "None" {
    %c1 = spirv.Constant 1 : i32
    %local = spirv.Variable init(%c1) : !spirv.ptr<i32, Function>
    %0 = spirv.Load "Function" %local : i32
    %sum = spirv.IAdd %x, %0 : i32
    spirv.ReturnValue %sum : i32
  }
  spirv.func @kept(%x: i32) -> i32 "DontInline" {
    %0 = spirv.FunctionCall @bump(%x) : (i32) -> i32
    spirv.ReturnValue %0 : i32
  }
  spirv.func @outer(%x: i32) -> i32 "None" {
    %0 = spirv.FunctionCall @bump(%x) : (i32) -> i32
    %1 = spirv.FunctionCall @kept(%0) : (i32) -> i32
    spirv.ReturnValue %1 : i32
  }
}

// -----

// A return from within a loop breaks twice, and a value from the loop is still there behind it.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @search(%n: i32, %wanted: i32) -> i32 "None" {
    %c0 = spirv.Constant 0 : i32
    %c1 = spirv.Constant 1 : i32
    spirv.mlir.loop {
      spirv.Branch ^header(%c0 : i32)
    ^header(%i: i32):
      spirv.Branch ^body
    ^body:
      %found = spirv.IEqual %i, %wanted : i32
      spirv.mlir.selection {
        spirv.BranchConditional %found, ^then, ^rest
      ^then:
        spirv.ReturnValue %c0 : i32
      ^rest:
        spirv.mlir.merge
      }
      spirv.Branch ^continue
    ^continue:
      %next = spirv.IAdd %i, %c1 : i32
      %more = spirv.ULessThan %next, %n : i32
      spirv.BranchConditional %more, ^header(%next : i32), ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.ReturnValue %next : i32
  }
  spirv.func @outer(%x: i32) -> i32 "None" {
    %at = spirv.FunctionCall @search(%x, %x) : (i32, i32) -> i32
    spirv.ReturnValue %at : i32
  }
}

// -----

// A continue construct cannot hold a kill, and recursion has no end.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @stop() "None" {
    spirv.Kill
  }
  spirv.func @forever() "None" {
    spirv.FunctionCall @forever() : () -> ()
    spirv.Return
  }
  spirv.func @outer(%more: i1) "None" {
    spirv.mlir.loop {
      spirv.Branch ^header
    ^header:
      spirv.BranchConditional %more, ^continue, ^merge
    ^continue:
      spirv.FunctionCall @stop() : () -> ()
      spirv.Branch ^header
    ^merge:
      spirv.mlir.merge
    }
    spirv.FunctionCall @forever() : () -> ()
    spirv.Return
  }
}

// -----

// Only the parameter says that its loads are volatile, so the call stays.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.GlobalVariable @flag : !spirv.ptr<i32, Workgroup>
  spirv.func @twice(%p: !spirv.ptr<i32, Workgroup> {volatile}) -> i32 "None" {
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
