// A shader's branches must be structured.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @f(%c: i1) "None" {
    // expected-error @+1 {{must head a selection in a shader}}
    spirv.BranchConditional %c, ^yes, ^no
  ^yes:
    spirv.Return
  ^no:
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @f() "None" {
    spirv.Branch ^again
  ^again:
    // expected-error @+1 {{a branch back must go to the header of a loop}}
    spirv.Branch ^again
  ^never:
    spirv.Return
  }
}

// -----

// A selection may break from its loop, or continue it.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @f(%c: i1) "None" {
    spirv.mlir.loop {
      spirv.Branch ^header
    ^header:
      spirv.Branch ^body
    ^body:
      spirv.mlir.selection {
        spirv.BranchConditional %c, ^merge, ^continue
      ^merge.2:
        spirv.mlir.merge
      }
      spirv.Branch ^continue
    ^continue:
      spirv.Branch ^header
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @f(%c: i1) "None" {
    spirv.mlir.loop {
      spirv.Branch ^header
    ^header:
      spirv.BranchConditional %c, ^body, ^merge
    ^body:
      // expected-error @+1 {{only the end of a loop's continue construct may branch back}}
      spirv.BranchConditional %c, ^header, ^continue
    ^continue:
      spirv.Branch ^header
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
}

// -----

// A case may fall through only to the one listed next.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @f(%i: i32) "None" {
    spirv.mlir.selection {
      // expected-error @+1 {{falls through to ^one}}
      spirv.Switch %i : i32, [default: ^merge, 1: ^one, 2: ^two]
    ^one:
      spirv.Branch ^merge
    ^two:
      spirv.Branch ^one
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
}
