//! Ops that make values of values: composites, casts, and all that `spvlab_ir::eval` computes.

use spvlab_ir::eval::{Computation, Operation};
use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::{Id, Type};

use super::{Compiled, Compiler};
use crate::cpu::findings::Origin;
use crate::cpu::program::{Instruction, Rare, Value};

impl<'p> Compiler<'p> {
    /// How many cells of a composite come before the part at these indices.
    pub(super) fn cells_before(&mut self, mut ty: Id, indices: impl IntoIterator<Item = u32>) -> Compiled<u32> {
        let (counts, mut before) = (&self.program.cell_counts, 0);
        for index in indices {
            let is_inside =
                self.module.part_count(ty) > Some(index.into()) && !matches!(self.module.ty(ty), Type::Other(_));
            let part = self.module.part_type(ty, index).filter(|_| is_inside).ok_or_else(|| self.lacking_on(ty))?;
            before += match self.module.ty(ty) {
                Type::Struct { members } => {
                    let advance =
                        |start: &mut u32, &member: &Id| Some(std::mem::replace(start, *start + counts[member]));
                    self.member_starts.entry(ty).or_insert_with(|| members.iter().scan(0, advance).collect())
                        [index as usize]
                }
                _ => index * counts[part],
            };
            ty = part;
        }
        Ok(before)
    }

    /// OpenCL's compilers leave padding undefined and then store it, so only in a shader is that a fault.
    fn undefined(&self) -> Origin {
        if self.program.is_kernel { Origin::DEFINED } else { Origin::UNDEF }
    }

    pub(super) fn value_op(&mut self, computation: Computation<'p>) -> Compiled<bool> {
        let ty = self.module.type_of(self.op);
        match (computation.opcode, computation.operands) {
            (
                Opcode::CompositeConstruct
                | Opcode::ConstantComposite
                | Opcode::SpecConstantComposite
                | Opcode::CompositeConstructReplicateEXT
                | Opcode::ConstantCompositeReplicateEXT
                | Opcode::SpecConstantCompositeReplicateEXT,
                parts,
            ) => self.construct(ty, parts)?,
            (
                Opcode::CopyObject | Opcode::CopyLogical | Opcode::ExpectKHR | Opcode::ArithmeticFenceEXT,
                &[value, ..],
            ) => {
                let (to, from) = (self.result()?, self.value(value)?);
                self.copy(to.slot, from);
                self.program
                    .pointees
                    .extend(self.program.pointees.get(&value).cloned().map(|layout| (self.op, layout)));
            }
            (Opcode::Undef, _) => {
                let to = self.result()?;
                self.emit(Instruction::Clear { to, origin: self.undefined() });
            }
            (Opcode::Select, &[condition, yes, no]) => {
                let (to, condition, yes, no) =
                    (self.result()?, self.value(condition)?, self.slot(yes)?, self.slot(no)?);
                for at in 0..to.count {
                    let condition = condition.lane(at);
                    self.emit(Instruction::Select { to: to.slot + at, condition, yes: yes + at, no: no + at });
                }
            }
            _ => return Ok(self.part_op(computation)? || self.operation(computation)?),
        }
        Ok(true)
    }

    /// The parts repeat until the composite is full, which makes a replicated one.
    fn construct(&mut self, ty: Id, parts: &[Id]) -> Compiled {
        if let Type::Other(_) = self.module.ty(ty) {
            return Err(self.lacking_on(ty));
        }
        let (to, parts) = (self.result()?, self.values(parts)?);
        let mut filled = 0;
        for part in parts.into_iter().filter(|part| part.count > 0).cycle() {
            if filled >= to.count {
                break;
            }
            self.copy(to.slot + filled, part);
            filled += part.count;
        }
        Ok(())
    }

    fn part_op(&mut self, computation: Computation<'p>) -> Compiled<bool> {
        let literals = computation.words[computation.operands.len()..].iter().copied();
        match (computation.opcode, computation.operands) {
            (Opcode::CompositeExtract, &[composite]) => {
                let (to, from) = (self.result()?, self.slot(composite)?);
                let slot = from + self.cells_before(self.module.type_of(composite), literals)?;
                self.copy(to.slot, Value { slot, count: to.count });
            }
            (Opcode::CompositeInsert, &[object, composite]) => {
                let (to, object, whole) = (self.result()?, self.value(object)?, self.value(composite)?);
                self.copy(to.slot, whole);
                let before = self.cells_before(self.module.type_of(composite), literals)?;
                self.copy(to.slot + before, object);
            }
            (Opcode::VectorShuffle, &[first, second]) => {
                let (to, first, second) = (self.result()?, self.value(first)?, self.value(second)?);
                for (to, index) in (to.slot..).zip(literals) {
                    self.emit(match first.range().chain(second.range()).nth(index as usize) {
                        Some(from) => Instruction::Copy { to, from: from as u32 },
                        None => Instruction::Clear { to: Value { slot: to, count: 1 }, origin: self.undefined() },
                    });
                }
            }
            (Opcode::VectorExtractDynamic, &[vector, index]) => {
                let extract =
                    Rare::Extract { to: self.result()?.slot, vector: self.value(vector)?, index: self.slot(index)? };
                self.emit_rare(extract);
            }
            (Opcode::VectorInsertDynamic, &[vector, object, index]) => {
                let (to, vector, from, index) =
                    (self.result()?, self.value(vector)?, self.slot(object)?, self.slot(index)?);
                self.copy(to.slot, vector);
                self.emit_rare(Rare::Insert { vector: to, from, index });
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn operation(&mut self, computation: Computation<'p>) -> Compiled<bool> {
        let Some(operation) = Operation::of(self.module, self.op) else { return Ok(false) };
        let (to, operands) = (self.result()?, self.values(computation.operands)?);
        match operation {
            Operation::Lanes(lane) => self.compute(lane, to, &operands),
            Operation::Whole(mut whole) => {
                self.follow_float_controls(&mut whole.context);
                self.emit_rare(Rare::Whole { whole, to, operands });
            }
            Operation::Pair(first, second) if computation.stores_second_result() => {
                let (last, stored) = (operands.len() - 1, self.temporary(to.count)?);
                self.compute(first, to, &operands[..last]);
                self.compute(second, stored, &operands[..last]);
                self.store_lanes(operands[last].slot, stored, second.context.result);
            }
            Operation::Pair(first, second) => {
                let count = to.count / 2;
                self.compute(first, Value { slot: to.slot, count }, &operands);
                self.compute(second, Value { slot: to.slot + count, count }, &operands);
            }
        }
        Ok(true)
    }
}
