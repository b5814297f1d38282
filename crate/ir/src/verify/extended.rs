//! Extensions, imports, and the instructions of GLSL.std.450 and OpenCL.std.

use super::op::{Check, Op};
use super::rule::words::*;
use super::uses::Site;
use super::{availability, debug_info};
use crate::diagnostic::Requirement;
use crate::grammar::spv::StorageClass::{self, *};
use crate::grammar::spv::{CL, GL};
use crate::grammar::{ExtSet, Opcode, Version};
use crate::ir::Id;

const SMALL_FLOATS: Rule = IEEE_FLOATS.bits(16 | 32);
const LIKE_RESULT: Rule = INTS.sized_as(RESULT);
const INTERPOLANT: Rule = Pointer(&SAME, &[Input]);

signatures! {
    fn glsl(u32) in GL {
        Round | RoundEven | Trunc | FAbs | FSign | Floor | Ceil | Fract | Sqrt | InverseSqrt | FMin | FMax | FClamp
            | FMix | Step | SmoothStep | Fma | Normalize | FaceForward | Reflect | NMin | NMax | NClamp
            => [IEEE_FLOATS, SAME, SAME, SAME],
        Radians | Degrees | Sin | Cos | Tan | Asin | Acos | Atan | Sinh | Cosh | Tanh | Asinh | Acosh | Atanh | Atan2
            | Pow | Exp | Log | Exp2 | Log2 => [SMALL_FLOATS, SAME, SAME],
        SAbs | SSign | UMin | SMin | UMax | SMax | UClamp | SClamp | FindILsb => [INTS, LIKE_RESULT, LIKE_RESULT, LIKE_RESULT],
        FindSMsb | FindUMsb => [INTS.bits(32), LIKE_RESULT],
        Determinant => [FLOAT, MATRIX.component_of(RESULT)],
        MatrixInverse => [MATRIX, SAME],
        Modf => [FLOATS, SAME, Pointer(&SAME, &[])],
        ModfStruct => [Pair(&Same(0), &Same(0)), FLOATS],
        Frexp => [FLOATS, SAME, Pointer(&INTS.bits(16 | 32).lanes_of(RESULT), &[])],
        FrexpStruct => [Pair(&Same(0), &INTS.bits(16 | 32).lanes_of(0)), FLOATS],
        Ldexp => [FLOATS, SAME, INTS.lanes_of(RESULT)],
        PackSnorm4x8 | PackUnorm4x8 => [I32, F32.vector(4)],
        PackSnorm2x16 | PackUnorm2x16 | PackHalf2x16 => [I32, F32.vector(2)],
        PackDouble2x32 => [FLOAT.bits(64), I32.vector(2)],
        UnpackSnorm4x8 | UnpackUnorm4x8 => [F32.vector(4), I32],
        UnpackSnorm2x16 | UnpackUnorm2x16 | UnpackHalf2x16 => [F32.vector(2), I32],
        UnpackDouble2x32 => [I32.vector(2), FLOAT.bits(64)],
        Length | Distance => [FLOAT, FLOATS.component_of(RESULT), FLOATS.component_of(RESULT).lanes_of(0)],
        Cross => [FLOAT.vector(3), SAME, SAME],
        Refract => [FLOATS, SAME, SAME, FLOAT],
        InterpolateAtCentroid | InterpolateAtSample => [SMALL_FLOATS, INTERPOLANT, I32],
        InterpolateAtOffset => [SMALL_FLOATS, INTERPOLANT, SMALL_FLOATS.vector(2)],
    }
}

const COUNTS: &[u32] = &[1, 2, 3, 4, 8, 16];
const REALS: Rule = FLOATS.counts(COUNTS);
const WHOLES: Rule = INTS.counts(COUNTS);
const SHORT: Rule = FLOATS.counts(&[1, 2, 3, 4]);
const EXPONENTS: Rule = INTS.bits(32).lanes_of(RESULT);
const DATA: Rule = NUMBER.forms(form::VECTOR).counts(&[2, 3, 4, 8, 16]);
const SHUFFLED: Rule = DATA.counts(&[2, 4, 8, 16]);
const HALF: Rule = FLOAT.bits(16);
const WRITABLE: &[u32] = &[Generic, CrossWorkgroup, Workgroup, StorageClass::Function];
const READABLE: &[u32] = &[UniformConstant, Generic, CrossWorkgroup, Workgroup, StorageClass::Function];

signatures! {
    fn opencl(u32) in CL {
        acos | acosh | acospi | asin | asinh | asinpi | atan | atan2 | atanh | atanpi | atan2pi | cbrt | ceil | copysign
            | cos | cosh | cospi | erfc | erf | exp | exp2 | exp10 | expm1 | fabs | fdim | floor | fma | fmax | fmin
            | fmod | hypot | lgamma | log | log2 | log10 | log1p | logb | mad | maxmag | minmag | nextafter | pow | powr
            | remainder | rint | round | rsqrt | sin | sinh | sinpi | sqrt | tan | tanh | tanpi | tgamma | trunc
            | half_cos | half_divide | half_exp | half_exp2 | half_exp10 | half_log | half_log2 | half_log10
            | half_powr | half_recip | half_rsqrt | half_sin | half_sqrt | half_tan | native_cos | native_divide
            | native_exp | native_exp2 | native_exp10 | native_log | native_log2 | native_log10 | native_powr
            | native_recip | native_rsqrt | native_sin | native_sqrt | native_tan | fclamp | degrees | fmax_common
            | fmin_common | mix | radians | step | smoothstep | sign => [REALS, SAME, SAME, SAME],
        fract | modf | sincos => [REALS, SAME, Pointer(&SAME, WRITABLE)],
        frexp | lgamma_r => [REALS, SAME, Pointer(&EXPONENTS, WRITABLE)],
        remquo => [REALS, SAME, SAME, Pointer(&EXPONENTS, WRITABLE)],
        ilogb => [WHOLES.bits(32), FLOATS.lanes_of(RESULT)],
        ldexp | pown | rootn => [REALS, SAME, EXPONENTS],
        nan => [REALS, LIKE_RESULT],
        s_abs | s_abs_diff | s_add_sat | u_add_sat | s_hadd | u_hadd | s_rhadd | u_rhadd | s_clamp | u_clamp | clz | ctz
            | s_mad_hi | u_mad_sat | s_mad_sat | s_max | u_max | s_min | u_min | s_mul_hi | rotate | s_sub_sat
            | u_sub_sat | popcount | u_abs | u_abs_diff | u_mul_hi | u_mad_hi => [WHOLES, SAME, SAME, SAME],
        u_upsample | s_upsample => [WHOLES.bits(16 | 32 | 64), INTS.lanes_of(RESULT), Same(0)],
        s_mad24 | u_mad24 | s_mul24 | u_mul24 => [WHOLES.bits(32), SAME, SAME, SAME],
        cross => [FLOAT_VECTOR.counts(&[3, 4]), SAME, SAME],
        distance | fast_distance | length | fast_length => [FLOAT, SHORT.component_of(RESULT), Same(0)],
        normalize | fast_normalize => [SHORT, SAME],
        bitselect => [NUMBERS.counts(COUNTS), SAME, SAME, SAME],
        select => [NUMBERS.counts(COUNTS), SAME, SAME, LIKE_RESULT],
        vloadn => [DATA, Size, Pointer(&ComponentOf(RESULT), READABLE)],
        vstoren => [VOID, DATA, Size, Pointer(&ComponentOf(0), WRITABLE)],
        vload_half => [FLOAT, Size, Pointer(&HALF, READABLE)],
        vload_halfn | vloada_halfn => [REALS.forms(form::VECTOR), Size, Pointer(&HALF, READABLE)],
        vstore_half | vstore_half_r => [VOID, FLOAT.bits(32 | 64), Size, Pointer(&HALF, WRITABLE)],
        vstore_halfn | vstore_halfn_r | vstorea_halfn | vstorea_halfn_r
            => [VOID, REALS.forms(form::VECTOR).bits(32 | 64), Size, Pointer(&HALF, WRITABLE)],
        shuffle => [SHUFFLED, SHUFFLED.component_of(RESULT), LIKE_RESULT],
        shuffle2 => [SHUFFLED, SHUFFLED.component_of(RESULT), Same(0), LIKE_RESULT],
        printf => [I32, Pointer(&Any, READABLE)],
        prefetch => [VOID, Pointer(&NUMBERS.counts(COUNTS), &[CrossWorkgroup]), Size],
    }
}

pub fn check(op: &Op, site: &Site) -> Check {
    match op.opcode {
        Opcode::Extension => availability::note_extension(op),
        Opcode::ExtInstImport => {
            let set = op.set(op.id);
            let name = String::from_utf8_lossy(op.module.string_at(op.id, 0).0);
            ensure!(
                op,
                set.known.is_some() || set.is_non_semantic,
                "names {name:?}, which is not a known instruction set"
            );
            if set.is_non_semantic {
                let extension = Requirement::Extension("SPV_KHR_non_semantic_info");
                op.needs("of a non-semantic set", &[extension, Requirement::Version(Version::new(1, 6))]);
            }
        }
        opcodes!(ExtInst | ExtInstWithForwardRefsKHR) => return check_instruction(op, site),
        _ => {}
    }
    Ok(())
}

fn check_instruction(op: &Op, site: &Site) -> Check {
    let (imported, number) = (op.set(op.at(0)), op.words[1]);
    if op.opcode == Opcode::ExtInstWithForwardRefsKHR {
        ensure!(op, imported.is_non_semantic, "may refer ahead only in a non-semantic instruction set");
        let looks_ahead = op.module.uses(op.id).any(|used| op.facts[used].order >= op.facts[op.id].order);
        ensure!(op, looks_ahead, "is marked as referring ahead, but all its operands are defined before it");
    }
    let Some((set, info)) = imported.known.and_then(|set| Some((set, set.instruction(number)?))) else {
        ensure!(op, imported.is_non_semantic, "uses instruction {number}, which its set does not have");
        return Ok(());
    };
    let op = &op.wrapped(info, 2);
    op.needs_capability("", info.availability().capabilities);
    match set {
        ExtSet::GL => op.expect_signature(glsl(number)).and_then(|()| check_glsl(op, number)),
        ExtSet::CL => op.expect_signature(opencl(number)).and_then(|()| check_opencl(op, number)),
        ExtSet::Debug | ExtSet::CLDebug | ExtSet::DebugInfo => debug_info::check(op, set, site),
        _ => Ok(()),
    }
}

fn check_glsl(op: &Op, number: u32) -> Check {
    ensure!(op, number != GL::IMix, "is reserved and cannot be used");
    let is_square = || op.shape_at(0).count == op.shape_at(0).rows;
    op.expect_that(0, !matches!(number, GL::Determinant | GL::MatrixInverse) || is_square(), "a square matrix")
}

fn check_opencl(op: &Op, number: u32) -> Check {
    let result = op.shape_at(RESULT);
    match number {
        CL::u_upsample | CL::s_upsample => {
            op.expect_that(0, op.shape_at(0).width == result.width / 2, "half as wide as its result")
        }
        CL::vloadn | CL::vload_halfn | CL::vloada_halfn => {
            let (count, name) = (op.words[2], op.info.name());
            ensure!(op, count == result.count, blame op.ty, "loads {count} components with {name}, but its result is {}", op.name(op.ty));
            Ok(())
        }
        CL::printf => {
            let (storage, format) = op.pointer_at(0)?;
            if storage != UniformConstant {
                let relaxed = Requirement::Extension("SPV_EXT_relaxed_printf_string_address_space");
                op.needs("with a format outside UniformConstant", &[relaxed]);
            }
            let is_text = format == Id::NONE || INT.bits(8).admits(op, Id::NONE, op.without_array(format));
            op.expect_that(0, is_text, "a pointer to 8-bit integers")
        }
        _ => Ok(()),
    }
}
