//! Functions, blocks and branches.

use foldhash::HashMap;
use spvlab_ir::analysis::Cfg;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::{Function, Id};

use super::order::block_order;
use super::{Compiled, Compiler, is_idle};
use crate::cpu::program::{Instruction, Rare, Target};
use crate::phis::Phis;

impl Compiler<'_> {
    fn new_label(&mut self) -> Target {
        self.labels.push(None);
        self.labels.len() as Target - 1
    }

    /// The label of a block or a function.
    pub(super) fn label(&mut self, id: Id) -> Target {
        let label = self.label_of[id].unwrap_or_else(|| self.new_label());
        *self.label_of[id].insert(label)
    }

    fn place_label(&mut self, label: Target) {
        self.labels[label as usize] = Some(self.here());
    }

    fn place_here(&mut self, op: Id) {
        self.program.places[op] = Some((self.here(), self.here()));
    }

    pub(super) fn resolve_labels(&mut self) {
        let resolve =
            |target: &mut Target| *target = self.labels[*target as usize].expect("every reached block is compiled");
        for instruction in &mut self.program.code {
            match instruction {
                Instruction::Jump { target } | Instruction::Repeat { target, .. } | Instruction::Call { target } => {
                    resolve(target)
                }
                Instruction::Branch { yes, no, .. } => [yes, no].into_iter().for_each(resolve),
                _ => {}
            }
        }
        for rare in &mut self.program.rare {
            if let Rare::Switch { cases, default, .. } = rare {
                cases.iter_mut().map(|(_, target)| target).chain([default]).for_each(resolve);
            }
        }
    }

    pub(super) fn function(&mut self, function: &Function) -> Compiled {
        self.function = function.id;
        let label = self.label(function.id);
        self.place_label(label);
        function.parameters.iter().try_for_each(|&parameter| self.copy_if_passed_by_value(parameter))?;
        function.parameters.iter().chain([&function.id]).for_each(|&op| self.place_here(op));
        let (cfg, phis) = (Cfg::new(self.module, function), Phis::of(self.module, function));
        for at in block_order(self.module, function, &cfg, self.reach.has_groups) {
            let block = &function.blocks[at];
            let label = self.label(block.label);
            self.place_label(label);
            self.place_here(block.label);
            for &op in &block.ops {
                let (start, opcode) = (self.here(), self.module.opcode(op));
                if opcode.is_terminator() {
                    self.op = op;
                    self.terminator(block.label, &phis)?;
                } else if opcode != Opcode::Phi && !is_idle(self.module, op) {
                    self.op(op)?;
                }
                self.program.places[op] = Some((start, self.here()));
                // Only debug instructions can follow.
                if opcode.is_terminator() {
                    break;
                }
            }
        }
        Ok(())
    }

    fn terminator(&mut self, from: Id, phis: &Phis) -> Compiled {
        let (module, op) = (self.module, self.op);

        // Edges that have work to do get code of their own, right after the branch.
        let (mut stubs, mut stub_of) = (Vec::new(), HashMap::default());
        let mut edge = |compiler: &mut Self, to: Id| {
            let label = compiler.label(to);
            if phis.on_edge(from, to).is_empty() && compiler.labels[label as usize].is_none() {
                return label;
            }
            *stub_of.entry(to).or_insert_with(|| {
                stubs.push((compiler.new_label(), to));
                stubs[stubs.len() - 1].0
            })
        };
        match (module.opcode(op), module.ids(op)) {
            (Opcode::Branch, &[to]) => self.take_edge(from, to, phis)?,
            (Opcode::BranchConditional, &[condition, yes, no, ..]) => {
                let branch =
                    Instruction::Branch { condition: self.slot(condition)?, yes: edge(self, yes), no: edge(self, no) };
                self.emit(branch);
            }
            (Opcode::Switch, &[selector, default, ..]) => {
                let scalar = self.scalar_of(selector)?;
                let mut cases: Vec<_> =
                    module.switch_cases(op).map(|(words, to)| (scalar.bits_in(words), edge(self, to))).collect();
                cases.sort_by_key(|&(literal, _)| literal);
                let switch = Rare::Switch { selector: self.slot(selector)?, cases, default: edge(self, default) };
                self.emit_rare(switch);
            }
            (Opcode::ReturnValue, &[value]) => {
                let (to, from) = (self.slot(self.function)?, self.value(value)?);
                self.copy(to, from);
                self.emit(Instruction::Return);
            }
            (Opcode::Return, _) => self.emit(Instruction::Return),
            (Opcode::Unreachable, _) => self.emit_rare(Rare::Unreachable),
            _ => return Err(self.lacking()),
        }
        for (label, to) in stubs {
            self.place_label(label);
            self.take_edge(from, to, phis)?;
        }
        Ok(())
    }

    /// Gives a block's phis their values, all at once, and goes there.
    fn take_edge(&mut self, from: Id, to: Id, phis: &Phis) -> Compiled {
        let module = self.module;
        let mut copies = Vec::new();
        for &(phi, incoming) in phis.on_edge(from, to) {
            let mut value = self.value(incoming)?;
            if module.opcode(incoming) == Opcode::Phi {
                let saved = self.temporary(value.count)?;
                self.copy(saved.slot, value);
                value = saved;
            }
            copies.push((self.slot(phi)?, value));
        }
        copies.into_iter().for_each(|(to, from)| self.copy(to, from));
        let target = self.label(to);
        self.emit(match self.labels[target as usize] {
            Some(header) => Instruction::Repeat { target, converges: self.last_meeting >= Some(header) },
            None => Instruction::Jump { target },
        });
        self.check_size(0)
    }
}
