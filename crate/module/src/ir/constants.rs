//! Scalar constants. They are kept as bits; this is where bits become numbers and back.

use std::cmp::Ordering;

use half::{bf16, f16};

use super::{Id, Module, Type};
use crate::grammar::{Opcode, spv::FPEncoding};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatFormat {
    Half,
    Single,
    Double,
    BFloat16,
    E4M3,
    E5M2,
}

impl FloatFormat {
    pub const ALL: [FloatFormat; 6] = [Self::Single, Self::Half, Self::Double, Self::BFloat16, Self::E4M3, Self::E5M2];

    pub fn of(width: u32, encoding: Option<u32>) -> Option<FloatFormat> {
        Self::ALL.into_iter().find(|format| format.width_and_encoding() == (width, encoding))
    }

    pub fn width_and_encoding(self) -> (u32, Option<u32>) {
        match self {
            Self::Half => (16, None),
            Self::Single => (32, None),
            Self::Double => (64, None),
            Self::BFloat16 => (16, Some(FPEncoding::BFloat16KHR)),
            Self::E4M3 => (8, Some(FPEncoding::Float8E4M3EXT)),
            Self::E5M2 => (8, Some(FPEncoding::Float8E5M2EXT)),
        }
    }

    pub fn decode(self, bits: u64) -> f64 {
        match self {
            Self::Half => f16::from_bits(bits as u16).to_f64(),
            Self::Single => f32::from_bits(bits as u32).into(),
            Self::Double => f64::from_bits(bits),
            Self::BFloat16 => bf16::from_bits(bits as u16).to_f64(),
            Self::E5M2 => f16::from_bits((bits as u16) << 8).to_f64(),
            Self::E4M3 if bits & 0x7f == 0x7f => f64::NAN,
            // A half with the same fields has a bias that is greater by 8.
            Self::E4M3 => f16::from_bits(((bits & 0x80) << 8 | (bits & 0x7f) << 7) as u16).to_f64() * 256.0,
        }
    }

    /// An inexact value is given an odd last bit, so that rounding it again to fewer bits is the same as rounding once.
    /// `error` compares the magnitude of `nearest` with that of the exact value.
    pub fn to_odd(nearest: u64, error: Ordering) -> u64 {
        match error {
            Ordering::Equal => nearest,
            Ordering::Less => nearest | 1,
            Ordering::Greater => (nearest - 1) | 1,
        }
    }

    /// The nearest value's bits, ties to even. A number past the format's range becomes infinity, or NaN in E4M3.
    pub fn encode(self, value: f64) -> u64 {
        // `half` drops the low bits of a double, and so takes values just past a tie for ties.
        let odd_single = || {
            let error = f64::from(value as f32).abs().partial_cmp(&value.abs()).unwrap_or(Ordering::Equal);
            f32::from_bits(Self::to_odd((value as f32).to_bits().into(), error) as u32)
        };
        match self {
            Self::Half => f16::from_f32(odd_single()).to_bits().into(),
            Self::Single => (value as f32).to_bits().into(),
            Self::Double => value.to_bits(),
            Self::BFloat16 => bf16::from_f32(odd_single()).to_bits().into(),
            Self::E4M3 | Self::E5M2 if value.is_nan() => 0x7f,
            Self::E4M3 | Self::E5M2 => {
                let (overflow, its_magnitude) = if self == Self::E4M3 { (0x7f, 480.0) } else { (0x7c, 65536.0) };
                let magnitude = |bits| if bits == overflow { its_magnitude } else { self.decode(bits) };
                let rounds_down_to = |&bits: &u64| {
                    let midpoint = magnitude(bits).midpoint(magnitude(bits + 1));
                    value.abs() < midpoint || value.abs() == midpoint && bits % 2 == 0
                };
                (0..overflow).find(rounds_down_to).unwrap_or(overflow) | u64::from(value.is_sign_negative()) << 7
            }
        }
    }
}

/// A scalar type whose values fit in 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Bool,
    Int { width: u32, signed: bool },
    Float(FloatFormat),
}

impl Scalar {
    pub const U32: Scalar = Scalar::Int { width: 32, signed: false };

    pub fn width(self) -> u32 {
        match self {
            Scalar::Bool => 1,
            Scalar::Int { width, .. } => width,
            Scalar::Float(format) => format.width_and_encoding().0,
        }
    }

    /// Clears the bits above the width.
    pub fn truncate(self, bits: u64) -> u64 {
        bits & u64::MAX >> (64 - self.width())
    }

    /// Reads the bits as two's complement.
    pub fn sign_extend(self, bits: u64) -> i64 {
        let unused = 64 - self.width();
        (bits << unused) as i64 >> unused
    }

    /// The bits as a literal holds them: a signed integer is sign-extended, anything else zero-extended.
    pub fn literal_bits(self, bits: u64) -> u64 {
        match self {
            Scalar::Int { signed: true, .. } => self.sign_extend(bits) as u64,
            _ => self.truncate(bits),
        }
    }

    /// The value of a literal's one or two words.
    pub fn bits_in(self, words: &[u32]) -> u64 {
        self.truncate(words.iter().take(2).rev().fold(0, |bits, &word| bits << 32 | u64::from(word)))
    }
}

impl Module {
    pub fn scalar(&self, ty: Id) -> Option<Scalar> {
        match self.ty(ty) {
            Type::Bool => Some(Scalar::Bool),
            Type::Int { width: width @ 1..=64, signed } => Some(Scalar::Int { width, signed }),
            Type::Float { width, encoding } => FloatFormat::of(width, encoding).map(Scalar::Float),
            _ => None,
        }
    }

    /// The type and bits of a scalar constant, or the default of a scalar specialization constant.
    pub fn scalar_value(&self, id: Id) -> Option<(Scalar, u64)> {
        let scalar = self.scalar(self.type_of(id))?;
        let bits = match self.opcode(id) {
            Opcode::ConstantTrue | Opcode::SpecConstantTrue => 1,
            Opcode::ConstantFalse | Opcode::SpecConstantFalse | Opcode::ConstantNull => 0,
            Opcode::Constant | Opcode::SpecConstant => scalar.bits_in(self.words(id)),
            _ => return None,
        };
        Some((scalar, bits))
    }

    /// The zero-extended value of an integer constant that no specialization can change.
    pub fn integer_constant(&self, id: Id) -> Option<u64> {
        match (self.opcode(id), self.scalar_value(id)?) {
            (Opcode::Constant | Opcode::ConstantNull, (Scalar::Int { .. }, bits)) => Some(bits),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::FloatFormat;

    #[test]
    fn eight_bit_floats_encode_to_the_bits_that_they_decode_from() {
        for format in [FloatFormat::E4M3, FloatFormat::E5M2] {
            for bits in (0..256).filter(|&bits| !format.decode(bits).is_nan()) {
                assert_eq!(format.encode(format.decode(bits)), bits, "{format:?}");
            }
        }
    }

    #[test]
    fn eight_bit_floats_have_their_published_ranges() {
        assert_eq!(FloatFormat::E4M3.decode(0x7e), 448.0);
        assert_eq!(FloatFormat::E4M3.decode(0x01), 2f64.powi(-9));
        assert_eq!(FloatFormat::E5M2.decode(0x7b), 57344.0);
        assert!(FloatFormat::E4M3.decode(FloatFormat::E4M3.encode(1000.0)).is_nan());
    }
}
