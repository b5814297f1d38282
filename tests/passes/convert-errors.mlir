// passes: --convert-to-spirv
// Each slip gets one error, also within an op that is itself refused.
func.func @slips(%x: f32, %n: i32, %m: memref<4xf32>) -> f32 {
  %a = arith.adf %x, %x : f32
  %b = arith.addf %a, %n : f32
  %c = arith.addi %x, %x : f32
  %d = arith.mulf %b, %missing : f32
  affine.for %i = 0 to 4 {
    %e = math.erf %x : f32
    memref.store %e, %m[%i] : memref<4xf32>
  }
  %f = arith.extsi %n : i32 to i16
  %g = arith.constant 300 : i8
  %h = scf.if %n -> f32 {
    scf.yield %n : i32
  }
  %j = "arith.addf"(%x, %x) : (f32, f32) -> f32
  %k = func.call @slip(%x) : (f32) -> f32
  return %n : i32
}

// -----

// A type that the target lacks is refused.
func.func @wide(%x: i32) -> i32 {
  %long = arith.extsi %x : i32 to i64
  %short = arith.trunci %long : i64 to i16
  return %x : i32
}

// -----

gpu.module @kernels {
  gpu.func @dynamic(%m: memref<4x?xf32>) kernel {
    gpu.return
  }
  gpu.func @bytes(%m: memref<4xi8>) kernel {
    gpu.return
  }
  gpu.func @sizeless(%m: memref<4xf32>) kernel {
    %v = arith.constant dense<0.0> : vector<2x2xf32>
    gpu.return
  }
}

// -----

func.func @tangle(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  cf.br ^b
^b:
  cf.br ^a
}

// -----

func.func @bypassed(%c: i1) -> i1 {
  cf.cond_br %c, ^a, ^b
^a:
  %d = arith.xori %c, %c : i1
  cf.br ^b
^b:
  return %d : i1
}

// -----

!my.number = i32
func.func @dotted(%x: !my.number) {
  return
}
