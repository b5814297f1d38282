//! Rounding in each of SPIR-V's four directions.

use std::cmp::Ordering;

use crate::grammar::spv::FPRoundingMode;
use crate::ir::{FloatFormat, Scalar};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    NearestEven,
    TowardZero,
    Up,
    Down,
}

impl Rounding {
    pub fn of(mode: u32) -> Option<Rounding> {
        match mode {
            FPRoundingMode::RTE => Some(Rounding::NearestEven),
            FPRoundingMode::RTZ => Some(Rounding::TowardZero),
            FPRoundingMode::RTP => Some(Rounding::Up),
            FPRoundingMode::RTN => Some(Rounding::Down),
            _ => None,
        }
    }

    pub(super) fn integer(self, value: f64) -> f64 {
        match self {
            Rounding::NearestEven => value.round_ties_even(),
            Rounding::TowardZero => value.trunc(),
            Rounding::Up => value.ceil(),
            Rounding::Down => value.floor(),
        }
    }

    pub fn float(self, format: FloatFormat, value: f64) -> u64 {
        if value.is_nan() {
            return format.encode(f64::from_bits(0x7ff8 << 48));
        }
        let nearest = format.encode(value);
        if self == Rounding::NearestEven {
            return nearest;
        }
        // Only E4M3 overflows to a NaN, which is then too great.
        let error = format.decode(nearest).abs().partial_cmp(&value.abs()).unwrap_or(Ordering::Greater);
        self.step(nearest, error, value.is_sign_negative())
    }

    pub(super) fn float_of_integer(self, format: FloatFormat, value: i128) -> u64 {
        let nearest = value as f64;
        let error = (nearest as i128).abs().cmp(&value.abs());
        if format == FloatFormat::Double {
            return self.step(nearest.to_bits(), error, value < 0);
        }
        self.float(format, f64::from_bits(FloatFormat::to_odd(nearest.to_bits(), error)))
    }

    /// Moves the nearest float to its neighbour if it lies on the wrong side. `error` compares their magnitudes.
    fn step(self, nearest: u64, error: Ordering, is_negative: bool) -> u64 {
        let away_from_zero = self == if is_negative { Rounding::Down } else { Rounding::Up };
        match error {
            _ if self == Rounding::NearestEven => nearest,
            Ordering::Less if away_from_zero => nearest + 1,
            Ordering::Greater if !away_from_zero => nearest - 1,
            _ => nearest,
        }
    }
}

/// The bits of a format's greatest finite value.
pub(super) fn greatest(format: FloatFormat) -> u64 {
    Scalar::Float(format).truncate(format.encode(f64::INFINITY)) - 1
}

pub(super) fn least_normal(scalar: Scalar) -> f64 {
    match scalar {
        Scalar::Float(FloatFormat::Half | FloatFormat::E5M2) => half::f16::MIN_POSITIVE.into(),
        Scalar::Float(FloatFormat::Single | FloatFormat::BFloat16) => f32::MIN_POSITIVE.into(),
        Scalar::Float(FloatFormat::E4M3) => FloatFormat::E4M3.decode(0x08),
        _ => f64::MIN_POSITIVE,
    }
}
