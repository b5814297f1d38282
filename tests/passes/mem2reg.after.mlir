spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @count(%n: i32, %odd: i1) -> i32 "None" {
    %c1_i32 = spirv.Constant 1 : i32
    %c0_i32 = spirv.Constant 0 : i32

    %step = spirv.mlir.selection -> i32 {
      spirv.BranchConditional %odd, ^then, ^merge(%c1_i32 : i32)
    ^then:
      spirv.Branch ^merge(%n : i32)
    ^merge(%step: i32):
      spirv.mlir.merge %step : i32
    }
    spirv.mlir.loop {
      spirv.Branch ^header(%c0_i32 : i32)
    ^header(%i: i32):
      %0 = spirv.ULessThan %i, %n : i32
      spirv.BranchConditional %0, ^continue, ^merge
    ^continue:
      %i$1 = spirv.IAdd %i, %step : i32
      spirv.Branch ^header(%i$1 : i32)
    ^merge:
      spirv.mlir.merge
    }
    spirv.ReturnValue %i : i32
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @parts(%v: vector<2xi32>, %at: i32) -> i32 "None" {
    %indexed = spirv.Variable : !spirv.ptr<vector<2xi32>, Function>
    %watched = spirv.Variable : !spirv.ptr<i32, Function>
    %fixed = spirv.CompositeInsert %at, %v[1] : i32 into vector<2xi32>
    spirv.Store "Function" %indexed, %fixed : vector<2xi32>
    %0 = spirv.AccessChain %indexed[%at] : !spirv.ptr<vector<2xi32>, Function>, i32 -> !spirv.ptr<i32, Function>
    %1 = spirv.Load "Function" %0 : i32
    spirv.Store "Function" %watched, %1 ["Volatile"] : i32
    %2 = spirv.CompositeExtract %fixed[1] : vector<2xi32>
    spirv.ReturnValue %2 : i32
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader, Linkage, ShaderNonUniform], []> {
  spirv.func @index(%at: i32) -> i32 "None" {
    %0 = spirv.CopyObject %at {non_uniform} : i32
    spirv.ReturnValue %0 : i32
  }
}
