!Buffer = !spirv.struct<Buffer, (values: !spirv.rtarray<i32, stride=4> [0]), Block>
!Tile = !spirv.array<8 x i32>

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.EntryPoint "GLCompute" @main, @id
  spirv.ExecutionMode @main "LocalSize", 8, 1, 1

  spirv.GlobalVariable @id built_in("LocalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @data bind(0, 0) : !spirv.ptr<!Buffer, StorageBuffer>
  spirv.GlobalVariable @tile : !spirv.ptr<!Tile, Workgroup>

  spirv.func @main() "None" {
    %id = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
    %data = spirv.mlir.addressof @data : !spirv.ptr<!Buffer, StorageBuffer>
    %tile = spirv.mlir.addressof @tile : !spirv.ptr<!Tile, Workgroup>
    %c0 = spirv.Constant 0 : i32
    %c7 = spirv.Constant 7 : i32

    %xyz = spirv.Load "Input" %id : vector<3xi32>
    %i = spirv.CompositeExtract %xyz[0] : vector<3xi32>
    %slot = spirv.AccessChain %data[%c0, %i] : !spirv.ptr<!Buffer, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %x = spirv.Load "StorageBuffer" %slot : i32
    %mine = spirv.AccessChain %tile[%i] : !spirv.ptr<!Tile, Workgroup>, i32 -> !spirv.ptr<i32, Workgroup>
    spirv.Store "Workgroup" %mine, %x : i32

    spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory>

    %opposite = spirv.ISub %c7, %i : i32
    %theirs = spirv.AccessChain %tile[%opposite] : !spirv.ptr<!Tile, Workgroup>, i32 -> !spirv.ptr<i32, Workgroup>
    %y = spirv.Load "Workgroup" %theirs : i32
    spirv.Store "StorageBuffer" %slot, %y : i32
    spirv.Return
  }
}
