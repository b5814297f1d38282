// passes: --convert-to-spirv
// A Shader target gets GL instructions, for vectors too.
func.func @remainder(%a: vector<2xi32>, %b: vector<2xi32>) -> vector<2xi32> {
  %r = arith.remsi %a, %b : vector<2xi32>
  return %r : vector<2xi32>
}

// -----

// A capability that implies Shader does not make a Kernel target a Shader one.
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Geometry, Kernel, Addresses], []>, #spirv.resource_limits<>>} {
  func.func @remainder(%a: i32, %b: i32) -> f32 {
    %r = arith.remsi %a, %b : i32
    %f = arith.sitofp %r : i32 to f32
    %e = math.exp %f : f32
    return %e : f32
  }
}

// -----

// Branches get the structure that a shader needs.
func.func @collatz(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  cf.br ^test(%n : i32)
^test(%x: i32):
  %big = arith.cmpi ugt, %x, %c1 : i32
  cf.cond_br %big, ^step, ^done
^step:
  %half = arith.shrui %x, %c1 : i32
  cf.br ^test(%half : i32)
^done:
  return %x : i32
}

// -----

// Host code is passed over, aliases are followed, and a call that passes a buffer is inlined.
#abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>
!row = memref<8xf32>
module attributes {gpu.container_module} {
  func.func @host(%row: !row) {
    %c1 = arith.constant 1 : index
    gpu.launch_func @kernels::@clear blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%row : !row)
    return
  }
  gpu.module @kernels {
    gpu.func @clear(%row: !row) kernel attributes {spirv.entry_point_abi = #abi} {
      %size = gpu.block_dim x
      %i = gpu.thread_id x
      %at = index.remu %i, %size
      func.call @put(%row, %at) : (!row, index) -> ()
      gpu.return
    }
    func.func private @put(%row: !row, %at: index) {
      %zero = arith.constant 0.0 : f32
      memref.store %zero, %row[%at] : !row
      return
    }
  }
}
