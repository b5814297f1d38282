// One slip costs one statement, so that every error is found in one go, the verifier's too.

// expected-error @+1 {{`f3` is not a SPIR-V type; did you mean `f32`?}}
!Pair = !spirv.struct<Pair, (a: f32 [0], b: f3 [4]), Block>
// expected-error @+1 {{`Shadr` is not a Capability; did you mean `Shader`?}}
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shadr], []> {
  spirv.EntryPoint "Fragment" @main, @colr // expected-error {{@colr is never defined; did you mean `@color`?}}
  spirv.ExecutionMode @main "OriginUpperLeft"
  // expected-error @+1 {{`locaton` is not a decoration; did you mean `location`?}}
  spirv.GlobalVariable @color {locaton = 0} : !spirv.ptr<vector<4xf32>, Output>
  spirv.func @main() "None" {
    %one = spirv.Constant 1.0 : f32
    %i = spirv.Constant 1 : i32
    %a = spirv.FMull %one, %one : f32 // expected-error {{`spirv.FMull` is not an op; did you mean `spirv.FMul`?}}
    %b = spirv.FAdd %a, %onee : f32 // expected-error {{%onee is never defined; did you mean `%one`?}}
    %c = spirv.FAdd %one, %i : f32 // expected-error {{but %i is i32}}
    %d = spirv.FOrdLessThan %one, %one : f16 // expected-error {{%one has type f32, not f16}}
    %e = spirv.Sin %one : f32 // expected-error {{did you mean `spirv.GL.Sin`?}}
    %f = spirv.FAdd %one, // expected-error {{expected a value before the end of the line}}
    %g = spirv.Variable : !spirv.ptr<f32, Function // expected-error {{never closed}}
    %h = arith.addf %one, %one : f32 // expected-error {{an op of the `arith` dialect}}
    spirv.mlir.selection {
      spirv.BranchConditional %d, ^thn, ^merge // expected-error {{^thn is never defined; did you mean `^then`?}}
    ^then:
      spirv.Branch ^merge(%i : i32) // expected-error {{this block takes 0 values, but the branch passes 1}}
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
}

// -----

// What the text says of a value must be so.
spirv.func @claims(%p: !spirv.ptr<f32, Private>, %x: f32) "None" {
  %0 = spirv.Load "Function" %p : f32 // expected-error {{%p points into "Private", not "Function"}}
  %1 = spirv.Load "Private" %x : f32 // expected-error {{%x has type f32, which is not a pointer}}
  %2 = spirv.FNegate %x : f32
  %2 = spirv.FNegate %x : f32 // expected-error {{%2 is defined twice}}
  %3 = spirv.Store "Private" %p, %x : f32 // expected-error {{this op has no result to call %3}}
  spirv.Branch ^next(%x : f32) // expected-error {{%x has type f32, but the block takes i32}}
^next(%n: i32):
  spirv.Branch ^last // expected-error {{this block takes 1 value, but the branch passes 0}}
^last(%m: i32):
  spirv.Return
}

// -----

spirv.func @constants() "None" {
  %0 = spirv.Constant 256 : i8 // expected-error {{256 does not fit in 8 bits}}
  %1 = spirv.Constant 2147483648 : si32 // expected-error {{does not fit in 32 bits with a sign}}
  %2 = spirv.Constant 1.5 : i32 // expected-error {{`1.5` is not an integer}}
  %3 = spirv.Constant 1.0e39 : f32 // expected-error {{too large for f32}}
  %4 = spirv.Constant 1.0 : vector<2xf32> // expected-error {{write `dense<…>` or `[…]`}}
  %5 = spirv.Constant dense<[1.0, 2.0]> : vector<3xf32> // expected-error {{fewer elements here than the type has}}
  %6 = spirv.Constant dense<[1.0, 2.0, 3.0]> : vector<2xf32> // expected-error {{more elements here than the type has}}
  %7 = spirv.Constant 0,5 : f32 // expected-error {{expected the end of the op, found `,`}}
  spirv.Return
}

// -----

// The body of a function whose signature is wrong is still read.
spirv.func @signature(%x: !Missing) "None" { // expected-error {{the type `!Missing` is not defined}}
  %0 = spirv.FNegate %x : f32
  %1 = spirv.FNegat %0 : f32 // expected-error {{did you mean `spirv.FNegate`?}}
  spirv.Return
}

// -----

spirv.module Logical GLSL450 { // expected-error {{the `{` here is never closed}}
  spirv.func @f() "None" {
    spirv.Return
  }

// -----

// expected-error @+1 {{`spv.module` is the spelling of MLIR 15 and before}}
spv.module Logical GLSL450 {
  spv.func @f() "None" {
    spv.Return
  }
}
