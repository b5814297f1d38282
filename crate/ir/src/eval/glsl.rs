//! GLSL.std.450, but for the interpolation functions, and AMD's minimum and maximum of three.

use super::Semantics::{self, All, Both, Each};
use super::{Context, Outcome, Rounding, Undefined, float, scalar, vector};
use crate::grammar::spv::{AMDMinMax, GL};
use crate::ir::{FloatFormat, Scalar};

pub fn semantics(number: u32) -> Option<Semantics> {
    common(number).or_else(|| transcendental(number)).or_else(|| packing(number)).or_else(|| vector::geometry(number))
}

fn common(number: u32) -> Option<Semantics> {
    Some(match number {
        // Which way `Round` takes a half is left to the device, and devices round to even.
        GL::Round | GL::RoundEven => float!(f64::round_ties_even),
        GL::Trunc => float!(f64::trunc),
        GL::Floor => float!(f64::floor),
        GL::Ceil => float!(f64::ceil),
        GL::Fract => float!(|x| x - x.floor()),
        GL::FAbs => Each(|cx, a, _, _| (a & !cx.sign_bit()).into()),
        GL::SAbs => Each(|cx, a, _, _| cx.int(cx.s(a).unsigned_abs())),
        GL::FSign => float!(|x| if x == 0.0 || x.is_nan() { 0.0 } else { x.signum() }),
        GL::SSign => Each(|cx, a, _, _| cx.signed(cx.s(a).signum())),
        GL::FMin | GL::NMin => float!(|x, y| minimum(x, y)),
        GL::FMax | GL::NMax => float!(|x, y| maximum(x, y)),
        GL::UMin => Each(|_, a, b, _| a.min(b).into()),
        GL::UMax => Each(|_, a, b, _| a.max(b).into()),
        GL::SMin => Each(|cx, a, b, _| cx.signed(cx.s(a).min(cx.s(b)))),
        GL::SMax => Each(|cx, a, b, _| cx.signed(cx.s(a).max(cx.s(b)))),
        GL::FClamp | GL::NClamp => float!(|x, low, high| minimum(maximum(x, low), high), ReversedBounds if low > high),
        GL::UClamp => Each(clamp),
        GL::SClamp => Each(|cx, a, low, high| clamp(cx, cx.s(a), cx.s(low), cx.s(high))),
        GL::FMix => float!(|x, y, a| x * (1.0 - a) + y * a),
        GL::Step => float!(|edge, x| if x < edge { 0.0 } else { 1.0 }),
        GL::SmoothStep => float!(|low, high, x| smooth((x - low) / (high - low)), ReversedBounds if low >= high),
        GL::Fma => Each(scalar::fused_multiply_add),
        GL::Modf | GL::ModfStruct => {
            Both(|cx, a, _, _| cx.float(libm::modf(cx.f(a)).0), |cx, a, _, _| cx.float(cx.f(a).trunc()))
        }
        GL::Frexp | GL::FrexpStruct => {
            Both(|cx, a, _, _| cx.float(libm::frexp(cx.f(a)).0), |cx, a, _, _| cx.signed(libm::frexp(cx.f(a)).1))
        }
        GL::Ldexp => {
            Each(|cx, a, b, _| cx.float(libm::ldexp(cx.f(a), cx.second.sign_extend(b).clamp(-9999, 9999) as i32)))
        }
        GL::FindILsb => Each(|cx, a, _, _| cx.int(if a == 0 { u64::MAX } else { a.trailing_zeros().into() })),
        GL::FindUMsb => Each(|cx, a, _, _| highest_bit(cx, a)),
        GL::FindSMsb => Each(|cx, a, _, _| highest_bit(cx, (cx.s(a) ^ cx.s(a) >> 63) as u64)),
        _ => return None,
    })
}

fn transcendental(number: u32) -> Option<Semantics> {
    Some(match number {
        GL::Radians => float!(f64::to_radians),
        GL::Degrees => float!(f64::to_degrees),
        GL::Sin => float!(libm::sin),
        GL::Cos => float!(libm::cos),
        GL::Tan => float!(libm::tan),
        GL::Asin => float!(|x| libm::asin(x), OutOfDomain if x.abs() > 1.0),
        GL::Acos => float!(|x| libm::acos(x), OutOfDomain if x.abs() > 1.0),
        GL::Atan => float!(libm::atan),
        GL::Sinh => float!(libm::sinh),
        GL::Cosh => float!(libm::cosh),
        GL::Tanh => float!(libm::tanh),
        GL::Asinh => float!(libm::asinh),
        GL::Acosh => float!(|x| libm::acosh(x), OutOfDomain if x < 1.0),
        GL::Atanh => float!(|x| libm::atanh(x), OutOfDomain if x.abs() >= 1.0),
        GL::Atan2 => float!(|y, x| libm::atan2(y, x), OutOfDomain if x == 0.0 && y == 0.0),
        GL::Pow => float!(|x, y| libm::pow(x, y), OutOfDomain if x < 0.0 || x == 0.0 && y <= 0.0),
        GL::Exp => float!(libm::exp),
        GL::Exp2 => float!(libm::exp2),
        GL::Log => float!(|x| libm::log(x), OutOfDomain if x <= 0.0),
        GL::Log2 => float!(|x| libm::log2(x), OutOfDomain if x <= 0.0),
        GL::Sqrt => float!(|x| x.sqrt(), OutOfDomain if x < 0.0),
        GL::InverseSqrt => float!(|x| 1.0 / x.sqrt(), OutOfDomain if x <= 0.0),
        _ => return None,
    })
}

/// The lesser, or the one that is a number. Unlike `f64::min`, it treats the two zeros alike on every host.
pub fn minimum(x: f64, y: f64) -> f64 {
    if y < x || x.is_nan() { y } else { x }
}

pub fn maximum(x: f64, y: f64) -> f64 {
    if x < y || x.is_nan() { y } else { x }
}

fn clamp<T: Ord + Copy + Into<i128>>(cx: &Context, value: T, low: T, high: T) -> Outcome {
    cx.signed(value.max(low).min(high)).undefined_if(low > high, Undefined::ReversedBounds)
}

fn smooth(position: f64) -> f64 {
    let t = minimum(maximum(position, 0.0), 1.0);
    t * t * (3.0 - 2.0 * t)
}

fn highest_bit(cx: &Context, bits: u64) -> Outcome {
    cx.int(bits.checked_ilog2().map_or(u64::MAX, u64::from))
}

fn packing(number: u32) -> Option<Semantics> {
    /// The field's largest value, which stands for 1.
    fn scale(field: Scalar, is_signed: bool) -> f64 {
        (field.truncate(u64::MAX) >> u32::from(is_signed)) as f64
    }
    fn normalized<const SIGNED: bool>(cx: &Context, operands: &[&[u64]], out: &mut [u64]) -> Option<Undefined> {
        pack(operands[0], out, |field, bits| {
            let value = minimum(maximum(cx.f(bits), if SIGNED { -1.0 } else { 0.0 }), 1.0);
            (value as f32 * scale(field, SIGNED) as f32).round_ties_even() as i64 as u64
        })
    }
    fn denormalized<const SIGNED: bool>(cx: &Context, operands: &[&[u64]], out: &mut [u64]) -> Option<Undefined> {
        unpack(cx, operands[0][0], out, |field, bits| {
            let value = if SIGNED { field.sign_extend(bits) as f64 } else { bits as f64 };
            maximum(value / scale(field, SIGNED), -1.0)
        })
    }
    Some(match number {
        GL::PackSnorm4x8 | GL::PackSnorm2x16 => All(normalized::<true>),
        GL::PackUnorm4x8 | GL::PackUnorm2x16 => All(normalized::<false>),
        GL::UnpackSnorm4x8 | GL::UnpackSnorm2x16 => All(denormalized::<true>),
        GL::UnpackUnorm4x8 | GL::UnpackUnorm2x16 => All(denormalized::<false>),
        GL::PackHalf2x16 => All(|cx, operands, out| {
            pack(operands[0], out, |_, bits| Rounding::NearestEven.float(FloatFormat::Half, cx.f(bits)))
        }),
        GL::UnpackHalf2x16 => {
            All(|cx, operands, out| unpack(cx, operands[0][0], out, |_, bits| FloatFormat::Half.decode(bits)))
        }
        GL::PackDouble2x32 | GL::UnpackDouble2x32 => vector::BITCAST,
        _ => return None,
    })
}

fn field_among(count: usize) -> Scalar {
    Scalar::Int { width: 32 / count as u32, signed: false }
}

fn pack(lanes: &[u64], out: &mut [u64], encode: impl Fn(Scalar, u64) -> u64) -> Option<Undefined> {
    let field = field_among(lanes.len());
    out[0] = lanes.iter().rev().fold(0, |packed, &lane| packed << field.width() | field.truncate(encode(field, lane)));
    None
}

fn unpack(cx: &Context, packed: u64, out: &mut [u64], decode: impl Fn(Scalar, u64) -> f64) -> Option<Undefined> {
    let field = field_among(out.len());
    for (at, lane) in (0..).zip(out) {
        *lane = cx.float(decode(field, field.truncate(packed >> (at * field.width())))).bits;
    }
    None
}

pub fn trinary(number: u32) -> Option<Semantics> {
    fn median<T: Ord + Copy>(x: T, y: T, z: T) -> T {
        x.min(y).max(x.max(y).min(z))
    }
    Some(match number {
        AMDMinMax::FMin3AMD => float!(|x, y, z| minimum(minimum(x, y), z)),
        AMDMinMax::FMax3AMD => float!(|x, y, z| maximum(maximum(x, y), z)),
        AMDMinMax::FMid3AMD => float!(|x, y, z| maximum(minimum(x, y), minimum(maximum(x, y), z))),
        AMDMinMax::UMin3AMD => Each(|_, a, b, c| a.min(b).min(c).into()),
        AMDMinMax::UMax3AMD => Each(|_, a, b, c| a.max(b).max(c).into()),
        AMDMinMax::UMid3AMD => Each(|_, a, b, c| median(a, b, c).into()),
        AMDMinMax::SMin3AMD => Each(|cx, a, b, c| cx.signed(cx.s(a).min(cx.s(b)).min(cx.s(c)))),
        AMDMinMax::SMax3AMD => Each(|cx, a, b, c| cx.signed(cx.s(a).max(cx.s(b)).max(cx.s(c)))),
        AMDMinMax::SMid3AMD => Each(|cx, a, b, c| cx.signed(median(cx.s(a), cx.s(b), cx.s(c)))),
        _ => return None,
    })
}
