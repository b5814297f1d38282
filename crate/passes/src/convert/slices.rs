//! The `vector` ops that pick lanes by a pattern.

use spvlab_ir::ir::Id;
use spvlab_ir::text::tokens::{Outcome, error};

use super::Converter;
use super::types::Number;
use super::values::{Name, Operand, Value};
use crate::attributes::read_u32;

impl Converter<'_> {
    fn lanes_of(&mut self, operand: &Operand, ty: Number) -> Vec<Id> {
        let vector = self.typed(operand, ty);
        (0..ty.count()).map(|index| self.lane(vector, index, ty)).collect()
    }

    /// The lanes, which come from a `source`, as a `ty`.
    fn vector_of(&mut self, op: Name, lanes: &[Id], source: Number, ty: Number) -> Outcome<Value> {
        if ty.element() != source.element() || lanes.len() != ty.count() as usize {
            let found = Number { lanes: Some(lanes.len() as u32), ..source };
            return Err(error(op.span, format!("`{}` gives {found} here, not {ty}", op.text)));
        }
        Ok(Value::new(self.gather(lanes, ty), ty))
    }

    /// `: vector<2xf32> -> vector<4xf32>`, with the given word between the two.
    fn two_vector_types(&mut self, word: &str) -> Outcome<[Number; 2]> {
        Ok([self.trailing_vector_type()?, self.lex.expect_text(word).and_then(|()| self.vector_type())?])
    }

    pub(super) fn interleave(&mut self, op: Name) -> Outcome<Vec<Value>> {
        let (operands, [from, to]) = (self.operands::<2>()?, self.two_vector_types("->")?);
        let [even, odd] = operands.map(|operand| self.lanes_of(&operand, from));
        let lanes: Vec<Id> = even.into_iter().zip(odd).flat_map(<[Id; 2]>::from).collect();
        Ok(vec![self.vector_of(op, &lanes, from, to)?])
    }

    pub(super) fn deinterleave(&mut self, op: Name) -> Outcome<Vec<Value>> {
        let (operand, [from, to]) = (self.operand()?, self.two_vector_types("->")?);
        let lanes = self.lanes_of(&operand, from);
        let half = |first| self.vector_of(op, &Vec::from_iter(lanes.iter().copied().skip(first).step_by(2)), from, to);
        (0..2).map(half).collect()
    }

    /// The offset and the size in `{offsets = [1], sizes = [2], strides = [1]}`.
    fn slice(&mut self) -> Outcome<[usize; 2]> {
        let mut slice = [0; 3];
        self.enclosed(*b"{}", |c| {
            let field = c.keyword("a part of a slice", &[("offsets", 0), ("sizes", 1), ("strides", 2)])?;
            c.lex.expect_text("= [")?;
            // MLIR allows no other stride.
            slice[field] = if field == 2 { c.lex.expect(b'1').map(|()| 1) } else { read_u32(&mut c.lex) }? as usize;
            c.lex.expect(b']')
        })?;
        Ok([slice[0], slice[1]])
    }

    pub(super) fn extract_slice(&mut self, op: Name) -> Outcome<Vec<Value>> {
        let (operand, [offset, size], [from, to]) = (self.operand()?, self.slice()?, self.two_vector_types("to")?);
        let lanes: Vec<Id> = self.lanes_of(&operand, from).into_iter().skip(offset).take(size).collect();
        Ok(vec![self.vector_of(op, &lanes, from, to)?])
    }

    pub(super) fn insert_slice(&mut self, op: Name) -> Outcome<Vec<Value>> {
        let ([part, whole], [offset, _], [from, to]) =
            (self.operands()?, self.slice()?, self.two_vector_types("into")?);
        let (part, mut lanes) = (self.lanes_of(&part, from), self.lanes_of(&whole, to));
        let place = lanes.get_mut(offset..).and_then(|rest| rest.get_mut(..part.len()));
        place.ok_or_else(|| error(op.span, format!("{from} does not fit in {to} at {offset}")))?.copy_from_slice(&part);
        Ok(vec![self.vector_of(op, &lanes, from, to)?])
    }
}
