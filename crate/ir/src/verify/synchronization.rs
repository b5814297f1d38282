//! Atomics, and the scopes and memory semantics that any op may take.

use super::op::{Check, Op, Place};
use super::rule::words::*;
use crate::grammar::spv::MemorySemantics::{self, *};
use crate::grammar::spv::StorageClass::{self, *};
use crate::grammar::spv::{Capability, Scope};
use crate::grammar::{Class, Kind, Opcode};
use crate::ir::Id;

const ATOMIC_STORAGE: &[u32] = &[
    Uniform,
    StorageBuffer,
    Workgroup,
    CrossWorkgroup,
    Generic,
    AtomicCounter,
    Image,
    PhysicalStorageBuffer,
    TaskPayloadWorkgroupEXT,
    NodePayloadAMDX,
];

/// The kinds of memory that the Vulkan memory model can order.
const VULKAN_MEMORY: u32 = UniformMemory | WorkgroupMemory | ImageMemory | OutputMemory;

pub fn check_atomic(op: &Op) -> Check {
    let (storage, pointee) = op.pointer_at(0)?;
    let is_allowed = ATOMIC_STORAGE.contains(&storage) || storage == StorageClass::Function && !op.is_shader;
    ensure!(op, is_allowed, blame op.at(0), "cannot be used on {}, a pointer into {}", op.name(op.at(0)), Kind::StorageClass.name_of(storage));
    let data = match op.opcode {
        opcodes!(AtomicFlagTestAndSet | AtomicFlagClear) => {
            return op.expect_that(0, pointee != Id::NONE, "a typed pointer");
        }
        Opcode::AtomicStore => 3,
        _ => RESULT,
    };
    if pointee != Id::NONE {
        op.expect_type(data, pointee, "the type that its pointer points to")?;
    }
    let shape = op.shape_at(data);
    let (usage, capability) = match (op.opcode, shape.width) {
        (_, 64) if shape.class & class::INT != 0 => ("on 64-bit integers", Capability::Int64Atomics),
        _ if shape.form == form::VECTOR => ("on vectors", Capability::AtomicFloat16VectorNV),
        (Opcode::AtomicFAddEXT, 16) => ("on 16-bit floats", Capability::AtomicFloat16AddEXT),
        (Opcode::AtomicFAddEXT, 32) => ("on 32-bit floats", Capability::AtomicFloat32AddEXT),
        (Opcode::AtomicFAddEXT, 64) => ("on 64-bit floats", Capability::AtomicFloat64AddEXT),
        (opcodes!(AtomicFMinEXT | AtomicFMaxEXT), 16) => ("on 16-bit floats", Capability::AtomicFloat16MinMaxEXT),
        (opcodes!(AtomicFMinEXT | AtomicFMaxEXT), 32) => ("on 32-bit floats", Capability::AtomicFloat32MinMaxEXT),
        (opcodes!(AtomicFMinEXT | AtomicFMaxEXT), 64) => ("on 64-bit floats", Capability::AtomicFloat64MinMaxEXT),
        _ => return Ok(()),
    };
    op.needs_capability(usage, &[capability]);
    Ok(())
}

#[inline(never)]
pub fn check_scopes_and_semantics(op: &Op) -> Check {
    for (place, kind) in op.kinds.iter().enumerate() {
        match kind {
            Kind::IdScope => check_scope(op, place)?,
            Kind::IdMemorySemantics => check_semantics(op, place)?,
            _ => {}
        }
    }
    Ok(())
}

/// The value of a scope or of memory semantics. Only a kernel may compute one.
fn fixed_value(op: &Op, place: Place) -> Check<Option<u32>> {
    op.expect(place, &I32)?;
    let (value, id) = (op.integer_at(place), op.at(place));
    let may_specialize = op.declares(Capability::CooperativeMatrixNV) || op.declares(Capability::CooperativeMatrixKHR);
    let is_fixed = value.is_some() || !op.is_shader || may_specialize && op.is_constant(id);
    ensure!(op, is_fixed, blame id, "expects {} to be a plain constant in a shader, but {} is not", op.title(place), op.name(id));
    Ok(value.map(|value| value as u32))
}

fn check_scope(op: &Op, place: Place) -> Check {
    let Some(scope) = fixed_value(op, place)? else { return Ok(()) };
    ensure!(op, Kind::Scope.enumerant(scope).is_some(), blame op.at(place), "has {scope} for {}, which is not a scope", op.title(place));
    let is_of_memory = op.kinds.get(place + 1) == Some(&Kind::IdMemorySemantics)
        || matches!(op.info.class, Class::Memory | Class::Image);
    if op.info.class == Class::NonUniform || op.opcode == Opcode::GroupNonUniformRotateKHR {
        let is_group =
            scope == Scope::Subgroup || scope == Scope::Workgroup && op.opcode == Opcode::GroupNonUniformRotateKHR;
        ensure!(op, is_group, blame op.at(place), "must have scope Subgroup, but has {}", Kind::Scope.name_of(scope));
    } else if is_of_memory && scope == Scope::QueueFamily {
        op.needs_capability("with scope QueueFamily", &[Capability::VulkanMemoryModel]);
    } else if is_of_memory && scope == Scope::Device && op.declares(Capability::VulkanMemoryModel) {
        op.needs_capability("with scope Device", &[Capability::VulkanMemoryModelDeviceScope]);
    }
    Ok(())
}

fn check_semantics(op: &Op, place: Place) -> Check {
    let Some(semantics) = fixed_value(op, place)? else { return Ok(()) };
    let (has, culprit) = (|bits: u32| semantics & bits != 0, op.at(place));
    let order = semantics & (Acquire | Release | AcquireRelease | SequentiallyConsistent);
    ensure!(op, order.count_ones() <= 1, blame culprit, "may have only one of Acquire, Release, AcquireRelease and SequentiallyConsistent");
    if has(UniformMemory) {
        op.needs_capability("with UniformMemory", &[Capability::Shader]);
    }
    if has(OutputMemory | MakeAvailable | MakeVisible | MemorySemantics::Volatile) {
        op.needs_capability("with these memory semantics", &[Capability::VulkanMemoryModel]);
    }
    if op.has_vulkan_model() {
        ensure!(op, !has(SequentiallyConsistent), blame culprit, "cannot be SequentiallyConsistent in the Vulkan memory model");
        let names_memory = has(VULKAN_MEMORY);
        ensure!(op, names_memory || order == 0, blame culprit, "must say which memory it orders: UniformMemory, WorkgroupMemory, ImageMemory or OutputMemory");
        ensure!(op, order != 0 || !names_memory && op.opcode != Opcode::MemoryBarrier, blame culprit, "needs Acquire, Release or AcquireRelease to order memory");
    }
    let (acquires, releases) = (has(Acquire | AcquireRelease), has(Release | AcquireRelease));
    let only_reads = op.opcode == Opcode::AtomicLoad || op.kinds[place - 1] == Kind::IdMemorySemantics;
    let only_writes = matches!(op.opcode, opcodes!(AtomicStore | AtomicFlagClear));
    ensure!(op, !(only_reads && releases), blame culprit, "writes nothing under {}, so that cannot release", op.title(place));
    ensure!(op, !(only_writes && acquires), blame culprit, "reads nothing, so it cannot acquire");
    ensure!(op, releases || !has(MakeAvailable), blame culprit, "needs Release or AcquireRelease for MakeAvailable");
    ensure!(op, acquires || !has(MakeVisible), blame culprit, "needs Acquire or AcquireRelease for MakeVisible");
    ensure!(op, op.info.class == Class::Atomic || !has(MemorySemantics::Volatile), blame culprit, "is not an atomic, so it cannot be Volatile");
    let equal = op.integer_at(place - 1).filter(|_| op.kinds[place - 1] == Kind::IdMemorySemantics);
    equal.map_or(Ok(()), |equal| check_unequal(op, place, equal as u32, semantics))
}

/// A failed comparison may ask for no more than a successful one.
fn check_unequal(op: &Op, place: Place, equal: u32, unequal: u32) -> Check {
    let is_ordered = equal & (Acquire | Release | AcquireRelease | SequentiallyConsistent) != 0;
    let memory = if op.has_vulkan_model() { VULKAN_MEMORY } else { 0 };
    let is_stronger = unequal & !equal & (SequentiallyConsistent | MakeVisible | memory) != 0
        || unequal & Acquire != 0 && !is_ordered;
    ensure!(op, !is_stronger, blame op.at(place), "cannot have stronger semantics for Unequal than for Equal");
    ensure!(op, (equal ^ unequal) & MemorySemantics::Volatile == 0, blame op.at(place), "must be Volatile for both Equal and Unequal, or for neither");
    Ok(())
}
