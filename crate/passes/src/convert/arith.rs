//! The `arith` and `index` dialects, but for their casts.

use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::{CL, GL};
use spvlab_ir::ir::{Id, Operands, Scalar};
use spvlab_ir::text::tokens::{Outcome, error, scalar_bits};

use super::Converter;
use super::types::Number;
use super::values::{Name, Value};

/// How to compute a function of two operands.
#[derive(Clone, Copy)]
pub enum Binary {
    Core(Opcode),
    /// The instructions of GLSL.std.450 and of OpenCL.std.
    Extended(u32, u32),
    /// Likewise, but a NaN in either operand is the result.
    KeepingNan(u32, u32),
    SignedRemainder,
    Rounded {
        is_signed: bool,
        is_up: bool,
    },
}

use Binary::*;

/// The name in `arith`, the name in `index` if it has one, and whether the op is on floats.
#[rustfmt::skip]
const BINARY: [(&str, &str, bool, Binary); 29] = [
    ("arith.addi", "index.add", false, Core(Opcode::IAdd)),
    ("arith.subi", "index.sub", false, Core(Opcode::ISub)),
    ("arith.muli", "index.mul", false, Core(Opcode::IMul)),
    ("arith.divsi", "index.divs", false, Core(Opcode::SDiv)),
    ("arith.divui", "index.divu", false, Core(Opcode::UDiv)),
    ("arith.remsi", "index.rems", false, SignedRemainder),
    ("arith.remui", "index.remu", false, Core(Opcode::UMod)),
    ("arith.ceildivsi", "index.ceildivs", false, Rounded { is_signed: true, is_up: true }),
    ("arith.ceildivui", "index.ceildivu", false, Rounded { is_signed: false, is_up: true }),
    ("arith.floordivsi", "index.floordivs", false, Rounded { is_signed: true, is_up: false }),
    ("arith.andi", "index.and", false, Core(Opcode::BitwiseAnd)),
    ("arith.ori", "index.or", false, Core(Opcode::BitwiseOr)),
    ("arith.xori", "index.xor", false, Core(Opcode::BitwiseXor)),
    ("arith.shli", "index.shl", false, Core(Opcode::ShiftLeftLogical)),
    ("arith.shrsi", "index.shrs", false, Core(Opcode::ShiftRightArithmetic)),
    ("arith.shrui", "index.shru", false, Core(Opcode::ShiftRightLogical)),
    ("arith.maxsi", "index.maxs", false, Extended(GL::SMax, CL::s_max)),
    ("arith.maxui", "index.maxu", false, Extended(GL::UMax, CL::u_max)),
    ("arith.minsi", "index.mins", false, Extended(GL::SMin, CL::s_min)),
    ("arith.minui", "index.minu", false, Extended(GL::UMin, CL::u_min)),
    ("arith.addf", "", true, Core(Opcode::FAdd)),
    ("arith.subf", "", true, Core(Opcode::FSub)),
    ("arith.mulf", "", true, Core(Opcode::FMul)),
    ("arith.divf", "", true, Core(Opcode::FDiv)),
    ("arith.remf", "", true, Core(Opcode::FRem)),
    ("arith.maxnumf", "", true, Extended(GL::NMax, CL::fmax)),
    ("arith.minnumf", "", true, Extended(GL::NMin, CL::fmin)),
    ("arith.maximumf", "", true, KeepingNan(GL::FMax, CL::fmax)),
    ("arith.minimumf", "", true, KeepingNan(GL::FMin, CL::fmin)),
];

#[rustfmt::skip]
const INTEGER_PREDICATES: [(&str, Opcode); 10] = [
    ("eq", Opcode::IEqual), ("ne", Opcode::INotEqual),
    ("slt", Opcode::SLessThan), ("sle", Opcode::SLessThanEqual),
    ("sgt", Opcode::SGreaterThan), ("sge", Opcode::SGreaterThanEqual),
    ("ult", Opcode::ULessThan), ("ule", Opcode::ULessThanEqual),
    ("ugt", Opcode::UGreaterThan), ("uge", Opcode::UGreaterThanEqual),
];

#[rustfmt::skip]
const FLOAT_PREDICATES: [(&str, Opcode); 16] = [
    ("oeq", Opcode::FOrdEqual), ("one", Opcode::FOrdNotEqual),
    ("olt", Opcode::FOrdLessThan), ("ole", Opcode::FOrdLessThanEqual),
    ("ogt", Opcode::FOrdGreaterThan), ("oge", Opcode::FOrdGreaterThanEqual),
    ("ueq", Opcode::FUnordEqual), ("une", Opcode::FUnordNotEqual),
    ("ult", Opcode::FUnordLessThan), ("ule", Opcode::FUnordLessThanEqual),
    ("ugt", Opcode::FUnordGreaterThan), ("uge", Opcode::FUnordGreaterThanEqual),
    ("ord", Opcode::Ordered), ("uno", Opcode::Unordered),
    ("false", Opcode::ConstantFalse), ("true", Opcode::ConstantTrue),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    BINARY.iter().flat_map(|&(arith, index, ..)| [arith, index])
}

/// Whether the op with this name is on floats, and how to compute it.
pub fn binary_named(name: &str) -> Option<(bool, Binary)> {
    BINARY
        .iter()
        .find(|&&(arith, index, ..)| name == arith || name == index)
        .map(|&(.., on_floats, how)| (on_floats, how))
}

impl<'t> Converter<'t> {
    pub(super) fn expect_kind(&mut self, op: Name, ty: Number, is_float: bool) -> Outcome<()> {
        let kind = if is_float { "floats" } else { "integers" };
        if ty.is_float() == is_float {
            Ok(())
        } else {
            Err(error(op.span, format!("`{}` takes {kind}, not {ty}", op.text)))
        }
    }

    /// The type of an op of either dialect: those of `index` do not spell it.
    fn operand_type(&mut self, op: Name) -> Outcome<Number> {
        if op.text.starts_with("index.") { self.skip_hints().map(|()| Number::INDEX) } else { self.trailing_type() }
    }

    pub(super) fn arithmetic(&mut self, op: Name<'t>) -> Option<Outcome<Value>> {
        let (on_floats, how) = binary_named(op.text)?;
        Some(self.operands().and_then(|operands: [_; 2]| {
            let ty = self.operand_type(op)?;
            self.expect_kind(op, ty, on_floats)?;
            let operands = operands.map(|operand| self.typed(&operand, ty));
            Ok(Value::new(self.binary(how, ty, operands), ty))
        }))
    }

    /// The greater or the lesser, where -0 is less than 0. A sum of zeros is negative only if both are.
    fn extreme(&mut self, gl: u32, cl: u32, ty: Number, [a, b]: [Id; 2]) -> Id {
        let (usual, zero) = (self.extended(gl, cl, ty, &[a, b]), self.splat(ty, 0));
        let tests = [a, b].map(|operand| self.test(Opcode::FOrdEqual, ty, &[operand, zero]));
        let are_zeros = self.test(Opcode::LogicalAnd, ty, &tests);
        let of_zeros = if gl == GL::FMax {
            self.emit(Opcode::FAdd, ty, &[a, b])
        } else {
            let negated = self.emit(Opcode::FNegate, ty, &[a]);
            let sum = self.emit(Opcode::FSub, ty, &[negated, b]);
            self.emit(Opcode::FNegate, ty, &[sum])
        };
        self.emit(Opcode::Select, ty, &[are_zeros, of_zeros, usual])
    }

    pub(super) fn binary(&mut self, how: Binary, ty: Number, [a, b]: [Id; 2]) -> Id {
        match how {
            _ if ty.scalar == Scalar::Bool => self.on_truth_values(how, ty, [a, b]),
            Core(opcode) => self.emit(opcode, ty, &[a, b]),
            Extended(gl, cl) => self.extended(gl, cl, ty, &[a, b]),
            KeepingNan(gl, cl) => [a, b].into_iter().fold(self.extreme(gl, cl, ty, [a, b]), |result, operand| {
                let is_nan = self.test(Opcode::IsNan, ty, &[operand]);
                self.emit(Opcode::Select, ty, &[is_nan, operand, result])
            }),
            // Vulkan leaves OpSRem undefined for negative operands. The sign is tested directly, and not by comparing
            // the dividend with its absolute value, which would take the most negative integer for a positive one.
            SignedRemainder => {
                let magnitudes = [a, b].map(|operand| self.extended(GL::SAbs, CL::s_abs, ty, &[operand]));
                let remainder = self.emit(Opcode::UMod, ty, &magnitudes);
                let (is_negative, negated) = (self.is_negative(ty, a), self.emit(Opcode::SNegate, ty, &[remainder]));
                self.emit(Opcode::Select, ty, &[is_negative, negated, remainder])
            }
            Rounded { is_signed, is_up } => {
                let quotient = self.emit(if is_signed { Opcode::SDiv } else { Opcode::UDiv }, ty, &[a, b]);
                let product = self.emit(Opcode::IMul, ty, &[quotient, b]);
                let mut is_off = self.test(Opcode::INotEqual, ty, &[product, a]);
                if is_signed {
                    let signs = [a, b].map(|operand| self.is_negative(ty, operand));
                    let is_cut =
                        self.test(if is_up { Opcode::LogicalEqual } else { Opcode::LogicalNotEqual }, ty, &signs);
                    is_off = self.test(Opcode::LogicalAnd, ty, &[is_off, is_cut]);
                }
                let one = self.splat(ty, 1);
                let moved = self.emit(if is_up { Opcode::IAdd } else { Opcode::ISub }, ty, &[quotient, one]);
                self.emit(Opcode::Select, ty, &[is_off, moved, quotient])
            }
        }
    }

    pub(super) fn is_negative(&mut self, ty: Number, value: Id) -> Id {
        let zero = self.splat(ty, 0);
        self.test(if ty.is_float() { Opcode::FOrdLessThan } else { Opcode::SLessThan }, ty, &[value, zero])
    }

    /// An `i1` is 0 or 1, or read with a sign 0 or -1. Whatever divides by it or shifts by it
    /// changes nothing where it is defined.
    fn on_truth_values(&mut self, how: Binary, ty: Number, [a, b]: [Id; 2]) -> Id {
        let opcode = match how {
            Core(Opcode::BitwiseAnd | Opcode::IMul) | Extended(GL::UMin | GL::SMax, _) => Opcode::LogicalAnd,
            Core(Opcode::BitwiseOr) | Extended(..) => Opcode::LogicalOr,
            Core(Opcode::BitwiseXor | Opcode::IAdd | Opcode::ISub) => Opcode::LogicalNotEqual,
            Core(Opcode::UMod) | SignedRemainder => return self.splat(ty, 0),
            _ => return a,
        };
        self.emit(opcode, ty, &[a, b])
    }

    pub(super) fn constant(&mut self, op: Name) -> Outcome<Vec<Value>> {
        self.skip_hints()?;
        let literal = |c: &mut Self| match c.lex.peek() {
            b'0'..=b'9' | b'-' | b't' | b'f' => Ok((c.lex.at, c.lex.number())),
            _ => Err(c.lex.unexpected("a number, `true`, `false` or `dense<…>`")),
        };
        let is_dense = self.lex.eat_text("dense") && self.lex.eat(b'<');
        let literals =
            if is_dense && self.lex.peek() == b'[' { self.enclosed(*b"[]", literal)? } else { vec![literal(self)?] };
        is_dense.then(|| self.lex.expect(b'>')).transpose()?;
        let is_bare_truth = matches!(literals[..], [(_, "true" | "false")]) && self.lex.peek() != b':';
        let ty = if is_bare_truth { Number::BOOL } else { self.operand_type(op)? };
        if is_dense != ty.lanes.is_some() || ![1, ty.count() as usize].contains(&literals.len()) {
            return Err(error(
                op.span,
                format!("this is not a value of {ty}: a vector takes `dense<…>`, of one number or all"),
            ));
        }
        let bits = |&(at, text): &(usize, &str)| match text {
            "true" | "false" if ty.scalar == Scalar::Bool => Ok(u64::from(text == "true")),
            _ => scalar_bits(ty.scalar, text)
                .map_err(|why| error(spvlab_ir::diagnostic::Span::new(at, at + text.len()), why)),
        };
        let bits = literals.iter().map(bits).collect::<Outcome<Vec<_>>>()?;
        Ok(vec![Value::new(self.lanes_constant(ty, &bits), ty)])
    }

    pub(super) fn compare(&mut self, op: Name) -> Outcome<Vec<Value>> {
        let (on_floats, is_enclosed) = (op.text == "arith.cmpf", op.text == "index.cmp");
        let opcode =
            self.keyword("a predicate", if on_floats { &FLOAT_PREDICATES[..] } else { &INTEGER_PREDICATES })?;
        self.lex.expect(if is_enclosed { b'(' } else { b',' })?;
        let operands: [_; 2] = self.operands()?;
        is_enclosed.then(|| self.lex.expect(b')')).transpose()?;
        let ty = self.operand_type(op)?;
        self.expect_kind(op, ty, on_floats)?;
        let (operands, truths) = (operands.map(|operand| self.typed(&operand, ty)), ty.of(Scalar::Bool));
        let result = match opcode {
            Opcode::ConstantFalse | Opcode::ConstantTrue => {
                self.splat(truths, u8::from(opcode == Opcode::ConstantTrue))
            }
            Opcode::Ordered | Opcode::Unordered if !self.is_kernel => {
                let are_nan = operands.map(|operand| self.test(Opcode::IsNan, ty, &[operand]));
                let either = self.test(Opcode::LogicalOr, ty, &are_nan);
                if opcode == Opcode::Ordered { self.test(Opcode::LogicalNot, ty, &[either]) } else { either }
            }
            Opcode::IEqual if ty == truths => self.test(Opcode::LogicalEqual, ty, &operands),
            Opcode::INotEqual if ty == truths => self.test(Opcode::LogicalNotEqual, ty, &operands),
            _ if ty == truths => {
                let is_signed = opcode.name().starts_with('S');
                let widened = operands.map(|operand| self.resize(operand, ty, ty.of(Scalar::U32), is_signed));
                self.test(opcode, ty, &widened)
            }
            _ => self.test(opcode, ty, &operands),
        };
        Ok(vec![Value::new(result, truths)])
    }

    pub(super) fn select_op(&mut self, _: Name) -> Outcome<Vec<Value>> {
        let ([condition, yes, no], first) = (self.operands()?, self.trailing_type()?);
        let (truths, ty) =
            if self.lex.eat(b',') { (first.of(Scalar::Bool), self.number_type()?) } else { (Number::BOOL, first) };
        let mut condition = self.typed(&condition, if truths.lanes.is_some() { ty.of(Scalar::Bool) } else { truths });
        // Before SPIR-V 1.4 each lane needs its own condition.
        if truths.lanes.is_none() {
            condition = self.spread(condition, ty.of(Scalar::Bool));
        }
        let [yes, no] = [yes, no].map(|operand| self.typed(&operand, ty));
        Ok(vec![Value::new(self.emit(Opcode::Select, ty, &[condition, yes, no]), ty)])
    }

    /// The ops that also give a carry or the high half.
    pub(super) fn extended_result(&mut self, op: Name) -> Outcome<Vec<Value>> {
        let (operands, ty): ([_; 2], _) = (self.operands()?, self.trailing_type()?);
        self.expect_kind(op, ty, false)?;
        let (opcode, second) = match op.text {
            "arith.mulsi_extended" => (Opcode::SMulExtended, ty),
            "arith.mului_extended" => (Opcode::UMulExtended, ty),
            _ => self
                .lex
                .expect(b',')
                .and_then(|()| self.number_type())
                .map(|_| (Opcode::IAddCarry, ty.of(Scalar::Bool)))?,
        };
        let (operands, member) = (operands.map(|operand| self.typed(&operand, ty)), self.lower_number(ty));
        let pair = self.b.module.intern(Opcode::TypeStruct, Id::NONE, &Operands::of_ids([member; 2]));
        let pair = self.b.op(opcode, pair, &operands);
        let [low, high] = [0, 1].map(|index| self.part(pair, index, ty));
        Ok(vec![Value::new(low, ty), Value::new(self.resize(high, ty, second, false), second)])
    }
}
