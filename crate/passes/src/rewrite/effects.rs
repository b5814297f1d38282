//! What an op does besides giving its result. An op that is not known here may do anything.

use spvlab_ir::eval::Computation;
use spvlab_ir::grammar::spv::{BuiltIn, CL, Decoration, GL, MemoryAccess, StorageClass};
use spvlab_ir::grammar::{Class, ExtSet, Opcode};
use spvlab_ir::ir::{Id, IdMap, Module};
use spvlab_ir::reflect::without_arrays;

use super::{body_ops, debug};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// Its result depends on its operands alone.
    None,
    /// Its result holds until something writes memory.
    Reads,
    /// Its result depends on where it stands, as a derivative's does. Unused, it can go.
    Positional,
    /// Debug information, which changes nothing and keeps no value alive.
    Describes,
    Any,
}

pub struct Effects {
    /// Types and pointers behind which something is volatile.
    is_volatile: IdMap<bool>,
    /// Pointers to memory that nothing writes while the module runs.
    is_read_only: IdMap<bool>,
}

/// Whether a load or a store has no memory operands but hints.
pub fn is_ordinary_access(module: &Module, op: Id) -> bool {
    let mask = module.words(op).get(if module.opcode(op) == Opcode::Store { 2 } else { 1 });
    mask.is_none_or(|mask| mask & !(MemoryAccess::Aligned | MemoryAccess::Nontemporal) == 0)
}

pub fn is_access_chain(opcode: Opcode) -> bool {
    matches!(opcode, Opcode::AccessChain | Opcode::InBoundsAccessChain)
}

impl Effects {
    pub fn new(module: &Module) -> Effects {
        let effects = Effects::with_parameters(module, false);
        let mut calls =
            module.functions.iter().flat_map(body_ops).filter(|&op| module.opcode(op) == Opcode::FunctionCall);
        // It is too rare to be worth finding which parameters it reaches.
        let is_passed = calls.any(|call| module.uses(call).any(|argument| effects.is_volatile[argument]));
        if is_passed { Effects::with_parameters(module, true) } else { effects }
    }

    fn with_parameters(module: &Module, are_volatile: bool) -> Effects {
        let (mut is_volatile, mut is_read_only) = (IdMap::new(module, false), IdMap::new(module, false));
        let locals = module.functions.iter().flat_map(|it| it.parameters.iter().copied().chain(body_ops(it)));
        for id in module.declarations.iter().copied().chain(locals) {
            let (opcode, pointer) = (module.opcode(id), module.pointer(module.type_of(id)));
            if pointer.is_none() && !opcode.is_type() {
                continue;
            }
            is_volatile[id] = module.decoration(id, Decoration::Volatile).is_some()
                || are_volatile && opcode == Opcode::FunctionParameter
                || module.decoration_value(id, Decoration::BuiltIn) == Some(BuiltIn::HelperInvocation)
                || module.member_decorations(id).any(|(_, decoration, _)| decoration == Decoration::Volatile)
                || module.uses(id).chain([module.type_of(id)]).any(|used| is_volatile[used]);
            is_read_only[id] = match pointer {
                Some((StorageClass::Input | StorageClass::UniformConstant | StorageClass::PushConstant, _)) => true,
                Some((StorageClass::Uniform, pointee)) if opcode == Opcode::Variable => {
                    module.decoration(without_arrays(module, pointee), Decoration::Block).is_some()
                }
                _ => is_access_chain(opcode) && is_read_only[module.ids(id)[0]],
            };
        }
        Effects { is_volatile, is_read_only }
    }

    pub fn of(&self, module: &Module, op: Id) -> Effect {
        let opcode = module.opcode(op);
        match opcode {
            Opcode::Load => self.of_load(module, op),
            Opcode::Nop | Opcode::Phi | Opcode::Variable | Opcode::SampledImage => Effect::Positional,
            Opcode::ExtInst => of_extended(module, op),
            Opcode::Undef | Opcode::ArrayLength | Opcode::ImageTexelPointer | Opcode::Image => Effect::None,
            Opcode::ImageRead | Opcode::ImageSparseRead | Opcode::CooperativeMatrixReduceNV => Effect::Any,
            _ if !opcode.info().has_type || opcode == Opcode::CompositeConstructContinuedINTEL => Effect::Any,
            _ => match opcode.info().class {
                Class::Arithmetic | Class::Bit | Class::Composite | Class::Conversion | Class::RelationalAndLogical => {
                    Effect::None
                }
                Class::Memory if opcode.name().contains("AccessChain") => Effect::None,
                Class::Derivative | Class::Image | Class::NonUniform => Effect::Positional,
                _ => Effect::Any,
            },
        }
    }

    fn of_load(&self, module: &Module, load: Id) -> Effect {
        let pointer = module.ids(load)[0];
        if !is_ordinary_access(module, load) || self.is_volatile.get(pointer) != Some(&false) {
            Effect::Any
        } else if self.is_read_only[pointer] {
            Effect::None
        } else {
            Effect::Reads
        }
    }
}

fn of_extended(module: &Module, op: Id) -> Effect {
    let computation = Computation::of(module, op);
    let takes_pointer = computation.operands.iter().any(|&it| module.pointer(module.type_of(it)).is_some());
    match computation.extended {
        _ if debug::instruction(module, op).is_some() => Effect::Describes,
        Some((ExtSet::GL, GL::InterpolateAtCentroid..=GL::InterpolateAtOffset)) => Effect::Positional,
        Some((ExtSet::CL, CL::printf)) => Effect::Any,
        Some((ExtSet::GL | ExtSet::CL | ExtSet::AMDMinMax, _)) if !takes_pointer => Effect::None,
        _ => Effect::Any,
    }
}
