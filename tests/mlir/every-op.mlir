module {
  spirv.module @all Physical32 GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], [SPV_KHR_float_controls]> {
    spirv.SpecConstant @size spec_id(3) = 8 : i32
    spirv.SpecConstant @flag = true
    spirv.SpecConstantComposite @pair (@size, @size) : vector<2xi32>
    spirv.EXT.SpecConstantCompositeReplicate @same (@size) : vector<3xi32>
    spirv.GlobalVariable @counter initializer(@size) {relaxed_precision} : !spirv.ptr<i32, Private>
    spirv.GlobalVariable @position built_in("FragCoord") : !spirv.ptr<vector<4xf32>, Input>
    spirv.GlobalVariable @data bind(1, 2) : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0, NonWritable])>, StorageBuffer>
    spirv.GlobalVariable @tensor : !spirv.ptr<!spirv.arm.tensor<2x2xi32>, UniformConstant>
    spirv.func @imported(!spirv.ptr<f32, PhysicalStorageBuffer> {spirv.decoration = #spirv.decoration<Aliased>}) "Inline|Pure" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "other", linkage_type = <Import>>}
    spirv.func @identity(%arg0: f32) -> f32 "None" {
      spirv.ReturnValue %arg0 : f32
    }
    spirv.func @ops(%arg0: i32, %arg1: i32, %arg2: i16, %arg3: f32, %arg4: f32, %arg5: i1, %arg6: vector<2xf32>, %arg7: vector<3xf32>, %arg8: vector<4xf32>, %arg9: vector<4xi32>, %arg10: vector<2xi32>, %arg11: !spirv.matrix<2 x vector<2xf32>>, %arg12: !spirv.ptr<i32, Workgroup>, %arg13: !spirv.ptr<i32, StorageBuffer>, %arg14: !spirv.ptr<i32, Generic>, %arg15: !spirv.ptr<f32, Workgroup>, %arg16: !spirv.ptr<!spirv.array<4 x i32, stride=4>, Workgroup>, %arg17: !spirv.ptr<i8, UniformConstant>, %arg18: !spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, %arg19: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>, %arg20: !spirv.sampled_image<!spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, %arg21: !spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>, %arg22: !spirv.coopmatrix<8x8xi32, Subgroup, MatrixB>, %arg23: !spirv.coopmatrix<8x8xi32, Subgroup, MatrixAcc>) "None" {
      %cst1_i32 = spirv.Constant 1 : i32
      %cst4_i32 = spirv.Constant 4 : i32
      %0 = spirv.BitwiseAnd %arg0, %arg1 : i32
      %1 = spirv.BitwiseOr %arg0, %arg1 : i32
      %2 = spirv.BitwiseXor %arg0, %arg1 : i32
      %3 = spirv.IAdd %arg0, %arg1 : i32
      %4 = spirv.IMul %arg0, %arg1 : i32
      %5 = spirv.ISub %arg0, %arg1 : i32
      %6 = spirv.SDiv %arg0, %arg1 : i32
      %7 = spirv.SMod %arg0, %arg1 : i32
      %8 = spirv.SRem %arg0, %arg1 : i32
      %9 = spirv.UDiv %arg0, %arg1 : i32
      %10 = spirv.UMod %arg0, %arg1 : i32
      %11 = spirv.CL.s_max %arg0, %arg1 : i32
      %12 = spirv.CL.s_min %arg0, %arg1 : i32
      %13 = spirv.CL.u_max %arg0, %arg1 : i32
      %14 = spirv.CL.u_min %arg0, %arg1 : i32
      %15 = spirv.GL.SMax %arg0, %arg1 : i32
      %16 = spirv.GL.SMin %arg0, %arg1 : i32
      %17 = spirv.GL.UMax %arg0, %arg1 : i32
      %18 = spirv.GL.UMin %arg0, %arg1 : i32
      %19 = spirv.FAdd %arg3, %arg4 : f32
      %20 = spirv.FDiv %arg3, %arg4 : f32
      %21 = spirv.FMod %arg3, %arg4 : f32
      %22 = spirv.FMul %arg3, %arg4 : f32
      %23 = spirv.FRem %arg3, %arg4 : f32
      %24 = spirv.FSub %arg3, %arg4 : f32
      %25 = spirv.CL.atan2 %arg3, %arg4 : f32
      %26 = spirv.CL.fmax %arg3, %arg4 : f32
      %27 = spirv.CL.fmin %arg3, %arg4 : f32
      %28 = spirv.CL.pow %arg3, %arg4 : f32
      %29 = spirv.GL.FMax %arg3, %arg4 : f32
      %30 = spirv.GL.FMin %arg3, %arg4 : f32
      %31 = spirv.GL.Pow %arg3, %arg4 : f32
      %32 = spirv.GL.Reflect %arg3, %arg4 : f32
      %33 = spirv.GL.Cross %arg7, %arg7 : vector<3xf32>
      %34 = spirv.IAddCarry %arg0, %arg1 : !spirv.struct<(i32, i32)>
      %35 = spirv.ISubBorrow %arg0, %arg1 : !spirv.struct<(i32, i32)>
      %36 = spirv.SMulExtended %arg0, %arg1 : !spirv.struct<(i32, i32)>
      %37 = spirv.UMulExtended %arg0, %arg1 : !spirv.struct<(i32, i32)>
      %38 = spirv.CL.fma %arg3, %arg4, %arg3 : f32
      %39 = spirv.CL.mix %arg3, %arg4, %arg3 : f32
      %40 = spirv.GL.FClamp %arg3, %arg4, %arg3 : f32
      %41 = spirv.GL.Fma %arg3, %arg4, %arg3 : f32
      %42 = spirv.GL.SClamp %arg0, %arg1, %arg0 : i32
      %43 = spirv.GL.UClamp %arg0, %arg1, %arg0 : i32
      %44 = spirv.SNegate %arg0 : i32
      %45 = spirv.BitCount %arg0 : i32
      %46 = spirv.BitReverse %arg0 : i32
      %47 = spirv.Not %arg0 : i32
      %48 = spirv.CL.s_abs %arg0 : i32
      %49 = spirv.GL.FindILsb %arg0 : i32
      %50 = spirv.GL.FindSMsb %arg0 : i32
      %51 = spirv.GL.FindUMsb %arg0 : i32
      %52 = spirv.GL.SAbs %arg0 : i32
      %53 = spirv.GL.SSign %arg0 : i32
      %54 = spirv.LogicalNot %arg5 : i1
      %55 = spirv.FNegate %arg3 : f32
      %56 = spirv.IsFinite %arg3 : f32
      %57 = spirv.IsInf %arg3 : f32
      %58 = spirv.IsNan %arg3 : f32
      %59 = spirv.CL.acos %arg3 : f32
      %60 = spirv.CL.acosh %arg3 : f32
      %61 = spirv.CL.asin %arg3 : f32
      %62 = spirv.CL.asinh %arg3 : f32
      %63 = spirv.CL.atan %arg3 : f32
      %64 = spirv.CL.atanh %arg3 : f32
      %65 = spirv.CL.ceil %arg3 : f32
      %66 = spirv.CL.cos %arg3 : f32
      %67 = spirv.CL.cosh %arg3 : f32
      %68 = spirv.CL.erf %arg3 : f32
      %69 = spirv.CL.exp %arg3 : f32
      %70 = spirv.CL.fabs %arg3 : f32
      %71 = spirv.CL.floor %arg3 : f32
      %72 = spirv.CL.log %arg3 : f32
      %73 = spirv.CL.rint %arg3 : f32
      %74 = spirv.CL.round %arg3 : f32
      %75 = spirv.CL.rsqrt %arg3 : f32
      %76 = spirv.CL.sin %arg3 : f32
      %77 = spirv.CL.sinh %arg3 : f32
      %78 = spirv.CL.sqrt %arg3 : f32
      %79 = spirv.CL.tan %arg3 : f32
      %80 = spirv.CL.tanh %arg3 : f32
      %81 = spirv.GL.Acos %arg3 : f32
      %82 = spirv.GL.Acosh %arg3 : f32
      %83 = spirv.GL.Asin %arg3 : f32
      %84 = spirv.GL.Asinh %arg3 : f32
      %85 = spirv.GL.Atan %arg3 : f32
      %86 = spirv.GL.Atanh %arg3 : f32
      %87 = spirv.GL.Ceil %arg3 : f32
      %88 = spirv.GL.Cos %arg3 : f32
      %89 = spirv.GL.Cosh %arg3 : f32
      %90 = spirv.GL.Exp2 %arg3 : f32
      %91 = spirv.GL.Exp %arg3 : f32
      %92 = spirv.GL.FAbs %arg3 : f32
      %93 = spirv.GL.FSign %arg3 : f32
      %94 = spirv.GL.Floor %arg3 : f32
      %95 = spirv.GL.Fract %arg3 : f32
      %96 = spirv.GL.InverseSqrt %arg3 : f32
      %97 = spirv.GL.Log2 %arg3 : f32
      %98 = spirv.GL.Log %arg3 : f32
      %99 = spirv.GL.Normalize %arg3 : f32
      %100 = spirv.GL.RoundEven %arg3 : f32
      %101 = spirv.GL.Round %arg3 : f32
      %102 = spirv.GL.Sin %arg3 : f32
      %103 = spirv.GL.Sinh %arg3 : f32
      %104 = spirv.GL.Sqrt %arg3 : f32
      %105 = spirv.GL.Tan %arg3 : f32
      %106 = spirv.GL.Tanh %arg3 : f32
      %107 = spirv.FOrdEqual %arg6, %arg6 : vector<2xf32>
      %108 = spirv.FOrdGreaterThanEqual %arg6, %arg6 : vector<2xf32>
      %109 = spirv.FOrdGreaterThan %arg6, %arg6 : vector<2xf32>
      %110 = spirv.FOrdLessThanEqual %arg6, %arg6 : vector<2xf32>
      %111 = spirv.FOrdLessThan %arg6, %arg6 : vector<2xf32>
      %112 = spirv.FOrdNotEqual %arg6, %arg6 : vector<2xf32>
      %113 = spirv.FUnordEqual %arg6, %arg6 : vector<2xf32>
      %114 = spirv.FUnordGreaterThanEqual %arg6, %arg6 : vector<2xf32>
      %115 = spirv.FUnordGreaterThan %arg6, %arg6 : vector<2xf32>
      %116 = spirv.FUnordLessThanEqual %arg6, %arg6 : vector<2xf32>
      %117 = spirv.FUnordLessThan %arg6, %arg6 : vector<2xf32>
      %118 = spirv.FUnordNotEqual %arg6, %arg6 : vector<2xf32>
      %119 = spirv.Ordered %arg6, %arg6 : vector<2xf32>
      %120 = spirv.Unordered %arg6, %arg6 : vector<2xf32>
      %121 = spirv.IEqual %arg0, %arg1 : i32
      %122 = spirv.INotEqual %arg0, %arg1 : i32
      %123 = spirv.SGreaterThanEqual %arg0, %arg1 : i32
      %124 = spirv.SGreaterThan %arg0, %arg1 : i32
      %125 = spirv.SLessThanEqual %arg0, %arg1 : i32
      %126 = spirv.SLessThan %arg0, %arg1 : i32
      %127 = spirv.UGreaterThanEqual %arg0, %arg1 : i32
      %128 = spirv.UGreaterThan %arg0, %arg1 : i32
      %129 = spirv.ULessThanEqual %arg0, %arg1 : i32
      %130 = spirv.ULessThan %arg0, %arg1 : i32
      %131 = spirv.LogicalAnd %arg5, %arg5 : i1
      %132 = spirv.LogicalEqual %arg5, %arg5 : i1
      %133 = spirv.LogicalNotEqual %arg5, %arg5 : i1
      %134 = spirv.LogicalOr %arg5, %arg5 : i1
      %135 = spirv.Select %arg5, %arg0, %arg1 : i1, i32
      %136 = spirv.ShiftLeftLogical %arg0, %arg2 : i32, i16
      %137 = spirv.ShiftRightArithmetic %arg0, %arg2 : i32, i16
      %138 = spirv.ShiftRightLogical %arg0, %arg2 : i32, i16
      %139 = spirv.BitFieldInsert %arg0, %arg1, %arg2, %arg0 : i32, i16, i32
      %140 = spirv.BitFieldSExtract %arg0, %arg2, %arg1 : i32, i16, i32
      %141 = spirv.BitFieldUExtract %arg0, %arg2, %arg1 : i32, i16, i32
      %142 = spirv.Dot %arg6, %arg6 : vector<2xf32> -> f32
      %143 = spirv.SDot %arg0, %arg1, <PackedVectorFormat4x8Bit> : i32 -> i32
      %144 = spirv.SUDot %arg0, %arg1, <PackedVectorFormat4x8Bit> : i32 -> i32
      %145 = spirv.UDot %arg0, %arg1, <PackedVectorFormat4x8Bit> : i32 -> i32
      %146 = spirv.SDotAccSat %arg0, %arg1, %arg0, <PackedVectorFormat4x8Bit> : i32 -> i32
      %147 = spirv.SUDotAccSat %arg0, %arg1, %arg0, <PackedVectorFormat4x8Bit> : i32 -> i32
      %148 = spirv.UDotAccSat %arg0, %arg1, %arg0, <PackedVectorFormat4x8Bit> : i32 -> i32
      %149 = spirv.MatrixTimesMatrix %arg11, %arg11 : !spirv.matrix<2 x vector<2xf32>>, !spirv.matrix<2 x vector<2xf32>> -> !spirv.matrix<2 x vector<2xf32>>
      %150 = spirv.MatrixTimesVector %arg11, %arg6 : !spirv.matrix<2 x vector<2xf32>>, vector<2xf32> -> vector<2xf32>
      %151 = spirv.VectorTimesMatrix %arg6, %arg11 : vector<2xf32>, !spirv.matrix<2 x vector<2xf32>> -> vector<2xf32>
      %152 = spirv.MatrixTimesScalar %arg11, %arg3 : !spirv.matrix<2 x vector<2xf32>>, f32
      %153 = spirv.Transpose %arg11 : !spirv.matrix<2 x vector<2xf32>> -> !spirv.matrix<2 x vector<2xf32>>
      %154 = spirv.VectorTimesScalar %arg6, %arg3 : (vector<2xf32>, f32) -> vector<2xf32>
      %155 = spirv.GL.Distance %arg6, %arg6 : vector<2xf32>, vector<2xf32> -> f32
      %156 = spirv.GL.Length %arg6 : vector<2xf32> -> f32
      %157 = spirv.GL.PackHalf2x16 %arg6 : vector<2xf32> -> i32
      %158 = spirv.GL.PackSnorm4x8 %arg8 : vector<4xf32> -> i32
      %159 = spirv.GL.UnpackHalf2x16 %arg0 : i32 -> vector<2xf32>
      %160 = spirv.GL.UnpackSnorm4x8 %arg0 : i32 -> vector<4xf32>
      %161 = spirv.GL.FrexpStruct %arg3 : f32 -> !spirv.struct<(f32, i32)>
      %162 = spirv.GL.Ldexp %arg3 : f32, %arg0 : i32 -> f32
      %163 = spirv.GL.FMix %arg3 : f32, %arg4 : f32, %arg3 : f32 -> f32
      %164 = spirv.CL.printf %arg17 %arg0, %arg3 : !spirv.ptr<i8, UniformConstant>, i32, f32 -> i32
      %165 = spirv.CL.printf %arg17 : !spirv.ptr<i8, UniformConstant> -> i32
      %166 = spirv.Bitcast %arg3 : f32 to i32
      %167 = spirv.ConvertFToS %arg3 : f32 to i32
      %168 = spirv.ConvertFToU %arg3 : f32 to i32
      %169 = spirv.ConvertSToF %arg0 : i32 to f32
      %170 = spirv.ConvertUToF %arg0 : i32 to f32
      %171 = spirv.SConvert %arg0 : i32 to i16
      %172 = spirv.UConvert %arg0 : i32 to i16
      %173 = spirv.FConvert %arg3 {fp_rounding_mode = #spirv.fp_rounding_mode<RTZ>} : f32 to f16
      %174 = spirv.INTEL.ConvertBF16ToF %arg2 : i16 to f32
      %175 = spirv.INTEL.ConvertFToBF16 %arg3 : f32 to i16
      %176 = spirv.INTEL.RoundFToTF32 %arg3 : f32 to f32
      %177 = spirv.ConvertUToPtr %arg0 : i32 to !spirv.ptr<i32, Generic>
      %178 = spirv.ConvertPtrToU %arg14 : !spirv.ptr<i32, Generic> to i32
      %179 = spirv.GenericCastToPtr %arg14 : !spirv.ptr<i32, Generic> to !spirv.ptr<i32, Workgroup>
      %180 = spirv.GenericCastToPtrExplicit %arg14 : !spirv.ptr<i32, Generic> to !spirv.ptr<i32, Workgroup>
      %181 = spirv.PtrCastToGeneric %arg12 : !spirv.ptr<i32, Workgroup> to !spirv.ptr<i32, Generic>
      %182 = spirv.CompositeConstruct %arg6, %arg3 : (vector<2xf32>, f32) -> vector<3xf32>
      %183 = spirv.CompositeExtract %arg11[1 : i32, 0 : i32] : !spirv.matrix<2 x vector<2xf32>>
      %184 = spirv.CompositeInsert %arg3, %arg11[0 : i32, 1 : i32] : f32 into !spirv.matrix<2 x vector<2xf32>>
      %185 = spirv.VectorExtractDynamic %arg6[%arg0] : vector<2xf32>, i32
      %186 = spirv.VectorInsertDynamic %arg3, %arg6[%arg0] : vector<2xf32>, i32
      %187 = spirv.VectorShuffle [3 : i32, -1 : i32] %arg6, %arg7 : vector<2xf32>, vector<3xf32> -> vector<2xf32>
      %188 = spirv.Load "Workgroup" %arg12 ["Volatile|Aligned", 4] : i32
      spirv.Store "Workgroup" %arg12, %arg0 ["Nontemporal"] : i32
      spirv.CopyMemory  "Workgroup" %arg12,  "StorageBuffer" %arg13 ["Aligned", 4],  ["Aligned", 8] : i32
      %189 = spirv.AccessChain %arg16[%arg0] {cache_control_load_intel = [#spirv.cache_control_load_intel<cache_level = 0, load_cache_control = Uncached>, #spirv.cache_control_load_intel<cache_level = 1, load_cache_control = Cached>]} : !spirv.ptr<!spirv.array<4 x i32, stride=4>, Workgroup>, i32 -> !spirv.ptr<i32, Workgroup>
      %190 = spirv.PtrAccessChain %arg16[%arg0 %arg1] : !spirv.ptr<!spirv.array<4 x i32, stride=4>, Workgroup>, i32, i32 -> !spirv.ptr<i32, Workgroup>
      %191 = spirv.InBoundsPtrAccessChain %arg12[%arg0] : !spirv.ptr<i32, Workgroup>, i32 -> !spirv.ptr<i32, Workgroup>
      %192 = spirv.AtomicIDecrement <Workgroup> <None> %arg12 : !spirv.ptr<i32, Workgroup>
      %193 = spirv.AtomicIIncrement <Workgroup> <None> %arg12 : !spirv.ptr<i32, Workgroup>
      %194 = spirv.AtomicAnd <Device> <AcquireRelease|WorkgroupMemory> %arg12, %arg0 : !spirv.ptr<i32, Workgroup>
      %195 = spirv.AtomicExchange <Device> <AcquireRelease|WorkgroupMemory> %arg12, %arg0 : !spirv.ptr<i32, Workgroup>
      %196 = spirv.AtomicIAdd <Device> <AcquireRelease|WorkgroupMemory> %arg12, %arg0 : !spirv.ptr<i32, Workgroup>
      %197 = spirv.AtomicISub <Device> <AcquireRelease|WorkgroupMemory> %arg12, %arg0 : !spirv.ptr<i32, Workgroup>
      %198 = spirv.AtomicOr <Device> <AcquireRelease|WorkgroupMemory> %arg12, %arg0 : !spirv.ptr<i32, Workgroup>
      %199 = spirv.AtomicSMax <Device> <AcquireRelease|WorkgroupMemory> %arg12, %arg0 : !spirv.ptr<i32, Workgroup>
      %200 = spirv.AtomicSMin <Device> <AcquireRelease|WorkgroupMemory> %arg12, %arg0 : !spirv.ptr<i32, Workgroup>
      %201 = spirv.AtomicUMax <Device> <AcquireRelease|WorkgroupMemory> %arg12, %arg0 : !spirv.ptr<i32, Workgroup>
      %202 = spirv.AtomicUMin <Device> <AcquireRelease|WorkgroupMemory> %arg12, %arg0 : !spirv.ptr<i32, Workgroup>
      %203 = spirv.AtomicXor <Device> <AcquireRelease|WorkgroupMemory> %arg12, %arg0 : !spirv.ptr<i32, Workgroup>
      %204 = spirv.EXT.AtomicFAdd <Device> <None> %arg15, %arg3 : !spirv.ptr<f32, Workgroup>
      %205 = spirv.AtomicCompareExchange <Workgroup> <Release> <Acquire> %arg12, %arg0, %arg1 : !spirv.ptr<i32, Workgroup>
      %206 = spirv.AtomicCompareExchangeWeak <Workgroup> <Release> <Acquire> %arg12, %arg0, %arg1 : !spirv.ptr<i32, Workgroup>
      spirv.ControlBarrier <Workgroup>, <Device>, <Acquire|UniformMemory>
      spirv.INTEL.ControlBarrierArrive <Workgroup> <Device> <Acquire|UniformMemory>
      spirv.INTEL.ControlBarrierWait <Workgroup> <Device> <Acquire|UniformMemory>
      spirv.MemoryBarrier <Device>, <Release|UniformMemory>
      %207 = spirv.GroupNonUniformElect <Subgroup> : i1
      %208 = spirv.GroupNonUniformAll <Subgroup> %arg5 : i1
      %209 = spirv.GroupNonUniformAny <Subgroup> %arg5 : i1
      %210 = spirv.GroupNonUniformBallot <Subgroup> %arg5 : vector<4xi32>
      %211 = spirv.KHR.SubgroupBallot %arg5 : vector<4xi32>
      %212 = spirv.GroupNonUniformAllEqual <Subgroup> %arg3 : f32, i1
      %213 = spirv.GroupNonUniformBallotFindLSB <Subgroup> %arg9 : vector<4xi32>, i32
      %214 = spirv.GroupNonUniformBallotFindMSB <Subgroup> %arg9 : vector<4xi32>, i32
      %215 = spirv.GroupNonUniformBallotBitCount <Subgroup> <InclusiveScan> %arg9 : vector<4xi32> -> i32
      %216 = spirv.GroupBroadcast <Subgroup> %arg3, %cst4_i32 : f32, i32
      %217 = spirv.GroupNonUniformBroadcast <Subgroup> %arg3, %cst4_i32 : f32, i32
      %218 = spirv.GroupNonUniformShuffle <Subgroup> %arg3, %cst4_i32 : f32, i32
      %219 = spirv.GroupNonUniformShuffleDown <Subgroup> %arg3, %cst4_i32 : f32, i32
      %220 = spirv.GroupNonUniformShuffleUp <Subgroup> %arg3, %cst4_i32 : f32, i32
      %221 = spirv.GroupNonUniformShuffleXor <Subgroup> %arg3, %cst4_i32 : f32, i32
      %222 = spirv.GroupNonUniformQuadSwap <Subgroup> %arg3 %cst1_i32 : f32, i32
      %223 = spirv.GroupNonUniformRotateKHR <Subgroup> %arg3, %arg0, cluster_size(%cst4_i32) : f32, i32, i32 -> f32
      %224 = spirv.GroupNonUniformRotateKHR <Subgroup> %arg3, %arg0 : f32, i32 -> f32
      %225 = spirv.GroupFAdd <Workgroup> <Reduce> %arg3 : f32
      %226 = spirv.GroupFMax <Workgroup> <Reduce> %arg3 : f32
      %227 = spirv.GroupFMin <Workgroup> <Reduce> %arg3 : f32
      %228 = spirv.KHR.GroupFMul <Workgroup> <Reduce> %arg3 : f32
      %229 = spirv.GroupIAdd <Subgroup> <ExclusiveScan> %arg0 : i32
      %230 = spirv.KHR.GroupIMul <Subgroup> <ExclusiveScan> %arg0 : i32
      %231 = spirv.GroupSMax <Subgroup> <ExclusiveScan> %arg0 : i32
      %232 = spirv.GroupSMin <Subgroup> <ExclusiveScan> %arg0 : i32
      %233 = spirv.GroupUMax <Subgroup> <ExclusiveScan> %arg0 : i32
      %234 = spirv.GroupUMin <Subgroup> <ExclusiveScan> %arg0 : i32
      %235 = spirv.GroupNonUniformBitwiseAnd <Subgroup> <ClusteredReduce> %arg0 cluster_size(%cst4_i32) : i32, i32 -> i32
      %236 = spirv.GroupNonUniformBitwiseOr <Subgroup> <ClusteredReduce> %arg0 cluster_size(%cst4_i32) : i32, i32 -> i32
      %237 = spirv.GroupNonUniformBitwiseXor <Subgroup> <ClusteredReduce> %arg0 cluster_size(%cst4_i32) : i32, i32 -> i32
      %238 = spirv.GroupNonUniformIAdd <Subgroup> <ClusteredReduce> %arg0 cluster_size(%cst4_i32) : i32, i32 -> i32
      %239 = spirv.GroupNonUniformIMul <Subgroup> <ClusteredReduce> %arg0 cluster_size(%cst4_i32) : i32, i32 -> i32
      %240 = spirv.GroupNonUniformSMax <Subgroup> <ClusteredReduce> %arg0 cluster_size(%cst4_i32) : i32, i32 -> i32
      %241 = spirv.GroupNonUniformSMin <Subgroup> <ClusteredReduce> %arg0 cluster_size(%cst4_i32) : i32, i32 -> i32
      %242 = spirv.GroupNonUniformUMax <Subgroup> <ClusteredReduce> %arg0 cluster_size(%cst4_i32) : i32, i32 -> i32
      %243 = spirv.GroupNonUniformUMin <Subgroup> <ClusteredReduce> %arg0 cluster_size(%cst4_i32) : i32, i32 -> i32
      %244 = spirv.GroupNonUniformFAdd <Subgroup> <Reduce> %arg3 : f32 -> f32
      %245 = spirv.GroupNonUniformFMax <Subgroup> <Reduce> %arg3 : f32 -> f32
      %246 = spirv.GroupNonUniformFMin <Subgroup> <Reduce> %arg3 : f32 -> f32
      %247 = spirv.GroupNonUniformFMul <Subgroup> <Reduce> %arg3 : f32 -> f32
      %248 = spirv.GroupNonUniformLogicalAnd <Subgroup> <Reduce> %arg5 : i1 -> i1
      %249 = spirv.GroupNonUniformLogicalOr <Subgroup> <Reduce> %arg5 : i1 -> i1
      %250 = spirv.GroupNonUniformLogicalXor <Subgroup> <Reduce> %arg5 : i1 -> i1
      %251 = spirv.INTEL.SubgroupBlockRead %arg13 : !spirv.ptr<i32, StorageBuffer> -> i32
      spirv.INTEL.SubgroupBlockWrite %arg13, %arg0 : i32
      %252 = spirv.Image %arg20 : !spirv.sampled_image<!spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
      %253 = spirv.ImageQuerySize %arg19 : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8> -> vector<2xi32>
      %254 = spirv.ImageFetch %arg18, %arg10  : !spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, vector<2xi32> -> vector<4xf32>
      %255 = spirv.ImageRead %arg19, %arg10  : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>, vector<2xi32> -> vector<4xf32>
      spirv.ImageWrite %arg19, %arg10, %arg8  : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>, vector<2xi32>, vector<4xf32>
      %256 = spirv.ImageSampleExplicitLod %arg20, %arg6 ["Grad"], %arg6, %arg6 : !spirv.sampled_image<!spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32>, vector<2xf32>, vector<2xf32> -> vector<4xf32>
      %257 = spirv.ImageSampleImplicitLod %arg20, %arg6 ["Bias"], %arg3 : !spirv.sampled_image<!spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32>, f32 -> vector<4xf32>
      %258 = spirv.ImageDrefGather %arg20, %arg8, %arg3  : !spirv.sampled_image<!spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<4xf32>, f32 -> vector<4xf32>
      %259 = spirv.ImageSampleProjDrefImplicitLod %arg20, %arg7, %arg3  : !spirv.sampled_image<!spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<3xf32>, f32 -> f32
      %260 = spirv.KHR.CooperativeMatrixLength : !spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>
      %261 = spirv.KHR.CooperativeMatrixLoad %arg13, %arg0, <ColumnMajor>, <Aligned>, 16 : !spirv.ptr<i32, StorageBuffer>, i32 -> !spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>
      spirv.KHR.CooperativeMatrixStore %arg13, %arg21, %arg0, <RowMajor> : !spirv.ptr<i32, StorageBuffer>, !spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>, i32
      %262 = spirv.KHR.CooperativeMatrixMulAdd %arg21, %arg22, %arg23, <ASigned|AccSat> : !spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>, !spirv.coopmatrix<8x8xi32, Subgroup, MatrixB> -> !spirv.coopmatrix<8x8xi32, Subgroup, MatrixAcc>
      spirv.EmitVertex
      spirv.EndPrimitive
      spirv.KHR.AssumeTrue %arg5
      spirv.EXT.SetMeshOutputs %arg0, %arg1 : i32, i32
      %263 = spirv.Undef : vector<2xf32>
      %264 = spirv.FunctionCall @identity(%arg3) : (f32) -> f32
      %265 = spirv.EXT.ConstantCompositeReplicate [7 : i32] : !spirv.array<3 x vector<2xi32>>
      %cst = spirv.Constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32> : !spirv.array<2 x !spirv.array<2 x i32>>
      %cst_0 = spirv.Constant dense<"0xFDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF"> : tensor<101xi16> : !spirv.array<101 x i16>
      %cst_f32 = spirv.Constant 0x7FC00001 : f32
      %cst_1 = spirv.Constant dense<1.500000e+00> : !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>
      %cst_2 = spirv.Constant [dense<[1.000000e-01, 1.000000e+10]> : vector<2xf32>] : !spirv.array<1 x vector<2xf32>>
      spirv.EXT.EmitMeshTasks %arg0, %arg1, %arg0 : i32, i32, i32
    }
    spirv.func @main() "None" {
      %cst0_i32 = spirv.Constant 0 : i32
      %true = spirv.Constant true
      %0 = spirv.mlir.referenceof @size : i32
      %1 = spirv.SpecConstantOperation wraps "spirv.IAdd"(%0, %0) : (i32, i32) -> i32
      %counter_addr = spirv.mlir.addressof @counter : !spirv.ptr<i32, Private>
      %2 = spirv.mlir.loop control(Unroll) -> i32 {
        spirv.Branch ^bb1(%cst0_i32 : i32)
      ^bb1(%3: i32):  // 2 preds: ^bb0, ^bb3
        %4 = spirv.SLessThan %3, %1 : i32
        spirv.BranchConditional %4 [9, 1], ^bb2, ^bb4
      ^bb2:  // pred: ^bb1
        %5 = spirv.Variable init(%cst0_i32) : !spirv.ptr<i32, Function>
        %6 = spirv.mlir.selection control(Flatten) -> i32 {
          spirv.Switch %3 : i32, [
            default: ^bb4(%0 : i32),
            1: ^bb1(%3 : i32),
            2: ^bb2,
            3: ^bb3
          ]
        ^bb1(%8: i32):  // pred: ^bb0
          spirv.Branch ^bb4(%8 : i32)
        ^bb2:  // pred: ^bb0
          spirv.Kill
        ^bb3:  // pred: ^bb0
          spirv.Unreachable
        ^bb4(%9: i32):  // 2 preds: ^bb0, ^bb1
          spirv.mlir.merge %9 : i32
        }
        spirv.Branch ^bb3
      ^bb3:  // pred: ^bb2
        %7 = spirv.IAdd %3, %6 {no_signed_wrap} : i32
        spirv.Branch ^bb1(%7 : i32)
      ^bb4:  // pred: ^bb1
        spirv.mlir.merge %3 : i32
      }
      spirv.Store "Private" %counter_addr, %2 : i32
      spirv.Return
    }
    spirv.EntryPoint "Fragment" @main, @position
    spirv.ExecutionMode @main "OriginUpperLeft"
    spirv.ExecutionMode @main "DenormPreserve", 32
    spirv.ARM.GraphEntryPoint @graph, @tensor, @tensor
    spirv.ARM.Graph @graph(%arg0: !spirv.arm.tensor<2x2xi32>) -> (!spirv.arm.tensor<2x2xi32>, !spirv.arm.tensor<2x2xi32>, !spirv.arm.tensor<2x2xi32>, !spirv.arm.tensor<2x2xi32>) attributes {entry_point = true} {
      %0 = spirv.ARM.GraphConstant {graph_constant_id = 5 : i32} : !spirv.arm.tensor<2x2xi32>
      %cst = spirv.Constant dense<0> : !spirv.arm.tensor<2x2xi32>
      %cst_0 = spirv.Constant dense<[[1, 2], [3, 4]]> : !spirv.arm.tensor<2x2xi32>
      spirv.ARM.GraphOutputs %arg0, %0, %cst, %cst_0 : !spirv.arm.tensor<2x2xi32>, !spirv.arm.tensor<2x2xi32>, !spirv.arm.tensor<2x2xi32>, !spirv.arm.tensor<2x2xi32>
    }
  }
}

