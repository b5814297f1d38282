// A row of results for each op on floats. The job's were computed in Python.
!in = memref<8xf32, #spirv.storage_class<CrossWorkgroup>>
!out = memref<52x8xf32, #spirv.storage_class<CrossWorkgroup>>
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.2, [Kernel, Addresses], []>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%left: !in, %right: !in, %out: !out) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {
      %i = gpu.global_id x
      %a = memref.load %left[%i] : !in
      %b = memref.load %right[%i] : !in
      %addf = arith.addf %a, %b : f32
      %c0 = arith.constant 0 : index
      memref.store %addf, %out[%c0, %i] : !out
      %subf = arith.subf %a, %b : f32
      %c1 = arith.constant 1 : index
      memref.store %subf, %out[%c1, %i] : !out
      %mulf = arith.mulf %a, %b : f32
      %c2 = arith.constant 2 : index
      memref.store %mulf, %out[%c2, %i] : !out
      %maximumf = arith.maximumf %a, %b : f32
      %c3 = arith.constant 3 : index
      memref.store %maximumf, %out[%c3, %i] : !out
      %minimumf = arith.minimumf %a, %b : f32
      %c4 = arith.constant 4 : index
      memref.store %minimumf, %out[%c4, %i] : !out
      %maxnumf = arith.maxnumf %a, %b : f32
      %c5 = arith.constant 5 : index
      memref.store %maxnumf, %out[%c5, %i] : !out
      %minnumf = arith.minnumf %a, %b : f32
      %c6 = arith.constant 6 : index
      memref.store %minnumf, %out[%c6, %i] : !out
      %divf = arith.divf %b, %a : f32
      %c7 = arith.constant 7 : index
      memref.store %divf, %out[%c7, %i] : !out
      %remf = arith.remf %b, %a : f32
      %c8 = arith.constant 8 : index
      memref.store %remf, %out[%c8, %i] : !out
      %ceil = math.ceil %a : f32
      %c9 = arith.constant 9 : index
      memref.store %ceil, %out[%c9, %i] : !out
      %floor = math.floor %a : f32
      %c10 = arith.constant 10 : index
      memref.store %floor, %out[%c10, %i] : !out
      %trunc = math.trunc %a : f32
      %c11 = arith.constant 11 : index
      memref.store %trunc, %out[%c11, %i] : !out
      %roundeven = math.roundeven %a : f32
      %c12 = arith.constant 12 : index
      memref.store %roundeven, %out[%c12, %i] : !out
      %round = math.round %a : f32
      %c13 = arith.constant 13 : index
      memref.store %round, %out[%c13, %i] : !out
      %exp = math.exp %a : f32
      %c14 = arith.constant 14 : index
      memref.store %exp, %out[%c14, %i] : !out
      %exp2 = math.exp2 %a : f32
      %c15 = arith.constant 15 : index
      memref.store %exp2, %out[%c15, %i] : !out
      %expm1 = math.expm1 %a : f32
      %c16 = arith.constant 16 : index
      memref.store %expm1, %out[%c16, %i] : !out
      %sin = math.sin %a : f32
      %c17 = arith.constant 17 : index
      memref.store %sin, %out[%c17, %i] : !out
      %cos = math.cos %a : f32
      %c18 = arith.constant 18 : index
      memref.store %cos, %out[%c18, %i] : !out
      %tan = math.tan %a : f32
      %c19 = arith.constant 19 : index
      memref.store %tan, %out[%c19, %i] : !out
      %atan = math.atan %a : f32
      %c20 = arith.constant 20 : index
      memref.store %atan, %out[%c20, %i] : !out
      %sinh = math.sinh %a : f32
      %c21 = arith.constant 21 : index
      memref.store %sinh, %out[%c21, %i] : !out
      %cosh = math.cosh %a : f32
      %c22 = arith.constant 22 : index
      memref.store %cosh, %out[%c22, %i] : !out
      %tanh = math.tanh %a : f32
      %c23 = arith.constant 23 : index
      memref.store %tanh, %out[%c23, %i] : !out
      %asinh = math.asinh %a : f32
      %c24 = arith.constant 24 : index
      memref.store %asinh, %out[%c24, %i] : !out
      %sqrt.m = math.absf %a : f32
      %sqrt = math.sqrt %sqrt.m : f32
      %c25 = arith.constant 25 : index
      memref.store %sqrt, %out[%c25, %i] : !out
      %rsqrt.m = math.absf %a : f32
      %rsqrt = math.rsqrt %rsqrt.m : f32
      %c26 = arith.constant 26 : index
      memref.store %rsqrt, %out[%c26, %i] : !out
      %log.m = math.absf %a : f32
      %log = math.log %log.m : f32
      %c27 = arith.constant 27 : index
      memref.store %log, %out[%c27, %i] : !out
      %log2.m = math.absf %a : f32
      %log2 = math.log2 %log2.m : f32
      %c28 = arith.constant 28 : index
      memref.store %log2, %out[%c28, %i] : !out
      %log10.m = math.absf %a : f32
      %log10 = math.log10 %log10.m : f32
      %c29 = arith.constant 29 : index
      memref.store %log10, %out[%c29, %i] : !out
      %log1p.m = math.absf %a : f32
      %log1p = math.log1p %log1p.m : f32
      %c30 = arith.constant 30 : index
      memref.store %log1p, %out[%c30, %i] : !out
      %powf = math.powf %a, %b : f32
      %c31 = arith.constant 31 : index
      memref.store %powf, %out[%c31, %i] : !out
      %atan2 = math.atan2 %a, %b : f32
      %c32 = arith.constant 32 : index
      memref.store %atan2, %out[%c32, %i] : !out
      %copysign = math.copysign %a, %b : f32
      %c33 = arith.constant 33 : index
      memref.store %copysign, %out[%c33, %i] : !out
      %fma = math.fma %a, %b, %a : f32
      %c34 = arith.constant 34 : index
      memref.store %fma, %out[%c34, %i] : !out
      %fpowi.n = arith.fptosi %b : f32 to i32
      %fpowi = math.fpowi %a, %fpowi.n : f32, i32
      %c35 = arith.constant 35 : index
      memref.store %fpowi, %out[%c35, %i] : !out
      %clampf.m = math.absf %a : f32
      %clampf.low = arith.negf %clampf.m : f32
      %clampf = math.clampf %b to [%clampf.low, %clampf.m] : f32
      %c36 = arith.constant 36 : index
      memref.store %clampf, %out[%c36, %i] : !out
      %oeq.t = arith.cmpf oeq, %a, %b : f32
      %oeq = arith.uitofp %oeq.t : i1 to f32
      %c37 = arith.constant 37 : index
      memref.store %oeq, %out[%c37, %i] : !out
      %one.t = arith.cmpf one, %a, %b : f32
      %one = arith.uitofp %one.t : i1 to f32
      %c38 = arith.constant 38 : index
      memref.store %one, %out[%c38, %i] : !out
      %olt.t = arith.cmpf olt, %a, %b : f32
      %olt = arith.uitofp %olt.t : i1 to f32
      %c39 = arith.constant 39 : index
      memref.store %olt, %out[%c39, %i] : !out
      %ole.t = arith.cmpf ole, %a, %b : f32
      %ole = arith.uitofp %ole.t : i1 to f32
      %c40 = arith.constant 40 : index
      memref.store %ole, %out[%c40, %i] : !out
      %ogt.t = arith.cmpf ogt, %a, %b : f32
      %ogt = arith.uitofp %ogt.t : i1 to f32
      %c41 = arith.constant 41 : index
      memref.store %ogt, %out[%c41, %i] : !out
      %oge.t = arith.cmpf oge, %a, %b : f32
      %oge = arith.uitofp %oge.t : i1 to f32
      %c42 = arith.constant 42 : index
      memref.store %oge, %out[%c42, %i] : !out
      %ueq.t = arith.cmpf ueq, %a, %b : f32
      %ueq = arith.uitofp %ueq.t : i1 to f32
      %c43 = arith.constant 43 : index
      memref.store %ueq, %out[%c43, %i] : !out
      %une.t = arith.cmpf une, %a, %b : f32
      %une = arith.uitofp %une.t : i1 to f32
      %c44 = arith.constant 44 : index
      memref.store %une, %out[%c44, %i] : !out
      %ult.t = arith.cmpf ult, %a, %b : f32
      %ult = arith.uitofp %ult.t : i1 to f32
      %c45 = arith.constant 45 : index
      memref.store %ult, %out[%c45, %i] : !out
      %ule.t = arith.cmpf ule, %a, %b : f32
      %ule = arith.uitofp %ule.t : i1 to f32
      %c46 = arith.constant 46 : index
      memref.store %ule, %out[%c46, %i] : !out
      %ugt.t = arith.cmpf ugt, %a, %b : f32
      %ugt = arith.uitofp %ugt.t : i1 to f32
      %c47 = arith.constant 47 : index
      memref.store %ugt, %out[%c47, %i] : !out
      %uge.t = arith.cmpf uge, %a, %b : f32
      %uge = arith.uitofp %uge.t : i1 to f32
      %c48 = arith.constant 48 : index
      memref.store %uge, %out[%c48, %i] : !out
      %ord.t = arith.cmpf ord, %a, %b : f32
      %ord = arith.uitofp %ord.t : i1 to f32
      %c49 = arith.constant 49 : index
      memref.store %ord, %out[%c49, %i] : !out
      %uno.t = arith.cmpf uno, %a, %b : f32
      %uno = arith.uitofp %uno.t : i1 to f32
      %c50 = arith.constant 50 : index
      memref.store %uno, %out[%c50, %i] : !out
      %isfinite.t = math.isfinite %a : f32
      %isfinite = arith.sitofp %isfinite.t : i1 to f32
      %c51 = arith.constant 51 : index
      memref.store %isfinite, %out[%c51, %i] : !out
      gpu.return
    }
  }
}
