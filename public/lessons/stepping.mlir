!Buffer = !spirv.struct<Buffer, (values: !spirv.rtarray<i32, stride=4> [0]), Block>

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.EntryPoint "GLCompute" @main, @id
  spirv.ExecutionMode @main "LocalSize", 8, 1, 1

  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @data bind(0, 0) : !spirv.ptr<!Buffer, StorageBuffer>

  spirv.func @main() "None" {
    %id = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
    %data = spirv.mlir.addressof @data : !spirv.ptr<!Buffer, StorageBuffer>
    %c0 = spirv.Constant 0 : i32
    %c1 = spirv.Constant 1 : i32

    %xyz = spirv.Load "Input" %id : vector<3xi32>
    %i = spirv.CompositeExtract %xyz[0] : vector<3xi32>
    %fibonacci = spirv.mlir.loop -> i32 {
      spirv.Branch ^header(%c0, %c0, %c1 : i32, i32, i32)
    ^header(%round: i32, %a: i32, %b: i32):
      %more = spirv.ULessThan %round, %i : i32
      spirv.BranchConditional %more, ^continue, ^merge(%a : i32)
    ^continue:
      %sum = spirv.IAdd %a, %b : i32
      %next = spirv.IAdd %round, %c1 : i32
      spirv.Branch ^header(%next, %b, %sum : i32, i32, i32)
    ^merge(%last: i32):
      spirv.mlir.merge %last : i32
    }
    %slot = spirv.AccessChain %data[%c0, %i] : !spirv.ptr<!Buffer, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    spirv.Store "StorageBuffer" %slot, %fibonacci : i32
    spirv.Return
  }
}
