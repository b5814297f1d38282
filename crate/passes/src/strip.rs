//! Removes debug information.

use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::{Id, IdMap, Module};

use crate::rewrite::{debug, sweep};

/// Removes source text, lines and the instructions of the debug information sets. Names stay, as MLIR's symbols do,
/// and so do other non-semantic instructions such as `printf`.
pub fn strip_debuginfo(module: &mut Module) {
    let mut goes = IdMap::new(module, false);
    for op in module.all_ops().collect::<Vec<_>>() {
        module.set_line(op, Id::NONE);
        goes[op] = debug::instruction(module, op).is_some()
            || module.is_descriptive(op) && module.uses(op).any(|used| goes[used]);
    }
    for function in &mut module.functions {
        function.preamble.retain(|&op| !goes[op]);
        function.blocks.iter_mut().for_each(|block| block.ops.retain(|&mut op| !goes[op]));
    }
    for ops in [&mut module.declarations, &mut module.trailing] {
        ops.retain(|&op| !goes[op]);
    }
    module.debug = module.debug.iter().copied().filter(|&op| module.opcode(op) == Opcode::String).collect();
    sweep::sweep(module, |module, id| module.opcode(id) != Opcode::String && sweep::is_untidied(module, id));

    if !module.imports.iter().any(|&import| module.imported_set(import).is_non_semantic) {
        let allows_them = |id: Id| {
            let name = (module.opcode(id) == Opcode::Extension).then(|| module.string_at(id, 0).0);
            matches!(name, Some(b"SPV_KHR_non_semantic_info" | b"SPV_KHR_relaxed_extended_instruction"))
        };
        module.extensions = module.extensions.iter().copied().filter(|&id| !allows_them(id)).collect();
    }
}
