// passes: --mem2reg
// Stores meet in a block argument that has the variable's name. A loop carries one.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @count(%n: i32, %odd: i1) -> i32 "None" {
    %c0 = spirv.Constant 0 : i32
    %c1 = spirv.Constant 1 : i32
    %i = spirv.Variable : !spirv.ptr<i32, Function>
    %step = spirv.Variable init(%c1) : !spirv.ptr<i32, Function>
    spirv.mlir.selection {
      spirv.BranchConditional %odd, ^then, ^merge
    ^then:
      spirv.Store "Function" %step, %n : i32
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Store "Function" %i, %c0 : i32
    spirv.mlir.loop {
      spirv.Branch ^header
    ^header:
      %0 = spirv.Load "Function" %i : i32
      %1 = spirv.ULessThan %0, %n : i32
      spirv.BranchConditional %1, ^continue, ^merge
    ^continue:
      %2 = spirv.Load "Function" %step : i32
      %3 = spirv.IAdd %0, %2 : i32
      spirv.Store "Function" %i, %3 : i32
      spirv.Branch ^header
    ^merge:
      spirv.mlir.merge
    }
    %4 = spirv.Load "Function" %i : i32
    spirv.ReturnValue %4 : i32
  }
}

// -----

// Constant indices become extractions and insertions. A computed index or a volatile access keeps the variable.
!vector = !spirv.ptr<vector<2xi32>, Function>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @parts(%v: vector<2xi32>, %at: i32) -> i32 "None" {
    %c1 = spirv.Constant 1 : i32
    %fixed = spirv.Variable : !vector
    %indexed = spirv.Variable : !vector
    %watched = spirv.Variable : !spirv.ptr<i32, Function>
    spirv.Store "Function" %fixed, %v : vector<2xi32>
    %0 = spirv.AccessChain %fixed[%c1] : !vector, i32 -> !spirv.ptr<i32, Function>
    spirv.Store "Function" %0, %at : i32
    %1 = spirv.Load "Function" %fixed : vector<2xi32>
    spirv.Store "Function" %indexed, %1 : vector<2xi32>
    %2 = spirv.AccessChain %indexed[%at] : !vector, i32 -> !spirv.ptr<i32, Function>
    %3 = spirv.Load "Function" %2 : i32
    spirv.Store "Function" %watched, %3 ["Volatile"] : i32
    %4 = spirv.Load "Function" %0 : i32
    spirv.ReturnValue %4 : i32
  }
}

// -----

// A load that alone says NonUniform stays as a copy.
spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader, Linkage, ShaderNonUniform], []> {
  spirv.func @index(%at: i32) -> i32 "None" {
    %slot = spirv.Variable : !spirv.ptr<i32, Function>
    spirv.Store "Function" %slot, %at : i32
    %0 = spirv.Load "Function" %slot {non_uniform} : i32
    spirv.ReturnValue %0 : i32
  }
}
