!B = !spirv.struct<B, (
  total: si32 [0]
), BufferBlock>

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], [SPV_KHR_non_semantic_info]> {
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1

  spirv.GlobalVariable @.set0_binding0 bind(0, 0) : !spirv.ptr<!B, Uniform>

  spirv.func @main() "None" {
    %set0_binding0 = spirv.mlir.addressof @.set0_binding0 : !spirv.ptr<!B, Uniform>
    %c0_si32 = spirv.Constant 0 : si32

    spirv.Debug.Scope @.dbg.main
    spirv.Debug.Line @.dbg.Source, 4, 4, 0, 0
    spirv.Debug.FunctionDefinition @.dbg.main, @main
    spirv.Debug.Line @.dbg.Source, 5, 5, 0, 0
    %0 = spirv.AccessChain %set0_binding0[%c0_si32] : !spirv.ptr<!B, Uniform>, si32 -> !spirv.ptr<si32, Uniform>
    %param = spirv.Load "Uniform" %0 : si32
    spirv.Debug.Scope @.dbg.twice, @.dbg.InlinedAt
    spirv.Debug.Line @.dbg.Source, 3, 3, 0, 0
    spirv.Debug.Value @.dbg.x, %param, @.dbg.Expression
    %y = spirv.IAdd %param, %param : si32
    spirv.Debug.Scope @.dbg.main
    spirv.Debug.Line @.dbg.Source, 5, 5, 0, 0
    spirv.Debug.Value @.dbg.y, %y, @.dbg.Expression
    spirv.Debug.Line @.dbg.Source, 6, 6, 0, 0
    %1 = spirv.AccessChain %set0_binding0[%c0_si32] : !spirv.ptr<!B, Uniform>, si32 -> !spirv.ptr<si32, Uniform>
    spirv.Store "Uniform" %1, %y : si32
    spirv.Debug.Line @.dbg.Source, 7, 7, 0, 0
    spirv.Return
  }

  @.dbg.TypeFunction = spirv.Debug.TypeFunction 3, !spirv.void
  @.dbg.int = spirv.Debug.TypeBasic "int", 32, 4, 0
  @.dbg.TypeFunction_2 = spirv.Debug.TypeFunction 3, @.dbg.int, @.dbg.int
  @.dbg.Source = spirv.Debug.Source "twice.comp"
  @.dbg.CompilationUnit = spirv.Debug.CompilationUnit 1, 4, @.dbg.Source, 2
  @.dbg.twice = spirv.Debug.Function "twice", @.dbg.TypeFunction_2, @.dbg.Source, 3, 0, @.dbg.CompilationUnit, "twice", 3, 3
  @.dbg.x = spirv.Debug.LocalVariable "x", @.dbg.int, @.dbg.Source, 3, 0, @.dbg.twice, 4, 1
  @.dbg.Expression = spirv.Debug.Expression
  @.dbg.main = spirv.Debug.Function "main", @.dbg.TypeFunction, @.dbg.Source, 4, 0, @.dbg.CompilationUnit, "main", 3, 4
  @.dbg.total = spirv.Debug.TypeMember "total", @.dbg.int, @.dbg.Source, 2, 36, 0, 0, 3
  @.dbg.B = spirv.Debug.TypeComposite "B", 1, @.dbg.Source, 2, 0, @.dbg.CompilationUnit, "B", 0, 3, @.dbg.total
  spirv.Debug.GlobalVariable "", @.dbg.B, @.dbg.Source, 2, 0, @.dbg.CompilationUnit, "", @.set0_binding0, 8
  @.dbg.y = spirv.Debug.LocalVariable "y", @.dbg.int, @.dbg.Source, 5, 0, @.dbg.main, 4
  @.dbg.InlinedAt = spirv.Debug.InlinedAt 5, @.dbg.main
}
