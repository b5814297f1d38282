//! Removes the functions, global variables, constants and types that nothing uses.

use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::{Decoration, LinkageType, StorageClass};
use spvlab_ir::ir::{Id, IdMap, Module};

use crate::abi::ENTRY_POINT_ABI;
use crate::interface;
use crate::rewrite::sweep::sweep;

/// Removes what nothing uses and nothing outside the module can see: entry points, exported symbols, bound resources,
/// stage inputs and outputs and constants with a `SpecId` all stay. So do the functions of a module that has no way in.
pub fn symbol_dce(module: &mut Module) {
    let keeps_functions = !has_way_in(module);
    let is_root =
        |module: &Module, id| is_public(module, id) || keeps_functions && module.opcode(id) == Opcode::Function;
    // An entry point lists its private variables only because it must.
    let is_private = |module: &Module, variable| {
        matches!(module.words(variable)[0], StorageClass::Private | StorageClass::Workgroup)
    };
    let listed = interface::remove(module, is_private);
    sweep(module, is_root);
    let mut is_declared = IdMap::new(module, false);
    module.declarations.iter().for_each(|&id| is_declared[id] = true);
    for (entry_point, variables) in listed {
        interface::set(module, entry_point, variables.into_iter().filter(|&variable| is_declared[variable]));
    }
}

fn has_way_in(module: &Module) -> bool {
    !module.entry_points.is_empty() || module.functions.iter().any(|function| is_public(module, function.id))
}

/// Whether the host or a linker can name a symbol.
pub(crate) fn is_public(module: &Module, id: Id) -> bool {
    let is_telling = |(decoration, parameters): (u32, &[u32])| match decoration {
        Decoration::Binding | Decoration::SpecId | Decoration::HostAccessINTEL => true,
        Decoration::ReferencedIndirectlyINTEL => true,
        Decoration::LinkageAttributes => parameters.last() != Some(&LinkageType::Import),
        _ => false,
    };
    module.decorations(id).any(is_telling)
        || module.attribute(id, ENTRY_POINT_ABI).is_some()
        || module.opcode(id).is_variable() && module.words(id)[0] == StorageClass::PushConstant
}
