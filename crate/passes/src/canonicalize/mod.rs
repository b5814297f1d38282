//! Folds constants, applies identities, takes the branches that are decided and removes dead code.
//!
//! A round visits the blocks in order and keeps track of the edges that can be taken, so that a decided branch
//! settles the block arguments after it in the same round.

mod branches;
mod composites;
mod dead;
mod identities;

use spvlab_ir::eval;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::{Capability, ExecutionMode};
use spvlab_ir::ir::{FloatFormat, Function, Id, Module, Scalar};
use spvlab_ir::verify::Features;

use crate::limits::CANONICALIZE_ROUNDS;
use crate::mem2reg::only_value;
use crate::rewrite::effects::{Effect, Effects};
use crate::rewrite::{Flow, Forwarding, PlainTypes, blocks, each_body, sweep};
use branches::Branches;

/// Simplifies each function without changing what it computes. Arithmetic on floats is folded but never rearranged.
pub fn canonicalize(module: &mut Module) {
    let (effects, folding) = (Effects::new(module), Folding::new(module));
    let (mut forwarding, mut dead) = (Forwarding::default(), dead::DeadCode::default());
    each_body(module, |module, function| {
        blocks::trim(module, function);
        for _ in 0..CANONICALIZE_ROUNDS {
            let has_changed = simplify(module, function, &effects, &folding, &mut forwarding)
                | blocks::remove_unreachable(module, function)
                | branches::unwrap_switches(module, function)
                | dead.remove(module, function, &effects, &folding.plain)
                | blocks::join(module, function, &mut forwarding, |_| true);
            if !has_changed {
                break;
            }
        }
    });
    sweep::tidy(module);
}

/// What an op can become.
enum Simpler {
    Value(Id),
    /// It has been redefined.
    Op,
}

/// Returns whether anything changed.
fn simplify(
    module: &mut Module,
    function: &mut Function,
    effects: &Effects,
    folding: &Folding,
    forwarding: &mut Forwarding,
) -> bool {
    let flow = Flow::new(module, function);
    let (mut branches, mut has_changed) = (Branches::new(module, function, &flow), false);
    for &index in &flow.order {
        if !branches.enter(index) {
            continue;
        }
        for &op in &function.blocks[index].ops {
            forwarding.update(module, op);
            let simpler = match module.opcode(op) {
                Opcode::Phi => {
                    only_value(module, op, |from| branches.may_take(flow.block(from), index)).map(Simpler::Value)
                }
                _ if effects.of(module, op) != Effect::None => None,
                _ => (folding.fold(module, op).map(Simpler::Value))
                    .or_else(|| identities::simplify(module, op))
                    .or_else(|| composites::simplify(module, op)),
            };
            has_changed |= match simpler {
                // A sampled image can be used only in its own block.
                Some(Simpler::Value(value)) if module.opcode(value) != Opcode::SampledImage => {
                    forwarding.replace(module, op, value)
                }
                Some(Simpler::Op) => true,
                _ => false,
            };
        }
        branches.leave(module, function, index);
    }
    forwarding.apply(module, function);
    branches.take_decided(module, function) || has_changed
}

/// Which results may become constants.
struct Folding {
    plain: PlainTypes,
    features: Features,
    /// Whether an entry point asks for other rounding than to nearest, or for denormals to be flushed.
    has_float_modes: bool,
}

/// An insertion into a larger constant is not folded, since a chain of them would copy it each time.
const MOST_COPIED_PARTS: u64 = 16;

impl Folding {
    fn new(module: &Module) -> Folding {
        let is_float_mode = |&id: &Id| {
            use ExecutionMode::*;
            [DenormFlushToZero, RoundingModeRTZ, RoundingModeRTPINTEL, RoundingModeRTNINTEL]
                .contains(&module.words(id)[1])
        };
        let has_float_modes = module.execution_modes.iter().any(is_float_mode);
        Folding { plain: PlainTypes::new(module), features: Features::declared(module), has_float_modes }
    }

    fn fold(&self, module: &mut Module, op: Id) -> Option<Id> {
        let ty = module.type_of(op);
        let mut types = module.uses(op).map(|used| module.type_of(used)).chain([ty]);
        let is_allowed = self.plain.contains(module, ty) && types.all(|ty| self.computes_with(module, ty));
        drop(types);
        let copies_much = module.opcode(op) == Opcode::CompositeInsert && {
            let mut path = module.words(op)[2..].iter();
            let small =
                |ty, &index| module.part_type(ty, index).filter(|_| module.part_count(ty) <= Some(MOST_COPIED_PARTS));
            path.try_fold(ty, small).is_none()
        };
        (is_allowed && !copies_much && module.opcode(op) != Opcode::Undef).then(|| eval::fold(module, op))?
    }

    /// A module may be able to store a narrow type and yet have no constants of it.
    fn computes_with(&self, module: &Module, ty: Id) -> bool {
        match eval::shape(module, ty).map(|(scalar, ..)| scalar) {
            Some(Scalar::Float(_)) if self.has_float_modes => false,
            Some(Scalar::Float(FloatFormat::Half)) => self.features.has_capability(Capability::Float16),
            Some(Scalar::Int { width: 16, .. }) => self.features.has_capability(Capability::Int16),
            Some(Scalar::Int { width: 8, .. }) => self.features.has_capability(Capability::Int8),
            _ => module.pointer(ty).is_none(),
        }
    }
}
