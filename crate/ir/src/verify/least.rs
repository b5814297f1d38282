//! Works out a version, capabilities and extensions that are enough for a module, and no more than it takes.

use super::types::narrow_storage_capability;
use super::{Features, Need, needs};
use crate::diagnostic::Requirement;
use crate::grammar::spv::StorageClass;
use crate::grammar::{Kind, Opcode, Version};
use crate::ir::{Id, Module, Operands};
use crate::sort::sort_by_number;

/// Replaces what a module declares with what it needs.
pub fn declare_least_requirements(module: &mut Module) {
    let needs = needs(module).into_iter().chain(narrow_storage_needs(module)).collect();
    declare_requirements(module, needs, |_| true);
}

/// What Vulkan asks for narrow numbers in a buffer, where SPIR-V would do with the capability to compute with them.
pub fn narrow_storage_needs(module: &Module) -> impl Iterator<Item = Need> {
    module.declarations.iter().filter_map(|&op| {
        let (storage, pointee) = module.pointer(op)?;
        let capability = narrow_buffer_capability(storage, module.scalar(module.lanes(pointee).0)?.width())?;
        Some(Need { op, usage: "in a buffer".into(), options: vec![Requirement::Capability(capability)] })
    })
}

/// The capability with which a buffer of this storage class holds numbers of this width, if it takes one.
pub fn narrow_buffer_capability(storage: u32, width: u32) -> Option<u32> {
    let is_buffer = !matches!(storage, StorageClass::Workgroup | StorageClass::Input | StorageClass::Output);
    narrow_storage_capability(storage, false, width).filter(|_| is_buffer && matches!(width, 8 | 16))
}

/// Replaces what a module declares with what meets these needs, choosing among the requirements that `is_allowed`
/// accepts. Returns the needs that none of those can meet.
pub fn declare_requirements(
    module: &mut Module,
    mut pending: Vec<Need>,
    is_allowed: impl Fn(Requirement) -> bool,
) -> Vec<Need> {
    // A need with no choice goes first, since what it brings may settle one that has a choice.
    sort_by_number(&mut pending, |need| u64::MAX - need.options.len() as u64);
    let (mut features, mut chosen, mut unmet) = (Features::new(Version::FIRST), Vec::new(), Vec::new());
    while let Some(need) = pending.pop() {
        // An extension asks less of a device than a later version does.
        let allowed = need.options.iter().copied().filter(|&option| is_allowed(option));
        match allowed.min_by_key(|option| matches!(option, Requirement::Version(_))) {
            _ if features.meets(&need) => {}
            None => unmet.push(need),
            Some(option) => {
                features.add(option);
                chosen.push(option);
                if let Requirement::Capability(capability) = option {
                    pending.extend(Need::of_capability(capability).map(|its_own| Need { op: need.op, ..its_own }));
                }
            }
        }
    }

    module.version = features.version();
    (module.capabilities, module.extensions) = (Vec::new(), Vec::new());
    for requirement in chosen {
        let mut operands = Operands::new();
        let (opcode, operands) = match requirement {
            Requirement::Capability(capability) => (Opcode::Capability, operands.push(Kind::Capability, capability)),
            Requirement::Extension(name) => (Opcode::Extension, operands.string(name.as_bytes())),
            Requirement::Version(_) => continue,
        };
        let id = module.add(opcode, Id::NONE, operands);
        module.section_for(opcode).push(id);
    }
    unmet
}
