spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @kept(%x: i32) -> i32 "DontInline" {
    %c1_i32 = spirv.Constant 1 : i32

    %local = spirv.Variable : !spirv.ptr<i32, Function>
    spirv.Store "Function" %local, %c1_i32 : i32
    %0 = spirv.Load "Function" %local : i32
    %sum = spirv.IAdd %x, %0 : i32
    spirv.ReturnValue %sum : i32
  }

  spirv.func @outer(%x: i32) -> i32 "None" {
    %c1_i32 = spirv.Constant 1 : i32

    %local = spirv.Variable : !spirv.ptr<i32, Function>
    spirv.Store "Function" %local, %c1_i32 : i32
    %0 = spirv.Load "Function" %local : i32
    %sum = spirv.IAdd %x, %0 : i32
    %1 = spirv.FunctionCall @kept(%sum) : (i32) -> i32
    spirv.ReturnValue %1 : i32
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @outer(%x: i32) -> i32 "None" {
    %c0_i32 = spirv.Constant 0 : i32
    %true = spirv.Constant true
    %undef = spirv.Undef : i32
    %c1_i32 = spirv.Constant 1 : i32
    %false = spirv.Constant false

    %at = spirv.mlir.selection -> i32 {
      spirv.Switch %c0_i32 : i32, [
        default: ^default
      ]
    ^default:
      %0, %returned, %next = spirv.mlir.loop -> i32, i1, i32 {
        spirv.Branch ^header.2(%c0_i32 : i32)
      ^header.2(%i: i32):
        spirv.Branch ^body.2
      ^body.2:
        %found = spirv.IEqual %i, %x : i32
        spirv.mlir.selection {
          spirv.BranchConditional %found, ^then.3, ^merge.3
        ^then.3:
          spirv.Branch ^merge.2(%c0_i32, %true, %undef : i32, i1, i32)
        ^merge.3:
          spirv.mlir.merge
        }
        spirv.Branch ^continue.2
      ^continue.2:
        %next$1 = spirv.IAdd %i, %c1_i32 : i32
        %more = spirv.ULessThan %next$1, %x : i32
        spirv.BranchConditional %more, ^header.2(%next$1 : i32), ^merge.2(%undef, %false, %next$1 : i32, i1, i32)
      ^merge.2(%0: i32, %returned: i1, %next: i32):
        spirv.mlir.merge %0, %returned, %next : i32, i1, i32
      }
      spirv.BranchConditional %returned, ^merge(%0 : i32), ^bb1
    ^bb1:
      spirv.Branch ^merge(%next : i32)
    ^merge(%at: i32):
      spirv.mlir.merge %at : i32
    }
    spirv.ReturnValue %at : i32
  }
}

// -----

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
