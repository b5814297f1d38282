//! Restores dominance after new edges have bypassed definitions.

use foldhash::HashMap;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::StorageClass;
use spvlab_ir::ir::{Function, Id, Module, Operands};

use super::{Flow, PlainTypes, add_like, blocks, copy_name, variable};

/// Passes through a variable each value that no longer dominates a use. Returns the variables, for the caller to
/// declare and promote. Fails if such a value is a handle.
pub fn reconnect_values(module: &mut Module, function: &mut Function, plain: &PlainTypes) -> Option<Vec<Id>> {
    let flow = Flow::new(module, function);
    let dominators = flow.dominators();
    let placed =
        || function.blocks.iter().enumerate().flat_map(|(at, block)| block.ops.iter().map(move |&op| (op, at)));
    let homes: HashMap<Id, usize> = placed().collect();
    let is_cut_off = |value: Id, block| {
        dominators.is_reachable(block) && homes.get(&value).is_some_and(|&home| !dominators.dominates(home, block))
    };

    let (mut variables, mut variable_of) = (Vec::new(), HashMap::<Id, Id>::default());
    let (mut before, mut at_end) = (HashMap::<Id, Vec<Id>>::default(), vec![Vec::new(); function.blocks.len()]);
    for (op, block) in placed() {
        for at in 0..module.words(op).len() {
            let (value, is_phi) = (module.ids(op)[at], module.opcode(op) == Opcode::Phi);
            let user = if is_phi { flow.block(module.ids(op)[at | 1]) } else { block };
            if !module.kinds(op)[at].is_id() || !is_cut_off(value, user) {
                continue;
            }
            let ty = Some(module.type_of(value)).filter(|&ty| plain.contains(module, ty))?;
            let slot = *variable_of.entry(value).or_insert_with(|| {
                let slot = variable(module, StorageClass::Function, ty);
                copy_name(module, value, slot);
                at_end[homes[&value]].push(add_like(
                    module,
                    value,
                    Opcode::Store,
                    Id::NONE,
                    &Operands::of_ids([slot, value]),
                ));
                variables.push(slot);
                slot
            });
            let load = add_like(module, op, Opcode::Load, ty, &Operands::of_ids([slot]));
            module.set_word(op, at, load.0);
            // Nothing may stand between a merge instruction and its branch.
            let is_late = is_phi || module.opcode(op).is_terminator();
            if is_late { &mut at_end[user] } else { before.entry(op).or_default() }.push(load);
        }
    }
    for (block, added) in function.blocks.iter_mut().zip(at_end) {
        let end = blocks::end_of_code(module, block);
        block.ops.splice(end..end, added);
        block.ops = block.ops.iter().flat_map(|&op| before.remove(&op).into_iter().flatten().chain([op])).collect();
    }
    Some(variables)
}
