!struct = !spirv.struct<(!spirv.rtarray<f32, stride=4> [0, NonWritable]), Block>
!mat2x2 = !spirv.matrix<2 x vector<2xf32>>
!image2DDepth = !spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!image2D = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>
!sampled_image2DDepth = !spirv.sampled_image<!image2DDepth>
!struct_2 = !spirv.struct<(i32, i32)>
!struct_3 = !spirv.struct<(f32, i32)>

spirv.module Physical32 GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], [SPV_KHR_float_controls]> {
  spirv.EntryPoint "Fragment" @main, @position
  spirv.ARM.GraphEntryPoint @graph, @tensor, @tensor
  spirv.ExecutionMode @main "OriginUpperLeft"
  spirv.ExecutionMode @main "DenormPreserve", 32

  spirv.SpecConstant @size spec_id(3) = 8 : i32
  spirv.SpecConstant @flag = true
  spirv.SpecConstantComposite @pair (@size, @size) : vector<2xi32>
  spirv.EXT.SpecConstantCompositeReplicate @same (@size) : vector<3xi32>
  spirv.GlobalVariable @counter initializer(@size) {relaxed_precision} : !spirv.ptr<i32, Private>
  spirv.GlobalVariable @position built_in("FragCoord") : !spirv.ptr<vector<4xf32>, Input>
  spirv.GlobalVariable @data bind(1, 2) : !spirv.ptr<!struct, StorageBuffer>
  spirv.GlobalVariable @tensor : !spirv.ptr<!spirv.arm.tensor<2x2xi32>, UniformConstant>
  @.spec = spirv.SpecConstantOp <IAdd>, @size, @size : i32
  @.graph_constant_arm = spirv.ARM.GraphConstant 5 : !spirv.arm.tensor<2x2xi32>
  @.constant = spirv.Constant [65533, 65534, 65535, 0, 1, 2, 3, 65533, 65534, 65535, 0, 1, 2, 3, 65533, 65534, 65535, 0, 1, 2, 3, 65533,
    65534, 65535, 0, 1, 2, 3, 65533, 65534, 65535, 0, 1, 2, 3, 65533, 65534, 65535, 0, 1, 2, 3, 65533, 65534,
    65535, 0, 1, 2, 3, 65533, 65534, 65535, 0, 1, 2, 3, 65533, 65534, 65535, 0, 1, 2, 3, 65533, 65534, 65535,
    0, 1, 2, 3, 65533, 65534, 65535, 0, 1, 2, 3, 65533, 65534, 65535, 0, 1, 2, 3, 65533, 65534, 65535, 0, 1,
    2, 3, 65533, 65534, 65535, 0, 1, 2, 3, 65533, 65534, 65535] : !spirv.array<101 x i16>

  spirv.func @imported(%0: !spirv.ptr<f32, PhysicalStorageBuffer> {aliased}) "Inline|Pure" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "other", linkage_type = <Import>>}

  spirv.func @identity(%0: f32) -> f32 "None" {
    spirv.ReturnValue %0 : f32
  }

  spirv.func @ops(%0: i32, %1: i32, %2: i16, %3: f32, %4: f32, %5: i1, %6: vector<2xf32>, %7: vector<3xf32>, %8: vector<4xf32>, %9: vector<4xi32>, %10: vector<2xi32>, %11: !mat2x2, %12: !spirv.ptr<i32, Workgroup>, %13: !spirv.ptr<i32, StorageBuffer>, %14: !spirv.ptr<i32, Generic>, %15: !spirv.ptr<f32, Workgroup>, %16: !spirv.ptr<!spirv.array<4 x i32, stride=4>, Workgroup>, %17: !spirv.ptr<i8, UniformConstant>, %18: !image2DDepth, %19: !image2D, %20: !sampled_image2DDepth, %21: !spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>, %22: !spirv.coopmatrix<8x8xi32, Subgroup, MatrixB>, %23: !spirv.coopmatrix<8x8xi32, Subgroup, MatrixAcc>) "None" {
    %c4_i32 = spirv.Constant 4 : i32
    %c1_i32 = spirv.Constant 1 : i32

    %24 = spirv.BitwiseAnd %0, %1 : i32
    %25 = spirv.BitwiseOr %0, %1 : i32
    %26 = spirv.BitwiseXor %0, %1 : i32
    %27 = spirv.IAdd %0, %1 : i32
    %28 = spirv.IMul %0, %1 : i32
    %29 = spirv.ISub %0, %1 : i32
    %30 = spirv.SDiv %0, %1 : i32
    %31 = spirv.SMod %0, %1 : i32
    %32 = spirv.SRem %0, %1 : i32
    %33 = spirv.UDiv %0, %1 : i32
    %34 = spirv.UMod %0, %1 : i32
    %35 = spirv.CL.s_max %0, %1 : i32
    %36 = spirv.CL.s_min %0, %1 : i32
    %37 = spirv.CL.u_max %0, %1 : i32
    %38 = spirv.CL.u_min %0, %1 : i32
    %39 = spirv.GL.SMax %0, %1 : i32
    %40 = spirv.GL.SMin %0, %1 : i32
    %41 = spirv.GL.UMax %0, %1 : i32
    %42 = spirv.GL.UMin %0, %1 : i32
    %43 = spirv.FAdd %3, %4 : f32
    %44 = spirv.FDiv %3, %4 : f32
    %45 = spirv.FMod %3, %4 : f32
    %46 = spirv.FMul %3, %4 : f32
    %47 = spirv.FRem %3, %4 : f32
    %48 = spirv.FSub %3, %4 : f32
    %49 = spirv.CL.atan2 %3, %4 : f32
    %50 = spirv.CL.fmax %3, %4 : f32
    %51 = spirv.CL.fmin %3, %4 : f32
    %52 = spirv.CL.pow %3, %4 : f32
    %53 = spirv.GL.FMax %3, %4 : f32
    %54 = spirv.GL.FMin %3, %4 : f32
    %55 = spirv.GL.Pow %3, %4 : f32
    %56 = spirv.GL.Reflect %3, %4 : f32
    %57 = spirv.GL.Cross %7, %7 : vector<3xf32>
    %58 = spirv.IAddCarry %0, %1 : !struct_2
    %59 = spirv.ISubBorrow %0, %1 : !struct_2
    %60 = spirv.SMulExtended %0, %1 : !struct_2
    %61 = spirv.UMulExtended %0, %1 : !struct_2
    %62 = spirv.CL.fma %3, %4, %3 : f32
    %63 = spirv.CL.mix %3, %4, %3 : f32
    %64 = spirv.GL.FClamp %3, %4, %3 : f32
    %65 = spirv.GL.Fma %3, %4, %3 : f32
    %66 = spirv.GL.SClamp %0, %1, %0 : i32
    %67 = spirv.GL.UClamp %0, %1, %0 : i32
    %68 = spirv.SNegate %0 : i32
    %69 = spirv.BitCount %0 : i32
    %70 = spirv.BitReverse %0 : i32
    %71 = spirv.Not %0 : i32
    %72 = spirv.CL.s_abs %0 : i32
    %73 = spirv.GL.FindILsb %0 : i32
    %74 = spirv.GL.FindSMsb %0 : i32
    %75 = spirv.GL.FindUMsb %0 : i32
    %76 = spirv.GL.SAbs %0 : i32
    %77 = spirv.GL.SSign %0 : i32
    %78 = spirv.LogicalNot %5 : i1
    %79 = spirv.FNegate %3 : f32
    %80 = spirv.IsFinite %3 : f32
    %81 = spirv.IsInf %3 : f32
    %82 = spirv.IsNan %3 : f32
    %83 = spirv.CL.acos %3 : f32
    %84 = spirv.CL.acosh %3 : f32
    %85 = spirv.CL.asin %3 : f32
    %86 = spirv.CL.asinh %3 : f32
    %87 = spirv.CL.atan %3 : f32
    %88 = spirv.CL.atanh %3 : f32
    %89 = spirv.CL.ceil %3 : f32
    %90 = spirv.CL.cos %3 : f32
    %91 = spirv.CL.cosh %3 : f32
    %92 = spirv.CL.erf %3 : f32
    %93 = spirv.CL.exp %3 : f32
    %94 = spirv.CL.fabs %3 : f32
    %95 = spirv.CL.floor %3 : f32
    %96 = spirv.CL.log %3 : f32
    %97 = spirv.CL.rint %3 : f32
    %98 = spirv.CL.round %3 : f32
    %99 = spirv.CL.rsqrt %3 : f32
    %100 = spirv.CL.sin %3 : f32
    %101 = spirv.CL.sinh %3 : f32
    %102 = spirv.CL.sqrt %3 : f32
    %103 = spirv.CL.tan %3 : f32
    %104 = spirv.CL.tanh %3 : f32
    %105 = spirv.GL.Acos %3 : f32
    %106 = spirv.GL.Acosh %3 : f32
    %107 = spirv.GL.Asin %3 : f32
    %108 = spirv.GL.Asinh %3 : f32
    %109 = spirv.GL.Atan %3 : f32
    %110 = spirv.GL.Atanh %3 : f32
    %111 = spirv.GL.Ceil %3 : f32
    %112 = spirv.GL.Cos %3 : f32
    %113 = spirv.GL.Cosh %3 : f32
    %114 = spirv.GL.Exp2 %3 : f32
    %115 = spirv.GL.Exp %3 : f32
    %116 = spirv.GL.FAbs %3 : f32
    %117 = spirv.GL.FSign %3 : f32
    %118 = spirv.GL.Floor %3 : f32
    %119 = spirv.GL.Fract %3 : f32
    %120 = spirv.GL.InverseSqrt %3 : f32
    %121 = spirv.GL.Log2 %3 : f32
    %122 = spirv.GL.Log %3 : f32
    %123 = spirv.GL.Normalize %3 : f32
    %124 = spirv.GL.RoundEven %3 : f32
    %125 = spirv.GL.Round %3 : f32
    %126 = spirv.GL.Sin %3 : f32
    %127 = spirv.GL.Sinh %3 : f32
    %128 = spirv.GL.Sqrt %3 : f32
    %129 = spirv.GL.Tan %3 : f32
    %130 = spirv.GL.Tanh %3 : f32
    %131 = spirv.FOrdEqual %6, %6 : vector<2xf32>
    %132 = spirv.FOrdGreaterThanEqual %6, %6 : vector<2xf32>
    %133 = spirv.FOrdGreaterThan %6, %6 : vector<2xf32>
    %134 = spirv.FOrdLessThanEqual %6, %6 : vector<2xf32>
    %135 = spirv.FOrdLessThan %6, %6 : vector<2xf32>
    %136 = spirv.FOrdNotEqual %6, %6 : vector<2xf32>
    %137 = spirv.FUnordEqual %6, %6 : vector<2xf32>
    %138 = spirv.FUnordGreaterThanEqual %6, %6 : vector<2xf32>
    %139 = spirv.FUnordGreaterThan %6, %6 : vector<2xf32>
    %140 = spirv.FUnordLessThanEqual %6, %6 : vector<2xf32>
    %141 = spirv.FUnordLessThan %6, %6 : vector<2xf32>
    %142 = spirv.FUnordNotEqual %6, %6 : vector<2xf32>
    %143 = spirv.Ordered %6, %6 : vector<2xf32>
    %144 = spirv.Unordered %6, %6 : vector<2xf32>
    %145 = spirv.IEqual %0, %1 : i32
    %146 = spirv.INotEqual %0, %1 : i32
    %147 = spirv.SGreaterThanEqual %0, %1 : i32
    %148 = spirv.SGreaterThan %0, %1 : i32
    %149 = spirv.SLessThanEqual %0, %1 : i32
    %150 = spirv.SLessThan %0, %1 : i32
    %151 = spirv.UGreaterThanEqual %0, %1 : i32
    %152 = spirv.UGreaterThan %0, %1 : i32
    %153 = spirv.ULessThanEqual %0, %1 : i32
    %154 = spirv.ULessThan %0, %1 : i32
    %155 = spirv.LogicalAnd %5, %5 : i1
    %156 = spirv.LogicalEqual %5, %5 : i1
    %157 = spirv.LogicalNotEqual %5, %5 : i1
    %158 = spirv.LogicalOr %5, %5 : i1
    %159 = spirv.Select %5, %0, %1 : i1, i32
    %160 = spirv.ShiftLeftLogical %0, %2 : i32, i16
    %161 = spirv.ShiftRightArithmetic %0, %2 : i32, i16
    %162 = spirv.ShiftRightLogical %0, %2 : i32, i16
    %163 = spirv.BitFieldInsert %0, %1, %2, %0 : i32, i16, i32
    %164 = spirv.BitFieldSExtract %0, %2, %1 : i32, i16, i32
    %165 = spirv.BitFieldUExtract %0, %2, %1 : i32, i16, i32
    %166 = spirv.Dot %6, %6 : vector<2xf32> -> f32
    %167 = spirv.SDot %0, %1, <PackedVectorFormat4x8Bit> : i32 -> i32
    %168 = spirv.SUDot %0, %1, <PackedVectorFormat4x8Bit> : i32 -> i32
    %169 = spirv.UDot %0, %1, <PackedVectorFormat4x8Bit> : i32 -> i32
    %170 = spirv.SDotAccSat %0, %1, %0, <PackedVectorFormat4x8Bit> : i32 -> i32
    %171 = spirv.SUDotAccSat %0, %1, %0, <PackedVectorFormat4x8Bit> : i32 -> i32
    %172 = spirv.UDotAccSat %0, %1, %0, <PackedVectorFormat4x8Bit> : i32 -> i32
    %173 = spirv.MatrixTimesMatrix %11, %11 : !mat2x2, !mat2x2 -> !mat2x2
    %174 = spirv.MatrixTimesVector %11, %6 : !mat2x2, vector<2xf32> -> vector<2xf32>
    %175 = spirv.VectorTimesMatrix %6, %11 : vector<2xf32>, !mat2x2 -> vector<2xf32>
    %176 = spirv.MatrixTimesScalar %11, %3 : !mat2x2, f32
    %177 = spirv.Transpose %11 : !mat2x2 -> !mat2x2
    %178 = spirv.VectorTimesScalar %6, %3 : (vector<2xf32>, f32) -> vector<2xf32>
    %179 = spirv.GL.Distance %6, %6 : vector<2xf32>, vector<2xf32> -> f32
    %180 = spirv.GL.Length %6 : vector<2xf32> -> f32
    %181 = spirv.GL.PackHalf2x16 %6 : vector<2xf32> -> i32
    %182 = spirv.GL.PackSnorm4x8 %8 : vector<4xf32> -> i32
    %183 = spirv.GL.UnpackHalf2x16 %0 : i32 -> vector<2xf32>
    %184 = spirv.GL.UnpackSnorm4x8 %0 : i32 -> vector<4xf32>
    %185 = spirv.GL.FrexpStruct %3 : f32 -> !struct_3
    %186 = spirv.GL.Ldexp %3 : f32, %0 : i32 -> f32
    %187 = spirv.GL.FMix %3 : f32, %4 : f32, %3 : f32 -> f32
    %188 = spirv.CL.printf %17, %0, %3 : !spirv.ptr<i8, UniformConstant>, i32, f32 -> i32
    %189 = spirv.CL.printf %17 : !spirv.ptr<i8, UniformConstant> -> i32
    %190 = spirv.Bitcast %3 : f32 to i32
    %191 = spirv.ConvertFToS %3 : f32 to i32
    %192 = spirv.ConvertFToU %3 : f32 to i32
    %193 = spirv.ConvertSToF %0 : i32 to f32
    %194 = spirv.ConvertUToF %0 : i32 to f32
    %195 = spirv.SConvert %0 : i32 to i16
    %196 = spirv.UConvert %0 : i32 to i16
    %197 = spirv.FConvert %3 {fp_rounding_mode = #spirv.fp_rounding_mode<RTZ>} : f32 to f16
    %198 = spirv.INTEL.ConvertBF16ToF %2 : i16 to f32
    %199 = spirv.INTEL.ConvertFToBF16 %3 : f32 to i16
    %200 = spirv.INTEL.RoundFToTF32 %3 : f32 to f32
    %201 = spirv.ConvertUToPtr %0 : i32 to !spirv.ptr<i32, Generic>
    %202 = spirv.ConvertPtrToU %14 : !spirv.ptr<i32, Generic> to i32
    %203 = spirv.GenericCastToPtr %14 : !spirv.ptr<i32, Generic> to !spirv.ptr<i32, Workgroup>
    %204 = spirv.GenericCastToPtrExplicit %14 : !spirv.ptr<i32, Generic> to !spirv.ptr<i32, Workgroup>
    %205 = spirv.PtrCastToGeneric %12 : !spirv.ptr<i32, Workgroup> to !spirv.ptr<i32, Generic>
    %206 = spirv.CompositeConstruct %6, %3 : (vector<2xf32>, f32) -> vector<3xf32>
    %207 = spirv.CompositeExtract %11[1, 0] : !mat2x2
    %208 = spirv.CompositeInsert %3, %11[0, 1] : f32 into !mat2x2
    %209 = spirv.VectorExtractDynamic %6[%0] : vector<2xf32>, i32
    %210 = spirv.VectorInsertDynamic %3, %6[%0] : vector<2xf32>, i32
    %211 = spirv.VectorShuffle [3, -1] %6, %7 : vector<2xf32>, vector<3xf32> -> vector<2xf32>
    %212 = spirv.Load "Workgroup" %12 ["Volatile|Aligned", 4] : i32
    spirv.Store "Workgroup" %12, %0 ["Nontemporal"] : i32
    spirv.CopyMemory "Workgroup" %12, "StorageBuffer" %13 ["Aligned", 4], ["Aligned", 8] : i32
    %213 = spirv.AccessChain %16[%0] {cache_control_load_intel = [0, "UncachedINTEL"], cache_control_load_intel = [1, "CachedINTEL"]} : !spirv.ptr<!spirv.array<4 x i32, stride=4>, Workgroup>, i32 -> !spirv.ptr<i32, Workgroup>
    %214 = spirv.PtrAccessChain %16[%0, %1] : !spirv.ptr<!spirv.array<4 x i32, stride=4>, Workgroup>, i32, i32 -> !spirv.ptr<i32, Workgroup>
    %215 = spirv.InBoundsPtrAccessChain %12[%0] : !spirv.ptr<i32, Workgroup>, i32 -> !spirv.ptr<i32, Workgroup>
    %216 = spirv.AtomicIDecrement <Workgroup> <None> %12 : !spirv.ptr<i32, Workgroup>
    %217 = spirv.AtomicIIncrement <Workgroup> <None> %12 : !spirv.ptr<i32, Workgroup>
    %218 = spirv.AtomicAnd <Device> <AcquireRelease|WorkgroupMemory> %12, %0 : !spirv.ptr<i32, Workgroup>
    %219 = spirv.AtomicExchange <Device> <AcquireRelease|WorkgroupMemory> %12, %0 : !spirv.ptr<i32, Workgroup>
    %220 = spirv.AtomicIAdd <Device> <AcquireRelease|WorkgroupMemory> %12, %0 : !spirv.ptr<i32, Workgroup>
    %221 = spirv.AtomicISub <Device> <AcquireRelease|WorkgroupMemory> %12, %0 : !spirv.ptr<i32, Workgroup>
    %222 = spirv.AtomicOr <Device> <AcquireRelease|WorkgroupMemory> %12, %0 : !spirv.ptr<i32, Workgroup>
    %223 = spirv.AtomicSMax <Device> <AcquireRelease|WorkgroupMemory> %12, %0 : !spirv.ptr<i32, Workgroup>
    %224 = spirv.AtomicSMin <Device> <AcquireRelease|WorkgroupMemory> %12, %0 : !spirv.ptr<i32, Workgroup>
    %225 = spirv.AtomicUMax <Device> <AcquireRelease|WorkgroupMemory> %12, %0 : !spirv.ptr<i32, Workgroup>
    %226 = spirv.AtomicUMin <Device> <AcquireRelease|WorkgroupMemory> %12, %0 : !spirv.ptr<i32, Workgroup>
    %227 = spirv.AtomicXor <Device> <AcquireRelease|WorkgroupMemory> %12, %0 : !spirv.ptr<i32, Workgroup>
    %228 = spirv.EXT.AtomicFAdd <Device> <None> %15, %3 : !spirv.ptr<f32, Workgroup>
    %229 = spirv.AtomicCompareExchange <Workgroup> <Release> <Acquire> %12, %0, %1 : !spirv.ptr<i32, Workgroup>
    %230 = spirv.AtomicCompareExchangeWeak <Workgroup> <Release> <Acquire> %12, %0, %1 : !spirv.ptr<i32, Workgroup>
    spirv.ControlBarrier <Workgroup>, <Device>, <Acquire|UniformMemory>
    spirv.INTEL.ControlBarrierArrive <Workgroup> <Device> <Acquire|UniformMemory>
    spirv.INTEL.ControlBarrierWait <Workgroup> <Device> <Acquire|UniformMemory>
    spirv.MemoryBarrier <Device>, <Release|UniformMemory>
    %231 = spirv.GroupNonUniformElect <Subgroup> : i1
    %232 = spirv.GroupNonUniformAll <Subgroup> %5 : i1
    %233 = spirv.GroupNonUniformAny <Subgroup> %5 : i1
    %234 = spirv.GroupNonUniformBallot <Subgroup> %5 : vector<4xi32>
    %235 = spirv.KHR.SubgroupBallot %5 : vector<4xi32>
    %236 = spirv.GroupNonUniformAllEqual <Subgroup> %3 : f32, i1
    %237 = spirv.GroupNonUniformBallotFindLSB <Subgroup> %9 : vector<4xi32>, i32
    %238 = spirv.GroupNonUniformBallotFindMSB <Subgroup> %9 : vector<4xi32>, i32
    %239 = spirv.GroupNonUniformBallotBitCount <Subgroup> <InclusiveScan> %9 : vector<4xi32> -> i32
    %240 = spirv.GroupBroadcast <Subgroup> %3, %c4_i32 : f32, i32
    %241 = spirv.GroupNonUniformBroadcast <Subgroup> %3, %c4_i32 : f32, i32
    %242 = spirv.GroupNonUniformShuffle <Subgroup> %3, %c4_i32 : f32, i32
    %243 = spirv.GroupNonUniformShuffleDown <Subgroup> %3, %c4_i32 : f32, i32
    %244 = spirv.GroupNonUniformShuffleUp <Subgroup> %3, %c4_i32 : f32, i32
    %245 = spirv.GroupNonUniformShuffleXor <Subgroup> %3, %c4_i32 : f32, i32
    %246 = spirv.GroupNonUniformQuadSwap <Subgroup> %3 %c1_i32 : f32, i32
    %247 = spirv.GroupNonUniformRotateKHR <Subgroup> %3, %0, cluster_size(%c4_i32) : f32, i32, i32 -> f32
    %248 = spirv.GroupNonUniformRotateKHR <Subgroup> %3, %0 : f32, i32 -> f32
    %249 = spirv.GroupFAdd <Workgroup> <Reduce> %3 : f32
    %250 = spirv.GroupFMax <Workgroup> <Reduce> %3 : f32
    %251 = spirv.GroupFMin <Workgroup> <Reduce> %3 : f32
    %252 = spirv.KHR.GroupFMul <Workgroup> <Reduce> %3 : f32
    %253 = spirv.GroupIAdd <Subgroup> <ExclusiveScan> %0 : i32
    %254 = spirv.KHR.GroupIMul <Subgroup> <ExclusiveScan> %0 : i32
    %255 = spirv.GroupSMax <Subgroup> <ExclusiveScan> %0 : i32
    %256 = spirv.GroupSMin <Subgroup> <ExclusiveScan> %0 : i32
    %257 = spirv.GroupUMax <Subgroup> <ExclusiveScan> %0 : i32
    %258 = spirv.GroupUMin <Subgroup> <ExclusiveScan> %0 : i32
    %259 = spirv.GroupNonUniformBitwiseAnd <Subgroup> <ClusteredReduce> %0 cluster_size(%c4_i32) : i32, i32 -> i32
    %260 = spirv.GroupNonUniformBitwiseOr <Subgroup> <ClusteredReduce> %0 cluster_size(%c4_i32) : i32, i32 -> i32
    %261 = spirv.GroupNonUniformBitwiseXor <Subgroup> <ClusteredReduce> %0 cluster_size(%c4_i32) : i32, i32 -> i32
    %262 = spirv.GroupNonUniformIAdd <Subgroup> <ClusteredReduce> %0 cluster_size(%c4_i32) : i32, i32 -> i32
    %263 = spirv.GroupNonUniformIMul <Subgroup> <ClusteredReduce> %0 cluster_size(%c4_i32) : i32, i32 -> i32
    %264 = spirv.GroupNonUniformSMax <Subgroup> <ClusteredReduce> %0 cluster_size(%c4_i32) : i32, i32 -> i32
    %265 = spirv.GroupNonUniformSMin <Subgroup> <ClusteredReduce> %0 cluster_size(%c4_i32) : i32, i32 -> i32
    %266 = spirv.GroupNonUniformUMax <Subgroup> <ClusteredReduce> %0 cluster_size(%c4_i32) : i32, i32 -> i32
    %267 = spirv.GroupNonUniformUMin <Subgroup> <ClusteredReduce> %0 cluster_size(%c4_i32) : i32, i32 -> i32
    %268 = spirv.GroupNonUniformFAdd <Subgroup> <Reduce> %3 : f32 -> f32
    %269 = spirv.GroupNonUniformFMax <Subgroup> <Reduce> %3 : f32 -> f32
    %270 = spirv.GroupNonUniformFMin <Subgroup> <Reduce> %3 : f32 -> f32
    %271 = spirv.GroupNonUniformFMul <Subgroup> <Reduce> %3 : f32 -> f32
    %272 = spirv.GroupNonUniformLogicalAnd <Subgroup> <Reduce> %5 : i1 -> i1
    %273 = spirv.GroupNonUniformLogicalOr <Subgroup> <Reduce> %5 : i1 -> i1
    %274 = spirv.GroupNonUniformLogicalXor <Subgroup> <Reduce> %5 : i1 -> i1
    %275 = spirv.INTEL.SubgroupBlockRead %13 : !spirv.ptr<i32, StorageBuffer> -> i32
    spirv.INTEL.SubgroupBlockWrite "StorageBuffer" %13, %0 : i32
    %276 = spirv.Image %20 : !sampled_image2DDepth
    %277 = spirv.ImageQuerySize %19 : !image2D -> vector<2xi32>
    %278 = spirv.ImageFetch %18, %10 : !image2DDepth, vector<2xi32> -> vector<4xf32>
    %279 = spirv.ImageRead %19, %10 : !image2D, vector<2xi32> -> vector<4xf32>
    spirv.ImageWrite %19, %10, %8 : !image2D, vector<2xi32>, vector<4xf32>
    %280 = spirv.ImageSampleExplicitLod %20, %6 ["Grad"], %6, %6 : !sampled_image2DDepth, vector<2xf32>, vector<2xf32>, vector<2xf32> -> vector<4xf32>
    %281 = spirv.ImageSampleImplicitLod %20, %6 ["Bias"], %3 : !sampled_image2DDepth, vector<2xf32>, f32 -> vector<4xf32>
    %282 = spirv.ImageDrefGather %20, %8, %3 : !sampled_image2DDepth, vector<4xf32>, f32 -> vector<4xf32>
    %283 = spirv.ImageSampleProjDrefImplicitLod %20, %7, %3 : !sampled_image2DDepth, vector<3xf32>, f32 -> f32
    %284 = spirv.KHR.CooperativeMatrixLength : !spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>
    %285 = spirv.KHR.CooperativeMatrixLoad %13, %0, <ColumnMajor>, <Aligned>, 16 : !spirv.ptr<i32, StorageBuffer>, i32 -> !spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>
    spirv.KHR.CooperativeMatrixStore %13, %21, %0, <RowMajor> : !spirv.ptr<i32, StorageBuffer>, !spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>, i32
    %286 = spirv.KHR.CooperativeMatrixMulAdd %21, %22, %23, <ASigned|AccSat> : !spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>, !spirv.coopmatrix<8x8xi32, Subgroup, MatrixB> -> !spirv.coopmatrix<8x8xi32, Subgroup, MatrixAcc>
    spirv.EmitVertex
    spirv.EndPrimitive
    spirv.KHR.AssumeTrue %5
    spirv.EXT.SetMeshOutputs %0, %1 : i32, i32
    %287 = spirv.FunctionCall @identity(%3) : (f32) -> f32
    spirv.EXT.EmitMeshTasks %0, %1, %0 : i32, i32, i32
  }

  spirv.func @main() "None" {
    %counter = spirv.mlir.addressof @counter : !spirv.ptr<i32, Private>
    %c0_i32 = spirv.Constant 0 : i32
    %spec = spirv.mlir.referenceof @.spec : i32
    %size = spirv.mlir.referenceof @size : i32

    %0 = spirv.Variable init(%c0_i32) : !spirv.ptr<i32, Function>
    spirv.mlir.loop control(Unroll) {
      spirv.Branch ^header(%c0_i32 : i32)
    ^header(%1: i32):
      %2 = spirv.SLessThan %1, %spec : i32
      spirv.BranchConditional %2 [9, 1], ^body, ^merge
    ^body:
      %3 = spirv.mlir.selection control(Flatten) -> i32 {
        spirv.Switch %1 : i32, [
          default: ^merge.2(%size : i32),
          1: ^case1.2(%1 : i32),
          2: ^case2.2,
          3: ^case3.2
        ]
      ^case1.2(%4: i32):
        spirv.Branch ^merge.2(%4 : i32)
      ^case2.2:
        spirv.Kill
      ^case3.2:
        spirv.Unreachable
      ^merge.2(%3: i32):
        spirv.mlir.merge %3 : i32
      }
      spirv.Branch ^continue
    ^continue:
      %5 = spirv.IAdd %1, %3 {no_signed_wrap} : i32
      spirv.Branch ^header(%5 : i32)
    ^merge:
      spirv.mlir.merge
    }
    spirv.Store "Private" %counter, %1 : i32
    spirv.Return
  }

  spirv.ARM.Graph @graph(%0: !spirv.arm.tensor<2x2xi32>) -> (!spirv.arm.tensor<2x2xi32>, !spirv.arm.tensor<2x2xi32>, !spirv.arm.tensor<2x2xi32>, !spirv.arm.tensor<2x2xi32>) {
    %graph_constant_arm = spirv.mlir.referenceof @.graph_constant_arm : !spirv.arm.tensor<2x2xi32>
    %null = spirv.Constant null : !spirv.arm.tensor<2x2xi32>
    %cst = spirv.Constant [[1 : i32, 2 : i32] : !spirv.arm.tensor<2xi32>, [3 : i32, 4 : i32] : !spirv.arm.tensor<2xi32>] : !spirv.arm.tensor<2x2xi32>

    spirv.ARM.GraphOutputs %0, %graph_constant_arm, %null, %cst : !spirv.arm.tensor<2x2xi32>, !spirv.arm.tensor<2x2xi32>, !spirv.arm.tensor<2x2xi32>, !spirv.arm.tensor<2x2xi32>
  }
}
