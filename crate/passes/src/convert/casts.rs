//! The ops that change a value's type.

use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::{Id, Scalar};
use spvlab_ir::text::tokens::{Outcome, error};

use super::Converter;
use super::types::Number;
use super::values::{Name, Value};

#[derive(Clone, Copy)]
enum Cast {
    Integer { is_signed: bool },
    Float,
    ToFloat { is_signed: bool },
    FromFloat { is_signed: bool },
    Bits,
}

/// What a cast asks of the two types besides their kinds, in words and as a test.
type Rule = (&'static str, fn(Number, Number) -> bool);

const WIDER: Rule = ("to a wider type of the same kind", |from, to| {
    to.scalar.width() > from.scalar.width() && !from.is_index && !to.is_index
});
const NARROWER: Rule = ("to a narrower type of the same kind", |from, to| WIDER.1(to, from));
const INDEX: Rule = ("between `index` and an integer", |from, to| from.is_index != to.is_index);
const TO_FLOAT: Rule = ("from an integer to a float", |from, _| !from.is_index);
const FROM_FLOAT: Rule = ("from a float to an integer", |_, to| !to.is_index);
const SAME_SIZE: Rule =
    ("between types of one size", |from, to| from.scalar.width() * from.count() == to.scalar.width() * to.count());

const CASTS: [(&str, Cast, Rule); 15] = [
    ("arith.extsi", Cast::Integer { is_signed: true }, WIDER),
    ("arith.extui", Cast::Integer { is_signed: false }, WIDER),
    ("arith.trunci", Cast::Integer { is_signed: false }, NARROWER),
    ("arith.index_cast", Cast::Integer { is_signed: true }, INDEX),
    ("arith.index_castui", Cast::Integer { is_signed: false }, INDEX),
    ("index.casts", Cast::Integer { is_signed: true }, INDEX),
    ("index.castu", Cast::Integer { is_signed: false }, INDEX),
    ("arith.extf", Cast::Float, WIDER),
    ("arith.truncf", Cast::Float, NARROWER),
    ("arith.sitofp", Cast::ToFloat { is_signed: true }, TO_FLOAT),
    ("arith.uitofp", Cast::ToFloat { is_signed: false }, TO_FLOAT),
    ("arith.fptosi", Cast::FromFloat { is_signed: true }, FROM_FLOAT),
    ("arith.fptoui", Cast::FromFloat { is_signed: false }, FROM_FLOAT),
    ("arith.bitcast", Cast::Bits, SAME_SIZE),
    ("vector.bitcast", Cast::Bits, SAME_SIZE),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    CASTS.iter().map(|&(name, ..)| name)
}

impl<'t> Converter<'t> {
    pub(super) fn cast(&mut self, op: Name<'t>) -> Option<Outcome<Value>> {
        let &(_, cast, (wanted, holds)) = CASTS.iter().find(|(name, ..)| *name == op.text)?;
        Some(self.operand().and_then(|operand| {
            let from = self.trailing_type()?;
            let to = self.lex.expect_text("to").and_then(|()| self.number_type())?;
            let kinds = match cast {
                Cast::Integer { .. } => [false, false],
                Cast::Float => [true, true],
                Cast::ToFloat { .. } => [false, true],
                Cast::FromFloat { .. } => [true, false],
                Cast::Bits => [from.is_float(), to.is_float()],
            };
            let keeps_shape = from.lanes == to.lanes || op.text == "vector.bitcast";
            if kinds != [from.is_float(), to.is_float()] || !keeps_shape || !holds(from, to) {
                return Err(error(op.span, format!("`{}` goes {wanted}, and not from {from} to {to}", op.text)));
            }
            let value = self.typed(&operand, from);
            Ok(Value::new(self.convert(cast, value, from, to), to))
        }))
    }

    fn convert(&mut self, cast: Cast, value: Id, from: Number, to: Number) -> Id {
        let opcode = match cast {
            Cast::Integer { is_signed } => return self.resize(value, from, to, is_signed),
            Cast::ToFloat { is_signed } if from.scalar == Scalar::Bool => {
                return self.resize(value, from, to, is_signed);
            }
            Cast::FromFloat { .. } if to.scalar == Scalar::Bool => {
                let whole = self.emit(Opcode::ConvertFToS, to.of(Scalar::U32), &[value]);
                return self.resize(whole, to.of(Scalar::U32), to, false);
            }
            Cast::Bits if from.scalar == to.scalar => return value,
            Cast::Bits => Opcode::Bitcast,
            Cast::Float => Opcode::FConvert,
            Cast::ToFloat { is_signed } => [Opcode::ConvertUToF, Opcode::ConvertSToF][usize::from(is_signed)],
            Cast::FromFloat { is_signed } => [Opcode::ConvertFToU, Opcode::ConvertFToS][usize::from(is_signed)],
        };
        self.emit(opcode, to, &[value])
    }

    /// An integer at another width. SPIR-V's truth values are no integers, so they are selected from and tested for.
    pub(super) fn resize(&mut self, value: Id, from: Number, to: Number, is_signed: bool) -> Id {
        match (from.scalar, to.scalar) {
            _ if from.scalar == to.scalar => value,
            (Scalar::Bool, _) => {
                let [set, clear] = [if is_signed { -1 } else { 1 }, 0].map(|number| self.splat(to, number));
                self.emit(Opcode::Select, to, &[value, set, clear])
            }
            (_, Scalar::Bool) => {
                let one = self.splat(from, 1);
                let lowest = self.emit(Opcode::BitwiseAnd, from, &[value, one]);
                self.test(Opcode::IEqual, from, &[lowest, one])
            }
            _ => self.emit(if is_signed { Opcode::SConvert } else { Opcode::UConvert }, to, &[value]),
        }
    }
}
