//! Removes the ops whose results lead to no side effect, cycles of block arguments included.

use spvlab_ir::grammar::spv::Debug;
use spvlab_ir::ir::{Function, Id, IdMap, Module};

use crate::rewrite::effects::{Effect, Effects};
use crate::rewrite::{PlainTypes, body_ops, debug, undef};

/// Holds its table from one function to the next.
#[derive(Default)]
pub struct DeadCode {
    is_dead: IdMap<bool>,
}

impl DeadCode {
    /// Returns whether there was any.
    pub fn remove(
        &mut self,
        module: &mut Module,
        function: &mut Function,
        effects: &Effects,
        plain: &PlainTypes,
    ) -> bool {
        let is_dead = &mut self.is_dead;
        is_dead.grow(module, false);
        let (mut pending, mut describing) = (Vec::new(), Vec::new());
        for op in body_ops(function) {
            match effects.of(module, op) {
                Effect::Any => pending.push(op),
                Effect::Describes => describing.push(op),
                _ => is_dead[op] = true,
            }
        }
        while let Some(op) = pending.pop() {
            pending.extend(module.uses(op).filter(|&used| std::mem::take(&mut is_dead[used])));
        }

        // A source variable whose value is gone shows as undefined, and not as what it was before.
        for op in describing {
            let Some(gone) = module.uses(op).find(|&used| is_dead[used]) else { continue };
            let ty = module.type_of(gone);
            let is_value = debug::instruction(module, op) == Some(Debug::DebugValue)
                && module.uses(op).filter(|&used| is_dead[used]).eq([module.ids(op)[debug::SUBJECT]]);
            if is_value && plain.contains(module, ty) {
                let Id(undefined) = undef(module, ty);
                module.set_word(op, debug::SUBJECT, undefined);
                is_dead.grow(module, false);
            } else {
                is_dead[op] = true;
            }
        }
        let count = body_ops(function).count();
        function.blocks.iter_mut().for_each(|block| block.ops.retain(|&mut op| !is_dead[op]));
        body_ops(function).count() < count
    }
}
