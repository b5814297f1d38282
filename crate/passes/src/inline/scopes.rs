//! Keeps debug information true of inlined code: its scopes say where it was called from.

use foldhash::HashMap;
use spvlab_ir::grammar::spv::Debug;
use spvlab_ir::grammar::{Kind, Opcode};
use spvlab_ir::ir::{Block, Function, Id, Module, Operands};

use crate::rewrite::{debug, duplicate};

/// Where a `DebugScope` and a `DebugInlinedAt` have the `DebugInlinedAt` that they lie within.
const SCOPE_INLINED_AT: usize = 3;
const OUTER_INLINED_AT: usize = 4;

/// A call chain that the input already records is followed this far out.
const LONGEST_CHAIN: usize = 256;

/// The `DebugScope` and the `DebugLine` in force.
#[derive(Clone, Copy, Default)]
pub struct Position {
    scope: Id,
    line: Id,
}

impl Position {
    pub fn note(&mut self, module: &Module, op: Id) {
        match debug::instruction(module, op) {
            Some(Debug::DebugScope) => self.scope = op,
            Some(Debug::DebugNoScope) => self.scope = Id::NONE,
            Some(Debug::DebugLine) => self.line = op,
            Some(Debug::DebugNoLine) => self.line = Id::NONE,
            _ => {}
        }
    }

    /// The instructions that bring it back into force.
    pub fn restate(self, module: &mut Module) -> impl DoubleEndedIterator<Item = Id> + use<> {
        [self.scope, self.line].map(|op| op.some().map(|op| duplicate(module, op))).into_iter().flatten()
    }
}

/// The record of one call.
pub struct InlinedAt {
    call: Id,
    position: Position,
    /// For each record that the callee had, and for none, the one that ends at this call.
    extended: HashMap<Id, Id>,
}

impl InlinedAt {
    pub fn new(call: Id, position: Position) -> InlinedAt {
        InlinedAt { call, position, extended: HashMap::default() }
    }

    /// Makes the scopes of a copied body lie within the call, if the call has a scope.
    pub fn mark(mut self, module: &mut Module, body: &[Block]) {
        let Some(&import) = module.ids(self.position.scope).first() else { return };
        for &op in body.iter().flat_map(|block| &block.ops) {
            if debug::instruction(module, op) == Some(Debug::DebugScope) && module.ids(op)[0] == import {
                let record = self.extend(module, module.ids(op).get(SCOPE_INLINED_AT).copied().unwrap_or_default());
                set_operand(module, op, SCOPE_INLINED_AT, record);
            }
        }
    }

    fn extend(&mut self, module: &mut Module, innermost: Id) -> Id {
        let (mut chain, mut record) = (Vec::new(), innermost);
        while record != Id::NONE && !self.extended.contains_key(&record) {
            chain.push(record);
            let outer = module.ids(record).get(OUTER_INLINED_AT).filter(|_| chain.len() < LONGEST_CHAIN);
            record = outer.copied().unwrap_or_default();
        }
        let mut outer = *self.extended.entry(record).or_insert_with(|| declare(module, self.call, self.position));
        for record in chain.into_iter().rev() {
            let copy = duplicate(module, record);
            set_operand(module, copy, OUTER_INLINED_AT, outer);
            module.declarations.push(copy);
            self.extended.insert(record, copy);
            outer = copy;
        }
        outer
    }
}

fn set_operand(module: &mut Module, op: Id, at: usize, id: Id) {
    let mut operands = module.copy_operands(op);
    operands.set(at, Kind::IdRef, id.0);
    module.define(op, module.opcode(op), module.type_of(op), &operands);
}

/// The `DebugInlinedAt` for a call. Its line is a constant in the non-semantic set, and a literal in the others.
fn declare(module: &mut Module, call: Id, Position { scope, line }: Position) -> Id {
    let import = module.ids(scope)[0];
    let first_line = module.ids(line).get(3).and_then(|&constant| module.integer_constant(constant));
    let number = first_line.map(|line| line as u32).or(module.words(module.line(call)).get(1).copied()).unwrap_or(0);
    let mut operands = Operands::of_ids([import]);
    operands.push(Kind::LiteralExtInstInteger, Debug::DebugInlinedAt);
    match module.imported_set(import).is_non_semantic {
        true => operands.id(module.u32_constant(number)),
        false => operands.literal(number),
    };
    operands.append(&Operands::of_ids(module.uses(scope).skip(1)));
    let record = module.add(Opcode::ExtInst, module.type_of(scope), &operands);
    module.declarations.push(record);
    record
}

/// Only a variable or a parameter can be declared. An argument that is a value is described as one instead.
pub fn mend_declares(module: &mut Module, function: &mut Function) {
    for block in &mut function.blocks {
        block.ops.retain(|&mut op| {
            let subject = if debug::is_declare(module, op) { module.ids(op)[debug::SUBJECT] } else { return true };
            let opcode = module.opcode(subject);
            if opcode.is_variable()
                || opcode == Opcode::FunctionParameter
                || debug::instruction(module, subject).is_some()
            {
                return true;
            }
            module.set_word(op, 1, Debug::DebugValue);
            module.pointer(module.type_of(subject)).is_none()
        });
    }
}
