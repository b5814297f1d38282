// A row of results for each op on integers. The job's were computed in Python.
!in = memref<8xi32, #spirv.storage_class<StorageBuffer>>
!out = memref<38x8xi32, #spirv.storage_class<StorageBuffer>>
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%left: !in, %right: !in, %out: !out) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {
      %i = gpu.global_id x
      %a = memref.load %left[%i] : !in
      %b = memref.load %right[%i] : !in
      %addi = arith.addi %a, %b : i32
      %c0 = arith.constant 0 : index
      memref.store %addi, %out[%c0, %i] : !out
      %subi = arith.subi %a, %b : i32
      %c1 = arith.constant 1 : index
      memref.store %subi, %out[%c1, %i] : !out
      %muli = arith.muli %a, %b : i32
      %c2 = arith.constant 2 : index
      memref.store %muli, %out[%c2, %i] : !out
      %divsi = arith.divsi %a, %b : i32
      %c3 = arith.constant 3 : index
      memref.store %divsi, %out[%c3, %i] : !out
      %divui = arith.divui %a, %b : i32
      %c4 = arith.constant 4 : index
      memref.store %divui, %out[%c4, %i] : !out
      %remsi = arith.remsi %a, %b : i32
      %c5 = arith.constant 5 : index
      memref.store %remsi, %out[%c5, %i] : !out
      %remui = arith.remui %a, %b : i32
      %c6 = arith.constant 6 : index
      memref.store %remui, %out[%c6, %i] : !out
      %ceildivsi = arith.ceildivsi %a, %b : i32
      %c7 = arith.constant 7 : index
      memref.store %ceildivsi, %out[%c7, %i] : !out
      %ceildivui = arith.ceildivui %a, %b : i32
      %c8 = arith.constant 8 : index
      memref.store %ceildivui, %out[%c8, %i] : !out
      %floordivsi = arith.floordivsi %a, %b : i32
      %c9 = arith.constant 9 : index
      memref.store %floordivsi, %out[%c9, %i] : !out
      %andi = arith.andi %a, %b : i32
      %c10 = arith.constant 10 : index
      memref.store %andi, %out[%c10, %i] : !out
      %ori = arith.ori %a, %b : i32
      %c11 = arith.constant 11 : index
      memref.store %ori, %out[%c11, %i] : !out
      %xori = arith.xori %a, %b : i32
      %c12 = arith.constant 12 : index
      memref.store %xori, %out[%c12, %i] : !out
      %maxsi = arith.maxsi %a, %b : i32
      %c13 = arith.constant 13 : index
      memref.store %maxsi, %out[%c13, %i] : !out
      %minsi = arith.minsi %a, %b : i32
      %c14 = arith.constant 14 : index
      memref.store %minsi, %out[%c14, %i] : !out
      %maxui = arith.maxui %a, %b : i32
      %c15 = arith.constant 15 : index
      memref.store %maxui, %out[%c15, %i] : !out
      %minui = arith.minui %a, %b : i32
      %c16 = arith.constant 16 : index
      memref.store %minui, %out[%c16, %i] : !out
      %shli.by = arith.constant 3 : i32
      %shli = arith.shli %a, %shli.by : i32
      %c17 = arith.constant 17 : index
      memref.store %shli, %out[%c17, %i] : !out
      %shrsi.by = arith.constant 3 : i32
      %shrsi = arith.shrsi %a, %shrsi.by : i32
      %c18 = arith.constant 18 : index
      memref.store %shrsi, %out[%c18, %i] : !out
      %shrui.by = arith.constant 3 : i32
      %shrui = arith.shrui %a, %shrui.by : i32
      %c19 = arith.constant 19 : index
      memref.store %shrui, %out[%c19, %i] : !out
      %eq.t = arith.cmpi eq, %a, %b : i32
      %eq = arith.extsi %eq.t : i1 to i32
      %c20 = arith.constant 20 : index
      memref.store %eq, %out[%c20, %i] : !out
      %ne.t = arith.cmpi ne, %a, %b : i32
      %ne = arith.extsi %ne.t : i1 to i32
      %c21 = arith.constant 21 : index
      memref.store %ne, %out[%c21, %i] : !out
      %slt.t = arith.cmpi slt, %a, %b : i32
      %slt = arith.extsi %slt.t : i1 to i32
      %c22 = arith.constant 22 : index
      memref.store %slt, %out[%c22, %i] : !out
      %sle.t = arith.cmpi sle, %a, %b : i32
      %sle = arith.extsi %sle.t : i1 to i32
      %c23 = arith.constant 23 : index
      memref.store %sle, %out[%c23, %i] : !out
      %sgt.t = arith.cmpi sgt, %a, %b : i32
      %sgt = arith.extsi %sgt.t : i1 to i32
      %c24 = arith.constant 24 : index
      memref.store %sgt, %out[%c24, %i] : !out
      %sge.t = arith.cmpi sge, %a, %b : i32
      %sge = arith.extsi %sge.t : i1 to i32
      %c25 = arith.constant 25 : index
      memref.store %sge, %out[%c25, %i] : !out
      %ult.t = arith.cmpi ult, %a, %b : i32
      %ult = arith.extsi %ult.t : i1 to i32
      %c26 = arith.constant 26 : index
      memref.store %ult, %out[%c26, %i] : !out
      %ule.t = arith.cmpi ule, %a, %b : i32
      %ule = arith.extsi %ule.t : i1 to i32
      %c27 = arith.constant 27 : index
      memref.store %ule, %out[%c27, %i] : !out
      %ugt.t = arith.cmpi ugt, %a, %b : i32
      %ugt = arith.extsi %ugt.t : i1 to i32
      %c28 = arith.constant 28 : index
      memref.store %ugt, %out[%c28, %i] : !out
      %uge.t = arith.cmpi uge, %a, %b : i32
      %uge = arith.extsi %uge.t : i1 to i32
      %c29 = arith.constant 29 : index
      memref.store %uge, %out[%c29, %i] : !out
      %absi = math.absi %a : i32
      %c30 = arith.constant 30 : index
      memref.store %absi, %out[%c30, %i] : !out
      %ctlz = math.ctlz %a : i32
      %c31 = arith.constant 31 : index
      memref.store %ctlz, %out[%c31, %i] : !out
      %cttz = math.cttz %a : i32
      %c32 = arith.constant 32 : index
      memref.store %cttz, %out[%c32, %i] : !out
      %ctpop = math.ctpop %a : i32
      %c33 = arith.constant 33 : index
      memref.store %ctpop, %out[%c33, %i] : !out
      %mulsi.low, %mulsi = arith.mulsi_extended %a, %b : i32
      %c34 = arith.constant 34 : index
      memref.store %mulsi, %out[%c34, %i] : !out
      %mului.low, %mului = arith.mului_extended %a, %b : i32
      %c35 = arith.constant 35 : index
      memref.store %mului, %out[%c35, %i] : !out
      %carry.sum, %carry.t = arith.addui_extended %a, %b : i32, i1
      %carry = arith.extui %carry.t : i1 to i32
      %c36 = arith.constant 36 : index
      memref.store %carry, %out[%c36, %i] : !out
      %bits.a = arith.trunci %a : i32 to i1
      %bits.b = arith.trunci %b : i32 to i1
      %bits.t = arith.cmpi slt, %bits.b, %bits.a : i1
      %bits = arith.select %bits.t, %a, %b : i32
      %c37 = arith.constant 37 : index
      memref.store %bits, %out[%c37, %i] : !out
      gpu.return
    }
  }
}
