//! Checks that a module means something.

use crate::finding::{Finding, Names};
use crate::grammar::Opcode;
use crate::ir::Module;

pub fn verify(module: &Module, names: &dyn Names) -> Vec<Finding> {
    let uses = module.all_ops().flat_map(|op| module.uses(op).map(move |used| (op, used)));
    uses.filter(|&(_, used)| module.opcode(used) == Opcode::MISSING)
        .map(|(op, used)| {
            let message = format!("{} uses {}, which is never defined", names.mnemonic(op), names.of(used, op));
            Finding::new(op, message).blaming(used)
        })
        .collect()
}
