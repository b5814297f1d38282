#odd_place_hlsl = "C:\\shaders\\odd place.hlsl"

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_non_semantic_info]> {
  spirv.EntryPoint "GLCompute" @.main
  spirv.ExecutionMode @.main "LocalSize", 1, 1, 1

  spirv.func @.main() "None" {
    spirv.CLDebug.Scope @.dbg.main loc(#odd_place_hlsl:1:1)
  ^entry:
    %true = spirv.Constant true

    %0 = spirv.LogicalNot %true : i1 loc(#odd_place_hlsl:2:5)
    spirv.mlir.selection {
      spirv.BranchConditional %0, ^bb1, ^merge loc(#odd_place_hlsl:2:9)
      spirv.CLDebug.NoScope loc(#odd_place_hlsl:2:9)
    ^bb1:
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.CLDebug.Scope @.dbg.main
    %1 = spirv.Phi %true, ^entry, %0, ^bb1 : i1
    spirv.Return
    spirv.CLDebug.NoScope
  } loc(#odd_place_hlsl:1:1)

  @.dbg.Source = spirv.CLDebug.Source "C:\\shaders\\odd place.hlsl"
  @.dbg.CompilationUnit = spirv.CLDebug.CompilationUnit 1, 4, @.dbg.Source, <HLSL>
  @.dbg.TypeFunction = spirv.CLDebug.TypeFunction <FlagIsPublic>, !spirv.void
  @.dbg.main = spirv.CLDebug.Function "main", @.dbg.TypeFunction, @.dbg.Source, 1, 1, @.dbg.CompilationUnit, "main", <FlagIsPrivate>, 1, @.main
  @.dbg.ExtInst = spirv.ExtInst "NonSemantic.Vendor.Notes", 7, @.main, "main"
  @.dbg.two_lines = spirv.ExtInst "NonSemantic.Vendor.Notes", 8, "two\nlines"
  spirv.ExtInst "NonSemantic.Vendor.Notes", 9, @.dbg.ExtInst, @.dbg.two_lines

  spirv.Source <HLSL>, 600, "C:\\shaders\\odd place.hlsl",
      "void main() {\n"
      "\t// a tab, and \"quotes\"\n"
  spirv.SourceContinued "}"
  spirv.ModuleProcessed "by hand"
}
