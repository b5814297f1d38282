//! Works out a version, capabilities and extensions that are enough for a module, and no more than it takes.

use spvlab_module::sort::sort_by_number;

use super::{Features, Need, needs};
use crate::diagnostic::Requirement;
use crate::grammar::{Kind, Opcode, Version};
use crate::ir::{Id, Module, Operands};

/// Replaces what a module declares with what it needs, choosing among the requirements that `is_allowed` accepts.
/// Returns the needs that none of those can meet.
pub fn declare_least_requirements(module: &mut Module, is_allowed: impl Fn(Requirement) -> bool) -> Vec<Need> {
    declare_requirements(module, needs(module), is_allowed)
}

/// Likewise, for the given needs.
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
