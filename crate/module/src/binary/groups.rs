//! Expands decoration groups, so that every target carries its own decorations.

use foldhash::HashSet;

use super::decode::error_at;
use crate::diagnostic::Diagnostic;
use crate::grammar::Opcode;
use crate::ir::{Id, Module, Operands};
use crate::limits;

/// Gives each target of `group_uses` its own copy of the group's decorations.
pub(super) fn expand(module: &mut Module, group_uses: &[Id]) -> Result<(), Diagnostic> {
    let mut budget = limits::EXPANDED_WORDS;
    let mut applied: HashSet<Vec<u32>> = HashSet::default();
    for &group_use in group_uses {
        let (opcode, position) = (module.opcode(group_use), module.position(group_use));
        let error = |message: &str| error_at(position as usize, format!("{opcode:?} {message}"));
        let (group, targets) = (module.ids(group_use)[0], module.words(group_use)[1..].to_vec());
        if module.opcode(group) != Opcode::DecorationGroup {
            return Err(error("must start with an OpDecorationGroup"));
        }
        let to_members = opcode == Opcode::GroupMemberDecorate;
        let decorations: Vec<Id> = module.annotations(group).filter(|&id| module.opcode(id).is_decoration()).collect();
        for target in targets.chunks_exact(1 + usize::from(to_members)) {
            for &decoration in &decorations {
                let mut operands = Operands::of_target(Id(target[0]), target.get(1).copied());
                operands.extend_from_slices(&module.kinds(decoration)[1..], &module.words(decoration)[1..]);
                // The record of what was applied and the op itself cost more than the words do.
                budget =
                    budget.checked_sub(operands.len() + 16).ok_or_else(|| error("expands to too many decorations"))?;
                if applied.insert([operands.words(), &[to_members.into()]].concat()) {
                    let opcode = match module.opcode(decoration) {
                        _ if to_members => Opcode::GROUPED_MEMBER_DECORATE,
                        Opcode::Decorate => Opcode::GROUPED_DECORATE,
                        other => other,
                    };
                    let copy = module.annotate(opcode, &operands);
                    module.set_position(copy, module.position(decoration));
                }
            }
        }
    }
    Ok(())
}
