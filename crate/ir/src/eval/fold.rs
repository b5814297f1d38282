//! Computes an op whose operands are constants.

use super::{Computation, Operation, Undefined, shape};
use crate::grammar::Opcode;
use crate::ir::{Id, Module, Operands, Scalar, Type};
use crate::limits;

/// The constant that an op of a verified module equals, if its operands are constants and its result is defined.
///
/// New constants are added at the end of the declarations.
pub fn fold(module: &mut Module, op: Id) -> Option<Id> {
    let mut folder = Folder { module, is_undefined: false };
    folder.fold(op).filter(|_| !folder.is_undefined)
}

pub(super) struct Folder<'m> {
    pub module: &'m mut Module,
    /// Whether the result, or a part of it, is undefined. It is an `OpUndef` where that is a fault in itself, and where
    /// it depends on one, though not every value may then be possible.
    pub is_undefined: bool,
}

/// Whether a value is one that no specialization or execution can change.
pub(super) fn is_fixed(module: &Module, value: Id) -> bool {
    let opcode = module.opcode(value);
    opcode == Opcode::Undef || opcode.is_constant() && !opcode.is_spec_constant()
}

impl Folder<'_> {
    pub fn fold(&mut self, op: Id) -> Option<Id> {
        let (ty, computation) = (self.module.type_of(op), Computation::of(self.module, op));
        if !computation.operands.iter().all(|&operand| is_fixed(self.module, operand)) {
            return None;
        }
        let (operands, literals) =
            (computation.operands.to_vec(), computation.words[computation.operands.len()..].to_vec());
        match (computation.opcode, &operands[..]) {
            (Opcode::CopyObject, &[value]) => Some(value),
            (Opcode::Select, &[condition, yes, no]) if let Some((_, truth)) = self.module.scalar_value(condition) => {
                Some(if truth != 0 { yes } else { no })
            }
            (Opcode::CompositeExtract, &[composite]) => {
                literals.iter().try_fold(composite, |whole, &at| self.part(whole, at))
            }
            (Opcode::CompositeInsert, &[object, composite]) => self.insert(object, composite, &literals),
            (Opcode::VectorExtractDynamic, &[vector, index]) => self.part(vector, self.index(index)?),
            (Opcode::VectorInsertDynamic, &[vector, object, index]) => {
                self.insert(object, vector, &[self.index(index)?])
            }
            (Opcode::VectorShuffle, _) => {
                let (components, element) = (self.components(&operands)?, self.module.lanes(ty).0);
                let chosen = |&at: &u32| components.get(at as usize).copied().unwrap_or_else(|| self.undef(element));
                let parts = literals.iter().map(chosen).collect();
                Some(self.composite(ty, parts))
            }
            (Opcode::CompositeConstruct, _) => {
                let is_vector = matches!(self.module.ty(ty), Type::Vector { .. });
                let parts = if is_vector { self.components(&operands)? } else { operands };
                Some(self.composite(ty, parts))
            }
            _ => self.compute(op, &operands),
        }
    }

    fn index(&self, constant: Id) -> Option<u32> {
        self.module.integer_constant(constant)?.try_into().ok()
    }

    fn undef(&mut self, ty: Id) -> Id {
        self.module.intern(Opcode::Undef, ty, &Operands::new())
    }

    fn composite(&mut self, ty: Id, parts: Vec<Id>) -> Id {
        self.module.intern(Opcode::ConstantComposite, ty, &Operands::of_ids(parts))
    }

    fn part(&mut self, composite: Id, index: u32) -> Option<Id> {
        let ty = self.module.type_of(composite);
        let part_type = self.module.part_type(ty, index).filter(|_| self.module.part_count(ty) > Some(index.into()))?;
        match self.module.opcode(composite) {
            Opcode::ConstantComposite => self.module.ids(composite).get(index as usize).copied(),
            Opcode::ConstantCompositeReplicateEXT => Some(self.module.ids(composite)[0]),
            Opcode::ConstantNull if let Some(scalar) = self.module.scalar(part_type) => {
                Some(self.module.scalar_constant(scalar, 0))
            }
            opcode @ (Opcode::ConstantNull | Opcode::Undef) => {
                Some(self.module.intern(opcode, part_type, &Operands::new()))
            }
            _ => None,
        }
    }

    fn parts(&mut self, composite: Id) -> Option<Vec<Id>> {
        let count = self.module.part_count(self.module.type_of(composite))?;
        (count + 3 <= limits::INSTRUCTION_WORDS as u64)
            .then(|| (0..count as u32).map(|at| self.part(composite, at)).collect())?
    }

    /// The scalars of scalars, vectors and matrices, in order.
    fn components(&mut self, values: &[Id]) -> Option<Vec<Id>> {
        let mut components = Vec::new();
        for &value in values {
            match self.module.value_type(value) {
                Type::Vector { .. } | Type::Matrix { .. } => {
                    let parts = self.parts(value)?;
                    components.extend(self.components(&parts)?);
                }
                _ => components.push(value),
            }
        }
        Some(components)
    }

    fn insert(&mut self, object: Id, composite: Id, indices: &[u32]) -> Option<Id> {
        let (mut path, mut inner) = (Vec::new(), composite);
        for &index in indices {
            path.push((inner, index));
            inner = self.part(inner, index)?;
        }
        path.into_iter().rev().try_fold(object, |part, (whole, index)| {
            let mut parts = self.parts(whole)?;
            parts[index as usize] = part;
            Some(self.composite(self.module.type_of(whole), parts))
        })
    }

    fn compute(&mut self, op: Id, operands: &[Id]) -> Option<Id> {
        let (ty, operation) = (self.module.type_of(op), Operation::of(self.module, op)?);
        // An undefined lane is `None`.
        let mut values: Vec<Vec<Option<u64>>> = Vec::new();
        for &operand in operands {
            shape(self.module, self.module.type_of(operand))?;
            let components = self.components(&[operand])?;
            values.push(components.iter().map(|&lane| Some(self.module.scalar_value(lane)?.1)).collect());
        }
        match (operation, self.module.ty(ty)) {
            (Operation::Lanes(lane), _) => self.each_lane(ty, lane, &values),
            (Operation::Pair(first, second), Type::Struct { members: &[first_type, second_type] }) => {
                let members =
                    vec![self.each_lane(first_type, first, &values)?, self.each_lane(second_type, second, &values)?];
                Some(self.composite(ty, members))
            }
            (Operation::Pair(..), _) => None,
            (Operation::Whole(whole), _) => {
                let defined: Option<Vec<Vec<u64>>> =
                    values.into_iter().map(|lanes| lanes.into_iter().collect()).collect();
                self.is_undefined = defined.is_none();
                let Some(values) = defined else { return Some(self.undef(ty)) };
                let (scalar, rows, columns) = shape(self.module, ty)?;
                let mut lanes = vec![0; (rows * columns) as usize];
                let operands: Vec<&[u64]> = values.iter().map(Vec::as_slice).collect();
                self.is_undefined = whole.apply(&operands, &mut lanes).is_some();
                Some(self.constant(ty, scalar, &lanes.into_iter().map(Some).collect::<Vec<_>>()))
            }
        }
    }

    fn each_lane(&mut self, ty: Id, lane: super::Lane, values: &[Vec<Option<u64>>]) -> Option<Id> {
        let (scalar, rows, columns) = shape(self.module, ty)?;
        let compute = |at: usize| {
            let operand = |index: usize| values.get(index).map_or(Some(0), |lanes| lanes[at % lanes.len()]);
            // An undefined operand may not matter, as in `false && x`.
            let [outcome, other] = [0, 1].map(|guess| {
                let [a, b, c] = [0, 1, 2].map(|index| operand(index).unwrap_or(guess));
                lane.apply(a, b, c)
            });
            let is_decided = outcome.bits == other.bits;
            self.is_undefined |= outcome.undefined.is_some() || !is_decided;
            Some(outcome.bits).filter(|_| is_decided && !outcome.undefined.is_some_and(Undefined::is_behaviour))
        };
        let lanes: Vec<Option<u64>> = (0..(rows * columns) as usize).map(compute).collect();
        Some(self.constant(ty, scalar, &lanes))
    }

    /// The scalar, vector or matrix with these lanes.
    fn constant(&mut self, ty: Id, scalar: Scalar, lanes: &[Option<u64>]) -> Id {
        match (self.module.ty(ty), lanes) {
            (Type::Vector { element: part, count } | Type::Matrix { column: part, count }, _) => {
                let parts = lanes
                    .chunks(lanes.len() / count as usize)
                    .map(|lanes| self.constant(part, scalar, lanes))
                    .collect();
                self.composite(ty, parts)
            }
            (_, &[Some(bits)]) => self.module.scalar_constant(scalar, bits),
            _ => self.undef(ty),
        }
    }
}
