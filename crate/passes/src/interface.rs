//! The variables that entry points list.

use spvlab_ir::grammar::spv::StorageClass;
use spvlab_ir::grammar::{Opcode, Version};
use spvlab_ir::ir::{Id, IdMap, Module, Operands};
use spvlab_ir::reflect::{Usages, entry_point_ops};

/// From this version on an entry point lists every global that it uses; before, only inputs and outputs.
pub const LISTS_ALL: Version = Version::new(1, 4);

pub fn is_stage_io(module: &Module, variable: Id) -> bool {
    matches!(module.words(variable)[0], StorageClass::Input | StorageClass::Output)
}

fn listed(module: &Module, entry_point: Id) -> &[Id] {
    &module.ids(entry_point)[module.string_at(entry_point, 2).1..]
}

pub fn set(module: &mut Module, entry_point: Id, variables: impl IntoIterator<Item = Id>) {
    let mut operands = module.copy_operands(entry_point);
    operands.truncate(module.string_at(entry_point, 2).1);
    module.define(entry_point, Opcode::EntryPoint, Id::NONE, operands.append(&Operands::of_ids(variables)));
}

/// Takes variables off the lists. Returns each entry point with all that it listed before.
pub fn remove(module: &mut Module, goes: impl Fn(&Module, Id) -> bool) -> Vec<(Id, Vec<Id>)> {
    let before: Vec<_> = entry_point_ops(module).map(|id| (id, listed(module, id).to_vec())).collect();
    for (entry_point, variables) in &before {
        let kept: Vec<Id> = variables.iter().copied().filter(|&variable| !goes(module, variable)).collect();
        set(module, *entry_point, kept);
    }
    before
}

/// Adds to each entry point the variables that it uses and that the module's version makes it list.
pub fn complete(module: &mut Module) {
    let (mut usages, mut lister) = (Usages::new(module), IdMap::new(module, Id::NONE));
    let must_list = |&id: &Id| {
        module.opcode(id).is_variable()
            && module.words(id)[0] != StorageClass::Function
            && (module.version >= LISTS_ALL || is_stage_io(module, id))
    };
    let list = |entry_point: Id| {
        usages.analyse(module.ids(entry_point)[1]);
        let all = listed(module, entry_point).iter().copied().chain(usages.used().iter().copied().filter(must_list));
        (entry_point, all.filter(|&id| std::mem::replace(&mut lister[id], entry_point) != entry_point).collect())
    };
    for (entry_point, variables) in entry_point_ops(module).map(list).collect::<Vec<(Id, Vec<Id>)>>() {
        set(module, entry_point, variables);
    }
}
