// Each invocation adds up the squares below its own number.
!Sums = !spirv.struct<Sums, (sums: !spirv.rtarray<i32, stride=4> [0]), Block>

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.EntryPoint "GLCompute" @main, @id
  spirv.ExecutionMode @main "LocalSize", 8, 1, 1

  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @out bind(0, 0) : !spirv.ptr<!Sums, StorageBuffer>

  spirv.func @square(%x: i32) -> i32 "None" {
    %product = spirv.IMul %x, %x : i32
    spirv.ReturnValue %product : i32
  }

  spirv.func @main() "None" {
    %id = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
    %out = spirv.mlir.addressof @out : !spirv.ptr<!Sums, StorageBuffer>
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    %ids = spirv.Load "Input" %id : vector<3xi32>
    %n = spirv.CompositeExtract %ids[0 : i32] : vector<3xi32>
    %place = spirv.AccessChain %out[%zero, %n] : !spirv.ptr<!Sums, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    spirv.mlir.loop {
      spirv.Branch ^header(%zero, %zero : i32, i32)
    ^header(%i: i32, %sum: i32):
      spirv.Store "StorageBuffer" %place, %sum : i32
      %more = spirv.ULessThan %i, %n : i32
      spirv.BranchConditional %more, ^continue, ^merge
    ^continue:
      %term = spirv.FunctionCall @square(%i) : (i32) -> i32
      %total = spirv.IAdd %sum, %term : i32
      %next = spirv.IAdd %i, %one : i32
      spirv.Branch ^header(%next, %total : i32, i32)
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
}
