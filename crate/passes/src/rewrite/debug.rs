//! The instructions of the three debug information sets, which number and order their operands alike.

use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::Debug;
use spvlab_ir::ir::{Id, Module};

/// Where a `DebugDeclare` has its variable, and a `DebugValue` its value.
pub const SUBJECT: usize = 3;

/// The number of a debug instruction, to compare with [`Debug`]'s.
pub fn instruction(module: &Module, op: Id) -> Option<u32> {
    let is_debug = module.opcode(op).is_ext_inst() && module.imported_set(module.ids(op)[0]).known?.is_debug_info();
    is_debug.then(|| module.words(op)[1])
}

pub fn is_declare(module: &Module, op: Id) -> bool {
    instruction(module, op) == Some(Debug::DebugDeclare)
}

/// A `DebugValue` that gives `value` to the source variable of a `DebugDeclare`.
pub fn value_for(module: &mut Module, declare: Id, value: Id, origin: Id) -> Id {
    let mut operands = module.copy_operands(declare);
    (operands.words_mut()[1], operands.words_mut()[SUBJECT]) = (Debug::DebugValue, value.0);
    super::add_like(module, origin, Opcode::ExtInst, module.type_of(declare), &operands)
}
