//! The core instructions that work lane by lane.

use super::Semantics::{self, Both, Each};
use super::{Context, Outcome, Rounding, Undefined, float, rounding};
use crate::grammar::Opcode;
use crate::ir::{FloatFormat, Scalar};

pub fn semantics(opcode: Opcode) -> Option<Semantics> {
    arithmetic(opcode).or_else(|| bitwise(opcode)).or_else(|| comparison(opcode)).or_else(|| conversion(opcode))
}

fn arithmetic(opcode: Opcode) -> Option<Semantics> {
    Some(match opcode {
        Opcode::SNegate => Each(|cx, a, _, _| cx.int(a.wrapping_neg())),
        Opcode::IAdd => Each(|cx, a, b, _| cx.int(a.wrapping_add(b))),
        Opcode::ISub => Each(|cx, a, b, _| cx.int(a.wrapping_sub(b))),
        Opcode::IMul => Each(|cx, a, b, _| cx.int(a.wrapping_mul(b))),
        Opcode::UDiv => Each(|cx, a, b, _| quotient(cx, a.checked_div(b))),
        Opcode::UMod => Each(|cx, a, b, _| quotient(cx, a.checked_rem(b))),
        Opcode::SDiv => Each(|cx, a, b, _| signed_division(cx, a, b, i64::wrapping_div)),
        Opcode::SRem => Each(|cx, a, b, _| signed_remainder(cx, a, b, i64::wrapping_rem)),
        Opcode::SMod => Each(|cx, a, b, _| {
            signed_remainder(cx, a, b, |x, y| match x.wrapping_rem(y) {
                rest if rest != 0 && (rest < 0) != (y < 0) => rest + y,
                rest => rest,
            })
        }),
        Opcode::IAddCarry => {
            Both(|cx, a, b, _| cx.int(a.wrapping_add(b)), |cx, a, b, _| (cx.int(a.wrapping_add(b)).bits < a).into())
        }
        Opcode::ISubBorrow => Both(|cx, a, b, _| cx.int(a.wrapping_sub(b)), |_, a, b, _| (a < b).into()),
        Opcode::UMulExtended => Both(|cx, a, b, _| cx.int(a.wrapping_mul(b)), unsigned_high_product),
        Opcode::SMulExtended => Both(|cx, a, b, _| cx.int(a.wrapping_mul(b)), signed_high_product),
        Opcode::FNegate => Each(|cx, a, _, _| (a ^ cx.sign_bit()).into()),
        Opcode::FAdd => float!(|x, y| x + y),
        Opcode::FSub => float!(|x, y| x - y),
        Opcode::FMul | Opcode::VectorTimesScalar | Opcode::MatrixTimesScalar => float!(|x, y| x * y),
        Opcode::FDiv => float!(|x, y| x / y),
        Opcode::FRem => float!(|x, y| libm::fmod(x, y), FloatRemainderByZero if y == 0.0),
        Opcode::FMod => float!(|x, y| floored_remainder(x, y), FloatRemainderByZero if y == 0.0),
        Opcode::FmaKHR => Each(fused_multiply_add),
        _ => return None,
    })
}

/// The semantics under `NoSignedWrap` or `NoUnsignedWrap`. An op that has both is checked for the first.
pub fn without_wrap(opcode: Opcode, signed: bool, unsigned: bool) -> Option<Semantics> {
    fn exact(cx: &Context, value: i128, is_signed: bool) -> Outcome {
        let outcome = cx.signed(value);
        let held = if is_signed { cx.wide(outcome.bits) } else { outcome.bits.into() };
        outcome.undefined_if(held != value, Undefined::Overflow)
    }
    Some(match (opcode, signed, unsigned) {
        (Opcode::SNegate, true, _) => Each(|cx, a, _, _| exact(cx, -cx.wide(a), true)),
        (Opcode::IAdd, true, _) => Each(|cx, a, b, _| exact(cx, cx.wide(a) + cx.wide(b), true)),
        (Opcode::ISub, true, _) => Each(|cx, a, b, _| exact(cx, cx.wide(a) - cx.wide(b), true)),
        (Opcode::IMul, true, _) => Each(|cx, a, b, _| exact(cx, cx.wide(a) * cx.wide(b), true)),
        (Opcode::IAdd, _, true) => Each(|cx, a, b, _| exact(cx, i128::from(a) + i128::from(b), false)),
        (Opcode::ISub, _, true) => Each(|cx, a, b, _| exact(cx, i128::from(a) - i128::from(b), false)),
        (Opcode::IMul, _, true) => Each(|cx, a, b, _| exact(cx, i128::from(a).wrapping_mul(b.into()), false)),
        _ => return None,
    })
}

fn quotient(cx: &Context, value: Option<u64>) -> Outcome {
    cx.int(value.unwrap_or(u64::MAX)).undefined_if(value.is_none(), Undefined::DivisionByZero)
}

#[inline]
fn signed_division(cx: &Context, a: u64, b: u64, divide: impl Fn(i64, i64) -> i64) -> Outcome {
    quotient(cx, (b != 0).then(|| divide(cx.s(a), cx.s(b)) as u64))
        .undefined_if(a == cx.sign_bit() && cx.s(b) == -1, Undefined::DivisionOverflow)
}

#[inline]
fn signed_remainder(cx: &Context, a: u64, b: u64, divide: impl Fn(i64, i64) -> i64) -> Outcome {
    signed_division(cx, a, b, divide).undefined_if(cx.is_vulkan && cx.s(a | b) < 0, Undefined::NegativeRemainder)
}

fn floored_remainder(x: f64, y: f64) -> f64 {
    let rest = libm::fmod(x, y);
    if rest != 0.0 && (rest < 0.0) != (y < 0.0) { rest + y } else { rest }
}

pub fn unsigned_high_product(cx: &Context, a: u64, b: u64, _: u64) -> Outcome {
    cx.int(((u128::from(a) * u128::from(b)) >> cx.width) as u64)
}

pub fn signed_high_product(cx: &Context, a: u64, b: u64, _: u64) -> Outcome {
    cx.signed((cx.wide(a) * cx.wide(b)) >> cx.width)
}

pub fn fused_multiply_add(cx: &Context, a: u64, b: u64, c: u64) -> Outcome {
    let (x, y, z) = (cx.f(a), cx.f(b), cx.f(c));
    cx.float(match cx.result_format {
        FloatFormat::Single => libm::fmaf(x as f32, y as f32, z as f32).into(),
        _ => libm::fma(x, y, z),
    })
}

fn bitwise(opcode: Opcode) -> Option<Semantics> {
    #[inline]
    fn shift(cx: &Context, by: u64, shifted: impl Fn(u64) -> u64) -> Outcome {
        let is_oversized = by >= cx.width.into();
        cx.int(shifted(if is_oversized { by % u64::from(cx.width) } else { by }))
            .undefined_if(is_oversized, Undefined::OversizedShift)
    }
    Some(match opcode {
        Opcode::ShiftLeftLogical => Each(|cx, a, b, _| shift(cx, b, |by| a << by)),
        Opcode::ShiftRightLogical => Each(|cx, a, b, _| shift(cx, b, |by| a >> by)),
        Opcode::ShiftRightArithmetic => Each(|cx, a, b, _| shift(cx, b, |by| (cx.s(a) >> by) as u64)),
        Opcode::BitwiseOr | Opcode::LogicalOr => Each(|_, a, b, _| (a | b).into()),
        Opcode::BitwiseAnd | Opcode::LogicalAnd => Each(|_, a, b, _| (a & b).into()),
        Opcode::BitwiseXor | Opcode::LogicalNotEqual => Each(|_, a, b, _| (a ^ b).into()),
        Opcode::Not | Opcode::LogicalNot => Each(|cx, a, _, _| cx.int(!a)),
        Opcode::BitReverse => Each(|cx, a, _, _| (a.reverse_bits() >> (64 - cx.width)).into()),
        Opcode::BitCount => Each(|cx, a, _, _| cx.int(a.count_ones().into())),
        Opcode::BitFieldUExtract => {
            Each(|cx, a, offset, count| bit_field(cx, offset, count, |mask, offset| (a & mask) >> offset))
        }
        Opcode::BitFieldSExtract => Each(|cx, a, offset, count| {
            bit_field(cx, offset, count, |mask, offset| match mask.count_ones() {
                0 => 0,
                width => Scalar::Int { width, signed: true }.sign_extend(a >> offset) as u64,
            })
        }),
        Opcode::Select => Each(|_, condition, a, b| if condition != 0 { a } else { b }.into()),
        _ => return None,
    })
}

/// Gives `result` the field's mask and offset, cut to the operand's width.
pub fn bit_field(cx: &Context, offset: u64, count: u64, result: impl Fn(u64, u64) -> u64) -> Outcome {
    let (width, end) = (u64::from(cx.width), offset.saturating_add(count));
    let mask = ((1u128 << end.min(width)) - (1 << offset.min(width))) as u64;
    cx.int(result(mask, offset.min(63))).undefined_if(end > width, Undefined::OversizedBitField)
}

fn comparison(opcode: Opcode) -> Option<Semantics> {
    macro_rules! floats {
        (|$x:ident, $y:ident| $truth:expr) => {
            Each(|cx, a, b, _| {
                let ($x, $y) = (cx.f(a), cx.f(b));
                $truth.into()
            })
        };
    }
    Some(match opcode {
        Opcode::IEqual | Opcode::LogicalEqual => Each(|_, a, b, _| (a == b).into()),
        Opcode::INotEqual => Each(|_, a, b, _| (a != b).into()),
        Opcode::ULessThan => Each(|_, a, b, _| (a < b).into()),
        Opcode::ULessThanEqual => Each(|_, a, b, _| (a <= b).into()),
        Opcode::UGreaterThan => Each(|_, a, b, _| (a > b).into()),
        Opcode::UGreaterThanEqual => Each(|_, a, b, _| (a >= b).into()),
        Opcode::SLessThan => Each(|cx, a, b, _| (cx.s(a) < cx.s(b)).into()),
        Opcode::SLessThanEqual => Each(|cx, a, b, _| (cx.s(a) <= cx.s(b)).into()),
        Opcode::SGreaterThan => Each(|cx, a, b, _| (cx.s(a) > cx.s(b)).into()),
        Opcode::SGreaterThanEqual => Each(|cx, a, b, _| (cx.s(a) >= cx.s(b)).into()),
        Opcode::FOrdEqual => floats!(|x, y| x == y),
        Opcode::FOrdNotEqual | Opcode::LessOrGreater => {
            floats!(|x, y| x.partial_cmp(&y).is_some_and(|order| order.is_ne()))
        }
        Opcode::FOrdLessThan => floats!(|x, y| x < y),
        Opcode::FOrdLessThanEqual => floats!(|x, y| x <= y),
        Opcode::FOrdGreaterThan => floats!(|x, y| x > y),
        Opcode::FOrdGreaterThanEqual => floats!(|x, y| x >= y),
        Opcode::FUnordEqual => floats!(|x, y| x.partial_cmp(&y).is_none_or(|order| order.is_eq())),
        Opcode::FUnordNotEqual => floats!(|x, y| x != y),
        Opcode::FUnordLessThan => floats!(|x, y| x.partial_cmp(&y).is_none_or(|order| order.is_lt())),
        Opcode::FUnordLessThanEqual => floats!(|x, y| x.partial_cmp(&y).is_none_or(|order| order.is_le())),
        Opcode::FUnordGreaterThan => floats!(|x, y| x.partial_cmp(&y).is_none_or(|order| order.is_gt())),
        Opcode::FUnordGreaterThanEqual => floats!(|x, y| x.partial_cmp(&y).is_none_or(|order| order.is_ge())),
        Opcode::Ordered => floats!(|x, y| x.partial_cmp(&y).is_some()),
        Opcode::Unordered => floats!(|x, y| x.partial_cmp(&y).is_none()),
        Opcode::IsNan => floats!(|x, _y| x.is_nan()),
        Opcode::IsInf => floats!(|x, _y| x.is_infinite()),
        Opcode::IsFinite => floats!(|x, _y| x.is_finite()),
        Opcode::IsNormal => {
            Each(|cx, a, _, _| (cx.f(a).is_finite() && cx.f(a).abs() >= rounding::least_normal(cx.operand)).into())
        }
        Opcode::SignBitSet => Each(|cx, a, _, _| (cx.s(a) < 0).into()),
        _ => return None,
    })
}

fn conversion(opcode: Opcode) -> Option<Semantics> {
    Some(match opcode {
        Opcode::Bitcast => Each(|_, a, _, _| a.into()),
        Opcode::ConvertFToU => Each(|cx, a, _, _| float_to_integer(cx, a, false)),
        Opcode::ConvertFToS => Each(|cx, a, _, _| float_to_integer(cx, a, true)),
        Opcode::ConvertUToF => Each(|cx, a, _, _| integer_to_float(cx, a.into())),
        Opcode::ConvertSToF => Each(|cx, a, _, _| integer_to_float(cx, cx.wide(a))),
        Opcode::UConvert => Each(|cx, a, _, _| if cx.saturates { cx.saturated(a.into(), false) } else { cx.int(a) }),
        Opcode::SConvert => {
            Each(|cx, a, _, _| if cx.saturates { cx.saturated(cx.wide(a), true) } else { cx.signed(cx.s(a)) })
        }
        Opcode::SatConvertSToU => Each(|cx, a, _, _| cx.saturated(cx.wide(a), false)),
        Opcode::SatConvertUToS => Each(|cx, a, _, _| cx.saturated(a.into(), true)),
        Opcode::FConvert => Each(|cx, a, _, _| cx.float(limited(cx, cx.f(a)))),
        Opcode::QuantizeToF16 => float!(|x| quantized(x)),
        _ => return None,
    })
}

fn float_to_integer(cx: &Context, bits: u64, is_signed: bool) -> Outcome {
    let value = cx.rounding.unwrap_or(Rounding::TowardZero).integer(cx.f(bits));
    let outcome = cx.saturated(value as i128, is_signed);
    let held = if is_signed { cx.result.sign_extend(outcome.bits).into() } else { i128::from(outcome.bits) };
    outcome.undefined_if(!cx.saturates && (value.is_nan() || held != value as i128), Undefined::OutOfRange)
}

fn integer_to_float(cx: &Context, value: i128) -> Outcome {
    match i32::try_from(value) {
        Ok(small) => cx.float(limited(cx, small.into())),
        Err(_) if cx.saturates => cx.float(limited(cx, value as f64)),
        Err(_) => cx.rounding.unwrap_or(Rounding::NearestEven).float_of_integer(cx.result_format, value).into(),
    }
}

/// A saturated conversion to a float stops at the greatest finite one.
#[inline]
fn limited(cx: &Context, value: f64) -> f64 {
    if !cx.saturates {
        return value;
    }
    let greatest = cx.result_format.decode(rounding::greatest(cx.result_format));
    value.clamp(-greatest, greatest)
}

fn quantized(value: f64) -> f64 {
    let half = FloatFormat::Half.decode(Rounding::NearestEven.float(FloatFormat::Half, value));
    if half.abs() < rounding::least_normal(Scalar::Float(FloatFormat::Half)) { 0f64.copysign(value) } else { half }
}
