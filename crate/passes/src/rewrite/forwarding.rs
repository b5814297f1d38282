//! Replaces values without use lists: a pass notes what each one became, and one sweep brings the uses up to date.

use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::Decoration;
use spvlab_ir::ir::{Function, Id, Module, Operands};

use super::pass_name;

#[derive(Default)]
pub struct Forwarding {
    /// By id; [`Id::NONE`] for what stays.
    targets: Vec<Id>,
}

impl Forwarding {
    pub fn contains(&self, id: Id) -> bool {
        self.targets.get(id.index()).is_some_and(|&target| target != Id::NONE)
    }

    pub fn resolve(&mut self, mut id: Id) -> Id {
        let mut end = id;
        while self.contains(end) {
            end = self.targets[end.index()];
        }
        while id != end {
            id = std::mem::replace(&mut self.targets[id.index()], end);
        }
        end
    }

    /// Notes that every use of `from` means `to`, and that `from` is to go.
    pub fn insert(&mut self, from: Id, to: Id) {
        let to = self.resolve(to);
        if self.targets.len() <= from.index() {
            self.targets.resize(from.index() + 1, Id::NONE);
        }
        if to != from {
            self.targets[from.index()] = to;
        }
    }

    /// Replaces an op with an equal value, which takes its name. Where the op alone says that the value is
    /// `NonUniform`, it stays as a copy. Returns whether it is to go.
    pub fn replace(&mut self, module: &mut Module, op: Id, value: Id) -> bool {
        let value = self.resolve(value);
        let is_non_uniform = |id| module.decoration(id, Decoration::NonUniform).is_some();
        if is_non_uniform(op) && !is_non_uniform(value) {
            if module.opcode(op) != Opcode::Phi {
                module.define(op, Opcode::CopyObject, module.type_of(op), &Operands::of_ids([value]));
            }
            return false;
        }
        pass_name(module, op, value);
        self.insert(op, value);
        true
    }

    pub fn update(&mut self, module: &mut Module, op: Id) {
        module.replace_uses(op, |id| self.resolve(id));
    }

    /// Removes the replaced ops from a function, and updates the others.
    pub fn apply(&mut self, module: &mut Module, function: &mut Function) {
        for block in &mut function.blocks {
            block.ops.retain(|&mut op| !self.contains(op));
            block.ops.iter().for_each(|&op| self.update(module, op));
        }
    }
}
