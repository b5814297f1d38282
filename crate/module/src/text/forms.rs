//! The custom syntax of the ops that MLIR defines, as patterns that both the printer and the parser follow.
//! An op that is not here takes the regular form: its operands, then its result type.
//!
//! In a pattern, `n` is the index of an operand word:
//!
//! | piece | stands for |
//! | --- | --- |
//! | `%n`, `%n*` | a value; the values from there on |
//! | `tn`, `tn*` | their types |
//! | `R` | the result type. Without one, the result type follows from the form's [`Derivation`] |
//! | `Sn`, `Pn` | a pointer's storage class, as a string; its pointee |
//! | `=n` | a storage class that is not written, because the result type has it |
//! | `En`, `Qn` | an enumerant and its parameters, as `<Name>`; as `"Name"` |
//! | `Ln` | a constant that holds a cooperative matrix layout |
//! | `Mn`, `In` | memory operands; image operands |
//! | `Nn` | literal indices |
//! | `@n` | a symbol or a type |
//! | `#` | the attributes |
//! | `;` | a comma that MLIR leaves out |
//! | `?n{…}` | what is written only if operand `n` is there |

use std::sync::LazyLock;

use super::buffer::Buffer;
use crate::ir::{Id, Module, Type};

use Derivation::*;

#[rustfmt::skip]
const TABLE: &[(&str, Derivation, &str)] = &[
    // Arithmetic, bits and logic
    (" %0, %1# : R", Spelled, "BitwiseAnd BitwiseOr BitwiseXor FAdd FDiv FMod FMul FRem FSub IAdd IMul ISub SDiv SMod SRem \
        UDiv UMod IAddCarry ISubBorrow SMulExtended UMulExtended CL.atan2 CL.fmax CL.fmin CL.pow CL.s_max CL.s_min \
        CL.u_max CL.u_min GL.Cross GL.FMax GL.FMin GL.Pow GL.Reflect GL.SMax GL.SMin GL.UMax GL.UMin"),
    (" %0, %1, %2# : R", Spelled, "CL.fma CL.mix GL.FClamp GL.Fma GL.SClamp GL.UClamp"),
    (" %0# : R", Spelled, "FNegate SNegate"),
    (" %0 : R#", Spelled, "BitCount BitReverse LogicalNot Not CL.acos CL.acosh CL.asin CL.asinh CL.atan CL.atanh CL.ceil \
        CL.cos CL.cosh CL.erf CL.exp CL.fabs CL.floor CL.log CL.rint CL.round CL.rsqrt CL.s_abs CL.sin CL.sinh CL.sqrt \
        CL.tan CL.tanh GL.Acos GL.Acosh GL.Asin GL.Asinh GL.Atan GL.Atanh GL.Ceil GL.Cos GL.Cosh GL.Exp GL.Exp2 GL.FAbs \
        GL.FSign GL.FindILsb GL.FindSMsb GL.FindUMsb GL.Floor GL.Fract GL.InverseSqrt GL.Log GL.Log2 GL.Normalize \
        GL.Round GL.RoundEven GL.SAbs GL.SSign GL.Sin GL.Sinh GL.Sqrt GL.Tan GL.Tanh"),
    (" %0 : t0#", BoolsLike(0), "IsFinite IsInf IsNan"),
    (" %0, %1 : t0#", BoolsLike(0), "FOrdEqual FOrdGreaterThan FOrdGreaterThanEqual FOrdLessThan FOrdLessThanEqual \
        FOrdNotEqual FUnordEqual FUnordGreaterThan FUnordGreaterThanEqual FUnordLessThan FUnordLessThanEqual \
        FUnordNotEqual IEqual INotEqual LogicalAnd LogicalEqual LogicalNotEqual LogicalOr Ordered Unordered SGreaterThan \
        SGreaterThanEqual SLessThan SLessThanEqual UGreaterThan UGreaterThanEqual ULessThan ULessThanEqual"),
    (" %0, %1, %2# : t0, R", Spelled, "Select"),
    (" %0, %1# : t0, t1", Like(0), "ShiftLeftLogical ShiftRightArithmetic ShiftRightLogical MatrixTimesScalar"),
    (" %0, %1, %2, %3# : t0, t2, t3", Like(0), "BitFieldInsert"),
    (" %0, %1, %2# : t0, t1, t2", Like(0), "BitFieldSExtract BitFieldUExtract"),
    (" %0, %1# : t0 -> R", Spelled, "Dot"),
    (" %0, %1?2{, E2}# : t0 -> R", Spelled, "SDot SUDot UDot"),
    (" %0, %1, %2?3{, E3}# : t0 -> R", Spelled, "SDotAccSat SUDotAccSat UDotAccSat"),
    (" %0, %1# : t0, t1 -> R", Spelled, "MatrixTimesMatrix MatrixTimesVector VectorTimesMatrix GL.Distance"),
    (" %0, %1# : (t0, t1) -> R", Spelled, "VectorTimesScalar"),
    (" %0# : t0 -> R", Spelled, "Transpose GL.Length ImageQuerySize INTEL.SubgroupBlockRead"),
    ("# %0 : t0 -> R", Spelled, "GL.FrexpStruct GL.PackHalf2x16 GL.PackSnorm4x8 GL.UnpackHalf2x16 GL.UnpackSnorm4x8"),
    ("# %0 : t0, %1 : t1 -> R", Spelled, "GL.Ldexp"),
    ("# %0 : t0, %1 : t1, %2 : t2 -> R", Spelled, "GL.FMix"),
    (" %0?1{;%1*}# : t0?1{, t1*} -> R", Spelled, "CL.printf"),
    // Conversions
    (" %0# : t0 to R", Spelled, "Bitcast ConvertFToS ConvertFToU ConvertSToF ConvertUToF ConvertPtrToU ConvertUToPtr \
        FConvert SConvert UConvert GenericCastToPtr PtrCastToGeneric INTEL.ConvertBF16ToF INTEL.ConvertFToBF16 \
        INTEL.RoundFToTF32"),
    (" %0# : t0 to R=1", Spelled, "GenericCastToPtrExplicit"),
    // Composites
    ("?0{ %0*}# : (t0*) -> R", Spelled, "CompositeConstruct"),
    (" %0[N1]# : t0", PartOf(0), "CompositeExtract"),
    (" %0, %1[N2]# : t0 into t1", Like(1), "CompositeInsert"),
    (" %0[%1]# : t0, t1", ElementOf(0), "VectorExtractDynamic"),
    (" %1, %0[%2]# : t0, t2", Like(0), "VectorInsertDynamic"),
    ("# [N2] %0, %1 : t0, t1 -> R", Spelled, "VectorShuffle"),
    // Memory
    ("?1{ init(%1)}# : R=0", Spelled, "Variable"),
    (" S0 %0M1# : R", Spelled, "Load"),
    (" S0 %0, %1M2# : t1", Spelled, "Store"),
    (" S0 %0, S1 %1M2# : P0", Spelled, "CopyMemory"),
    (" S0 %0, %1 : t1", Spelled, "INTEL.SubgroupBlockWrite"),
    (" %0[%1*]# : t0?1{, t1*} -> R", Spelled, "AccessChain"),
    (" %0[%1?2{;%2*}]# : t0, t1?2{, t2*} -> R", Spelled, "PtrAccessChain InBoundsPtrAccessChain"),
    // Atomics and barriers
    (" E1 E2 %0# : t0", PointeeOf(0), "AtomicIDecrement AtomicIIncrement"),
    (" E1 E2 %0, %3# : t0", PointeeOf(0), "AtomicAnd AtomicExchange AtomicIAdd AtomicISub AtomicOr AtomicSMax AtomicSMin \
        AtomicUMax AtomicUMin AtomicXor EXT.AtomicFAdd"),
    (" E1 E2 E3 %0, %4, %5# : t0", PointeeOf(0), "AtomicCompareExchange AtomicCompareExchangeWeak"),
    (" E0, E1, E2#", Spelled, "ControlBarrier"),
    (" E0 E1 E2#", Spelled, "INTEL.ControlBarrierArrive INTEL.ControlBarrierWait"),
    (" E0, E1#", Spelled, "MemoryBarrier"),
    // Groups
    (" E0# : R", Spelled, "GroupNonUniformElect"),
    (" E0 %1# : R", Spelled, "GroupNonUniformAll GroupNonUniformAny GroupNonUniformBallot"),
    (" E0 %1# : t1, R", Spelled, "GroupNonUniformAllEqual GroupNonUniformBallotFindLSB GroupNonUniformBallotFindMSB"),
    (" E0 %1, %2# : t1, t2", Like(1), "GroupBroadcast GroupNonUniformBroadcast GroupNonUniformShuffle \
        GroupNonUniformShuffleDown GroupNonUniformShuffleUp GroupNonUniformShuffleXor"),
    (" E0 %1 %2# : t1, t2", Like(1), "GroupNonUniformQuadSwap"),
    (" E0 %1, %2?3{, cluster_size(%3)}# : t1, t2?3{, t3} -> R", Spelled, "GroupNonUniformRotateKHR"),
    (" E0 E1 %2# : t2", Like(2), "GroupFAdd GroupFMax GroupFMin GroupIAdd GroupSMax GroupSMin GroupUMax GroupUMin \
        KHR.GroupFMul KHR.GroupIMul"),
    (" E0 E1 %2# : t2 -> R", Spelled, "GroupNonUniformBallotBitCount"),
    (" E0 E1 %2?3{ cluster_size(%3)}# : t2?3{, t3} -> R", Spelled, "GroupNonUniformBitwiseAnd GroupNonUniformBitwiseOr \
        GroupNonUniformBitwiseXor GroupNonUniformFAdd GroupNonUniformFMax GroupNonUniformFMin GroupNonUniformFMul \
        GroupNonUniformIAdd GroupNonUniformIMul GroupNonUniformLogicalAnd GroupNonUniformLogicalOr \
        GroupNonUniformLogicalXor GroupNonUniformSMax GroupNonUniformSMin GroupNonUniformUMax GroupNonUniformUMin"),
    (" %0# : R", Spelled, "KHR.SubgroupBallot"),
    // Images
    (" %0# : t0", ImageOf(0), "Image"),
    (" %0, %1I2# : t0, t1?3{, t3*} -> R", Spelled, "ImageFetch ImageRead ImageSampleExplicitLod ImageSampleImplicitLod"),
    (" %0, %1, %2I3# : t0, t1, t2?4{, t4*} -> R", Spelled, "ImageDrefGather ImageSampleProjDrefImplicitLod"),
    (" %0, %1, %2I3# : t0, t1, t2?4{, t4*}", Spelled, "ImageWrite"),
    // Cooperative matrices
    ("# : @0", Count, "KHR.CooperativeMatrixLength"),
    (" %0, %2, L1?3{, E3}# : t0, t2 -> R", Spelled, "KHR.CooperativeMatrixLoad"),
    (" %0, %1, %3, L2?4{, E4}# : t0, t1, t3", Spelled, "KHR.CooperativeMatrixStore"),
    (" %0, %1, %2?3{, E3}# : t0, t1 -> t2", Like(2), "KHR.CooperativeMatrixMulAdd"),
    // The rest
    ("#", Spelled, "EmitVertex EndPrimitive Kill Return Unreachable"),
    (" %0#", Spelled, "KHR.AssumeTrue"),
    (" %0# : t0", Spelled, "ReturnValue"),
    (" %0*# : t0*", Spelled, "EXT.EmitMeshTasks EXT.SetMeshOutputs"),
    (" @0(%1*)# : (t1*) -> R", Spelled, "FunctionCall"),
    (" @0 Q1", Spelled, "ExecutionMode ExecutionModeId"),
];

/// How the result type follows from an operand's type where a form does not spell it. If the op's own differs,
/// as it may in signedness, it is added after an arrow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Derivation {
    /// The form has an `R`, or the op has no result.
    Spelled,
    Like(usize),
    BoolsLike(usize),
    PointeeOf(usize),
    ElementOf(usize),
    /// The part that the literal indices after this operand reach.
    PartOf(usize),
    ImageOf(usize),
    Count,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Derived {
    Type(Id),
    Bools(u32),
    I32,
}

impl Derivation {
    /// `type_at` gives the type of the operand at an index; `words` are the op's own operands.
    #[inline]
    pub fn apply(self, module: &Module, type_at: impl Fn(usize) -> Id, words: &[u32]) -> Option<Derived> {
        let ty = match self {
            Spelled => return None,
            Count => return Some(Derived::I32),
            BoolsLike(at) => return Some(Derived::Bools(module.lanes(type_at(at)).1)),
            Like(at) => type_at(at),
            PointeeOf(at) => module.pointer(type_at(at))?.1.some()?,
            ElementOf(at) => module.part_type(type_at(at), 0)?,
            PartOf(at) => words[at + 1..].iter().try_fold(type_at(at), |ty, &index| module.part_type(ty, index))?,
            ImageOf(at) => match module.ty(type_at(at)) {
                Type::SampledImage { image } => image,
                _ => return None,
            },
        };
        Some(Derived::Type(ty))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Space,
    /// One character of punctuation, with the spaces to print around it.
    Mark(u8, &'static Buffer),
    /// Any other punctuation and keywords, likewise.
    Text(&'static str, &'static Buffer),
    Value(usize),
    Values(usize),
    TypeOf(usize),
    TypesOf(usize),
    ResultType,
    StorageOf(usize),
    PointeeType(usize),
    ImpliedStorage(usize),
    Enumerant(usize),
    QuotedEnumerant(usize),
    MatrixLayout(usize),
    MemoryOperands(usize),
    ImageOperands(usize),
    Indices(usize),
    Reference(usize),
    Attributes,
    OptionalComma,
    /// The next `length` pieces are written only if the operand is there.
    Optional {
        operand: usize,
        length: usize,
    },
}

#[derive(Debug)]
pub struct Form {
    pub pieces: Vec<Piece>,
    pub derivation: Derivation,
}

/// Each form, with the names of its ops after `spirv.`.
pub static FORMS: LazyLock<Vec<(Form, &str)>> = LazyLock::new(|| {
    TABLE.iter().map(|&(pattern, derivation, ops)| (Form { pieces: pieces_of(pattern), derivation }, ops)).collect()
});

/// The piece that a pattern starts with, unless that is text, and its length.
fn placeholder(pattern: &[u8]) -> Option<(Piece, usize)> {
    let (letter, n, is_list) = match *pattern {
        [b'R', ..] => return Some((Piece::ResultType, 1)),
        [b'#', ..] => return Some((Piece::Attributes, 1)),
        [b';', ..] => return Some((Piece::OptionalComma, 1)),
        [letter, digit @ b'0'..=b'9', ref rest @ ..] => (letter, usize::from(digit - b'0'), rest.starts_with(b"*")),
        _ => return None,
    };
    let piece = match letter {
        b'%' if is_list => Piece::Values(n),
        b'%' => Piece::Value(n),
        b't' if is_list => Piece::TypesOf(n),
        b't' => Piece::TypeOf(n),
        b'S' => Piece::StorageOf(n),
        b'P' => Piece::PointeeType(n),
        b'=' => Piece::ImpliedStorage(n),
        b'E' => Piece::Enumerant(n),
        b'Q' => Piece::QuotedEnumerant(n),
        b'L' => Piece::MatrixLayout(n),
        b'M' => Piece::MemoryOperands(n),
        b'I' => Piece::ImageOperands(n),
        b'N' => Piece::Indices(n),
        b'@' => Piece::Reference(n),
        b'?' => Piece::Optional { operand: n, length: 0 },
        _ => unreachable!("no piece starts with {}", char::from(letter)),
    };
    Some((piece, 2 + usize::from(is_list)))
}

fn pieces_of(mut pattern: &'static str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    while !pattern.is_empty() {
        let next = (0..pattern.len()).find_map(|at| Some((at, placeholder(&pattern.as_bytes()[at..])?)));
        let (text, rest) = pattern.split_at(next.map_or(pattern.len(), |(at, _)| at));
        let printed = || Box::leak(Box::new(Buffer::from(text)));
        pieces.extend(match *text.trim().as_bytes() {
            [] => (!text.is_empty()).then_some(Piece::Space),
            [mark] => Some(Piece::Mark(mark, printed())),
            _ => Some(Piece::Text(text.trim(), printed())),
        });
        pattern = match next {
            None => rest,
            Some((_, (Piece::Optional { operand, .. }, length))) => {
                let (group, rest) = rest[length + 1..].split_once('}').expect("a closed group");
                let group = pieces_of(group);
                pieces.push(Piece::Optional { operand, length: group.len() });
                pieces.extend(group);
                rest
            }
            Some((_, (piece, length))) => {
                pieces.push(piece);
                &rest[length..]
            }
        };
    }
    pieces
}
