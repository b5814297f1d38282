//! Sends each instruction to the code that translates it.

use spvlab_ir::grammar::{Class, Opcode};
use spvlab_ir::ir::{Id, Type};

use super::expression::Expression;
use super::uses::has_effect;
use super::{Outcome, Translator, feature_of, formulas, lacks};

impl Translator<'_> {
    /// Translates any op of a block but its terminator.
    pub fn instruction(&mut self, op: Id) -> Outcome<()> {
        let (module, opcode, ids) = (self.module, self.module.opcode(op), self.module.ids(op));
        let ty = module.type_of(op);
        // Variables and phis are declared where they are first used.
        let is_passive = opcode.is_merge()
            || opcode.is_variable()
            || matches!(
                opcode,
                Opcode::Phi | Opcode::Undef | Opcode::Nop | Opcode::AssumeTrueKHR | Opcode::Line | Opcode::NoLine
            );
        if is_passive || module.is_descriptive(op) || self.function.uses.count(op) == 0 && !has_effect(module, op) {
            return Ok(());
        }
        if ty != Id::NONE && module.ty(ty) != Type::Void {
            self.ty(ty)?;
        }
        let is_pointer = module.pointer(ty).is_some();
        match opcode {
            Opcode::Load => self.load(op),
            Opcode::Store => self.store(ids[0], ids[1]),
            Opcode::CopyMemory => self.copy_memory(ids[0], ids[1]),
            Opcode::FunctionCall => self.call(op),
            Opcode::ImageWrite => self.write_image(op),
            Opcode::ControlBarrier | Opcode::MemoryBarrier => {
                self.barrier(op);
                Ok(())
            }
            Opcode::CompositeInsert => {
                self.insert(op, ids[1], ids[0], |this, copy| this.extract(copy, ty, &module.words(op)[2..]))
            }
            Opcode::VectorInsertDynamic => {
                self.insert(op, ids[0], ids[1], |this, copy| this.dynamic_lane(copy, ty, ids[2]))
            }
            Opcode::ImageTexelPointer => self.texel_pointer(op).map(|place| self.define_place(op, place)),
            Opcode::CopyObject | Opcode::Bitcast if is_pointer => {
                self.retyped_place(ids[0], ty).map(|place| self.define_place(op, place))
            }
            _ if opcode.name().contains("AccessChain") && opcode != Opcode::RawAccessChainNV => {
                self.access_chain(op).map(|place| self.define_place(op, place))
            }
            _ if opcode.name().starts_with("Atomic") => self.atomic(op),
            _ => self.expression(op).and_then(|value| self.define(op, value)),
        }
    }

    fn expression(&mut self, op: Id) -> Outcome<Expression> {
        let (module, opcode, ids) = (self.module, self.module.opcode(op), self.module.ids(op));
        let ty = module.type_of(op);
        if let Some(formula) = formulas::core(opcode) {
            return self.formula(op, ids, formula);
        }
        if matches!(opcode, Opcode::CopyObject | Opcode::Image | Opcode::SampledImage) {
            let known = self.function.images.get(&ids[0]).cloned();
            self.function.images.extend(known.map(|candidates| (op, candidates)));
        }
        match opcode {
            Opcode::ExtInst => self.extended(op),
            Opcode::CopyObject => self.value(ids[0]),
            Opcode::CopyLogical => {
                self.value(ids[0]).and_then(|value| self.copy_logical(value, module.type_of(ids[0]), ty))
            }
            Opcode::CompositeConstruct | Opcode::SampledImage => {
                self.values(ids).and_then(|parts| self.construct(ty, &parts))
            }
            Opcode::CompositeConstructReplicateEXT => {
                self.stable_value(ids[0]).and_then(|part| self.replicate(ty, part))
            }
            Opcode::CompositeExtract => {
                self.value(ids[0]).and_then(|value| self.extract(value, module.type_of(ids[0]), &module.words(op)[1..]))
            }
            Opcode::VectorExtractDynamic => {
                self.value(ids[0]).and_then(|value| self.dynamic_lane(value, module.type_of(ids[0]), ids[1]))
            }
            Opcode::VectorShuffle => self.shuffle(op),
            Opcode::OuterProduct => self.outer_product(op),
            Opcode::Select => self.select(op),
            Opcode::Bitcast => self.bitcast(op),
            Opcode::IAddCarry | Opcode::ISubBorrow | Opcode::UMulExtended | Opcode::SMulExtended => self.wide(op),
            Opcode::SDot
            | Opcode::UDot
            | Opcode::SUDot
            | Opcode::SDotAccSat
            | Opcode::UDotAccSat
            | Opcode::SUDotAccSat => self.integer_dot(op),
            Opcode::ArrayLength | Opcode::UntypedArrayLengthKHR => self.array_length(op),
            Opcode::PtrEqual => Ok(Expression::fill("all($0 == $1)", &self.values(ids)?)),
            Opcode::PtrNotEqual => Ok(Expression::fill("any($0 != $1)", &self.values(ids)?)),
            Opcode::PtrDiff => self.pointer_difference(op),
            Opcode::Image => Ok(self.value(ids[0])?.lane(0)),
            _ if opcode.info().class == Class::Image => self.image_expression(op),
            _ if matches!(opcode.info().class, Class::NonUniform | Class::Group) => self.subgroup(op),
            _ => lacks(feature_of(opcode)),
        }
    }
}
