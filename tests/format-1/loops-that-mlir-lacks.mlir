spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.EntryPoint "GLCompute" @.main
  spirv.ExecutionMode @.main "LocalSize", 1, 1, 1

  spirv.func @.main() "None" {
    %c0_si32 = spirv.Constant 0 : si32
    %c1_si32 = spirv.Constant 1 : si32
    %c9_si32 = spirv.Constant 9 : si32

    %0 = spirv.mlir.loop control(DependencyLength, 4) -> si32 {
      spirv.Branch ^header(%c0_si32 : si32)
    ^header(%i: si32):
      %1 = spirv.IAdd %i, %c1_si32 : si32
      %2 = spirv.SLessThan %1, %c9_si32 : si32
      spirv.BranchConditional %2, ^header(%1 : si32), ^merge(%1 : si32)
    ^merge(%0: si32):
      spirv.mlir.merge %0 : si32
    }
    spirv.mlir.selection merge(^loop2) {
      spirv.BranchConditional %2, ^loop1, ^loop2(%i : si32)
      spirv.mlir.loop {
      ^loop1:
        spirv.BranchConditional %2, ^loop1, ^merge.2
      ^merge.2:
        spirv.mlir.merge
      }
      spirv.Branch ^loop2(%0 : si32)
    }
    spirv.mlir.loop control(Unroll) continue(^continue) {
    ^loop2(%3: si32):
      spirv.Branch ^body
    ^body:
      spirv.Return
    ^"dead.code":
      spirv.Unreachable
    ^continue:
      spirv.Branch ^bb3
    ^bb3:
      spirv.Branch ^loop2(%3 : si32)
    ^merge:
      spirv.mlir.merge
    }
    spirv.Unreachable
  }
}
