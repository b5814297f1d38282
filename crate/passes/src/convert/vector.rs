//! The `vector` dialect, for vectors of one dimension.

use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::Id;
use spvlab_ir::text::tokens::{Outcome, error};

use super::Converter;
use super::arith::binary_named;
use super::types::{Number, Type};
use super::values::{Name, Value};
use crate::attributes::read_u32;
use crate::rewrite::indexed;

/// The ways to combine lanes, each with its op on integers and on floats.
#[rustfmt::skip]
const COMBINERS: [(&str, [&str; 2]); 13] = [
    ("add", ["arith.addi", "arith.addf"]), ("mul", ["arith.muli", "arith.mulf"]),
    ("and", ["arith.andi", ""]), ("or", ["arith.ori", ""]), ("xor", ["arith.xori", ""]),
    ("minsi", ["arith.minsi", ""]), ("minui", ["arith.minui", ""]),
    ("maxsi", ["arith.maxsi", ""]), ("maxui", ["arith.maxui", ""]),
    ("minnumf", ["", "arith.minnumf"]), ("maxnumf", ["", "arith.maxnumf"]),
    ("minimumf", ["", "arith.minimumf"]), ("maximumf", ["", "arith.maximumf"]),
];

enum Lane {
    Fixed(u32, spvlab_ir::diagnostic::Span),
    Computed(Id),
}

impl Converter<'_> {
    pub(super) fn part(&mut self, composite: Id, index: u32, ty: Number) -> Id {
        let ty = self.lower_number(ty);
        self.b.op_with(Opcode::CompositeExtract, ty, &indexed(&[composite], &[index]))
    }

    pub(super) fn lane(&mut self, vector: Id, index: u32, ty: Number) -> Id {
        if ty.count() == 1 { vector } else { self.part(vector, index, ty.element()) }
    }

    pub(super) fn gather(&mut self, lanes: &[Id], ty: Number) -> Id {
        if let [only] = lanes { *only } else { self.emit(Opcode::CompositeConstruct, ty, lanes) }
    }

    /// A scalar in every lane of `ty`.
    pub(super) fn spread(&mut self, scalar: Id, ty: Number) -> Id {
        self.gather(&vec![scalar; ty.count() as usize], ty)
    }

    pub(super) fn vector_type(&mut self) -> Outcome<Number> {
        let (start, ty) = (self.lex.at, self.number_type()?);
        ty.lanes.map(|_| ty).ok_or_else(|| error(self.lex.since(start), format!("expected a vector type, found {ty}")))
    }

    pub(super) fn trailing_vector_type(&mut self) -> Outcome<Number> {
        self.skip_hints()?;
        self.lex.expect(b':').and_then(|()| self.vector_type())
    }

    /// `: f32 from vector<4xf32>`, with the given word between a vector's element and the vector.
    fn element_and_vector(&mut self, word: &str) -> Outcome<Number> {
        let (start, element) = (self.lex.at, self.trailing_type()?);
        let ty = self.lex.expect_text(word).and_then(|()| self.vector_type())?;
        let mismatch = || error(self.lex.since(start), format!("the elements of {ty} are not {element}"));
        if element == ty.element() { Ok(ty) } else { Err(mismatch()) }
    }

    pub(super) fn broadcast(&mut self, op: Name) -> Outcome<Vec<Value>> {
        let (operand, first) = (self.operand()?, self.trailing_type()?);
        let (from, to) = if self.lex.eat_text("to") { (first, self.vector_type()?) } else { (first.element(), first) };
        let value = self.typed(&operand, from);
        match from.count() {
            _ if from == to => Ok(vec![Value::new(value, to)]),
            1 if from.element() == to.element() => Ok(vec![Value::new(self.spread(value, to), to)]),
            _ => Err(error(op.span, format!("{from} cannot be broadcast to {to}"))),
        }
    }

    fn position(&mut self) -> Outcome<Lane> {
        self.lex.expect(b'[')?;
        let start = self.lex.at;
        let lane = match self.lex.peek() {
            b'%' => Lane::Computed(self.typed_operand(Number::INDEX)?),
            _ => Lane::Fixed(read_u32(&mut self.lex)?, self.lex.since(start)),
        };
        self.lex.expect(b']').map(|()| lane)
    }

    pub(super) fn extract(&mut self) -> Outcome<Vec<Value>> {
        let (vector, lane, ty) = (self.operand()?, self.position()?, self.element_and_vector("from")?);
        let vector = self.typed(&vector, ty);
        let result = match within(lane, ty)? {
            Lane::Fixed(index, _) => self.lane(vector, index, ty),
            Lane::Computed(_) if ty.count() == 1 => vector,
            Lane::Computed(index) => self.emit(Opcode::VectorExtractDynamic, ty.element(), &[vector, index]),
        };
        Ok(vec![Value::new(result, ty.element())])
    }

    pub(super) fn insert(&mut self) -> Outcome<Vec<Value>> {
        let ([element, vector], lane, ty) = (self.operands()?, self.position()?, self.element_and_vector("into")?);
        let (element, vector, lowered) =
            (self.typed(&element, ty.element()), self.typed(&vector, ty), self.lower_number(ty));
        let result = match within(lane, ty)? {
            _ if ty.count() == 1 => element,
            Lane::Fixed(index, _) => {
                self.b.op_with(Opcode::CompositeInsert, lowered, &indexed(&[element, vector], &[index]))
            }
            Lane::Computed(index) => self.emit(Opcode::VectorInsertDynamic, ty, &[vector, element, index]),
        };
        Ok(vec![Value::new(result, ty)])
    }

    pub(super) fn join_elements(&mut self, op: Name) -> Outcome<Vec<Value>> {
        let (operands, ty) = (self.separated(Self::operand)?, self.trailing_vector_type()?);
        let types = vec![Type::Number(ty.element()); ty.count() as usize];
        let lanes: Vec<Id> = self.all_typed(&operands, &types, op.span).iter().map(|value| value.id).collect();
        Ok(vec![Value::new(self.gather(&lanes, ty), ty)])
    }

    pub(super) fn split_elements(&mut self) -> Outcome<Vec<Value>> {
        let (operand, ty) = (self.operand()?, self.trailing_vector_type()?);
        let vector = self.typed(&operand, ty);
        Ok((0..ty.count()).map(|index| Value::new(self.lane(vector, index, ty), ty.element())).collect())
    }

    pub(super) fn step(&mut self, op: Name) -> Outcome<Vec<Value>> {
        let ty = self.trailing_vector_type()?;
        self.expect_kind(op, ty, false)?;
        Ok(vec![Value::new(self.lanes_constant(ty, &(0..ty.count().into()).collect::<Vec<_>>()), ty)])
    }

    pub(super) fn shuffle(&mut self, op: Name) -> Outcome<Vec<Value>> {
        // A lane of -1 may be anything.
        let pick = |c: &mut Self| if c.lex.eat_text("-1") { Ok(0) } else { read_u32(&mut c.lex) };
        let ([first, second], mask, left) =
            (self.operands()?, self.enclosed(*b"[]", pick)?, self.trailing_vector_type()?);
        let right = self.lex.expect(b',').and_then(|()| self.vector_type())?;
        let sources = [self.typed(&first, left), self.typed(&second, Number { lanes: right.lanes, ..left })];
        if mask.is_empty() || mask.iter().any(|&lane| lane >= left.count() + right.count()) {
            return Err(error(op.span, format!("a mask needs lanes from 0 to {}", left.count() + right.count() - 1)));
        }
        let ty = Number { lanes: Some(mask.len() as u32), ..left };
        let result = if [left, right, ty].iter().all(|ty| ty.count() > 1) {
            let lowered = self.lower_number(ty);
            self.b.op_with(Opcode::VectorShuffle, lowered, &indexed(&sources, &mask))
        } else {
            let lane = |&at: &u32| match at.checked_sub(left.count()) {
                None => self.lane(sources[0], at, left),
                Some(at) => self.lane(sources[1], at, right),
            };
            let lanes: Vec<Id> = mask.iter().map(lane).collect();
            self.gather(&lanes, ty)
        };
        Ok(vec![Value::new(result, ty)])
    }

    /// The name of the `arith` op that a combining kind stands for, on integers and on floats.
    pub(super) fn combiner(&mut self) -> Outcome<[&'static str; 2]> {
        self.keyword("a way to combine", &COMBINERS)
    }

    pub(super) fn reduction(&mut self) -> Outcome<Vec<Value>> {
        let (start, names) = (self.lex.at, self.lex.expect(b'<').and_then(|()| self.combiner())?);
        self.lex.expect(b'>')?;
        let kind = self.lex.since(start);
        let vector = self.lex.expect(b',').and_then(|()| self.operand())?;
        let (accumulator, ty) = (self.lex.eat(b',').then(|| self.operand()).transpose()?, self.trailing_vector_type()?);
        self.lex.expect_text("into").and_then(|()| self.number_type())?;
        let how = Some(names[usize::from(ty.is_float())]).filter(|name| !name.is_empty()).and_then(binary_named);
        let (_, how) = how.ok_or_else(|| error(kind, format!("this cannot combine the lanes of {ty}")))?;
        let vector = self.typed(&vector, ty);
        let mut values = Vec::from_iter(accumulator.map(|operand| self.typed(&operand, ty.element())));
        values.extend((0..ty.count()).map(|index| self.lane(vector, index, ty)));
        let result = values.into_iter().reduce(|all, next| self.binary(how, ty.element(), [all, next]));
        Ok(vec![Value::new(result.expect("a vector has a lane"), ty.element())])
    }
}

fn within(lane: Lane, ty: Number) -> Outcome<Lane> {
    match lane {
        Lane::Fixed(index, span) if index >= ty.count() => Err(error(span, format!("{ty} has no lane {index}"))),
        _ => Ok(lane),
    }
}
