// A bad type is reported once, however often it is used.
// expected-error @+1 {{expects its Column Type to be a float vector}}
!columns = !spirv.matrix<2 x vector<2xi32>>
// expected-error @+1 {{at least 1}}
!empty = !spirv.array<0 x f32>
// expected-error @+1 {{member 1 must be a built-in too}}
!mixed = !spirv.struct<(vector<4xf32> [BuiltIn=Position], f32)>
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @f(%a: !columns, %b: !empty, %c: !mixed) "None" {
    %0 = spirv.CompositeExtract %a[0] : !columns
    spirv.Return
  }
}

// -----

// Specialization constants
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.SpecConstant @scale = 1.0 : f32
  // expected-error @+1 {{an integer scalar}}
  @sum = spirv.SpecConstantOp <IAdd>, @scale, @scale : f32
  // expected-error @+1 {{cannot compute a constant with Dot}}
  @root = spirv.SpecConstantOp <Dot>, @scale, @scale : f32
}
