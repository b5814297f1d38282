// Each workgroup reverses its row through shared memory. Each element then counts its halvings, which a switch and
// an atomic sum up.
!rows = memref<2x4xi32>
!tile = memref<4xi32, #gpu.address_space<workgroup>>
gpu.module @kernels {
  gpu.func @main(%rows: !rows, %sums: memref<2xi32>) workgroup(%tile: !tile) kernel
      attributes {known_block_size = array<i32: 4, 1, 1>} {
    %row = gpu.block_id x
    %column = gpu.thread_id x
    %size = gpu.block_dim x
    %value = memref.load %rows[%row, %column] : !rows
    memref.store %value, %tile[%column] : !tile
    gpu.barrier
    %c1 = index.constant 1
    %last = index.sub %size, %c1
    %opposite = index.sub %last, %column
    %start = memref.load %tile[%opposite] : !tile
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %r:2 = scf.while (%x = %start, %n = %zero) : (i32, i32) -> (i32, i32) {
      %more = arith.cmpi sgt, %x, %one : i32
      scf.condition(%more) %x, %n : i32, i32
    } do {
    ^bb0(%x: i32, %n: i32):
      %half = arith.shrsi %x, %one : i32
      %next = arith.addi %n, %one : i32
      scf.yield %half, %next : i32, i32
    }
    memref.store %r#1, %rows[%row, %column] : !rows
    %weight = scf.index_switch %column -> i32
    case 0 {
      %hundred = arith.constant 100 : i32
      scf.yield %hundred : i32
    }
    default {
      scf.yield %one : i32
    }
    %term = func.call @times(%weight, %r#1) : (i32, i32) -> i32
    %before = memref.atomic_rmw addi %term, %sums[%row] : (i32, memref<2xi32>) -> i32
    gpu.return
  }
  func.func @times(%a: i32, %b: i32) -> i32 {
    %product = arith.muli %a, %b : i32
    return %product : i32
  }
}
