//! The `math` dialect: GLSL.std.450 for a Shader target, and OpenCL.std for a Kernel one.

use spvlab_ir::grammar::spv::{CL, GL};
use spvlab_ir::grammar::{ExtSet, Opcode};
use spvlab_ir::ir::{Id, Scalar};
use spvlab_ir::text::tokens::{Outcome, error};

use super::Converter;
use super::types::Number;
use super::values::{Name, Value};

/// How one kind of target computes a function.
#[derive(Clone, Copy)]
enum How {
    /// An instruction of the target's extended set.
    Set(u32),
    Core(Opcode),
    /// A core op that gives truth values.
    Test(Opcode),
    Steps(fn(&mut Converter, Number, &[Id]) -> Id),
    Lacking,
}

use How::*;

/// The name, the number of operands, whether they are floats, and how a shader and a kernel compute it.
#[rustfmt::skip]
const FUNCTIONS: [(&str, usize, bool, How, How); 45] = [
    ("math.absf", 1, true, Set(GL::FAbs), Set(CL::fabs)),
    ("math.absi", 1, false, Set(GL::SAbs), Set(CL::s_abs)),
    ("math.ceil", 1, true, Set(GL::Ceil), Set(CL::ceil)),
    ("math.floor", 1, true, Set(GL::Floor), Set(CL::floor)),
    ("math.trunc", 1, true, Set(GL::Trunc), Set(CL::trunc)),
    ("math.roundeven", 1, true, Set(GL::RoundEven), Set(CL::rint)),
    ("math.round", 1, true, Steps(round), Set(CL::round)),
    ("math.sqrt", 1, true, Set(GL::Sqrt), Set(CL::sqrt)),
    ("math.rsqrt", 1, true, Set(GL::InverseSqrt), Set(CL::rsqrt)),
    ("math.cbrt", 1, true, Lacking, Set(CL::cbrt)),
    ("math.exp", 1, true, Set(GL::Exp), Set(CL::exp)),
    ("math.exp2", 1, true, Set(GL::Exp2), Set(CL::exp2)),
    ("math.expm1", 1, true, Steps(expm1), Set(CL::expm1)),
    ("math.log", 1, true, Set(GL::Log), Set(CL::log)),
    ("math.log2", 1, true, Set(GL::Log2), Set(CL::log2)),
    ("math.log10", 1, true, Steps(log10), Set(CL::log10)),
    ("math.log1p", 1, true, Steps(log1p), Set(CL::log1p)),
    ("math.powf", 2, true, Steps(power), Set(CL::pow)),
    ("math.sin", 1, true, Set(GL::Sin), Set(CL::sin)),
    ("math.cos", 1, true, Set(GL::Cos), Set(CL::cos)),
    ("math.tan", 1, true, Set(GL::Tan), Set(CL::tan)),
    ("math.asin", 1, true, Set(GL::Asin), Set(CL::asin)),
    ("math.acos", 1, true, Set(GL::Acos), Set(CL::acos)),
    ("math.atan", 1, true, Set(GL::Atan), Set(CL::atan)),
    ("math.atan2", 2, true, Set(GL::Atan2), Set(CL::atan2)),
    ("math.sinh", 1, true, Set(GL::Sinh), Set(CL::sinh)),
    ("math.cosh", 1, true, Set(GL::Cosh), Set(CL::cosh)),
    ("math.tanh", 1, true, Set(GL::Tanh), Set(CL::tanh)),
    ("math.asinh", 1, true, Set(GL::Asinh), Set(CL::asinh)),
    ("math.acosh", 1, true, Set(GL::Acosh), Set(CL::acosh)),
    ("math.atanh", 1, true, Set(GL::Atanh), Set(CL::atanh)),
    ("math.erf", 1, true, Lacking, Set(CL::erf)),
    ("math.erfc", 1, true, Lacking, Set(CL::erfc)),
    ("math.copysign", 2, true, Steps(copy_sign), Set(CL::copysign)),
    ("math.fma", 3, true, Set(GL::Fma), Set(CL::fma)),
    ("vector.fma", 3, true, Set(GL::Fma), Set(CL::fma)),
    ("math.clampf", 3, true, Set(GL::FClamp), Set(CL::fclamp)),
    ("math.ctlz", 1, false, Steps(leading_zeros), Set(CL::clz)),
    ("math.cttz", 1, false, Steps(trailing_zeros), Set(CL::ctz)),
    ("math.ctpop", 1, false, Steps(ones), Set(CL::popcount)),
    ("math.isnan", 1, true, Test(Opcode::IsNan), Test(Opcode::IsNan)),
    ("math.isinf", 1, true, Test(Opcode::IsInf), Test(Opcode::IsInf)),
    ("math.isfinite", 1, true, Steps(is_finite), Test(Opcode::IsFinite)),
    ("math.isnormal", 1, true, Lacking, Test(Opcode::IsNormal)),
    ("arith.negf", 1, true, Core(Opcode::FNegate), Core(Opcode::FNegate)),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.iter().map(|&(name, ..)| name).chain(["math.fpowi"])
}

impl<'t> Converter<'t> {
    /// The first instruction in a shader, and the second in a kernel.
    pub(super) fn extended(&mut self, gl: u32, cl: u32, ty: Number, operands: &[Id]) -> Id {
        let ((set, number), ty) =
            (if self.is_kernel { (ExtSet::CL, cl) } else { (ExtSet::GL, gl) }, self.lower_number(ty));
        self.b.extended(set, number, ty, operands)
    }

    fn glsl(&mut self, number: u32, ty: Number, operands: &[Id]) -> Id {
        self.extended(number, number, ty, operands)
    }

    pub(super) fn math(&mut self, op: Name<'t>) -> Option<Outcome<Value>> {
        if op.text == "math.fpowi" {
            return Some(self.integer_power(op));
        }
        let &(_, count, on_floats, shader, kernel) = FUNCTIONS.iter().find(|(name, ..)| *name == op.text)?;
        Some(self.math_operands(op, count).and_then(|(operands, ty)| {
            self.expect_kind(op, ty, on_floats)?;
            let result = match if self.is_kernel { kernel } else { shader } {
                Set(number) => self.extended(number, number, ty, &operands),
                Core(opcode) => self.emit(opcode, ty, &operands),
                Test(opcode) => self.test(opcode, ty, &operands),
                Steps(steps) => steps(self, ty, &operands),
                Lacking => {
                    return Err(error(
                        op.span,
                        format!("`{}` needs a Kernel target: shaders have no such instruction", op.text),
                    ));
                }
            };
            Ok(Value::new(result, if matches!(kernel, Test(_)) { ty.of(Scalar::Bool) } else { ty }))
        }))
    }

    fn math_operands(&mut self, op: Name, count: usize) -> Outcome<(Vec<Id>, Number)> {
        let operands = if op.text == "math.clampf" {
            let value = self.operand()?;
            self.lex.expect_text("to [")?;
            let [low, high] = self.operands()?;
            self.lex.expect(b']').map(|()| vec![value, low, high])?
        } else {
            self.counted_operands(count)?
        };
        let ty = self.trailing_type()?;
        Ok((operands.iter().map(|operand| self.typed(operand, ty)).collect(), ty))
    }

    /// The sign comes from the integer, since a float may be too coarse to tell odd from even.
    fn integer_power(&mut self, op: Name) -> Outcome<Value> {
        let ([base, exponent], ty) = (self.operands()?, self.trailing_type()?);
        let integer = self.lex.expect(b',').and_then(|()| self.number_type())?;
        self.expect_kind(op, ty, true).and_then(|()| self.expect_kind(op, integer, false))?;
        let (base, exponent) = (self.typed(&base, ty), self.typed(&exponent, integer));
        let floats = [self.extended(GL::FAbs, CL::fabs, ty, &[base]), self.emit(Opcode::ConvertSToF, ty, &[exponent])];
        let (size, signed) = if self.is_kernel {
            let size = self.extended(GL::Pow, CL::pow, ty, &floats);
            (size, self.extended(CL::copysign, CL::copysign, ty, &[size, base]))
        } else {
            let size = self.glsl(GL::Pow, ty, &floats);
            let size = one_at_zero(self, ty, floats[1], size);
            let (is_negative, negated) = (self.is_negative(ty, base), self.emit(Opcode::FNegate, ty, &[size]));
            (size, self.emit(Opcode::Select, ty, &[is_negative, negated, size]))
        };
        let parity = self.with_constant(Opcode::BitwiseAnd, integer, exponent, 1.0);
        let is_odd = self.with_constant(Opcode::IEqual, integer, parity, 1.0);
        Ok(Value::new(self.emit(Opcode::Select, ty, &[is_odd, signed, size]), ty))
    }

    /// An op on a value and a constant.
    fn with_constant(&mut self, opcode: Opcode, ty: Number, value: Id, constant: f64) -> Id {
        let constant = self.splat(ty, constant);
        let is_test = opcode.info().class == spvlab_ir::grammar::Class::RelationalAndLogical;
        self.emit(opcode, if is_test { ty.of(Scalar::Bool) } else { ty }, &[value, constant])
    }
}

fn expm1(c: &mut Converter, ty: Number, operands: &[Id]) -> Id {
    let power = c.glsl(GL::Exp, ty, operands);
    let usual = c.with_constant(Opcode::FSub, ty, power, 1.0);
    series_near_zero(c, ty, operands[0], [1.0 / 2.0, 1.0 / 6.0, 1.0 / 24.0], usual)
}

fn log1p(c: &mut Converter, ty: Number, operands: &[Id]) -> Id {
    let sum = c.with_constant(Opcode::FAdd, ty, operands[0], 1.0);
    let usual = c.glsl(GL::Log, ty, &[sum]);
    series_near_zero(c, ty, operands[0], [-1.0 / 2.0, 1.0 / 3.0, -1.0 / 4.0], usual)
}

/// Adding 1 loses a small `x`, so there the result is `x` and its next three powers, with these factors.
fn series_near_zero(c: &mut Converter, ty: Number, x: Id, factors: [f64; 3], usual: Id) -> Id {
    let highest = c.with_constant(Opcode::FMul, ty, x, factors[2]);
    let series = [factors[1], factors[0], 1.0].into_iter().fold(highest, |higher, factor| {
        let sum = c.with_constant(Opcode::FAdd, ty, higher, factor);
        c.emit(Opcode::FMul, ty, &[sum, x])
    });
    let size = c.glsl(GL::FAbs, ty, &[x]);
    let is_small = c.with_constant(Opcode::FOrdLessThan, ty, size, 1.0 / 32.0);
    c.emit(Opcode::Select, ty, &[is_small, series, usual])
}

fn log10(c: &mut Converter, ty: Number, operands: &[Id]) -> Id {
    let natural = c.glsl(GL::Log, ty, operands);
    c.with_constant(Opcode::FMul, ty, natural, std::f64::consts::LOG10_E)
}

/// Halves go away from zero, which GLSL's `Round` does not promise.
fn round(c: &mut Converter, ty: Number, operands: &[Id]) -> Id {
    let whole = c.glsl(GL::Trunc, ty, operands);
    let rest = c.emit(Opcode::FSub, ty, &[operands[0], whole]);
    let (distance, sign) = (c.glsl(GL::FAbs, ty, &[rest]), c.glsl(GL::FSign, ty, operands));
    let (is_far, further) =
        (c.with_constant(Opcode::FOrdGreaterThanEqual, ty, distance, 0.5), c.emit(Opcode::FAdd, ty, &[whole, sign]));
    c.emit(Opcode::Select, ty, &[is_far, further, whole])
}

/// GLSL's `Pow` is undefined for a negative base, and for 0 to the power of 0.
fn power(c: &mut Converter, ty: Number, operands: &[Id]) -> Id {
    let (base, exponent) = (operands[0], operands[1]);
    let magnitude = c.glsl(GL::FAbs, ty, &[base]);
    let positive = c.glsl(GL::Pow, ty, &[magnitude, exponent]);
    let half = c.with_constant(Opcode::FMul, ty, exponent, 0.5);
    let parity = c.glsl(GL::Fract, ty, &[half]);
    let [is_even, is_odd] = [0.0, 0.5].map(|fraction| c.with_constant(Opcode::FOrdEqual, ty, parity, fraction));
    let (negated, nan) = (c.emit(Opcode::FNegate, ty, &[positive]), c.splat(ty, f64::NAN));
    let unless_even = c.emit(Opcode::Select, ty, &[is_odd, negated, nan]);
    let (if_negative, is_negative) =
        (c.emit(Opcode::Select, ty, &[is_even, positive, unless_even]), c.is_negative(ty, base));
    let result = c.emit(Opcode::Select, ty, &[is_negative, if_negative, positive]);
    one_at_zero(c, ty, exponent, result)
}

fn one_at_zero(c: &mut Converter, ty: Number, exponent: Id, power: Id) -> Id {
    let (is_zero, one) = (c.with_constant(Opcode::FOrdEqual, ty, exponent, 0.0), c.splat(ty, 1));
    c.emit(Opcode::Select, ty, &[is_zero, one, power])
}

fn copy_sign(c: &mut Converter, ty: Number, operands: &[Id]) -> Id {
    let width = ty.scalar.width();
    let (bits, sign) = (ty.of(Scalar::Int { width, signed: false }), 1u64 << (width - 1));
    let parts = [(operands[0], sign - 1), (operands[1], sign)].map(|(value, mask)| {
        let (value, mask) = (c.emit(Opcode::Bitcast, bits, &[value]), c.lanes_constant(bits, &[mask]));
        c.emit(Opcode::BitwiseAnd, bits, &[value, mask])
    });
    let joined = c.emit(Opcode::BitwiseOr, bits, &parts);
    c.emit(Opcode::Bitcast, ty, &[joined])
}

/// The highest bit of 0 is -1, which gives the width.
fn leading_zeros(c: &mut Converter, ty: Number, operands: &[Id]) -> Id {
    count_bits(c, ty, operands[0], Counted::ZerosFromTop, |c, word, value, width| {
        let (top, highest) = (c.splat(word, width - 1), c.glsl(GL::FindUMsb, word, &[value]));
        c.emit(Opcode::ISub, word, &[top, highest])
    })
}

fn trailing_zeros(c: &mut Converter, ty: Number, operands: &[Id]) -> Id {
    count_bits(c, ty, operands[0], Counted::ZerosFromBottom, |c, word, value, width| {
        let (lowest, width) = (c.glsl(GL::FindILsb, word, &[value]), c.splat(word, width));
        c.glsl(GL::UMin, word, &[lowest, width])
    })
}

fn ones(c: &mut Converter, ty: Number, operands: &[Id]) -> Id {
    count_bits(c, ty, operands[0], Counted::Ones, |c, word, value, _| c.emit(Opcode::BitCount, word, &[value]))
}

#[derive(PartialEq)]
enum Counted {
    Ones,
    ZerosFromTop,
    ZerosFromBottom,
}

/// Vulkan counts bits only in 32-bit words. `count` gets one, and how many of its bits are the value's.
fn count_bits(
    c: &mut Converter,
    ty: Number,
    value: Id,
    counted: Counted,
    count: fn(&mut Converter, Number, Id, u32) -> Id,
) -> Id {
    let (width, word) = (ty.scalar.width(), ty.of(Scalar::U32));
    if width == 32 {
        return count(c, ty, value, width);
    }
    let count_in = |c: &mut Converter, value: Id| {
        let low = c.emit(Opcode::UConvert, word, &[value]);
        count(c, word, low, width.min(32))
    };
    let mut total = count_in(c, value);
    if width == 64 {
        let shifted = c.with_constant(Opcode::ShiftRightLogical, ty, value, 32.0);
        let high = count_in(c, shifted);
        let (first, both) =
            (if counted == Counted::ZerosFromTop { high } else { total }, c.emit(Opcode::IAdd, word, &[total, high]));
        total = both;
        if counted != Counted::Ones {
            let goes_on = c.with_constant(Opcode::IEqual, word, first, 32.0);
            total = c.emit(Opcode::Select, word, &[goes_on, both, first]);
        }
    }
    c.emit(Opcode::UConvert, ty, &[total])
}

fn is_finite(c: &mut Converter, ty: Number, operands: &[Id]) -> Id {
    let tests = [Opcode::IsNan, Opcode::IsInf].map(|opcode| c.test(opcode, ty, operands));
    let is_special = c.test(Opcode::LogicalOr, ty, &tests);
    c.test(Opcode::LogicalNot, ty, &[is_special])
}
