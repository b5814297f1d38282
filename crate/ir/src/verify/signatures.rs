//! The types of the core instructions. A row gives the rule for the result, then one for each operand word.

use super::rule::words::*;
use crate::grammar::Opcode;
use crate::grammar::spv::StorageClass::{self, *};

const SCOPE: Rule = Any;
const LITERAL: Rule = Any;
const NOTHING: Rule = Any;

const INT_OPERAND: Rule = INTS.or_cooperative().sized_as(RESULT);
const FLOAT_ARITHMETIC: Rule = Either(&IEEE_FLOATS, &FLOAT.forms(form::COOPERATIVE));
const BALLOT: Rule = UINT.vector(4);
const VEC3: Rule = F32.vector(3);
const TRANSFORM: Rule = F32.forms(form::MATRIX).counts(&[4]).rows(3);
const HALVES: Rule = FLOAT.bits(16).vector(2);
const ADDRESS: Rule = Either(&UINT.bits(64), &U32.vector(2));
const POINTERS: Rule = numeric(class::POINTER, form::SCALAR | form::VECTOR);
const IN_GENERIC: Rule = Pointer(&Any, &[Generic]);
const IN_BUFFER: Rule = Pointer(&Any, &[Workgroup, StorageBuffer, PhysicalStorageBuffer]);
const CASTABLE: Rule = Pointer(&Any, &[Workgroup, CrossWorkgroup, StorageClass::Function, CodeSectionINTEL]);

pub const IMAGE: Rule = Declared(Opcode::TypeImage, "an image");
pub const SAMPLED_IMAGE: Rule = Declared(Opcode::TypeSampledImage, "a sampled image");
const SAMPLER: Rule = Declared(Opcode::TypeSampler, "a sampler");
const EVENT: Rule = Declared(Opcode::TypeEvent, "an event");
const PIPE: Rule = Declared(Opcode::TypePipe, "a pipe");
const RESERVATION: Rule = Declared(Opcode::TypeReserveId, "a reserve id");
const BARRIER: Rule = Declared(Opcode::TypeNamedBarrier, "a named barrier");
const TENSOR: Rule = Declared(Opcode::TypeTensorARM, "a tensor");
const LONG_VECTOR: Rule = Declared(Opcode::TypeVectorIdEXT, "a cooperative vector");
const ARRAY: Rule = Declared(Opcode::TypeArray, "an array");
const LAYOUT: Rule = Declared(Opcode::TypeTensorLayoutNV, "a tensor layout");
const VIEW: Rule = Declared(Opcode::TypeTensorViewNV, "a tensor view");
const SCENE: Rule = Declared(Opcode::TypeAccelerationStructureKHR, "an acceleration structure");
const QUERY: Rule = Pointer(&Declared(Opcode::TypeRayQueryKHR, "a ray query"), &[]);
const HIT: Rule = Pointer(&Declared(Opcode::TypeHitObjectEXT, "a hit object"), &[]);
const HIT_NV: Rule = Pointer(&Declared(Opcode::TypeHitObjectNV, "a hit object"), &[]);
const PAYLOAD: Rule = Variable(&[RayPayloadKHR, IncomingRayPayloadKHR]);
const ATTRIBUTES: Rule = Variable(&[HitObjectAttributeEXT]);
const ATTRIBUTES_NV: Rule = Variable(&[HitObjectAttributeNV]);
const INTERSECTION: Rule = Constant(&I32);

signatures! {
    /// Empty for an opcode whose types are all checked elsewhere, or not at all.
    pub fn of(Opcode) in Opcode {
        FNegate | FAdd | FSub | FMul | FDiv => [FLOAT_ARITHMETIC, SAME, SAME],
        FRem | FMod => [IEEE_FLOATS, SAME, SAME],
        FmaKHR => [FLOATS, SAME, SAME, SAME],
        SNegate | IAdd | ISub | IMul | SDiv => [INTS.or_cooperative(), INT_OPERAND, INT_OPERAND],
        SRem | SMod | BitwiseOr | BitwiseXor | BitwiseAnd | Not => [INTS, INTS.sized_as(RESULT), INTS.sized_as(RESULT)],
        UDiv => [UINTS.or_cooperative(), SAME, SAME],
        UMod => [UINTS, SAME, SAME],
        Dot => [FLOAT, FLOAT_VECTOR.component_of(RESULT), FLOAT_VECTOR.component_of(RESULT).lanes_of(0)],
        VectorTimesScalar => [FLOAT_VECTOR, SAME, ComponentOf(RESULT)],
        MatrixTimesScalar => [NUMBER.forms(form::MATRIX | form::COOPERATIVE), SAME, ComponentOf(RESULT)],
        VectorTimesMatrix => [FLOAT_VECTOR, FLOAT_VECTOR.component_of(RESULT), MATRIX.component_of(RESULT)],
        MatrixTimesVector => [FLOAT_VECTOR, MATRIX.component_of(RESULT), FLOAT_VECTOR.component_of(RESULT)],
        MatrixTimesMatrix | Transpose => [MATRIX, MATRIX.component_of(RESULT), MATRIX.component_of(RESULT)],
        OuterProduct => [MATRIX, FLOAT_VECTOR.component_of(RESULT), FLOAT_VECTOR.component_of(RESULT)],
        IAddCarry | ISubBorrow | UMulExtended => [Pair(&UINTS, &UINTS)],
        SMulExtended => [Pair(&INTS, &INTS)],
        SDot | SUDot => [INT, INTS, INTS.sized_as(0)],
        UDot => [UINT, INTS, INTS.sized_as(0)],
        SDotAccSat | SUDotAccSat => [INT, INTS, INTS.sized_as(0), SAME],
        UDotAccSat => [UINT, INTS, INTS.sized_as(0), SAME],
        FDot2MixAcc32VALVE => [F32, HALVES, Same(0), SAME],
        FDot2MixAcc16VALVE => [FLOAT.bits(16), HALVES.component_of(RESULT), Same(0), SAME],
        FDot4MixAcc32VALVE => [F32, FLOAT.bits(8).vector(4), FLOAT.bits(8).vector(4), SAME],
        DPdx | DPdy | Fwidth | DPdxFine | DPdyFine | FwidthFine | DPdxCoarse | DPdyCoarse | FwidthCoarse
            => [IEEE_FLOATS.bits(16 | 32), SAME],

        ShiftRightLogical | ShiftRightArithmetic | ShiftLeftLogical
            => [INTS, INTS.sized_as(RESULT), INTS.lanes_of(RESULT)],
        BitFieldInsert => [INTS, SAME, SAME, INT, INT],
        BitFieldSExtract | BitFieldUExtract | BitReverse => [INTS, SAME, INT, INT],
        BitCount => [INTS, INTS.lanes_of(RESULT)],

        Any | All => [BOOL, BOOL.forms(form::VECTOR)],
        IsNan | IsInf | IsFinite | IsNormal | SignBitSet => [BOOLS, IEEE_FLOATS.lanes_of(RESULT)],
        LessOrGreater | Ordered | Unordered | FOrdEqual | FUnordEqual | FOrdNotEqual | FUnordNotEqual | FOrdLessThan
            | FUnordLessThan | FOrdGreaterThan | FUnordGreaterThan | FOrdLessThanEqual | FUnordLessThanEqual
            | FOrdGreaterThanEqual | FUnordGreaterThanEqual => [BOOLS, FLOATS.lanes_of(RESULT), Same(0)],
        IEqual | INotEqual | UGreaterThan | SGreaterThan | UGreaterThanEqual | SGreaterThanEqual | ULessThan
            | SLessThan | ULessThanEqual | SLessThanEqual => [BOOLS, INTS.lanes_of(RESULT), INTS.sized_as(0)],
        LogicalEqual | LogicalNotEqual | LogicalOr | LogicalAnd | LogicalNot => [BOOLS, SAME, SAME],
        Select => [Any, BOOLS, SAME, SAME],

        ConvertFToU => [UINTS.or_cooperative(), FLOATS.or_cooperative().lanes_of(RESULT)],
        ConvertFToS => [INTS.or_cooperative(), FLOATS.or_cooperative().lanes_of(RESULT)],
        ConvertSToF | ConvertUToF => [FLOATS.or_cooperative(), INTS.or_cooperative().lanes_of(RESULT)],
        UConvert => [UINTS.or_cooperative(), INTS.or_cooperative().lanes_of(RESULT)],
        SConvert => [INTS.or_cooperative(), INTS.or_cooperative().lanes_of(RESULT)],
        FConvert => [FLOATS.or_cooperative(), FLOATS.or_cooperative().lanes_of(RESULT)],
        QuantizeToF16 => [FLOATS.bits(32), SAME],
        SatConvertSToU | SatConvertUToS => [INTS, INTS.lanes_of(RESULT)],
        ConvertPtrToU => [UINTS, POINTERS.lanes_of(RESULT)],
        ConvertUToPtr => [POINTERS, INTS.lanes_of(RESULT)],
        PtrCastToGeneric => [IN_GENERIC, CASTABLE],
        GenericCastToPtr | GenericCastToPtrExplicit => [CASTABLE, IN_GENERIC],
        ConvertUToAccelerationStructureKHR => [SCENE, ADDRESS],

        VectorExtractDynamic => [Any, VECTOR, INT],
        VectorInsertDynamic => [VECTOR, SAME, ComponentOf(RESULT), INT],
        VectorShuffle => [VECTOR, VECTOR.component_of(RESULT), VECTOR.component_of(RESULT)],
        CompositeInsert => [Any, Any, SAME],
        CopyObject | FreezeKHR => [Any, SAME],

        ConstantTrue | ConstantFalse | SpecConstantTrue | SpecConstantFalse => [BOOL],
        Constant | SpecConstant => [NUMBER],
        ConstantSampler => [SAMPLER],
        ConstantSizeOfEXT => [INT.bits(32 | 64)],
        ConstantPipeStorage => [Declared(Opcode::TypePipeStorage, "pipe storage")],

        BranchConditional | AssumeTrueKHR => [NOTHING, BOOL],
        Switch => [NOTHING, INT],
        LifetimeStart | LifetimeStop => [NOTHING, Pointer(&Any, &[StorageClass::Function])],
        ExpectKHR => [numeric(class::BOOL | class::INT, form::SCALAR | form::VECTOR), SAME, SAME],
        IsHelperInvocationEXT => [BOOL],
        ReadClockKHR => [ADDRESS],
        EmitStreamVertex | EndStreamPrimitive => [NOTHING, Constant(&INT)],
        EmitMeshTasksEXT => [NOTHING, U32, U32, U32, Variable(&[TaskPayloadWorkgroupEXT])],
        SetMeshOutputsEXT => [NOTHING, U32, U32],

        ArrayLength | UntypedArrayLengthKHR => [UINT.bits(32 | 64)],
        PtrEqual | PtrNotEqual => [BOOL, POINTER, POINTER],
        PtrDiff => [INT, POINTER, Same(0)],
        CopyMemorySized => [NOTHING, POINTER, POINTER, INT],
        RawAccessChainNV => [Pointer(&Any, &[StorageBuffer, PhysicalStorageBuffer, Uniform]), POINTER, Constant(&INT), I32, I32],
        BufferPointerEXT => [Pointer(&Any, &[Uniform, StorageBuffer]), POINTER],

        AtomicLoad => [NUMBER, POINTER],
        AtomicStore => [NOTHING, POINTER, SCOPE, Any, NUMBER],
        AtomicExchange => [Either(&NUMBER, &FLOAT_VECTOR.bits(16).counts(&[2, 4])), POINTER, SCOPE, Any, SAME],
        AtomicFAddEXT | AtomicFMinEXT | AtomicFMaxEXT
            => [Either(&FLOAT, &FLOAT_VECTOR.bits(16).counts(&[2, 4])), POINTER, SCOPE, Any, SAME],
        AtomicCompareExchange | AtomicCompareExchangeWeak => [INT, POINTER, SCOPE, Any, Any, SAME, SAME],
        AtomicIIncrement | AtomicIDecrement | AtomicIAdd | AtomicISub | AtomicSMin | AtomicUMin | AtomicSMax
            | AtomicUMax | AtomicAnd | AtomicOr | AtomicXor => [INT, POINTER, SCOPE, Any, SAME],
        AtomicFlagTestAndSet => [BOOL, Pointer(&I32, &[])],
        AtomicFlagClear => [NOTHING, Pointer(&I32, &[])],
        NamedBarrierInitialize => [BARRIER, I32],
        MemoryNamedBarrier => [NOTHING, BARRIER],

        SampledImage => [SAMPLED_IMAGE, IMAGE, SAMPLER],
        Image => [IMAGE, SAMPLED_IMAGE],
        ImageQueryFormat | ImageQueryOrder | ImageQueryLevels | ImageQuerySamples => [INT, IMAGE],
        ImageQuerySize | ImageQuerySizeLod => [INTS, IMAGE, I32],
        ImageQueryLod => [FLOAT.vector(2), SAMPLED_IMAGE],
        ImageSparseTexelsResident => [BOOL, INT],
        ColorAttachmentReadEXT => [NUMBERS, IMAGE, I32],
        DepthAttachmentReadEXT => [F32, I32],
        StencilAttachmentReadEXT => [I32, I32],

        GroupAll | GroupAny | GroupNonUniformElect | GroupNonUniformAll | GroupNonUniformAny => [BOOL, SCOPE, BOOL],
        GroupNonUniformQuadAllKHR | GroupNonUniformQuadAnyKHR | SubgroupAllKHR | SubgroupAnyKHR => [BOOL, BOOL],
        SubgroupAllEqualKHR => [BOOL, PLAIN],
        SubgroupBallotKHR => [INT.vector(4), BOOL],
        SubgroupFirstInvocationKHR | SubgroupReadInvocationKHR => [PLAIN, SAME, INT],
        GroupBroadcast | GroupNonUniformBroadcastFirst => [PLAIN, SCOPE, SAME],
        GroupIAdd | GroupUMin | GroupSMin | GroupUMax | GroupSMax | GroupNonUniformIAdd | GroupNonUniformIMul
            | GroupNonUniformSMin | GroupNonUniformSMax | GroupNonUniformBitwiseAnd | GroupNonUniformBitwiseOr
            | GroupNonUniformBitwiseXor => [INTS, SCOPE, LITERAL, SAME],
        GroupNonUniformUMin | GroupNonUniformUMax => [UINTS, SCOPE, LITERAL, SAME],
        GroupFAdd | GroupFMin | GroupFMax | GroupNonUniformFAdd | GroupNonUniformFMul | GroupNonUniformFMin
            | GroupNonUniformFMax => [IEEE_FLOATS, SCOPE, LITERAL, SAME],
        GroupNonUniformLogicalAnd | GroupNonUniformLogicalOr | GroupNonUniformLogicalXor => [BOOLS, SCOPE, LITERAL, SAME],
        GroupNonUniformAllEqual => [BOOL, SCOPE, PLAIN],
        GroupNonUniformBroadcast | GroupNonUniformShuffle | GroupNonUniformShuffleXor | GroupNonUniformShuffleUp
            | GroupNonUniformShuffleDown | GroupNonUniformQuadBroadcast => [PLAIN, SCOPE, SAME, UINT],
        GroupNonUniformQuadSwap => [PLAIN, SCOPE, SAME, Constant(&UINT)],
        GroupNonUniformRotateKHR => [PLAIN, SCOPE, SAME, UINT, Constant(&UINT)],
        GroupNonUniformBallot => [BALLOT, SCOPE, BOOL],
        GroupNonUniformInverseBallot | GroupNonUniformBallotBitExtract => [BOOL, SCOPE, BALLOT, UINT],
        GroupNonUniformBallotBitCount => [UINT, SCOPE, LITERAL, BALLOT],
        GroupNonUniformBallotFindLSB | GroupNonUniformBallotFindMSB => [UINT, SCOPE, BALLOT],
        GroupAsyncCopy => [EVENT, SCOPE, Pointer(&NUMBERS, &[Workgroup, CrossWorkgroup]),
            Pointer(&NUMBERS, &[Workgroup, CrossWorkgroup]), Size, Size, EVENT],
        GroupWaitEvents => [NOTHING, SCOPE, I32, Pointer(&EVENT, &[])],

        ReadPipe | WritePipe => [I32, PIPE, IN_GENERIC, I32, I32],
        ReservedReadPipe | ReservedWritePipe => [I32, PIPE, RESERVATION, I32, IN_GENERIC, I32, I32],
        ReserveReadPipePackets | ReserveWritePipePackets => [RESERVATION, PIPE, I32, I32, I32],
        GroupReserveReadPipePackets | GroupReserveWritePipePackets => [RESERVATION, SCOPE, PIPE, I32, I32, I32],
        CommitReadPipe | CommitWritePipe => [NOTHING, PIPE, RESERVATION, I32, I32],
        GroupCommitReadPipe | GroupCommitWritePipe => [NOTHING, SCOPE, PIPE, RESERVATION, I32, I32],
        IsValidReserveId => [BOOL, RESERVATION],
        GetNumPipePackets | GetMaxPipePackets => [I32, PIPE, I32, I32],
        CreatePipeFromPipeStorage => [PIPE],

        CooperativeMatrixLengthKHR | CooperativeMatrixLengthNV => [U32],
        CooperativeMatrixMulAddKHR | CooperativeMatrixMulAddNV => [COOPERATIVE, COOPERATIVE, COOPERATIVE, COOPERATIVE],
        CooperativeMatrixLoadKHR => [COOPERATIVE, POINTER, Constant(&I32), INT],
        CooperativeMatrixStoreKHR => [NOTHING, POINTER, COOPERATIVE, Constant(&I32), INT],
        CooperativeMatrixLoadNV => [COOPERATIVE, IN_BUFFER, INT, Constant(&BOOL)],
        CooperativeMatrixStoreNV => [NOTHING, IN_BUFFER, COOPERATIVE, INT, Constant(&BOOL)],
        CooperativeMatrixLoadTensorNV => [COOPERATIVE, IN_BUFFER, SAME, LAYOUT],
        CooperativeMatrixStoreTensorNV => [NOTHING, IN_BUFFER, COOPERATIVE, LAYOUT],
        CooperativeMatrixConvertNV | CooperativeMatrixReduceNV => [COOPERATIVE, COOPERATIVE.component_of(RESULT)],
        CooperativeMatrixTransposeNV => [COOPERATIVE, COOPERATIVE],
        CooperativeMatrixPerElementOpNV => [COOPERATIVE, SAME],
        CooperativeVectorLoadNV => [LONG_VECTOR, IN_BUFFER, INT.bits(32 | 64)],
        CooperativeVectorStoreNV | CooperativeVectorReduceSumAccumulateNV
            => [NOTHING, IN_BUFFER, INT.bits(32 | 64), LONG_VECTOR],
        CooperativeVectorOuterProductAccumulateNV
            => [NOTHING, POINTER, INT, VECTOR, VECTOR.component_of(2), Constant(&I32), Constant(&I32), INT],
        CooperativeVectorMatrixMulNV => [VECTOR, VECTOR, Constant(&I32), POINTER, INT, Constant(&I32),
            Constant(&I32), Constant(&I32), Constant(&I32), Constant(&BOOL)],
        CooperativeVectorMatrixMulAddNV => [VECTOR, VECTOR, Constant(&I32), POINTER, INT, Constant(&I32), POINTER, INT,
            Constant(&I32), Constant(&I32), Constant(&I32), Constant(&I32), Constant(&BOOL)],
        BitCastArrayQCOM | ExtractSubArrayQCOM => [ARRAY, ARRAY, I32],
        CompositeConstructCoopMatQCOM => [COOPERATIVE, ARRAY],
        CompositeExtractCoopMatQCOM => [ARRAY, COOPERATIVE],
        CreateTensorLayoutNV => [LAYOUT],
        CreateTensorViewNV => [VIEW],
        TensorLayoutSetDimensionNV | TensorLayoutSetStrideNV | TensorLayoutSliceNV | TensorLayoutSetClampValueNV
            | TensorLayoutSetBlockSizeNV => [LAYOUT, SAME],
        TensorViewSetDimensionNV | TensorViewSetStrideNV | TensorViewSetClipNV => [VIEW, SAME],
        TensorReadARM => [Any, TENSOR],
        TensorWriteARM => [NOTHING, TENSOR],
        TensorQuerySizeARM => [INT, TENSOR, Constant(&INT)],
        GraphConstantARM => [TENSOR],
        GraphARM => [Declared(Opcode::TypeGraphARM, "a graph type")],
        GraphInputARM => [Any, Constant(&I32), Constant(&I32)],
        GraphSetOutputARM => [NOTHING, Any, Constant(&I32), Constant(&I32)],

        TraceRayKHR => [NOTHING, SCENE, I32, I32, I32, I32, I32, VEC3, F32, VEC3, F32, PAYLOAD],
        ExecuteCallableKHR => [NOTHING, U32, Variable(&[CallableDataKHR, IncomingCallableDataKHR])],
        ReportIntersectionKHR => [BOOL, F32, U32],
        RayQueryInitializeKHR => [NOTHING, QUERY, SCENE, I32, I32, VEC3, F32, VEC3, F32],
        RayQueryTerminateKHR | RayQueryConfirmIntersectionKHR | RayQueryGenerateIntersectionKHR => [NOTHING, QUERY, F32],
        RayQueryProceedKHR | RayQueryGetIntersectionFrontFaceKHR | RayQueryGetIntersectionCandidateAABBOpaqueKHR
            | RayQueryIsSphereHitNV | RayQueryIsLSSHitNV => [BOOL, QUERY, INTERSECTION],
        RayQueryGetIntersectionTKHR | RayQueryGetRayTMinKHR | RayQueryGetIntersectionSphereRadiusNV
            | RayQueryGetIntersectionLSSHitValueNV => [F32, QUERY, INTERSECTION],
        RayQueryGetIntersectionTypeKHR | RayQueryGetIntersectionInstanceCustomIndexKHR | RayQueryGetRayFlagsKHR
            | RayQueryGetIntersectionInstanceIdKHR | RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR
            | RayQueryGetIntersectionGeometryIndexKHR | RayQueryGetIntersectionPrimitiveIndexKHR
            | RayQueryGetIntersectionClusterIdNV => [I32, QUERY, INTERSECTION],
        RayQueryGetIntersectionObjectRayDirectionKHR | RayQueryGetIntersectionObjectRayOriginKHR
            | RayQueryGetWorldRayDirectionKHR | RayQueryGetWorldRayOriginKHR | RayQueryGetIntersectionSpherePositionNV
            => [VEC3, QUERY, INTERSECTION],
        RayQueryGetIntersectionBarycentricsKHR => [F32.vector(2), QUERY, INTERSECTION],
        RayQueryGetIntersectionObjectToWorldKHR | RayQueryGetIntersectionWorldToObjectKHR => [TRANSFORM, QUERY, INTERSECTION],
        RayQueryGetIntersectionTriangleVertexPositionsKHR => [Array(&VEC3, 3), QUERY, INTERSECTION],
        RayQueryGetIntersectionLSSPositionsNV => [Array(&VEC3, 2), QUERY, INTERSECTION],
        RayQueryGetIntersectionLSSRadiiNV => [Array(&F32, 2), QUERY, INTERSECTION],

        HitObjectIsEmptyNV | HitObjectIsHitNV | HitObjectIsMissNV | HitObjectIsSphereHitNV | HitObjectIsLSSHitNV
            => [BOOL, HIT_NV],
        HitObjectGetLSSPositionsNV => [Array(&VEC3, 2), HIT_NV],
        HitObjectGetLSSRadiiNV => [Array(&F32, 2), HIT_NV],
        HitObjectGetHitKindNV | HitObjectGetPrimitiveIndexNV | HitObjectGetGeometryIndexNV | HitObjectGetInstanceIdNV
            | HitObjectGetInstanceCustomIndexNV | HitObjectGetShaderBindingTableRecordIndexNV | HitObjectGetClusterIdNV
            => [I32, HIT_NV],
        HitObjectGetCurrentTimeNV | HitObjectGetRayTMaxNV | HitObjectGetRayTMinNV | HitObjectGetSphereRadiusNV
            => [F32, HIT_NV],
        HitObjectGetObjectRayOriginNV | HitObjectGetObjectRayDirectionNV | HitObjectGetWorldRayDirectionNV
            | HitObjectGetWorldRayOriginNV | HitObjectGetSpherePositionNV => [VEC3, HIT_NV],
        HitObjectGetObjectToWorldNV | HitObjectGetWorldToObjectNV => [TRANSFORM, HIT_NV],
        HitObjectGetShaderRecordBufferHandleNV => [I32.vector(2), HIT_NV],
        HitObjectRecordEmptyNV | ReorderThreadWithHitObjectNV => [NOTHING, HIT_NV, I32, I32],
        HitObjectGetAttributesNV => [NOTHING, HIT_NV, ATTRIBUTES_NV],
        HitObjectExecuteShaderNV => [NOTHING, HIT_NV, PAYLOAD],
        HitObjectRecordMissNV | HitObjectRecordMissMotionNV => [NOTHING, HIT_NV, I32, VEC3, F32, VEC3, F32, F32],
        HitObjectRecordHitNV => [NOTHING, HIT_NV, SCENE, I32, I32, I32, I32, I32, I32, VEC3, F32, VEC3, F32, ATTRIBUTES_NV],
        HitObjectRecordHitWithIndexNV
            => [NOTHING, HIT_NV, SCENE, I32, I32, I32, I32, I32, VEC3, F32, VEC3, F32, ATTRIBUTES_NV],
        HitObjectTraceRayNV => [NOTHING, HIT_NV, SCENE, I32, I32, I32, I32, I32, VEC3, F32, VEC3, F32, PAYLOAD],
        HitObjectTraceRayMotionNV => [NOTHING, HIT_NV, SCENE, I32, I32, I32, I32, I32, VEC3, F32, VEC3, F32, F32, PAYLOAD],
        ReorderThreadWithHintNV | ReorderThreadWithHintEXT => [NOTHING, I32, I32],

        HitObjectIsEmptyEXT | HitObjectIsHitEXT | HitObjectIsMissEXT => [BOOL, HIT],
        HitObjectGetHitKindEXT | HitObjectGetPrimitiveIndexEXT | HitObjectGetGeometryIndexEXT | HitObjectGetInstanceIdEXT
            | HitObjectGetInstanceCustomIndexEXT | HitObjectGetShaderBindingTableRecordIndexEXT | HitObjectGetRayFlagsEXT
            => [I32, HIT],
        HitObjectGetCurrentTimeEXT | HitObjectGetRayTMaxEXT | HitObjectGetRayTMinEXT => [F32, HIT],
        HitObjectGetObjectRayOriginEXT | HitObjectGetObjectRayDirectionEXT | HitObjectGetWorldRayDirectionEXT
            | HitObjectGetWorldRayOriginEXT => [VEC3, HIT],
        HitObjectGetObjectToWorldEXT | HitObjectGetWorldToObjectEXT => [TRANSFORM, HIT],
        HitObjectGetShaderRecordBufferHandleEXT => [I32.vector(2), HIT],
        HitObjectGetIntersectionTriangleVertexPositionsEXT => [Array(&VEC3, 3), HIT],
        HitObjectRecordEmptyEXT | ReorderThreadWithHitObjectEXT | HitObjectSetShaderBindingTableRecordIndexEXT
            => [NOTHING, HIT, I32, I32],
        HitObjectGetAttributesEXT => [NOTHING, HIT, ATTRIBUTES],
        HitObjectExecuteShaderEXT | HitObjectReorderExecuteShaderEXT => [NOTHING, HIT, PAYLOAD, I32, I32],
        HitObjectRecordFromQueryEXT => [NOTHING, HIT, QUERY, I32, ATTRIBUTES],
        HitObjectRecordMissEXT | HitObjectRecordMissMotionEXT => [NOTHING, HIT, I32, I32, VEC3, F32, VEC3, F32, F32],
        HitObjectTraceRayEXT | HitObjectTraceReorderExecuteEXT
            => [NOTHING, HIT, SCENE, I32, I32, I32, I32, I32, VEC3, F32, VEC3, F32, PAYLOAD, I32, I32],
        HitObjectTraceRayMotionEXT | HitObjectTraceMotionReorderExecuteEXT
            => [NOTHING, HIT, SCENE, I32, I32, I32, I32, I32, VEC3, F32, VEC3, F32, F32, PAYLOAD, I32, I32],
    }
}
