//! The types of one operation, and with them the ways from bits to numbers and back.

use super::{Rounding, rounding};
use crate::grammar::spv::ExecutionMode;
use crate::ir::{FloatFormat, Scalar};

/// Why the specification gives an operation no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undefined {
    DivisionByZero,
    DivisionOverflow,
    NegativeRemainder,
    FloatRemainderByZero,
    OversizedShift,
    OversizedBitField,
    Overflow,
    OutOfRange,
    OutOfDomain,
    ReversedBounds,
    SingularMatrix,
}

impl Undefined {
    /// Whether merely executing the operation is a fault. Otherwise only using its result is.
    pub fn is_behaviour(self) -> bool {
        matches!(self, Undefined::DivisionByZero | Undefined::DivisionOverflow)
    }

    /// What the operation does, to follow its name in a sentence.
    pub fn describe(self) -> &'static str {
        match self {
            Undefined::DivisionByZero => "divides by zero",
            Undefined::DivisionOverflow => "divides the most negative integer by -1",
            Undefined::NegativeRemainder => "has a negative operand, which Vulkan does not allow",
            Undefined::FloatRemainderByZero => "takes the remainder of a division by zero",
            Undefined::OversizedShift => "shifts by its operand's width or more",
            Undefined::OversizedBitField => "names a bit field that runs past its operand's width",
            Undefined::Overflow => "overflows, though it is decorated as never wrapping",
            Undefined::OutOfRange => "converts a NaN, or a number that does not fit in the result",
            Undefined::OutOfDomain => "has an operand outside its domain",
            Undefined::ReversedBounds => "has a lower bound that is not below its upper bound",
            Undefined::SingularMatrix => "inverts a singular matrix",
        }
    }
}

/// One lane of a result. An undefined one still has bits: the ones that most hardware gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub bits: u64,
    pub undefined: Option<Undefined>,
}

impl From<u64> for Outcome {
    #[inline]
    fn from(bits: u64) -> Outcome {
        Outcome { bits, undefined: None }
    }
}

impl From<bool> for Outcome {
    #[inline]
    fn from(truth: bool) -> Outcome {
        u64::from(truth).into()
    }
}

impl Outcome {
    /// An earlier reason stays.
    #[inline]
    pub(super) fn undefined_if(self, condition: bool, why: Undefined) -> Outcome {
        Outcome { undefined: self.undefined.or(condition.then_some(why)), ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Context {
    /// The scalars of the first operand, the second and the result.
    pub operand: Scalar,
    pub second: Scalar,
    pub result: Scalar,
    /// Of the first operand: a vector's components, or those of a matrix's column.
    pub(super) rows: usize,
    /// From a decoration. Without one, floats round to nearest, and conversions to integers toward zero.
    pub rounding: Option<Rounding>,
    /// Whether a subnormal result becomes zero.
    pub(super) flushes: bool,
    pub(super) saturates: bool,
    pub(super) is_vulkan: bool,
    // What follows is derived from the scalars, once.
    pub(super) width: u32,
    result_mask: u64,
    operand_format: FloatFormat,
    pub(super) result_format: FloatFormat,
}

impl Context {
    pub fn new(operand: Scalar, second: Scalar, result: Scalar) -> Context {
        let format = |scalar| if let Scalar::Float(format) = scalar { format } else { FloatFormat::Double };
        Context {
            operand,
            second,
            result,
            rows: 1,
            rounding: None,
            flushes: false,
            saturates: false,
            is_vulkan: false,
            width: operand.width(),
            result_mask: result.truncate(u64::MAX),
            operand_format: format(operand),
            result_format: format(result),
        }
    }

    /// An operand as a signed integer.
    #[inline]
    pub(super) fn s(&self, bits: u64) -> i64 {
        (bits << (64 - self.width)) as i64 >> (64 - self.width)
    }

    /// An operand as a signed integer that no sum or product can overflow.
    #[inline]
    pub(super) fn wide(&self, bits: u64) -> i128 {
        self.s(bits).into()
    }

    /// An operand as a float.
    #[inline]
    pub(super) fn f(&self, bits: u64) -> f64 {
        match self.operand_format {
            FloatFormat::Single => f32::from_bits(bits as u32).into(),
            format => format.decode(bits),
        }
    }

    pub(super) fn sign_bit(&self) -> u64 {
        1 << (self.width - 1)
    }

    #[inline]
    pub(super) fn int(&self, bits: u64) -> Outcome {
        (bits & self.result_mask).into()
    }

    #[inline]
    pub(super) fn signed(&self, value: impl Into<i128>) -> Outcome {
        self.int(value.into() as u64)
    }

    /// The nearest integer that the result can hold, read as signed or not.
    pub(super) fn saturated(&self, value: i128, is_signed: bool) -> Outcome {
        let highest = i128::from(self.result_mask >> u32::from(is_signed));
        self.signed(value.clamp(if is_signed { -highest - 1 } else { 0 }, highest))
    }

    /// Every NaN becomes the same one, since hosts differ in which they produce.
    #[inline]
    pub fn float(&self, value: f64) -> Outcome {
        match (self.result_format, self.rounding) {
            (FloatFormat::Single, None) if !value.is_nan() && !self.flushes => {
                u64::from((value as f32).to_bits()).into()
            }
            (format, rounding) => {
                let bits = rounding.unwrap_or(Rounding::NearestEven).float(format, value);
                let is_flushed = self.flushes && format.decode(bits).abs() < rounding::least_normal(self.result);
                if is_flushed { format.encode(0f64.copysign(value)) } else { bits }.into()
            }
        }
    }

    /// Follows an entry point's execution mode, if it is one that controls floats as wide as the result.
    pub fn follow(&mut self, mode: u32, width: u32) {
        match mode {
            _ if !matches!(self.result, Scalar::Float(_)) || self.result.width() != width => {}
            ExecutionMode::RoundingModeRTZ => _ = self.rounding.get_or_insert(Rounding::TowardZero),
            ExecutionMode::DenormFlushToZero => self.flushes = true,
            _ => {}
        }
    }

    /// Rounds an intermediate result as the result would be.
    pub(super) fn rounded(&self, value: f64) -> f64 {
        self.result_format.decode(self.float(value).bits)
    }
}
