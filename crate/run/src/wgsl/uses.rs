//! Decides which values get a name. One that is used once, in its own block, with no effect in between, is written
//! where it is used; one that is never used is left out.

use foldhash::HashMap;
use spvlab_ir::grammar::spv::GL;
use spvlab_ir::grammar::{Class, ExtSet, Opcode};
use spvlab_ir::ir::{Function, Id, Module};

#[derive(Clone, Copy, Default)]
struct Use {
    count: u32,
    /// The stretches of the definition and of a use. A stretch is a run of ops that ends with an effect or a block.
    defined_in: u32,
    used_in: u32,
}

#[derive(Default)]
pub struct Uses(HashMap<Id, Use>);

/// Whether an op must stay where it is, even if its result is not used.
pub fn has_effect(module: &Module, op: Id) -> bool {
    let (opcode, info) = (module.opcode(op), module.opcode(op).info());
    match module.extended_instruction(op) {
        Some((ExtSet::GL, instruction)) => matches!(instruction.number.into(), GL::Modf | GL::Frexp),
        Some(_) => false,
        None if matches!(info.class, Class::Atomic | Class::NonUniform | Class::Group | Class::Reserved) => true,
        None => !info.has_result || opcode == Opcode::FunctionCall || opcode.is_ext_inst(),
    }
}

impl Uses {
    pub fn new(module: &Module, function: &Function) -> Uses {
        let (mut uses, mut stretch) = (HashMap::<Id, Use>::default(), 0);
        let ops =
            || function.blocks.iter().flat_map(|block| &block.ops).copied().filter(|&op| !module.is_descriptive(op));
        let mut ends = HashMap::default();
        for block in &function.blocks {
            for &op in block.ops.iter().filter(|&&op| !module.is_descriptive(op)) {
                uses.entry(op).or_default().defined_in = stretch;
                stretch += u32::from(has_effect(module, op) && !module.opcode(op).is_merge());
            }
            ends.insert(block.label, stretch.wrapping_sub(1));
        }
        let mut add = |value, used_in: Option<u32>, user| {
            let used_in = used_in.unwrap_or_else(|| uses[&user].defined_in);
            if let Some(entry) = uses.get_mut(&value) {
                *entry = Use { count: entry.count + 1, used_in, ..*entry };
            }
        };
        for op in ops() {
            match module.opcode(op) {
                Opcode::Phi => module.incoming(op).for_each(|(value, from)| add(value, ends.get(&from).copied(), op)),
                _ => module.uses(op).for_each(|value| add(value, None, op)),
            }
        }
        // Backwards, so that what only unused values use is unused too.
        for op in ops().rev().filter(|&op| !has_effect(module, op)) {
            if uses[&op].count == 0 {
                for value in module.uses(op) {
                    // The use that is left may not be the one whose stretch was noted.
                    uses.entry(value)
                        .and_modify(|entry| *entry = Use { count: entry.count - 1, used_in: u32::MAX, ..*entry });
                }
            }
        }
        Uses(uses)
    }

    pub fn count(&self, value: Id) -> u32 {
        self.0.get(&value).map_or(0, |entry| entry.count)
    }

    pub fn is_written_at_its_use(&self, value: Id) -> bool {
        self.0.get(&value).is_some_and(|entry| entry.count == 1 && entry.defined_in == entry.used_in)
    }
}
