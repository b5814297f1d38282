//! Restores dominance after new edges have bypassed definitions.

use foldhash::HashMap;
use spvlab_ir::analysis::Dominators;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::StorageClass;
use spvlab_ir::ir::{Function, Id, Module, Operands};
use spvlab_ir::reflect::data_type;

use super::{Flow, PlainTypes, add_like, blocks, copy_name, dominator_preorder, undef, variable};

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

    // Each variable, with the block that dominates all of its accesses.
    let (mut variables, mut variable_of) = (Vec::<(Id, usize)>::new(), HashMap::<Id, usize>::default());
    let ancestors = Ancestors::new(&dominators, function.blocks.len());
    let (mut before, mut at_end) = (HashMap::<Id, Vec<Id>>::default(), vec![Vec::new(); function.blocks.len()]);
    for (op, block) in placed() {
        for at in 0..module.words(op).len() {
            let (value, is_phi) = (module.ids(op)[at], module.opcode(op) == Opcode::Phi);
            let user = if is_phi { flow.block(module.ids(op)[at | 1]) } else { block };
            if !module.kinds(op)[at].is_id() || !is_cut_off(value, user) {
                continue;
            }
            let ty = Some(module.type_of(value)).filter(|&ty| plain.contains(module, ty))?;
            let index = *variable_of.entry(value).or_insert_with(|| {
                let slot = variable(module, StorageClass::Function, ty);
                copy_name(module, value, slot);
                at_end[homes[&value]].push(add_like(
                    module,
                    value,
                    Opcode::Store,
                    Id::NONE,
                    &Operands::of_ids([slot, value]),
                ));
                variables.push((slot, homes[&value]));
                variables.len() - 1
            });
            let (slot, scope) = variables[index];
            variables[index].1 = ancestors.common(scope, user);
            let load = add_like(module, op, Opcode::Load, ty, &Operands::of_ids([slot]));
            module.set_word(op, at, load.0);
            // Nothing may stand between a merge instruction and its branch.
            let is_late = is_phi || module.opcode(op).is_terminator();
            if is_late { &mut at_end[user] } else { before.entry(op).or_default() }.push(load);
        }
    }
    // Starting anew there tells `mem2reg` that no loop around it carries the value.
    let mut resets = vec![Vec::new(); function.blocks.len()];
    for &(slot, scope) in &variables {
        let undefined = undef(module, data_type(module, slot));
        resets[scope].push(module.add(Opcode::Store, Id::NONE, &Operands::of_ids([slot, undefined])));
    }
    for ((block, added), resets) in function.blocks.iter_mut().zip(at_end).zip(resets) {
        let end = blocks::end_of_code(module, block);
        block.ops.insert_many(end, resets.into_iter().chain(added));
        block.ops = block.ops.iter().flat_map(|&op| before.remove(&op).into_iter().flatten().chain([op])).collect();
    }
    Some(variables.into_iter().map(|(slot, _)| slot).collect())
}

/// Climbs the dominator tree in logarithmic time, by Myers's skew-binary jumps.
struct Ancestors<'d> {
    dominators: &'d Dominators,
    jumps: Vec<usize>,
}

impl Ancestors<'_> {
    fn new(dominators: &Dominators, count: usize) -> Ancestors<'_> {
        let (mut jumps, mut depths) = (vec![0; count], vec![0; count]);
        for (block, depth) in dominator_preorder(dominators) {
            let parent = dominators.parent(block).unwrap_or(block);
            let (near, far) = (jumps[parent], jumps[jumps[parent]]);
            jumps[block] = if depths[parent] - depths[near] == depths[near] - depths[far] { far } else { parent };
            depths[block] = depth;
        }
        Ancestors { dominators, jumps }
    }

    /// The last block that dominates both. It is the entry if `block` cannot be reached.
    fn common(&self, mut block: usize, other: usize) -> usize {
        let is_common = |block| self.dominators.dominates(block, other);
        while !is_common(block) {
            let jump = self.jumps[block];
            block = self.dominators.parent(block).filter(|_| is_common(jump)).unwrap_or(jump);
        }
        block
    }
}
