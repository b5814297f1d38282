//! Variables, loads, stores and copies.

use std::fmt;

use super::op::{Check, Op, Place};
use super::rule::words::*;
use super::shape::holds;
use super::uses::Site;
use super::{images, pointers, types};
use crate::grammar::spv::StorageClass::{self, *};
use crate::grammar::spv::{AddressingModel, Decoration, MemoryAccess};
use crate::grammar::{Class, Kind, Opcode};
use crate::ir::{Id, Type};

pub fn check(op: &Op, site: &Site) -> Check {
    match op.opcode {
        opcodes!(Variable | UntypedVariableKHR) => check_variable(op, site),
        Opcode::Load => check_load(op),
        Opcode::Store => check_store(op),
        opcodes!(CopyMemory | CopyMemorySized) => check_copy(op),
        opcodes!(ImageTexelPointer | UntypedImageTexelPointerEXT) => images::check_texel_pointer(op),
        _ => pointers::check(op),
    }
}

/// The storage classes that the host sees, where a boolean would need a size.
const WITHOUT_BOOLEANS: &[u32] =
    &[Input, Output, Uniform, PushConstant, StorageBuffer, AtomicCounter, Image, ShaderRecordBufferKHR];
const WITHOUT_INITIALIZERS: &[u32] = &[Input, TaskPayloadWorkgroupEXT, HitObjectAttributeNV, HitObjectAttributeEXT];
const READ_ONLY: &[u32] = &[UniformConstant, Input, PushConstant, ShaderRecordBufferKHR];
const SHARED: &[u32] = &[Uniform, Workgroup, CrossWorkgroup, Generic, Image, StorageBuffer, PhysicalStorageBuffer];

/// A storage class, whose name is looked up only if a message shows it.
struct Named(u32);

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(Kind::StorageClass.name_of(self.0))
    }
}

fn check_variable(op: &Op, site: &Site) -> Check {
    let ((storage, pointee), is_untyped) = (op.pointer_at(RESULT)?, op.opcode == Opcode::UntypedVariableKHR);
    let class = Named(op.words[0]);
    op.expect_that(
        RESULT,
        (pointee == Id::NONE) == is_untyped,
        if is_untyped { "an untyped pointer" } else { "a typed pointer" },
    )?;
    if storage != op.words[0] {
        return Err(op.unexpected(RESULT, format_args!("a pointer into {class}, its own storage class")));
    }
    let is_local = storage == StorageClass::Function;
    ensure!(op, is_local || site.function.is_none(), "in a function must have storage class Function, but has {class}");
    ensure!(op, !is_local || site.function.is_some(), "outside a function cannot have storage class Function");
    ensure!(op, !matches!(storage, Generic | PhysicalStorageBuffer), "cannot have storage class {class}");
    let (data, initializer) = if is_untyped { (op.at(1), 2) } else { (pointee, 1) };
    ensure!(
        op,
        data != Id::NONE || !(is_local || matches!(storage, Private | Workgroup)),
        "in {class} needs a data type"
    );
    if let Some(value) = op.at(initializer).some() {
        let is_global = op.module.opcode(value).is_variable() && !op.facts[value].is_local();
        ensure!(op, op.is_constant(value) || is_global, blame value, "must start as a constant or a global variable, but {} is neither", op.name(value));
        op.expect_type(initializer, data, "the type that it holds")?;
        ensure!(op, !WITHOUT_INITIALIZERS.contains(&storage), blame value, "in {class} cannot have an initializer");
    }
    check_contents(op, storage, data)
}

fn check_contents(op: &Op, storage: u32, data: Id) -> Check {
    let (shape, class) = (op.shape(data), Named(storage));
    let is_private = matches!(storage, StorageClass::Function | Private);
    if shape.holds(holds::BOOL) && WITHOUT_BOOLEANS.contains(&storage) {
        let is_built_in =
            matches!(storage, Input | Output) && op.module.decoration(op.id, Decoration::BuiltIn).is_some();
        ensure!(
            op,
            is_built_in,
            "in {class} cannot hold {}: a boolean has no size there, so use an integer",
            op.name(data)
        );
    }
    ensure!(
        op,
        is_private || !shape.holds(holds::COOPERATIVE_MATRIX),
        "in {class} cannot hold a cooperative matrix; only Function and Private can"
    );
    if op.is_logical() {
        let why = "with logical addressing, a variable can hold only pointers into StorageBuffer or Workgroup";
        ensure!(op, !shape.holds(holds::OTHER_POINTER), "cannot hold {}: {why}", op.name(data));
        for (bit, held) in [(holds::BUFFER_POINTER, StorageBuffer), (holds::WORKGROUP_POINTER, Workgroup)] {
            if shape.holds(bit) {
                ensure!(op, is_private, "in {class} cannot hold a logical pointer; only Function and Private can");
                pointers::note_variable_pointer(op, held, "hold")?;
            }
        }
    }
    if op.has_storage_only_types {
        for narrow in op.storage_only(shape) {
            let is_buffer_block = op.shape(op.without_array(data)).is_buffer_block;
            let by_storage = types::narrow_storage_capability(storage, is_buffer_block, narrow.width);
            let options: Vec<u32> = by_storage.into_iter().chain([narrow.capability]).collect();
            op.needs_capability(&format!("with {}-bit numbers in {class}", narrow.width), &options);
        }
    }
    Ok(())
}

/// The storage class and the pointee of a pointer that is read or written through.
#[inline(always)]
pub fn accessed(op: &Op, place: Place) -> Check<(u32, Id)> {
    let (pointer, found) = (op.at(place), op.pointer_at(place)?);
    let source = || op.module.opcode(pointer);
    let is_undefined = op.addressing == AddressingModel::Logical
        && (source() == Opcode::Undef || found.0 == PhysicalStorageBuffer && source().info().class != Class::Memory);
    ensure!(op, !is_undefined, blame pointer, "cannot go through {}, which is not derived from a variable, with Logical addressing", op.name(pointer));
    Ok(found)
}

fn check_load(op: &Op) -> Check {
    let (storage, pointee) = accessed(op, 0)?;
    if pointee != Id::NONE {
        op.expect_type(RESULT, pointee, "the type that its pointer points to")?;
    }
    ensure!(
        op,
        !op.shape(op.ty).holds(holds::RUNTIME_ARRAY),
        "cannot load {}, which has no fixed size",
        op.name(op.ty)
    );
    check_access(op, 1, &[storage], MemoryAccess::MakePointerAvailable)?;
    check_alignment(op, 1, storage, op.ty)
}

fn check_store(op: &Op) -> Check {
    let ((storage, pointee), pointer) = (accessed(op, 0)?, op.at(0));
    ensure!(op, !READ_ONLY.contains(&storage), blame pointer, "cannot write through {}: storage class {} is read-only", op.name(pointer), Kind::StorageClass.name_of(storage));
    op.expect_that(1, op.module.opcode(op.type_at(1)) != Opcode::TypeVoid, "a value")?;
    if pointee != Id::NONE {
        op.expect_type(1, pointee, "the type that its pointer points to")?;
    }
    check_access(op, 2, &[storage], MemoryAccess::MakePointerVisible)?;
    check_alignment(op, 2, storage, op.type_at(1))
}

/// An access by address must be aligned to its scalars at least. Its mask at `place` is known to say `Aligned`.
#[inline]
fn check_alignment(op: &Op, place: Place, storage: u32, ty: Id) -> Check {
    if storage == PhysicalStorageBuffer {
        let (alignment, least) = (op.words[place + 1], op.shape(ty).width / 8);
        ensure!(op, alignment >= least, "is aligned to {alignment}, but {} needs at least {least}", op.name(ty));
    }
    Ok(())
}

fn check_copy(op: &Op) -> Check {
    let ((to, target), (from, source)) = (op.pointer_at(0)?, op.pointer_at(1)?);
    let first = if op.opcode == Opcode::CopyMemory {
        ensure!(op, target != Id::NONE || source != Id::NONE, "needs one typed pointer, to know how much to copy");
        op.expect_that(0, op.module.ty(target) != Type::Void, "a pointer to a value")?;
        op.expect_that(
            1,
            target == source || target == Id::NONE || source == Id::NONE,
            "a pointer to the same type as its Target",
        )?;
        2
    } else {
        let sign = if op.shape_at(2).class == class::SIGNED { 1 << (op.shape_at(2).width.clamp(1, 64) - 1) } else { 0 };
        ensure!(op, op.integer_at(2).is_none_or(|size| size != 0 && size & sign == 0), blame op.at(2), "must copy at least one byte");
        3
    };
    match (first + 1..op.len()).find(|&place| op.kinds[place] == Kind::MemoryAccess) {
        None => check_access(op, first, &[to, from], 0),
        Some(second) => {
            op.needs_version("with two memory accesses", 4);
            check_access(op, first, &[to], MemoryAccess::MakePointerVisible)?;
            check_access(op, second, &[from], MemoryAccess::MakePointerAvailable)
        }
    }
}

/// Checks the memory access mask that may stand at `place`, for pointers into `classes`.
#[inline]
pub fn check_access(op: &Op, place: Place, classes: &[u32], forbidden: u32) -> Check {
    let mask = op.words.get(place).copied().unwrap_or(0);
    if mask & MemoryAccess::Aligned != 0 {
        let alignment = op.words[place + 1];
        ensure!(op, alignment.is_power_of_two(), "expects its alignment to be a power of two, but it is {alignment}");
    } else {
        ensure!(
            op,
            !classes.contains(&PhysicalStorageBuffer),
            "through a PhysicalStorageBuffer pointer must be Aligned"
        );
    }
    ensure!(op, mask & forbidden == 0, "cannot have {} here", Kind::MemoryAccess.name_of(forbidden));
    if mask & MemoryAccess::NonPrivatePointer == 0 {
        let publishes = mask & (MemoryAccess::MakePointerAvailable | MemoryAccess::MakePointerVisible) != 0;
        ensure!(op, !publishes, "needs NonPrivatePointer in order to make memory available or visible");
    } else if let Some(&private) = classes.iter().find(|class| !SHARED.contains(class)) {
        let class = Kind::StorageClass.name_of(private);
        return Err(op.fault(None, format_args!("cannot have NonPrivatePointer on a pointer into {class}")));
    }
    Ok(())
}
