//! Common subexpression elimination.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::HashMap;
use foldhash::fast::FixedState;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::{Id, Module};

use crate::rewrite::effects::{Effect, Effects};
use crate::rewrite::{Flow, Forwarding, dominator_preorder, each_body};

/// Replaces an op with an equal one that dominates it. A load from memory that can change is replaced only by one
/// in its own block, with no side effect in between.
pub fn cse(module: &mut Module) {
    let (effects, mut forwarding) = (Effects::new(module), Forwarding::default());
    each_body(module, |module, function| {
        let dominators = Flow::new(module, function).dominators();
        // An entry that does not dominate the block at hand dominates no later one, so one per hash is enough.
        let mut latest: HashMap<u64, (Id, usize, u32)> = HashMap::default();
        let mut writes = 0;
        for (block, _) in dominator_preorder(&dominators) {
            writes += 1;
            for &op in &function.blocks[block].ops {
                let epoch = match effects.of(module, op) {
                    Effect::None => 0,
                    Effect::Reads => writes,
                    effect => {
                        writes += u32::from(effect == Effect::Any);
                        continue;
                    }
                };
                forwarding.update(module, op);
                let entry = latest.entry(hash(module, op)).or_insert((op, block, epoch));
                match *entry {
                    (earlier, above, then)
                        if earlier != op
                            && then == epoch
                            && dominators.dominates(above, block)
                            && are_equal(module, earlier, op) =>
                    {
                        forwarding.replace(module, op, earlier);
                    }
                    _ => *entry = (op, block, epoch),
                }
            }
        }
        forwarding.apply(module, function);
    });
}

fn commutes(opcode: Opcode) -> bool {
    use Opcode as O;
    matches!(opcode, O::IAdd | O::IMul | O::FAdd | O::FMul | O::BitwiseAnd | O::BitwiseOr | O::BitwiseXor)
        || matches!(
            opcode,
            O::IEqual | O::INotEqual | O::LogicalAnd | O::LogicalOr | O::LogicalEqual | O::LogicalNotEqual
        )
}

/// All that decides an op's result. The operands of a commutative op come in one order.
fn key(module: &Module, op: Id) -> (Opcode, Id, [u32; 2], &[u32]) {
    let (opcode, ty) = (module.opcode(op), module.type_of(op));
    match *module.words(op) {
        [a, b] if commutes(opcode) => (opcode, ty, [a.min(b), a.max(b)], &[]),
        _ => (opcode, ty, [0; 2], module.words(op)),
    }
}

fn hash(module: &Module, op: Id) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    key(module, op).hash(&mut hasher);
    module.decorations(op).for_each(|decoration| decoration.hash(&mut hasher));
    hasher.finish()
}

fn are_equal(module: &Module, a: Id, b: Id) -> bool {
    key(module, a) == key(module, b) && module.decorations(a).eq(module.decorations(b))
}
