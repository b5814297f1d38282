"builtin.module"() ({
  "spirv.module"() <{addressing_model = #spirv.addressing_model<Physical32>, memory_model = #spirv.memory_model<GLSL450>, sym_name = "all", vce_triple = #spirv.vce<v1.6, [Shader, Linkage], [SPV_KHR_float_controls]>}> ({
    "spirv.SpecConstant"() <{default_value = 8 : i32, sym_name = "size"}> {spec_id = 3 : i64} : () -> ()
    "spirv.SpecConstant"() <{default_value = true, sym_name = "flag"}> : () -> ()
    "spirv.SpecConstantComposite"() <{constituents = [@size, @size], sym_name = "pair", type = vector<2xi32>}> : () -> ()
    "spirv.EXT.SpecConstantCompositeReplicate"() <{constituent = @size, sym_name = "same", type = vector<3xi32>}> : () -> ()
    "spirv.GlobalVariable"() <{initializer = @size, sym_name = "counter", type = !spirv.ptr<i32, Private>}> {relaxed_precision} : () -> ()
    "spirv.GlobalVariable"() <{built_in = "FragCoord", sym_name = "position", type = !spirv.ptr<vector<4xf32>, Input>}> : () -> ()
    "spirv.GlobalVariable"() <{binding = 2 : i32, descriptor_set = 1 : i32, sym_name = "data", type = !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0, NonWritable])>, StorageBuffer>}> : () -> ()
    "spirv.GlobalVariable"() <{sym_name = "tensor", type = !spirv.ptr<!spirv.arm.tensor<2x2xi32>, UniformConstant>}> : () -> ()
    "spirv.func"() <{arg_attrs = [{spirv.decoration = #spirv.decoration<Aliased>}], function_control = #spirv.function_control<Inline|Pure>, function_type = (!spirv.ptr<f32, PhysicalStorageBuffer>) -> (), linkage_attributes = #spirv.linkage_attributes<linkage_name = "other", linkage_type = <Import>>, sym_name = "imported"}> ({
    }) : () -> ()
    "spirv.func"() <{function_control = #spirv.function_control<None>, function_type = (f32) -> f32, sym_name = "identity"}> ({
    ^bb0(%arg25: f32):
      "spirv.ReturnValue"(%arg25) : (f32) -> ()
    }) : () -> ()
    "spirv.func"() <{function_control = #spirv.function_control<None>, function_type = (i32, i32, i16, f32, f32, i1, vector<2xf32>, vector<3xf32>, vector<4xf32>, vector<4xi32>, vector<2xi32>, !spirv.matrix<2 x vector<2xf32>>, !spirv.ptr<i32, Workgroup>, !spirv.ptr<i32, StorageBuffer>, !spirv.ptr<i32, Generic>, !spirv.ptr<f32, Workgroup>, !spirv.ptr<!spirv.array<4 x i32, stride=4>, Workgroup>, !spirv.ptr<i8, UniformConstant>, !spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>, !spirv.sampled_image<!spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, !spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>, !spirv.coopmatrix<8x8xi32, Subgroup, MatrixB>, !spirv.coopmatrix<8x8xi32, Subgroup, MatrixAcc>) -> (), sym_name = "ops"}> ({
    ^bb0(%arg1: i32, %arg2: i32, %arg3: i16, %arg4: f32, %arg5: f32, %arg6: i1, %arg7: vector<2xf32>, %arg8: vector<3xf32>, %arg9: vector<4xf32>, %arg10: vector<4xi32>, %arg11: vector<2xi32>, %arg12: !spirv.matrix<2 x vector<2xf32>>, %arg13: !spirv.ptr<i32, Workgroup>, %arg14: !spirv.ptr<i32, StorageBuffer>, %arg15: !spirv.ptr<i32, Generic>, %arg16: !spirv.ptr<f32, Workgroup>, %arg17: !spirv.ptr<!spirv.array<4 x i32, stride=4>, Workgroup>, %arg18: !spirv.ptr<i8, UniformConstant>, %arg19: !spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, %arg20: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>, %arg21: !spirv.sampled_image<!spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, %arg22: !spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>, %arg23: !spirv.coopmatrix<8x8xi32, Subgroup, MatrixB>, %arg24: !spirv.coopmatrix<8x8xi32, Subgroup, MatrixAcc>):
      %17 = "spirv.Constant"() <{value = 1 : i32}> : () -> i32
      %18 = "spirv.Constant"() <{value = 4 : i32}> : () -> i32
      %19 = "spirv.BitwiseAnd"(%arg1, %arg2) : (i32, i32) -> i32
      %20 = "spirv.BitwiseOr"(%arg1, %arg2) : (i32, i32) -> i32
      %21 = "spirv.BitwiseXor"(%arg1, %arg2) : (i32, i32) -> i32
      %22 = "spirv.IAdd"(%arg1, %arg2) : (i32, i32) -> i32
      %23 = "spirv.IMul"(%arg1, %arg2) : (i32, i32) -> i32
      %24 = "spirv.ISub"(%arg1, %arg2) : (i32, i32) -> i32
      %25 = "spirv.SDiv"(%arg1, %arg2) : (i32, i32) -> i32
      %26 = "spirv.SMod"(%arg1, %arg2) : (i32, i32) -> i32
      %27 = "spirv.SRem"(%arg1, %arg2) : (i32, i32) -> i32
      %28 = "spirv.UDiv"(%arg1, %arg2) : (i32, i32) -> i32
      %29 = "spirv.UMod"(%arg1, %arg2) : (i32, i32) -> i32
      %30 = "spirv.CL.s_max"(%arg1, %arg2) : (i32, i32) -> i32
      %31 = "spirv.CL.s_min"(%arg1, %arg2) : (i32, i32) -> i32
      %32 = "spirv.CL.u_max"(%arg1, %arg2) : (i32, i32) -> i32
      %33 = "spirv.CL.u_min"(%arg1, %arg2) : (i32, i32) -> i32
      %34 = "spirv.GL.SMax"(%arg1, %arg2) : (i32, i32) -> i32
      %35 = "spirv.GL.SMin"(%arg1, %arg2) : (i32, i32) -> i32
      %36 = "spirv.GL.UMax"(%arg1, %arg2) : (i32, i32) -> i32
      %37 = "spirv.GL.UMin"(%arg1, %arg2) : (i32, i32) -> i32
      %38 = "spirv.FAdd"(%arg4, %arg5) : (f32, f32) -> f32
      %39 = "spirv.FDiv"(%arg4, %arg5) : (f32, f32) -> f32
      %40 = "spirv.FMod"(%arg4, %arg5) : (f32, f32) -> f32
      %41 = "spirv.FMul"(%arg4, %arg5) : (f32, f32) -> f32
      %42 = "spirv.FRem"(%arg4, %arg5) : (f32, f32) -> f32
      %43 = "spirv.FSub"(%arg4, %arg5) : (f32, f32) -> f32
      %44 = "spirv.CL.atan2"(%arg4, %arg5) : (f32, f32) -> f32
      %45 = "spirv.CL.fmax"(%arg4, %arg5) : (f32, f32) -> f32
      %46 = "spirv.CL.fmin"(%arg4, %arg5) : (f32, f32) -> f32
      %47 = "spirv.CL.pow"(%arg4, %arg5) : (f32, f32) -> f32
      %48 = "spirv.GL.FMax"(%arg4, %arg5) : (f32, f32) -> f32
      %49 = "spirv.GL.FMin"(%arg4, %arg5) : (f32, f32) -> f32
      %50 = "spirv.GL.Pow"(%arg4, %arg5) : (f32, f32) -> f32
      %51 = "spirv.GL.Reflect"(%arg4, %arg5) : (f32, f32) -> f32
      %52 = "spirv.GL.Cross"(%arg8, %arg8) : (vector<3xf32>, vector<3xf32>) -> vector<3xf32>
      %53 = "spirv.IAddCarry"(%arg1, %arg2) : (i32, i32) -> !spirv.struct<(i32, i32)>
      %54 = "spirv.ISubBorrow"(%arg1, %arg2) : (i32, i32) -> !spirv.struct<(i32, i32)>
      %55 = "spirv.SMulExtended"(%arg1, %arg2) : (i32, i32) -> !spirv.struct<(i32, i32)>
      %56 = "spirv.UMulExtended"(%arg1, %arg2) : (i32, i32) -> !spirv.struct<(i32, i32)>
      %57 = "spirv.CL.fma"(%arg4, %arg5, %arg4) : (f32, f32, f32) -> f32
      %58 = "spirv.CL.mix"(%arg4, %arg5, %arg4) : (f32, f32, f32) -> f32
      %59 = "spirv.GL.FClamp"(%arg4, %arg5, %arg4) : (f32, f32, f32) -> f32
      %60 = "spirv.GL.Fma"(%arg4, %arg5, %arg4) : (f32, f32, f32) -> f32
      %61 = "spirv.GL.SClamp"(%arg1, %arg2, %arg1) : (i32, i32, i32) -> i32
      %62 = "spirv.GL.UClamp"(%arg1, %arg2, %arg1) : (i32, i32, i32) -> i32
      %63 = "spirv.SNegate"(%arg1) : (i32) -> i32
      %64 = "spirv.BitCount"(%arg1) : (i32) -> i32
      %65 = "spirv.BitReverse"(%arg1) : (i32) -> i32
      %66 = "spirv.Not"(%arg1) : (i32) -> i32
      %67 = "spirv.CL.s_abs"(%arg1) : (i32) -> i32
      %68 = "spirv.GL.FindILsb"(%arg1) : (i32) -> i32
      %69 = "spirv.GL.FindSMsb"(%arg1) : (i32) -> i32
      %70 = "spirv.GL.FindUMsb"(%arg1) : (i32) -> i32
      %71 = "spirv.GL.SAbs"(%arg1) : (i32) -> i32
      %72 = "spirv.GL.SSign"(%arg1) : (i32) -> i32
      %73 = "spirv.LogicalNot"(%arg6) : (i1) -> i1
      %74 = "spirv.FNegate"(%arg4) : (f32) -> f32
      %75 = "spirv.IsFinite"(%arg4) : (f32) -> i1
      %76 = "spirv.IsInf"(%arg4) : (f32) -> i1
      %77 = "spirv.IsNan"(%arg4) : (f32) -> i1
      %78 = "spirv.CL.acos"(%arg4) : (f32) -> f32
      %79 = "spirv.CL.acosh"(%arg4) : (f32) -> f32
      %80 = "spirv.CL.asin"(%arg4) : (f32) -> f32
      %81 = "spirv.CL.asinh"(%arg4) : (f32) -> f32
      %82 = "spirv.CL.atan"(%arg4) : (f32) -> f32
      %83 = "spirv.CL.atanh"(%arg4) : (f32) -> f32
      %84 = "spirv.CL.ceil"(%arg4) : (f32) -> f32
      %85 = "spirv.CL.cos"(%arg4) : (f32) -> f32
      %86 = "spirv.CL.cosh"(%arg4) : (f32) -> f32
      %87 = "spirv.CL.erf"(%arg4) : (f32) -> f32
      %88 = "spirv.CL.exp"(%arg4) : (f32) -> f32
      %89 = "spirv.CL.fabs"(%arg4) : (f32) -> f32
      %90 = "spirv.CL.floor"(%arg4) : (f32) -> f32
      %91 = "spirv.CL.log"(%arg4) : (f32) -> f32
      %92 = "spirv.CL.rint"(%arg4) : (f32) -> f32
      %93 = "spirv.CL.round"(%arg4) : (f32) -> f32
      %94 = "spirv.CL.rsqrt"(%arg4) : (f32) -> f32
      %95 = "spirv.CL.sin"(%arg4) : (f32) -> f32
      %96 = "spirv.CL.sinh"(%arg4) : (f32) -> f32
      %97 = "spirv.CL.sqrt"(%arg4) : (f32) -> f32
      %98 = "spirv.CL.tan"(%arg4) : (f32) -> f32
      %99 = "spirv.CL.tanh"(%arg4) : (f32) -> f32
      %100 = "spirv.GL.Acos"(%arg4) : (f32) -> f32
      %101 = "spirv.GL.Acosh"(%arg4) : (f32) -> f32
      %102 = "spirv.GL.Asin"(%arg4) : (f32) -> f32
      %103 = "spirv.GL.Asinh"(%arg4) : (f32) -> f32
      %104 = "spirv.GL.Atan"(%arg4) : (f32) -> f32
      %105 = "spirv.GL.Atanh"(%arg4) : (f32) -> f32
      %106 = "spirv.GL.Ceil"(%arg4) : (f32) -> f32
      %107 = "spirv.GL.Cos"(%arg4) : (f32) -> f32
      %108 = "spirv.GL.Cosh"(%arg4) : (f32) -> f32
      %109 = "spirv.GL.Exp2"(%arg4) : (f32) -> f32
      %110 = "spirv.GL.Exp"(%arg4) : (f32) -> f32
      %111 = "spirv.GL.FAbs"(%arg4) : (f32) -> f32
      %112 = "spirv.GL.FSign"(%arg4) : (f32) -> f32
      %113 = "spirv.GL.Floor"(%arg4) : (f32) -> f32
      %114 = "spirv.GL.Fract"(%arg4) : (f32) -> f32
      %115 = "spirv.GL.InverseSqrt"(%arg4) : (f32) -> f32
      %116 = "spirv.GL.Log2"(%arg4) : (f32) -> f32
      %117 = "spirv.GL.Log"(%arg4) : (f32) -> f32
      %118 = "spirv.GL.Normalize"(%arg4) : (f32) -> f32
      %119 = "spirv.GL.RoundEven"(%arg4) : (f32) -> f32
      %120 = "spirv.GL.Round"(%arg4) : (f32) -> f32
      %121 = "spirv.GL.Sin"(%arg4) : (f32) -> f32
      %122 = "spirv.GL.Sinh"(%arg4) : (f32) -> f32
      %123 = "spirv.GL.Sqrt"(%arg4) : (f32) -> f32
      %124 = "spirv.GL.Tan"(%arg4) : (f32) -> f32
      %125 = "spirv.GL.Tanh"(%arg4) : (f32) -> f32
      %126 = "spirv.FOrdEqual"(%arg7, %arg7) : (vector<2xf32>, vector<2xf32>) -> vector<2xi1>
      %127 = "spirv.FOrdGreaterThanEqual"(%arg7, %arg7) : (vector<2xf32>, vector<2xf32>) -> vector<2xi1>
      %128 = "spirv.FOrdGreaterThan"(%arg7, %arg7) : (vector<2xf32>, vector<2xf32>) -> vector<2xi1>
      %129 = "spirv.FOrdLessThanEqual"(%arg7, %arg7) : (vector<2xf32>, vector<2xf32>) -> vector<2xi1>
      %130 = "spirv.FOrdLessThan"(%arg7, %arg7) : (vector<2xf32>, vector<2xf32>) -> vector<2xi1>
      %131 = "spirv.FOrdNotEqual"(%arg7, %arg7) : (vector<2xf32>, vector<2xf32>) -> vector<2xi1>
      %132 = "spirv.FUnordEqual"(%arg7, %arg7) : (vector<2xf32>, vector<2xf32>) -> vector<2xi1>
      %133 = "spirv.FUnordGreaterThanEqual"(%arg7, %arg7) : (vector<2xf32>, vector<2xf32>) -> vector<2xi1>
      %134 = "spirv.FUnordGreaterThan"(%arg7, %arg7) : (vector<2xf32>, vector<2xf32>) -> vector<2xi1>
      %135 = "spirv.FUnordLessThanEqual"(%arg7, %arg7) : (vector<2xf32>, vector<2xf32>) -> vector<2xi1>
      %136 = "spirv.FUnordLessThan"(%arg7, %arg7) : (vector<2xf32>, vector<2xf32>) -> vector<2xi1>
      %137 = "spirv.FUnordNotEqual"(%arg7, %arg7) : (vector<2xf32>, vector<2xf32>) -> vector<2xi1>
      %138 = "spirv.Ordered"(%arg7, %arg7) : (vector<2xf32>, vector<2xf32>) -> vector<2xi1>
      %139 = "spirv.Unordered"(%arg7, %arg7) : (vector<2xf32>, vector<2xf32>) -> vector<2xi1>
      %140 = "spirv.IEqual"(%arg1, %arg2) : (i32, i32) -> i1
      %141 = "spirv.INotEqual"(%arg1, %arg2) : (i32, i32) -> i1
      %142 = "spirv.SGreaterThanEqual"(%arg1, %arg2) : (i32, i32) -> i1
      %143 = "spirv.SGreaterThan"(%arg1, %arg2) : (i32, i32) -> i1
      %144 = "spirv.SLessThanEqual"(%arg1, %arg2) : (i32, i32) -> i1
      %145 = "spirv.SLessThan"(%arg1, %arg2) : (i32, i32) -> i1
      %146 = "spirv.UGreaterThanEqual"(%arg1, %arg2) : (i32, i32) -> i1
      %147 = "spirv.UGreaterThan"(%arg1, %arg2) : (i32, i32) -> i1
      %148 = "spirv.ULessThanEqual"(%arg1, %arg2) : (i32, i32) -> i1
      %149 = "spirv.ULessThan"(%arg1, %arg2) : (i32, i32) -> i1
      %150 = "spirv.LogicalAnd"(%arg6, %arg6) : (i1, i1) -> i1
      %151 = "spirv.LogicalEqual"(%arg6, %arg6) : (i1, i1) -> i1
      %152 = "spirv.LogicalNotEqual"(%arg6, %arg6) : (i1, i1) -> i1
      %153 = "spirv.LogicalOr"(%arg6, %arg6) : (i1, i1) -> i1
      %154 = "spirv.Select"(%arg6, %arg1, %arg2) : (i1, i32, i32) -> i32
      %155 = "spirv.ShiftLeftLogical"(%arg1, %arg3) : (i32, i16) -> i32
      %156 = "spirv.ShiftRightArithmetic"(%arg1, %arg3) : (i32, i16) -> i32
      %157 = "spirv.ShiftRightLogical"(%arg1, %arg3) : (i32, i16) -> i32
      %158 = "spirv.BitFieldInsert"(%arg1, %arg2, %arg3, %arg1) : (i32, i32, i16, i32) -> i32
      %159 = "spirv.BitFieldSExtract"(%arg1, %arg3, %arg2) : (i32, i16, i32) -> i32
      %160 = "spirv.BitFieldUExtract"(%arg1, %arg3, %arg2) : (i32, i16, i32) -> i32
      %161 = "spirv.Dot"(%arg7, %arg7) : (vector<2xf32>, vector<2xf32>) -> f32
      %162 = "spirv.SDot"(%arg1, %arg2) <{format = #spirv.packed_vector_format<PackedVectorFormat4x8Bit>}> : (i32, i32) -> i32
      %163 = "spirv.SUDot"(%arg1, %arg2) <{format = #spirv.packed_vector_format<PackedVectorFormat4x8Bit>}> : (i32, i32) -> i32
      %164 = "spirv.UDot"(%arg1, %arg2) <{format = #spirv.packed_vector_format<PackedVectorFormat4x8Bit>}> : (i32, i32) -> i32
      %165 = "spirv.SDotAccSat"(%arg1, %arg2, %arg1) <{format = #spirv.packed_vector_format<PackedVectorFormat4x8Bit>}> : (i32, i32, i32) -> i32
      %166 = "spirv.SUDotAccSat"(%arg1, %arg2, %arg1) <{format = #spirv.packed_vector_format<PackedVectorFormat4x8Bit>}> : (i32, i32, i32) -> i32
      %167 = "spirv.UDotAccSat"(%arg1, %arg2, %arg1) <{format = #spirv.packed_vector_format<PackedVectorFormat4x8Bit>}> : (i32, i32, i32) -> i32
      %168 = "spirv.MatrixTimesMatrix"(%arg12, %arg12) : (!spirv.matrix<2 x vector<2xf32>>, !spirv.matrix<2 x vector<2xf32>>) -> !spirv.matrix<2 x vector<2xf32>>
      %169 = "spirv.MatrixTimesVector"(%arg12, %arg7) : (!spirv.matrix<2 x vector<2xf32>>, vector<2xf32>) -> vector<2xf32>
      %170 = "spirv.VectorTimesMatrix"(%arg7, %arg12) : (vector<2xf32>, !spirv.matrix<2 x vector<2xf32>>) -> vector<2xf32>
      %171 = "spirv.MatrixTimesScalar"(%arg12, %arg4) : (!spirv.matrix<2 x vector<2xf32>>, f32) -> !spirv.matrix<2 x vector<2xf32>>
      %172 = "spirv.Transpose"(%arg12) : (!spirv.matrix<2 x vector<2xf32>>) -> !spirv.matrix<2 x vector<2xf32>>
      %173 = "spirv.VectorTimesScalar"(%arg7, %arg4) : (vector<2xf32>, f32) -> vector<2xf32>
      %174 = "spirv.GL.Distance"(%arg7, %arg7) : (vector<2xf32>, vector<2xf32>) -> f32
      %175 = "spirv.GL.Length"(%arg7) : (vector<2xf32>) -> f32
      %176 = "spirv.GL.PackHalf2x16"(%arg7) : (vector<2xf32>) -> i32
      %177 = "spirv.GL.PackSnorm4x8"(%arg9) : (vector<4xf32>) -> i32
      %178 = "spirv.GL.UnpackHalf2x16"(%arg1) : (i32) -> vector<2xf32>
      %179 = "spirv.GL.UnpackSnorm4x8"(%arg1) : (i32) -> vector<4xf32>
      %180 = "spirv.GL.FrexpStruct"(%arg4) : (f32) -> !spirv.struct<(f32, i32)>
      %181 = "spirv.GL.Ldexp"(%arg4, %arg1) : (f32, i32) -> f32
      %182 = "spirv.GL.FMix"(%arg4, %arg5, %arg4) : (f32, f32, f32) -> f32
      %183 = "spirv.CL.printf"(%arg18, %arg1, %arg4) : (!spirv.ptr<i8, UniformConstant>, i32, f32) -> i32
      %184 = "spirv.CL.printf"(%arg18) : (!spirv.ptr<i8, UniformConstant>) -> i32
      %185 = "spirv.Bitcast"(%arg4) : (f32) -> i32
      %186 = "spirv.ConvertFToS"(%arg4) : (f32) -> i32
      %187 = "spirv.ConvertFToU"(%arg4) : (f32) -> i32
      %188 = "spirv.ConvertSToF"(%arg1) : (i32) -> f32
      %189 = "spirv.ConvertUToF"(%arg1) : (i32) -> f32
      %190 = "spirv.SConvert"(%arg1) : (i32) -> i16
      %191 = "spirv.UConvert"(%arg1) : (i32) -> i16
      %192 = "spirv.FConvert"(%arg4) {fp_rounding_mode = #spirv.fp_rounding_mode<RTZ>} : (f32) -> f16
      %193 = "spirv.INTEL.ConvertBF16ToF"(%arg3) : (i16) -> f32
      %194 = "spirv.INTEL.ConvertFToBF16"(%arg4) : (f32) -> i16
      %195 = "spirv.INTEL.RoundFToTF32"(%arg4) : (f32) -> f32
      %196 = "spirv.ConvertUToPtr"(%arg1) : (i32) -> !spirv.ptr<i32, Generic>
      %197 = "spirv.ConvertPtrToU"(%arg15) : (!spirv.ptr<i32, Generic>) -> i32
      %198 = "spirv.GenericCastToPtr"(%arg15) : (!spirv.ptr<i32, Generic>) -> !spirv.ptr<i32, Workgroup>
      %199 = "spirv.GenericCastToPtrExplicit"(%arg15) : (!spirv.ptr<i32, Generic>) -> !spirv.ptr<i32, Workgroup>
      %200 = "spirv.PtrCastToGeneric"(%arg13) : (!spirv.ptr<i32, Workgroup>) -> !spirv.ptr<i32, Generic>
      %201 = "spirv.CompositeConstruct"(%arg7, %arg4) : (vector<2xf32>, f32) -> vector<3xf32>
      %202 = "spirv.CompositeExtract"(%arg12) <{indices = [1 : i32, 0 : i32]}> : (!spirv.matrix<2 x vector<2xf32>>) -> f32
      %203 = "spirv.CompositeInsert"(%arg4, %arg12) <{indices = [0 : i32, 1 : i32]}> : (f32, !spirv.matrix<2 x vector<2xf32>>) -> !spirv.matrix<2 x vector<2xf32>>
      %204 = "spirv.VectorExtractDynamic"(%arg7, %arg1) : (vector<2xf32>, i32) -> f32
      %205 = "spirv.VectorInsertDynamic"(%arg7, %arg4, %arg1) : (vector<2xf32>, f32, i32) -> vector<2xf32>
      %206 = "spirv.VectorShuffle"(%arg7, %arg8) <{components = [3 : i32, -1 : i32]}> : (vector<2xf32>, vector<3xf32>) -> vector<2xf32>
      %207 = "spirv.Load"(%arg13) <{alignment = 4 : i32, memory_access = #spirv.memory_access<Volatile|Aligned>}> : (!spirv.ptr<i32, Workgroup>) -> i32
      "spirv.Store"(%arg13, %arg1) <{memory_access = #spirv.memory_access<Nontemporal>}> : (!spirv.ptr<i32, Workgroup>, i32) -> ()
      "spirv.CopyMemory"(%arg13, %arg14) <{alignment = 4 : i32, memory_access = #spirv.memory_access<Aligned>, source_alignment = 8 : i32, source_memory_access = #spirv.memory_access<Aligned>}> : (!spirv.ptr<i32, Workgroup>, !spirv.ptr<i32, StorageBuffer>) -> ()
      %208 = "spirv.AccessChain"(%arg17, %arg1) {cache_control_load_intel = [#spirv.cache_control_load_intel<cache_level = 0, load_cache_control = Uncached>, #spirv.cache_control_load_intel<cache_level = 1, load_cache_control = Cached>]} : (!spirv.ptr<!spirv.array<4 x i32, stride=4>, Workgroup>, i32) -> !spirv.ptr<i32, Workgroup>
      %209 = "spirv.PtrAccessChain"(%arg17, %arg1, %arg2) : (!spirv.ptr<!spirv.array<4 x i32, stride=4>, Workgroup>, i32, i32) -> !spirv.ptr<i32, Workgroup>
      %210 = "spirv.InBoundsPtrAccessChain"(%arg13, %arg1) : (!spirv.ptr<i32, Workgroup>, i32) -> !spirv.ptr<i32, Workgroup>
      %211 = "spirv.AtomicIDecrement"(%arg13) <{memory_scope = #spirv.scope<Workgroup>, semantics = #spirv.memory_semantics<None>}> : (!spirv.ptr<i32, Workgroup>) -> i32
      %212 = "spirv.AtomicIIncrement"(%arg13) <{memory_scope = #spirv.scope<Workgroup>, semantics = #spirv.memory_semantics<None>}> : (!spirv.ptr<i32, Workgroup>) -> i32
      %213 = "spirv.AtomicAnd"(%arg13, %arg1) <{memory_scope = #spirv.scope<Device>, semantics = #spirv.memory_semantics<AcquireRelease|WorkgroupMemory>}> : (!spirv.ptr<i32, Workgroup>, i32) -> i32
      %214 = "spirv.AtomicExchange"(%arg13, %arg1) <{memory_scope = #spirv.scope<Device>, semantics = #spirv.memory_semantics<AcquireRelease|WorkgroupMemory>}> : (!spirv.ptr<i32, Workgroup>, i32) -> i32
      %215 = "spirv.AtomicIAdd"(%arg13, %arg1) <{memory_scope = #spirv.scope<Device>, semantics = #spirv.memory_semantics<AcquireRelease|WorkgroupMemory>}> : (!spirv.ptr<i32, Workgroup>, i32) -> i32
      %216 = "spirv.AtomicISub"(%arg13, %arg1) <{memory_scope = #spirv.scope<Device>, semantics = #spirv.memory_semantics<AcquireRelease|WorkgroupMemory>}> : (!spirv.ptr<i32, Workgroup>, i32) -> i32
      %217 = "spirv.AtomicOr"(%arg13, %arg1) <{memory_scope = #spirv.scope<Device>, semantics = #spirv.memory_semantics<AcquireRelease|WorkgroupMemory>}> : (!spirv.ptr<i32, Workgroup>, i32) -> i32
      %218 = "spirv.AtomicSMax"(%arg13, %arg1) <{memory_scope = #spirv.scope<Device>, semantics = #spirv.memory_semantics<AcquireRelease|WorkgroupMemory>}> : (!spirv.ptr<i32, Workgroup>, i32) -> i32
      %219 = "spirv.AtomicSMin"(%arg13, %arg1) <{memory_scope = #spirv.scope<Device>, semantics = #spirv.memory_semantics<AcquireRelease|WorkgroupMemory>}> : (!spirv.ptr<i32, Workgroup>, i32) -> i32
      %220 = "spirv.AtomicUMax"(%arg13, %arg1) <{memory_scope = #spirv.scope<Device>, semantics = #spirv.memory_semantics<AcquireRelease|WorkgroupMemory>}> : (!spirv.ptr<i32, Workgroup>, i32) -> i32
      %221 = "spirv.AtomicUMin"(%arg13, %arg1) <{memory_scope = #spirv.scope<Device>, semantics = #spirv.memory_semantics<AcquireRelease|WorkgroupMemory>}> : (!spirv.ptr<i32, Workgroup>, i32) -> i32
      %222 = "spirv.AtomicXor"(%arg13, %arg1) <{memory_scope = #spirv.scope<Device>, semantics = #spirv.memory_semantics<AcquireRelease|WorkgroupMemory>}> : (!spirv.ptr<i32, Workgroup>, i32) -> i32
      %223 = "spirv.EXT.AtomicFAdd"(%arg16, %arg4) <{memory_scope = #spirv.scope<Device>, semantics = #spirv.memory_semantics<None>}> : (!spirv.ptr<f32, Workgroup>, f32) -> f32
      %224 = "spirv.AtomicCompareExchange"(%arg13, %arg1, %arg2) <{equal_semantics = #spirv.memory_semantics<Release>, memory_scope = #spirv.scope<Workgroup>, unequal_semantics = #spirv.memory_semantics<Acquire>}> : (!spirv.ptr<i32, Workgroup>, i32, i32) -> i32
      %225 = "spirv.AtomicCompareExchangeWeak"(%arg13, %arg1, %arg2) <{equal_semantics = #spirv.memory_semantics<Release>, memory_scope = #spirv.scope<Workgroup>, unequal_semantics = #spirv.memory_semantics<Acquire>}> : (!spirv.ptr<i32, Workgroup>, i32, i32) -> i32
      "spirv.ControlBarrier"() <{execution_scope = #spirv.scope<Workgroup>, memory_scope = #spirv.scope<Device>, memory_semantics = #spirv.memory_semantics<Acquire|UniformMemory>}> : () -> ()
      "spirv.INTEL.ControlBarrierArrive"() <{execution_scope = #spirv.scope<Workgroup>, memory_scope = #spirv.scope<Device>, memory_semantics = #spirv.memory_semantics<Acquire|UniformMemory>}> : () -> ()
      "spirv.INTEL.ControlBarrierWait"() <{execution_scope = #spirv.scope<Workgroup>, memory_scope = #spirv.scope<Device>, memory_semantics = #spirv.memory_semantics<Acquire|UniformMemory>}> : () -> ()
      "spirv.MemoryBarrier"() <{memory_scope = #spirv.scope<Device>, memory_semantics = #spirv.memory_semantics<Release|UniformMemory>}> : () -> ()
      %226 = "spirv.GroupNonUniformElect"() <{execution_scope = #spirv.scope<Subgroup>}> : () -> i1
      %227 = "spirv.GroupNonUniformAll"(%arg6) <{execution_scope = #spirv.scope<Subgroup>}> : (i1) -> i1
      %228 = "spirv.GroupNonUniformAny"(%arg6) <{execution_scope = #spirv.scope<Subgroup>}> : (i1) -> i1
      %229 = "spirv.GroupNonUniformBallot"(%arg6) <{execution_scope = #spirv.scope<Subgroup>}> : (i1) -> vector<4xi32>
      %230 = "spirv.KHR.SubgroupBallot"(%arg6) : (i1) -> vector<4xi32>
      %231 = "spirv.GroupNonUniformAllEqual"(%arg4) <{execution_scope = #spirv.scope<Subgroup>}> : (f32) -> i1
      %232 = "spirv.GroupNonUniformBallotFindLSB"(%arg10) <{execution_scope = #spirv.scope<Subgroup>}> : (vector<4xi32>) -> i32
      %233 = "spirv.GroupNonUniformBallotFindMSB"(%arg10) <{execution_scope = #spirv.scope<Subgroup>}> : (vector<4xi32>) -> i32
      %234 = "spirv.GroupNonUniformBallotBitCount"(%arg10) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<InclusiveScan>}> : (vector<4xi32>) -> i32
      %235 = "spirv.GroupBroadcast"(%arg4, %18) <{execution_scope = #spirv.scope<Subgroup>}> : (f32, i32) -> f32
      %236 = "spirv.GroupNonUniformBroadcast"(%arg4, %18) <{execution_scope = #spirv.scope<Subgroup>}> : (f32, i32) -> f32
      %237 = "spirv.GroupNonUniformShuffle"(%arg4, %18) <{execution_scope = #spirv.scope<Subgroup>}> : (f32, i32) -> f32
      %238 = "spirv.GroupNonUniformShuffleDown"(%arg4, %18) <{execution_scope = #spirv.scope<Subgroup>}> : (f32, i32) -> f32
      %239 = "spirv.GroupNonUniformShuffleUp"(%arg4, %18) <{execution_scope = #spirv.scope<Subgroup>}> : (f32, i32) -> f32
      %240 = "spirv.GroupNonUniformShuffleXor"(%arg4, %18) <{execution_scope = #spirv.scope<Subgroup>}> : (f32, i32) -> f32
      %241 = "spirv.GroupNonUniformQuadSwap"(%arg4, %17) <{execution_scope = #spirv.scope<Subgroup>}> : (f32, i32) -> f32
      %242 = "spirv.GroupNonUniformRotateKHR"(%arg4, %arg1, %18) <{execution_scope = #spirv.scope<Subgroup>}> : (f32, i32, i32) -> f32
      %243 = "spirv.GroupNonUniformRotateKHR"(%arg4, %arg1) <{execution_scope = #spirv.scope<Subgroup>}> : (f32, i32) -> f32
      %244 = "spirv.GroupFAdd"(%arg4) <{execution_scope = #spirv.scope<Workgroup>, group_operation = #spirv.group_operation<Reduce>}> : (f32) -> f32
      %245 = "spirv.GroupFMax"(%arg4) <{execution_scope = #spirv.scope<Workgroup>, group_operation = #spirv.group_operation<Reduce>}> : (f32) -> f32
      %246 = "spirv.GroupFMin"(%arg4) <{execution_scope = #spirv.scope<Workgroup>, group_operation = #spirv.group_operation<Reduce>}> : (f32) -> f32
      %247 = "spirv.KHR.GroupFMul"(%arg4) <{execution_scope = #spirv.scope<Workgroup>, group_operation = #spirv.group_operation<Reduce>}> : (f32) -> f32
      %248 = "spirv.GroupIAdd"(%arg1) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<ExclusiveScan>}> : (i32) -> i32
      %249 = "spirv.KHR.GroupIMul"(%arg1) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<ExclusiveScan>}> : (i32) -> i32
      %250 = "spirv.GroupSMax"(%arg1) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<ExclusiveScan>}> : (i32) -> i32
      %251 = "spirv.GroupSMin"(%arg1) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<ExclusiveScan>}> : (i32) -> i32
      %252 = "spirv.GroupUMax"(%arg1) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<ExclusiveScan>}> : (i32) -> i32
      %253 = "spirv.GroupUMin"(%arg1) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<ExclusiveScan>}> : (i32) -> i32
      %254 = "spirv.GroupNonUniformBitwiseAnd"(%arg1, %18) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<ClusteredReduce>}> : (i32, i32) -> i32
      %255 = "spirv.GroupNonUniformBitwiseOr"(%arg1, %18) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<ClusteredReduce>}> : (i32, i32) -> i32
      %256 = "spirv.GroupNonUniformBitwiseXor"(%arg1, %18) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<ClusteredReduce>}> : (i32, i32) -> i32
      %257 = "spirv.GroupNonUniformIAdd"(%arg1, %18) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<ClusteredReduce>}> : (i32, i32) -> i32
      %258 = "spirv.GroupNonUniformIMul"(%arg1, %18) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<ClusteredReduce>}> : (i32, i32) -> i32
      %259 = "spirv.GroupNonUniformSMax"(%arg1, %18) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<ClusteredReduce>}> : (i32, i32) -> i32
      %260 = "spirv.GroupNonUniformSMin"(%arg1, %18) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<ClusteredReduce>}> : (i32, i32) -> i32
      %261 = "spirv.GroupNonUniformUMax"(%arg1, %18) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<ClusteredReduce>}> : (i32, i32) -> i32
      %262 = "spirv.GroupNonUniformUMin"(%arg1, %18) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<ClusteredReduce>}> : (i32, i32) -> i32
      %263 = "spirv.GroupNonUniformFAdd"(%arg4) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<Reduce>}> : (f32) -> f32
      %264 = "spirv.GroupNonUniformFMax"(%arg4) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<Reduce>}> : (f32) -> f32
      %265 = "spirv.GroupNonUniformFMin"(%arg4) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<Reduce>}> : (f32) -> f32
      %266 = "spirv.GroupNonUniformFMul"(%arg4) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<Reduce>}> : (f32) -> f32
      %267 = "spirv.GroupNonUniformLogicalAnd"(%arg6) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<Reduce>}> : (i1) -> i1
      %268 = "spirv.GroupNonUniformLogicalOr"(%arg6) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<Reduce>}> : (i1) -> i1
      %269 = "spirv.GroupNonUniformLogicalXor"(%arg6) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<Reduce>}> : (i1) -> i1
      %270 = "spirv.INTEL.SubgroupBlockRead"(%arg14) : (!spirv.ptr<i32, StorageBuffer>) -> i32
      "spirv.INTEL.SubgroupBlockWrite"(%arg14, %arg1) : (!spirv.ptr<i32, StorageBuffer>, i32) -> ()
      %271 = "spirv.Image"(%arg21) : (!spirv.sampled_image<!spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>) -> !spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
      %272 = "spirv.ImageQuerySize"(%arg20) : (!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>) -> vector<2xi32>
      %273 = "spirv.ImageFetch"(%arg19, %arg11) : (!spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, vector<2xi32>) -> vector<4xf32>
      %274 = "spirv.ImageRead"(%arg20, %arg11) : (!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>, vector<2xi32>) -> vector<4xf32>
      "spirv.ImageWrite"(%arg20, %arg11, %arg9) : (!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>, vector<2xi32>, vector<4xf32>) -> ()
      %275 = "spirv.ImageSampleExplicitLod"(%arg21, %arg7, %arg7, %arg7) <{image_operands = #spirv.image_operands<Grad>}> : (!spirv.sampled_image<!spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32>, vector<2xf32>, vector<2xf32>) -> vector<4xf32>
      %276 = "spirv.ImageSampleImplicitLod"(%arg21, %arg7, %arg4) <{image_operands = #spirv.image_operands<Bias>}> : (!spirv.sampled_image<!spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32>, f32) -> vector<4xf32>
      %277 = "spirv.ImageDrefGather"(%arg21, %arg9, %arg4) : (!spirv.sampled_image<!spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<4xf32>, f32) -> vector<4xf32>
      %278 = "spirv.ImageSampleProjDrefImplicitLod"(%arg21, %arg8, %arg4) : (!spirv.sampled_image<!spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<3xf32>, f32) -> f32
      %279 = "spirv.KHR.CooperativeMatrixLength"() <{cooperative_matrix_type = !spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>}> : () -> i32
      %280 = "spirv.KHR.CooperativeMatrixLoad"(%arg14, %arg1) <{alignment = 16 : i32, matrix_layout = #spirv.coop_matrix_layout_khr<ColumnMajor>, memory_operand = #spirv.memory_access<Aligned>}> : (!spirv.ptr<i32, StorageBuffer>, i32) -> !spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>
      "spirv.KHR.CooperativeMatrixStore"(%arg14, %arg22, %arg1) <{matrix_layout = #spirv.coop_matrix_layout_khr<RowMajor>}> : (!spirv.ptr<i32, StorageBuffer>, !spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>, i32) -> ()
      %281 = "spirv.KHR.CooperativeMatrixMulAdd"(%arg22, %arg23, %arg24) <{matrix_operands = #spirv.cooperative_matrix_operands_khr<ASigned|AccSat>}> : (!spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>, !spirv.coopmatrix<8x8xi32, Subgroup, MatrixB>, !spirv.coopmatrix<8x8xi32, Subgroup, MatrixAcc>) -> !spirv.coopmatrix<8x8xi32, Subgroup, MatrixAcc>
      "spirv.EmitVertex"() : () -> ()
      "spirv.EndPrimitive"() : () -> ()
      "spirv.KHR.AssumeTrue"(%arg6) : (i1) -> ()
      "spirv.EXT.SetMeshOutputs"(%arg1, %arg2) : (i32, i32) -> ()
      %282 = "spirv.Undef"() : () -> vector<2xf32>
      %283 = "spirv.FunctionCall"(%arg4) <{callee = @identity}> : (f32) -> f32
      %284 = "spirv.EXT.ConstantCompositeReplicate"() <{value = 7 : i32}> : () -> !spirv.array<3 x vector<2xi32>>
      %285 = "spirv.Constant"() <{value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>}> : () -> !spirv.array<2 x !spirv.array<2 x i32>>
      %286 = "spirv.Constant"() <{value = dense<"0xFDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF0000010002000300FDFFFEFFFFFF"> : tensor<101xi16>}> : () -> !spirv.array<101 x i16>
      %287 = "spirv.Constant"() <{value = 0x7FC00001 : f32}> : () -> f32
      %288 = "spirv.Constant"() <{value = dense<1.500000e+00> : !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>}> : () -> !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>
      %289 = "spirv.Constant"() <{value = [dense<[1.000000e-01, 1.000000e+10]> : vector<2xf32>]}> : () -> !spirv.array<1 x vector<2xf32>>
      "spirv.EXT.EmitMeshTasks"(%arg1, %arg2, %arg1) : (i32, i32, i32) -> ()
    }) : () -> ()
    "spirv.func"() <{function_control = #spirv.function_control<None>, function_type = () -> (), sym_name = "main"}> ({
      %3 = "spirv.Constant"() <{value = 0 : i32}> : () -> i32
      %4 = "spirv.Constant"() <{value = true}> : () -> i1
      %5 = "spirv.mlir.referenceof"() <{spec_const = @size}> : () -> i32
      %6 = "spirv.SpecConstantOperation"() ({
        %16 = "spirv.IAdd"(%5, %5) : (i32, i32) -> i32
        "spirv.mlir.yield"(%16) : (i32) -> ()
      }) : () -> i32
      %7 = "spirv.mlir.addressof"() <{variable = @counter}> : () -> !spirv.ptr<i32, Private>
      %8 = "spirv.mlir.loop"() <{loop_control = #spirv.loop_control<Unroll>}> ({
        "spirv.Branch"(%3)[^bb1] : (i32) -> ()
      ^bb1(%9: i32):  // 2 preds: ^bb0, ^bb3
        %10 = "spirv.SLessThan"(%9, %6) : (i32, i32) -> i1
        "spirv.BranchConditional"(%10)[^bb2, ^bb4] <{branch_weights = [9 : i32, 1 : i32], operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
      ^bb2:  // pred: ^bb1
        %11 = "spirv.Variable"(%3) <{storage_class = #spirv.storage_class<Function>}> : (i32) -> !spirv.ptr<i32, Function>
        %12 = "spirv.mlir.selection"() <{selection_control = #spirv.selection_control<Flatten>}> ({
          "spirv.Switch"(%9, %5, %9)[^bb4, ^bb1, ^bb2, ^bb3] <{case_operand_segments = array<i32: 1, 0, 0>, literals = dense<[1, 2, 3]> : vector<3xi32>, operandSegmentSizes = array<i32: 1, 1, 1>}> : (i32, i32, i32) -> ()
        ^bb1(%14: i32):  // pred: ^bb0
          "spirv.Branch"(%14)[^bb4] : (i32) -> ()
        ^bb2:  // pred: ^bb0
          "spirv.Kill"() : () -> ()
        ^bb3:  // pred: ^bb0
          "spirv.Unreachable"() : () -> ()
        ^bb4(%15: i32):  // 2 preds: ^bb0, ^bb1
          "spirv.mlir.merge"(%15) : (i32) -> ()
        }) : () -> i32
        "spirv.Branch"()[^bb3] : () -> ()
      ^bb3:  // pred: ^bb2
        %13 = "spirv.IAdd"(%9, %12) {no_signed_wrap} : (i32, i32) -> i32
        "spirv.Branch"(%13)[^bb1] : (i32) -> ()
      ^bb4:  // pred: ^bb1
        "spirv.mlir.merge"(%9) : (i32) -> ()
      }) : () -> i32
      "spirv.Store"(%7, %8) : (!spirv.ptr<i32, Private>, i32) -> ()
      "spirv.Return"() : () -> ()
    }) : () -> ()
    "spirv.EntryPoint"() <{execution_model = #spirv.execution_model<Fragment>, fn = @main, interface = [@position]}> : () -> ()
    "spirv.ExecutionMode"() <{execution_mode = #spirv.execution_mode<OriginUpperLeft>, fn = @main, values = []}> : () -> ()
    "spirv.ExecutionMode"() <{execution_mode = #spirv.execution_mode<DenormPreserve>, fn = @main, values = [32 : i32]}> : () -> ()
    "spirv.ARM.GraphEntryPoint"() <{fn = @graph, interface = [@tensor, @tensor]}> : () -> ()
    "spirv.ARM.Graph"() <{entry_point = true, function_type = (!spirv.arm.tensor<2x2xi32>) -> (!spirv.arm.tensor<2x2xi32>, !spirv.arm.tensor<2x2xi32>, !spirv.arm.tensor<2x2xi32>, !spirv.arm.tensor<2x2xi32>), sym_name = "graph"}> ({
    ^bb0(%arg0: !spirv.arm.tensor<2x2xi32>):
      %0 = "spirv.ARM.GraphConstant"() <{graph_constant_id = 5 : i32}> : () -> !spirv.arm.tensor<2x2xi32>
      %1 = "spirv.Constant"() <{value = dense<0> : !spirv.arm.tensor<2x2xi32>}> : () -> !spirv.arm.tensor<2x2xi32>
      %2 = "spirv.Constant"() <{value = dense<[[1, 2], [3, 4]]> : !spirv.arm.tensor<2x2xi32>}> : () -> !spirv.arm.tensor<2x2xi32>
      "spirv.ARM.GraphOutputs"(%arg0, %0, %1, %2) : (!spirv.arm.tensor<2x2xi32>, !spirv.arm.tensor<2x2xi32>, !spirv.arm.tensor<2x2xi32>, !spirv.arm.tensor<2x2xi32>) -> ()
    }) : () -> ()
  }) : () -> ()
}) : () -> ()

