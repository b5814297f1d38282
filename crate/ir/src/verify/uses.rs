//! Whether each id that an op uses is defined, is in reach there, and is the right sort of thing.

use super::images;
use super::inventory::Sort;
use super::op::{Check, Op, Place};
use crate::analysis::Dominators;
use crate::grammar::spv::Capability;
use crate::grammar::{Class, Opcode};
use crate::ir::{Function, Id, Section};

/// Where an op stands.
#[derive(Clone, Copy)]
pub struct Site<'f> {
    pub function: Option<&'f Function>,
    /// The places of the function's first and last op in the order of a binary.
    pub extent: (u32, u32),
    pub block: usize,
    /// Absent if the function has one block, or if its branches are too broken to tell.
    pub dominators: Option<&'f Dominators>,
}

impl Site<'_> {
    pub const MODULE: Site<'static> = Site { function: None, extent: (0, 0), block: 0, dominators: None };

    #[inline]
    pub fn contains(&self, order: u32) -> bool {
        (self.extent.0..=self.extent.1).contains(&order)
    }

    /// Whether every path to `block` passes through `definition`. An unreachable block may use anything.
    #[inline]
    pub fn is_reached_from(&self, definition: usize, block: usize) -> bool {
        definition == block
            || self.dominators.is_none_or(|tree| tree.dominates(definition, block) || !tree.is_reachable(block))
    }
}

pub enum Operands {
    Sound,
    /// One of them has had its own error, so the op's types cannot be judged.
    Broken,
}

/// The sort of thing that an operand must be, or `None` if the op's own check decides.
#[inline(always)]
fn expected_sort(op: &Op, place: Place) -> Option<Sort> {
    Some(match (op.opcode, place) {
        (opcodes!(Branch | SelectionMerge | LoopMerge), _) | (opcodes!(BranchConditional | Switch), 1..) => Sort::Label,
        (Opcode::Phi, _) if place % 2 == 1 => Sort::Label,
        (opcodes!(ExtInst | ExtInstWithForwardRefsKHR), 0) => Sort::Import,
        (opcodes!(ExtInst | ExtInstWithForwardRefsKHR), _) if op.set(op.at(0)).is_descriptive() => return None,
        (Opcode::Source, _) => Sort::String,
        (opcodes!(FunctionCall | ExecutionMode | ExecutionModeId | GraphEntryPointARM), 0)
        | (opcodes!(ConstantFunctionPointerINTEL | TaskSequenceCreateALTERA), 0)
        | (opcodes!(GetKernelWorkGroupSize | GetKernelPreferredWorkGroupSizeMultiple | GetKernelMaxNumSubgroups), 0)
        | (opcodes!(GetKernelNDrangeSubGroupCount | GetKernelNDrangeMaxSubGroupSize), 1)
        | (opcodes!(EntryPoint | GetKernelLocalSizeForSubgroupCount | CooperativeMatrixPerElementOpNV), 1)
        | (opcodes!(CooperativeMatrixReduceNV | ConditionalEntryPointINTEL), 2)
        | (Opcode::EnqueueKernel, 6) => Sort::Function,
        (opcodes!(UntypedAccessChainKHR | UntypedInBoundsAccessChainKHR | UntypedArrayLengthKHR), 0)
        | (opcodes!(UntypedPtrAccessChainKHR | UntypedInBoundsPtrAccessChainKHR | UntypedImageTexelPointerEXT), 0)
        | (opcodes!(CooperativeMatrixLengthKHR | CooperativeMatrixLengthNV | ConstantSizeOfEXT | AbortKHR), 0)
        | (opcodes!(UntypedVariableLengthArrayINTEL | AsmINTEL | TypeForwardPointer), 0)
        | (opcodes!(Function | UntypedVariableKHR), 1)
        | (Opcode::TypeStructContinuedINTEL, _) => Sort::Type,
        (opcodes!(IsNodePayloadValidAMDX | NodePayloadArrayLengthAMDX), 0)
        | (Opcode::CooperativeMatrixLoadTensorNV, 3..)
        | (opcodes!(ExecutionModeId | SpecConstantOp), _) => return None,
        _ if op.ty == Id::NONE && op.sort(op.id) == Sort::Type => return None,
        _ => Sort::Value,
    })
}

/// Whether an operand may be defined later in the module.
fn may_look_ahead(op: &Op, used: Id) -> bool {
    match op.opcode {
        Opcode::ExtInstWithForwardRefsKHR | Opcode::Phi | Opcode::TypeForwardPointer => true,
        // The older debug sets refer ahead to members and functions.
        Opcode::ExtInst => op.set(op.at(0)).is_descriptive() && !op.set(op.at(0)).is_non_semantic,
        _ if matches!(op.sort(used), Sort::Label | Sort::Function) => true,
        _ if op.info.class == Class::TypeDeclaration => op.is_declared_forward(used, op.id),
        opcode => Section::of(opcode).is_some_and(|section| section != Section::Declarations),
    }
}

#[inline]
pub fn check(op: &Op, site: &Site) -> Check<Operands> {
    let order = op.facts[op.id].order;
    let mut is_sound = true;
    if op.info.has_type && !(op.facts[op.ty].is_plain(Sort::Type, order) && op.is_sound(op.ty)) {
        check_result_type(op)?;
        is_sound = !op.is_broken(op.ty);
    }
    for (place, (kind, &word)) in op.kinds.iter().zip(op.words).enumerate() {
        if !kind.is_id() {
            continue;
        }
        // Nearly every operand is a sound value that is in reach.
        let fact = &op.facts[Id(word)];
        let is_in_reach =
            || !fact.is_local() || site.contains(fact.order) && site.is_reached_from(fact.slot(), site.block);
        let is_plain = fact.is_plain(Sort::Value, order) && op.is_sound(Id(word));
        if !(is_plain && is_in_reach() && expected_sort(op, place) == Some(Sort::Value)) {
            is_sound &= check_operand(op, place, site)?;
        }
    }
    ensure!(op, op.opcode != Opcode::RAW, "is not an instruction that the SPIR-V grammar knows");
    Ok(if is_sound { Operands::Sound } else { Operands::Broken })
}

/// Returns whether the operand is free of errors of its own.
#[inline(never)]
fn check_operand(op: &Op, place: Place, site: &Site) -> Check<bool> {
    let (used, expected) = (op.at(place), expected_sort(op, place));
    let fact = &op.facts[used];
    if op.is_broken(used) {
        return Ok(false);
    }
    if fact.is(Sort::Undefined) || expected.is_some_and(|expected| !fact.is(expected)) {
        check_sort(op, place, expected)?;
    }
    let is_in_scope = !fact.is_local() || site.contains(fact.order);
    ensure!(op, is_in_scope, blame used, "uses {}, which belongs to another function", op.name(used));
    if fact.order >= op.facts[op.id].order {
        ensure!(op, used != op.id || op.opcode == Opcode::Phi, blame used, "uses its own result");
        ensure!(op, may_look_ahead(op, used), blame used, "uses {} before it is defined", op.name(used));
    } else if fact.is_local() && !fact.is(Sort::Label) && op.opcode != Opcode::Phi {
        let is_reached = site.is_reached_from(fact.slot(), site.block);
        ensure!(op, is_reached, blame used, "uses {}, whose definition does not dominate it: {NOT_ON_EVERY_PATH}", op.name(used));
    }
    if op.module.opcode(used) == Opcode::SampledImage {
        images::check_sampled_image_use(op, used, fact.slot() == site.block)?;
    }
    Ok(true)
}

pub const NOT_ON_EVERY_PATH: &str = "some path gets here without computing it";

#[cold]
fn check_result_type(op: &Op) -> Check {
    ensure!(op, op.ty != Id::NONE, "has no result type");
    if op.is_broken(op.ty) {
        return Ok(());
    }
    let (name, sort) = (|| op.name(op.ty), op.sort(op.ty));
    ensure!(op, sort == Sort::Type, blame op.ty, "expects a result type, but {} is {}", name(), sort.noun());
    ensure!(op, op.facts[op.ty].order < op.facts[op.id].order, blame op.ty, "uses {} before it is defined", name());
    ensure!(op, op.module.opcode(op.ty) != Opcode::TypeFunction || op.declares(Capability::FunctionPointersINTEL), blame op.ty, "cannot produce a function, {}", name());
    Ok(())
}

#[cold]
fn check_sort(op: &Op, place: Place, expected: Option<Sort>) -> Check {
    let used = op.at(place);
    match (op.sort(used), expected) {
        (Sort::Undefined, _) => {
            op.mark_broken(used);
            Err(op.fault(Some(used), format_args!("uses {}, which is never defined", op.name(used))))
        }
        // Vendors have results without a type, such as alias scopes, that stand where values do.
        (Sort::Other, Some(Sort::Value)) | (_, None) => Ok(()),
        (_, Some(expected)) => Err(op.unexpected(place, expected.noun())),
    }
}
