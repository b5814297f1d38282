//! The instructions that are one WGSL expression of their operands.
//!
//! In a formula `$0` is an operand, `#1` is one taken as unsigned, `%T` is the type of the value and `%U` the unsigned
//! one with as many lanes. `@name` applies a scalar function of the library to each lane.

use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::GL;

/// The signedness that integer operands are given, and that an integer value has.
#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    OfResult,
    OfFirst,
    Signed,
    Unsigned,
}

use Sign::{OfFirst, OfResult, Signed, Unsigned};

pub fn core(opcode: Opcode) -> Option<(Sign, &'static str)> {
    use Opcode as Op;
    Some(match opcode {
        Op::SNegate => (Signed, "-$0"),
        Op::FNegate => (OfResult, "-$0"),
        Op::IAdd | Op::FAdd => (OfResult, "$0 + $1"),
        Op::ISub | Op::FSub => (OfResult, "$0 - $1"),
        Op::IMul | Op::FMul | Op::VectorTimesScalar | Op::MatrixTimesScalar => (OfResult, "$0 * $1"),
        Op::VectorTimesMatrix | Op::MatrixTimesVector | Op::MatrixTimesMatrix => (OfResult, "$0 * $1"),
        Op::UDiv | Op::FDiv => (Unsigned, "$0 / $1"),
        Op::SDiv => (Signed, "$0 / $1"),
        Op::UMod | Op::FRem => (Unsigned, "$0 % $1"),
        Op::SRem => (Signed, "$0 % $1"),
        Op::SMod => (Signed, "@signed_mod"),
        Op::FMod => (OfResult, "@float_mod"),
        Op::Dot => (OfResult, "dot($0, $1)"),
        Op::FmaKHR => (OfResult, "fma($0, $1, $2)"),
        Op::Transpose => (OfResult, "transpose($0)"),

        Op::ShiftLeftLogical => (OfResult, "$0 << #1"),
        Op::ShiftRightLogical => (Unsigned, "$0 >> #1"),
        Op::ShiftRightArithmetic => (Signed, "$0 >> #1"),
        Op::BitwiseOr | Op::LogicalOr => (OfResult, "$0 | $1"),
        Op::BitwiseAnd | Op::LogicalAnd => (OfResult, "$0 & $1"),
        Op::BitwiseXor => (OfResult, "$0 ^ $1"),
        Op::Not => (OfResult, "~$0"),
        Op::BitFieldInsert => (OfResult, "insertBits($0, $1, #2, #3)"),
        Op::BitFieldSExtract => (Signed, "extractBits($0, #1, #2)"),
        Op::BitFieldUExtract => (Unsigned, "extractBits($0, #1, #2)"),
        Op::BitReverse => (OfResult, "reverseBits($0)"),
        Op::BitCount => (Unsigned, "countOneBits($0)"),

        Op::Any => (OfResult, "any($0)"),
        Op::All => (OfResult, "all($0)"),
        Op::LogicalNot => (OfResult, "!$0"),
        Op::IsNan => (OfResult, "@is_nan"),
        Op::IsInf => (OfResult, "@is_inf"),
        Op::IEqual | Op::LogicalEqual | Op::FOrdEqual => (OfFirst, "$0 == $1"),
        Op::INotEqual | Op::LogicalNotEqual => (OfFirst, "$0 != $1"),
        Op::UGreaterThan | Op::FOrdGreaterThan => (Unsigned, "$0 > $1"),
        Op::UGreaterThanEqual | Op::FOrdGreaterThanEqual => (Unsigned, "$0 >= $1"),
        Op::ULessThan | Op::FOrdLessThan => (Unsigned, "$0 < $1"),
        Op::ULessThanEqual | Op::FOrdLessThanEqual => (Unsigned, "$0 <= $1"),
        Op::SGreaterThan => (Signed, "$0 > $1"),
        Op::SGreaterThanEqual => (Signed, "$0 >= $1"),
        Op::SLessThan => (Signed, "$0 < $1"),
        Op::SLessThanEqual => (Signed, "$0 <= $1"),
        // Implementations differ on what `!=` makes of a NaN, and agree on the others.
        Op::FOrdNotEqual => (OfFirst, "($0 < $1) | ($0 > $1)"),
        Op::FUnordEqual => (OfFirst, "!(($0 < $1) | ($0 > $1))"),
        Op::FUnordNotEqual => (OfFirst, "!($0 == $1)"),
        Op::FUnordGreaterThan => (OfFirst, "!($0 <= $1)"),
        Op::FUnordGreaterThanEqual => (OfFirst, "!($0 < $1)"),
        Op::FUnordLessThan => (OfFirst, "!($0 >= $1)"),
        Op::FUnordLessThanEqual => (OfFirst, "!($0 > $1)"),

        Op::ConvertFToU | Op::ConvertUToF => (Unsigned, "%T($0)"),
        Op::ConvertFToS | Op::ConvertSToF => (Signed, "%T($0)"),
        Op::FConvert | Op::ExpectKHR => (OfResult, "$0"),
        Op::UConvert => (Unsigned, "$0"),
        Op::SConvert => (Signed, "$0"),
        Op::QuantizeToF16 => (OfResult, "@quantize_f16"),

        Op::UCountLeadingZerosINTEL => (Unsigned, "countLeadingZeros($0)"),
        Op::UCountTrailingZerosINTEL => (Unsigned, "countTrailingZeros($0)"),
        Op::AbsISubINTEL => (Signed, "max($0, $1) - min($0, $1)"),
        Op::AbsUSubINTEL => (Unsigned, "max($0, $1) - min($0, $1)"),
        Op::IAddSatINTEL => (Signed, "@saturating_add"),
        Op::ISubSatINTEL => (Signed, "@saturating_sub"),
        Op::UAddSatINTEL => (Unsigned, "$0 + min($1, ~$0)"),
        Op::USubSatINTEL => (Unsigned, "$0 - min($1, $0)"),
        Op::IAverageINTEL => (Signed, "($0 & $1) + (($0 ^ $1) >> %U(1u))"),
        Op::UAverageINTEL => (Unsigned, "($0 & $1) + (($0 ^ $1) >> %U(1u))"),
        Op::IAverageRoundedINTEL => (Signed, "($0 | $1) - (($0 ^ $1) >> %U(1u))"),
        Op::UAverageRoundedINTEL => (Unsigned, "($0 | $1) - (($0 ^ $1) >> %U(1u))"),
        Op::IMul32x16INTEL => (Signed, "$0 * extractBits($1, 0u, 16u)"),
        Op::UMul32x16INTEL => (Unsigned, "$0 * extractBits($1, 0u, 16u)"),
        _ => return None,
    })
}

/// `is_scalar` says so of the first operand.
pub fn glsl(number: u32, is_scalar: bool) -> Option<(Sign, &'static str)> {
    let of_floats = match number {
        GL::Round | GL::RoundEven => "round($0)",
        GL::Trunc => "trunc($0)",
        GL::FAbs => "abs($0)",
        GL::FSign => "sign($0)",
        GL::Floor => "floor($0)",
        GL::Ceil => "ceil($0)",
        GL::Fract => "fract($0)",
        GL::Radians => "radians($0)",
        GL::Degrees => "degrees($0)",
        GL::Sin => "sin($0)",
        GL::Cos => "cos($0)",
        GL::Tan => "tan($0)",
        GL::Asin => "asin($0)",
        GL::Acos => "acos($0)",
        GL::Atan => "atan($0)",
        GL::Sinh => "sinh($0)",
        GL::Cosh => "cosh($0)",
        GL::Tanh => "tanh($0)",
        GL::Asinh => "asinh($0)",
        GL::Acosh => "acosh($0)",
        GL::Atanh => "atanh($0)",
        GL::Atan2 => "atan2($0, $1)",
        GL::Pow => "pow($0, $1)",
        GL::Exp => "exp($0)",
        GL::Log => "log($0)",
        GL::Exp2 => "exp2($0)",
        GL::Log2 => "log2($0)",
        GL::Sqrt => "sqrt($0)",
        GL::InverseSqrt => "inverseSqrt($0)",
        GL::Determinant => "determinant($0)",
        GL::FMin => "min($0, $1)",
        GL::FMax => "max($0, $1)",
        GL::FClamp => "clamp($0, $1, $2)",
        GL::NMin => "@number_min",
        GL::NMax => "@number_max",
        GL::NClamp => "@number_clamp",
        GL::FMix => "mix($0, $1, $2)",
        GL::Step => "step($0, $1)",
        GL::SmoothStep => "smoothstep($0, $1, $2)",
        GL::Fma => "fma($0, $1, $2)",
        GL::Length => "length($0)",
        GL::Distance => "distance($0, $1)",
        GL::Cross => "cross($0, $1)",
        GL::Normalize if is_scalar => "sign($0)",
        GL::Normalize => "normalize($0)",
        GL::FaceForward if is_scalar => "select(-$0, $0, ($2 * $1 < 0.0))",
        GL::FaceForward => "faceForward($0, $1, $2)",
        GL::Reflect if is_scalar => "$0 - 2.0 * $1 * $0 * $1",
        GL::Reflect => "reflect($0, $1)",
        GL::Refract if is_scalar => "@scalar_refract",
        GL::Refract => "refract($0, $1, $2)",
        _ => return glsl_with_integers(number),
    };
    Some((OfResult, of_floats))
}

fn glsl_with_integers(number: u32) -> Option<(Sign, &'static str)> {
    Some(match number {
        GL::SAbs => (Signed, "abs($0)"),
        GL::SSign => (Signed, "sign($0)"),
        GL::UMin => (Unsigned, "min($0, $1)"),
        GL::SMin => (Signed, "min($0, $1)"),
        GL::UMax => (Unsigned, "max($0, $1)"),
        GL::SMax => (Signed, "max($0, $1)"),
        GL::UClamp => (Unsigned, "clamp($0, $1, $2)"),
        GL::SClamp => (Signed, "clamp($0, $1, $2)"),
        GL::Ldexp => (Signed, "ldexp($0, $1)"),
        GL::FindILsb => (OfResult, "firstTrailingBit($0)"),
        GL::FindSMsb => (Signed, "firstLeadingBit($0)"),
        GL::FindUMsb => (Unsigned, "firstLeadingBit($0)"),
        GL::PackSnorm4x8 => (Unsigned, "pack4x8snorm($0)"),
        GL::PackUnorm4x8 => (Unsigned, "pack4x8unorm($0)"),
        GL::PackSnorm2x16 => (Unsigned, "pack2x16snorm($0)"),
        GL::PackUnorm2x16 => (Unsigned, "pack2x16unorm($0)"),
        GL::PackHalf2x16 => (Unsigned, "pack_halves($0)"),
        GL::UnpackSnorm4x8 => (Unsigned, "unpack4x8snorm($0)"),
        GL::UnpackUnorm4x8 => (Unsigned, "unpack4x8unorm($0)"),
        GL::UnpackSnorm2x16 => (Unsigned, "unpack2x16snorm($0)"),
        GL::UnpackUnorm2x16 => (Unsigned, "unpack2x16unorm($0)"),
        GL::UnpackHalf2x16 => (Unsigned, "unpack_halves($0)"),
        _ => return None,
    })
}

/// AMD's `FMin3AMD`, `SMid3AMD` and the like, by name.
pub fn of_three(name: &str) -> Option<(Sign, &'static str)> {
    let formula = match name.get(1..4)? {
        "Min" => "min(min($0, $1), $2)",
        "Max" => "max(max($0, $1), $2)",
        _ => "max(min($0, $1), min(max($0, $1), $2))",
    };
    Some((if name.starts_with('S') { Signed } else { Unsigned }, formula))
}
