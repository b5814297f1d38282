!Buffer = !spirv.struct<Buffer, (values: !spirv.rtarray<f32, stride=4> [0]), Block>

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
    // data[i] = data[i] * data[i]
    %slot = spirv.AccessChain %data[%c0, %i] : !spirv.ptr<!Buffer, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
    %x = spirv.Load "StorageBuffer" %slot : f32
    %square = spirv.FMul %x, %x : f32
    spirv.Store "StorageBuffer" %slot, %square : f32
    spirv.Return
  }
}
