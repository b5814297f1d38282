!Buffer = !spirv.struct<Buffer, (values: !spirv.rtarray<i32, stride=4> [0]), Block>

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.EntryPoint "GLCompute" @main, @id
  spirv.ExecutionMode @main "LocalSize", 4, 1, 1

  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @data bind(0, 0) : !spirv.ptr<!Buffer, StorageBuffer>

  spirv.func @main() "None" {
    %id = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
    %data = spirv.mlir.addressof @data : !spirv.ptr<!Buffer, StorageBuffer>
    %c0 = spirv.Constant 0 : i32

    %xyz = spirv.Load "Input" %id : vector<3xi32>
    %i = spirv.CompositeExtract %xyz[0] : vector<3xi32>
    %slot = spirv.AccessChain %data[%c0, %i] : !spirv.ptr<!Buffer, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %x = spirv.Load "StorageBuffer" %slot : i32
    %negative = spirv.SLessThan %x, %c0 : i32
    %result = spirv.mlir.selection -> i32 {
      spirv.BranchConditional %negative, ^then, ^merge(%x : i32)
    ^then:
      %negated = spirv.SNegate %x : i32
      spirv.Branch ^merge(%negated : i32)
    ^merge(%chosen: i32):
      spirv.mlir.merge %chosen : i32
    }
    spirv.Store "StorageBuffer" %slot, %result : i32
    spirv.Return
  }
}
