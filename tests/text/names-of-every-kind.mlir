!real = f32 {name = "real"}
!two_floats = !spirv.struct<"two \"floats\"", (
  "x y": f32,
  "größe": f32
)> {name = "pair", member(1) name = "size"}
!pair = !spirv.ptr<!two_floats, Private> {name = "pair*"}
!nothing = !spirv.void {name = "nothing"}

spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader], []> {
  spirv.EntryPoint "Fragment" @"main(" as "entry point", @$Globals, @.copy$1
  spirv.EntryPoint "Fragment" @"main(" as "second", @$Globals, @.copy$1
  spirv.ExecutionMode @"main(" "OriginUpperLeft"

  @half = spirv.Constant 0.5 : f32
  spirv.GlobalVariable @$Globals {user_semantic = "A"} : !pair
  spirv.GlobalVariable @.copy$1 {user_semantic = "B" via Decorate} : !pair

  spirv.func @"main("() "None" {
    %Globals = spirv.mlir.addressof @$Globals : !pair
    %half = spirv.mlir.referenceof @half : f32

    %7$1 = spirv.FAdd %half, %half : f32
    %arg0$1 = spirv.FAdd %7$1, %half : f32
    %x = spirv.FAdd %arg0$1, %half {relaxed_precision via Group} : f32
    %x$1 = spirv.FAdd %x, %half {relaxed_precision via Group} : f32
    %x$1$1 = spirv.FAdd %x$1, %half : f32
    %half$1 = spirv.FAdd %x$1$1, %half : f32
    %0 = spirv.CompositeConstruct %half$1, %half$1 : (f32, f32) -> !two_floats
    spirv.Store "Private" %Globals, %0 : !two_floats
    spirv.Return
  }
}
