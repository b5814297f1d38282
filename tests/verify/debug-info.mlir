spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {
  @source = spirv.Debug.Source "a.comp"
  @unit = spirv.Debug.CompilationUnit 1, 4, @source, 2
  spirv.func @f() "None" {
    spirv.Debug.Scope @unit
    // expected-error @+1 {{a DebugCompilationUnit, DebugFunction, DebugLexicalBlock or DebugTypeComposite}}
    spirv.Debug.Scope @source
    // expected-error @+1 {{ends at 3:0, before it starts at 9:0}}
    spirv.Debug.Line @source, 9, 3, 0, 0
    spirv.Return
  }
}

// -----

// spirv-opt ends a scope after the terminator.
spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {
  spirv.func @f() "None" {
    spirv.Return
    spirv.Debug.NoScope
  }
}
