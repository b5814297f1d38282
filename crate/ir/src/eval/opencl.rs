//! OpenCL.std, but for what touches memory. Unlike GLSL, it defines its math functions for every operand.

use std::f64::consts::PI;

use super::Semantics::{self, All, Both, Each};
use super::glsl::{self, maximum, minimum};
use super::scalar::{signed_high_product, unsigned_high_product};
use super::{Context, Outcome, Undefined, float};
use crate::grammar::Opcode;
use crate::grammar::spv::{CL, GL};

/// `select` on vectors. On scalars any bit of the condition counts.
pub const SELECT_BY_TOP_BIT: Semantics = Each(|cx, a, b, c| if cx.s(c) < 0 { b } else { a }.into());

pub fn semantics(number: u32) -> Option<Semantics> {
    let shared = same_in_glsl(number).and_then(glsl::semantics);
    shared.or_else(|| transcendental(number)).or_else(|| exact(number)).or_else(|| integer(number))
}

/// The instructions of SPV_INTEL_shader_integer_functions2, which are OpenCL's under other names.
pub fn for_shaders(opcode: Opcode) -> Option<Semantics> {
    integer(match opcode {
        Opcode::UCountLeadingZerosINTEL => CL::clz,
        Opcode::UCountTrailingZerosINTEL => CL::ctz,
        Opcode::AbsISubINTEL => CL::s_abs_diff,
        Opcode::AbsUSubINTEL => CL::u_abs_diff,
        Opcode::IAddSatINTEL => CL::s_add_sat,
        Opcode::UAddSatINTEL => CL::u_add_sat,
        Opcode::ISubSatINTEL => CL::s_sub_sat,
        Opcode::USubSatINTEL => CL::u_sub_sat,
        Opcode::IAverageINTEL => CL::s_hadd,
        Opcode::UAverageINTEL => CL::u_hadd,
        Opcode::IAverageRoundedINTEL => CL::s_rhadd,
        Opcode::UAverageRoundedINTEL => CL::u_rhadd,
        Opcode::IMul32x16INTEL => return Some(Each(|cx, a, b, _| cx.int(a.wrapping_mul(b as i16 as u64)))),
        Opcode::UMul32x16INTEL => return Some(Each(|cx, a, b, _| cx.int(a.wrapping_mul(b & 0xffff)))),
        _ => return None,
    })
}

fn same_in_glsl(number: u32) -> Option<u32> {
    Some(match number {
        CL::atan => GL::Atan,
        CL::asinh => GL::Asinh,
        CL::ceil => GL::Ceil,
        CL::cos | CL::half_cos | CL::native_cos => GL::Cos,
        CL::cosh => GL::Cosh,
        CL::exp | CL::half_exp | CL::native_exp => GL::Exp,
        CL::exp2 | CL::half_exp2 | CL::native_exp2 => GL::Exp2,
        CL::fabs => GL::FAbs,
        CL::floor => GL::Floor,
        CL::fma | CL::mad => GL::Fma,
        CL::fmax | CL::fmax_common => GL::NMax,
        CL::fmin | CL::fmin_common => GL::NMin,
        CL::frexp => GL::Frexp,
        CL::ldexp => GL::Ldexp,
        CL::modf => GL::Modf,
        CL::rint => GL::RoundEven,
        CL::sin | CL::half_sin | CL::native_sin => GL::Sin,
        CL::sinh => GL::Sinh,
        CL::tan | CL::half_tan | CL::native_tan => GL::Tan,
        CL::tanh => GL::Tanh,
        CL::trunc => GL::Trunc,
        CL::fclamp => GL::NClamp,
        CL::degrees => GL::Degrees,
        CL::radians => GL::Radians,
        CL::step => GL::Step,
        CL::smoothstep => GL::SmoothStep,
        CL::cross => GL::Cross,
        CL::distance | CL::fast_distance => GL::Distance,
        CL::length | CL::fast_length => GL::Length,
        CL::s_abs => GL::SAbs,
        CL::s_clamp => GL::SClamp,
        CL::u_clamp => GL::UClamp,
        CL::s_max => GL::SMax,
        CL::u_max => GL::UMax,
        CL::s_min => GL::SMin,
        CL::u_min => GL::UMin,
        _ => return None,
    })
}

fn transcendental(number: u32) -> Option<Semantics> {
    Some(match number {
        CL::acos => float!(libm::acos),
        CL::acosh => float!(|x| if x < 1.0 { f64::NAN } else { libm::acosh(x) }),
        CL::acospi => float!(|x| libm::acos(x) / PI),
        CL::asin => float!(libm::asin),
        CL::asinpi => float!(|x| libm::asin(x) / PI),
        CL::atan2 => float!(|y, x| libm::atan2(y, x)),
        CL::atanh => float!(libm::atanh),
        CL::atanpi => float!(|x| libm::atan(x) / PI),
        CL::atan2pi => float!(|y, x| libm::atan2(y, x) / PI),
        CL::cbrt => float!(libm::cbrt),
        CL::cospi => float!(cos_pi),
        CL::sinpi => float!(sin_pi),
        CL::tanpi => float!(|x| sin_pi(x) / cos_pi(x)),
        CL::erf => float!(libm::erf),
        CL::erfc => float!(libm::erfc),
        CL::exp10 | CL::half_exp10 | CL::native_exp10 => float!(libm::exp10),
        CL::expm1 => float!(libm::expm1),
        CL::hypot => float!(|x, y| libm::hypot(x, y)),
        CL::lgamma => float!(libm::lgamma),
        CL::lgamma_r => {
            Both(|cx, a, _, _| cx.float(libm::lgamma(cx.f(a))), |cx, a, _, _| cx.signed(libm::lgamma_r(cx.f(a)).1))
        }
        CL::tgamma => float!(libm::tgamma),
        CL::log | CL::half_log | CL::native_log => float!(libm::log),
        CL::log2 | CL::half_log2 | CL::native_log2 => float!(libm::log2),
        CL::log10 | CL::half_log10 | CL::native_log10 => float!(libm::log10),
        CL::log1p => float!(libm::log1p),
        CL::pow => float!(|x, y| libm::pow(x, y)),
        CL::pown => Each(|cx, a, n, _| cx.float(libm::pow(cx.f(a), cx.second.sign_extend(n) as f64))),
        CL::powr | CL::half_powr | CL::native_powr => float!(|x, y| power_of_positive(x, y)),
        CL::rootn => Each(|cx, a, n, _| cx.float(root(cx.f(a), cx.second.sign_extend(n)))),
        CL::sqrt | CL::half_sqrt | CL::native_sqrt => float!(f64::sqrt),
        CL::rsqrt | CL::half_rsqrt | CL::native_rsqrt => float!(|x| 1.0 / x.sqrt()),
        CL::sincos => Both(|cx, a, _, _| cx.float(libm::sin(cx.f(a))), |cx, a, _, _| cx.float(libm::cos(cx.f(a)))),
        CL::normalize | CL::fast_normalize => All(normalize),
        _ => return None,
    })
}

/// The argument is reduced before it is multiplied by π, which keeps the zeros exact.
fn sin_pi(x: f64) -> f64 {
    let turn = libm::remainder(x, 2.0);
    let folded = if turn.abs() > 0.5 { 1f64.copysign(turn) - turn } else { turn };
    if folded == 0.0 { 0f64.copysign(x) } else { libm::sin(PI * folded) }
}

fn cos_pi(x: f64) -> f64 {
    libm::sin(PI * (0.5 - libm::remainder(x, 2.0).abs()))
}

/// exp(y·log x), with the NaNs that this form has and `pow` does not.
fn power_of_positive(x: f64, y: f64) -> f64 {
    if (y * libm::log(x)).is_nan() { f64::NAN } else { libm::pow(x.abs(), y) }
}

fn root(x: f64, n: i64) -> f64 {
    let magnitude = libm::pow(x.abs(), 1.0 / n as f64);
    match n % 2 {
        0 if n == 0 || x < 0.0 => f64::NAN,
        0 => magnitude,
        _ => magnitude.copysign(x),
    }
}

/// A zero vector stays as it is, and infinite components count as 1 beside which the others are 0.
fn normalize(cx: &Context, operands: &[&[u64]], out: &mut [u64]) -> Option<Undefined> {
    let has_infinity = operands[0].iter().any(|&lane| cx.f(lane).is_infinite());
    let components = operands[0].iter().map(|&lane| match cx.f(lane) {
        x if x.is_infinite() => x.signum(),
        x if has_infinity => x * 0.0,
        x => x,
    });
    let length = components.clone().fold(0.0, libm::hypot);
    out.iter_mut()
        .zip(components)
        .for_each(|(lane, x)| *lane = cx.float(if length == 0.0 { x } else { x / length }).bits);
    None
}

fn exact(number: u32) -> Option<Semantics> {
    Some(match number {
        CL::copysign => Each(|cx, a, b, _| (a & !cx.sign_bit() | b & cx.sign_bit()).into()),
        CL::fdim => float!(|x, y| libm::fdim(x, y)),
        CL::fmod => float!(|x, y| libm::fmod(x, y)),
        CL::fract => Both(fraction, |cx, a, _, _| cx.float(cx.f(a).floor())),
        CL::ilogb => Each(|cx, a, _, _| cx.signed(if cx.f(a).is_nan() { i32::MAX } else { libm::ilogb(cx.f(a)) })),
        CL::logb => float!(|x| if x.is_finite() && x != 0.0 { libm::ilogb(x).into() } else { libm::log(x.abs()) }),
        CL::maxmag => float!(|x, y| if x.abs() > y.abs() {
            x
        } else if y.abs() > x.abs() {
            y
        } else {
            maximum(x, y)
        }),
        CL::minmag => float!(|x, y| if x.abs() < y.abs() {
            x
        } else if y.abs() < x.abs() {
            y
        } else {
            minimum(x, y)
        }),
        CL::nan => Each(|cx, _, _, _| cx.float(f64::NAN)),
        CL::nextafter => Each(next_after),
        CL::remainder => float!(|x, y| libm::remainder(x, y)),
        CL::remquo => Both(
            |cx, a, b, _| cx.float(libm::remainder(cx.f(a), cx.f(b))),
            |cx, a, b, _| cx.signed(libm::remquo(cx.f(a), cx.f(b)).1 % 128),
        ),
        CL::round => float!(f64::round),
        CL::half_divide | CL::native_divide => float!(|x, y| x / y),
        CL::half_recip | CL::native_recip => float!(f64::recip),
        CL::mix => float!(|x, y, a| x + (y - x) * a),
        CL::sign => float!(|x| if x.is_nan() {
            0.0
        } else if x == 0.0 {
            x
        } else {
            x.signum()
        }),
        CL::bitselect => Each(|_, a, b, c| (a & !c | b & c).into()),
        CL::select => Each(|_, a, b, c| if c != 0 { b } else { a }.into()),
        CL::shuffle | CL::shuffle2 => All(|_, operands, out| {
            let (&mask, sources) = operands.split_last()?;
            let count = sources[0].len();
            for (lane, &index) in out.iter_mut().zip(mask) {
                *lane = sources[index as usize / count % sources.len()][index as usize % count];
            }
            None
        }),
        _ => return None,
    })
}

/// Always less than 1, even where the difference rounds up to it.
fn fraction(cx: &Context, a: u64, _: u64, _: u64) -> Outcome {
    let x = cx.f(a);
    let rounded = cx.float(if x.is_infinite() || x == 0.0 { 0f64.copysign(x) } else { x - x.floor() });
    (rounded.bits - u64::from(rounded == cx.float(1.0))).into()
}

fn next_after(cx: &Context, a: u64, b: u64, _: u64) -> Outcome {
    let (x, y) = (cx.f(a), cx.f(b));
    match x.partial_cmp(&y) {
        None => cx.float(f64::NAN),
        Some(order) if order.is_eq() => b.into(),
        Some(_) if x == 0.0 => (b & cx.sign_bit() | 1).into(),
        Some(order) => if order.is_lt() == (x > 0.0) { a + 1 } else { a - 1 }.into(),
    }
}

fn integer(number: u32) -> Option<Semantics> {
    fn unsigned(bits: u64) -> i128 {
        bits.into()
    }
    Some(match number {
        CL::u_abs => Each(|_, a, _, _| a.into()),
        CL::s_abs_diff => Each(|cx, a, b, _| cx.int(cx.s(a).abs_diff(cx.s(b)))),
        CL::u_abs_diff => Each(|_, a, b, _| a.abs_diff(b).into()),
        CL::s_add_sat => Each(|cx, a, b, _| cx.saturated(cx.wide(a) + cx.wide(b), true)),
        CL::u_add_sat => Each(|cx, a, b, _| cx.saturated(unsigned(a) + unsigned(b), false)),
        CL::s_sub_sat => Each(|cx, a, b, _| cx.saturated(cx.wide(a) - cx.wide(b), true)),
        CL::u_sub_sat => Each(|_, a, b, _| a.saturating_sub(b).into()),
        CL::s_hadd => Each(|cx, a, b, _| cx.signed((cx.wide(a) + cx.wide(b)) >> 1)),
        CL::u_hadd => Each(|cx, a, b, _| cx.signed((unsigned(a) + unsigned(b)) >> 1)),
        CL::s_rhadd => Each(|cx, a, b, _| cx.signed((cx.wide(a) + cx.wide(b) + 1) >> 1)),
        CL::u_rhadd => Each(|cx, a, b, _| cx.signed((unsigned(a) + unsigned(b) + 1) >> 1)),
        CL::clz => Each(|cx, a, _, _| cx.signed(a.leading_zeros() + cx.width - 64)),
        CL::ctz => Each(|cx, a, _, _| cx.signed(a.trailing_zeros().min(cx.width))),
        CL::popcount => Each(|cx, a, _, _| cx.signed(a.count_ones())),
        CL::s_mul_hi => Each(signed_high_product),
        CL::u_mul_hi => Each(unsigned_high_product),
        CL::s_mad_hi => Each(|cx, a, b, c| cx.int(signed_high_product(cx, a, b, 0).bits.wrapping_add(c))),
        CL::u_mad_hi => Each(|cx, a, b, c| cx.int(unsigned_high_product(cx, a, b, 0).bits.wrapping_add(c))),
        CL::s_mad_sat => Each(|cx, a, b, c| cx.saturated(cx.wide(a) * cx.wide(b) + cx.wide(c), true)),
        CL::u_mad_sat => {
            Each(|cx, a, b, c| cx.saturated(unsigned(a).saturating_mul(b.into()).saturating_add(c.into()), false))
        }
        CL::s_mul24 | CL::u_mul24 => Each(|cx, a, b, _| cx.int(a.wrapping_mul(b))),
        CL::s_mad24 | CL::u_mad24 => Each(|cx, a, b, c| cx.int(a.wrapping_mul(b).wrapping_add(c))),
        CL::rotate => Each(|cx, a, b, _| {
            let doubled = u128::from(a) << (b % u64::from(cx.width));
            cx.int((doubled | doubled >> cx.width) as u64)
        }),
        CL::s_upsample | CL::u_upsample => Each(|cx, high, low, _| cx.int(high << (cx.width % 64) | low)),
        _ => return None,
    })
}
