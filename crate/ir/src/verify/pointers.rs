//! Access chains, pointer comparisons, and what may be done with a pointer that has no address.

use super::composites::{MAX_INDICES, part_type};
use super::context::Context;
use super::inventory::Sort;
use super::op::{Check, Op, Place, counted};
use super::rule::words::*;
use super::signatures;
use crate::grammar::spv::StorageClass::{self, *};
use crate::grammar::spv::{AddressingModel, Capability};
use crate::grammar::{Class, Kind, Opcode};
use crate::ir::{Id, Type};

impl Context<'_> {
    pub fn address_width(&self) -> Option<u32> {
        match self.addressing {
            AddressingModel::Physical32 => Some(32),
            AddressingModel::Physical64 => Some(64),
            _ => None,
        }
    }

    /// The storage class of a pointer type that has no address.
    #[inline]
    pub fn logical_storage(&self, ty: Id) -> Option<u32> {
        let (storage, _) = self.shape(ty).pointer?;
        (self.is_logical() && storage != PhysicalStorageBuffer).then_some(storage)
    }
}

pub fn check(op: &Op) -> Check {
    match op.opcode {
        opcodes!(AccessChain | InBoundsAccessChain) => check_chain(op, 0, false),
        opcodes!(PtrAccessChain | InBoundsPtrAccessChain) => check_chain(op, 0, true),
        opcodes!(UntypedAccessChainKHR | UntypedInBoundsAccessChainKHR) => check_chain(op, 1, false),
        opcodes!(UntypedPtrAccessChainKHR | UntypedInBoundsPtrAccessChainKHR) => check_chain(op, 1, true),
        Opcode::BufferPointerEXT => op.expect_that(
            0,
            op.pointer_at(0)? == (UniformConstant, Id::NONE),
            "an untyped pointer into the resource heap",
        ),
        Opcode::ArrayLength => check_array_length(op, op.pointer_at(0)?.1),
        Opcode::UntypedArrayLengthKHR => op.pointer_at(1).and_then(|_| check_array_length(op, op.at(0))),
        opcodes!(PtrEqual | PtrNotEqual | PtrDiff) => {
            let ((storage, first), (other, second)) = (op.pointer_at(0)?, op.pointer_at(1)?);
            op.expect_that(0, storage != PhysicalStorageBuffer, "a pointer outside PhysicalStorageBuffer")?;
            let is_untyped = storage == other && (first == Id::NONE || second == Id::NONE);
            if is_untyped { Ok(()) } else { op.expect(1, &Same(0)) }
        }
        _ => Ok(()),
    }
}

/// `base` is the place of the base pointer: an untyped chain has the type to index before it.
fn check_chain(op: &Op, base: Place, has_element: bool) -> Check {
    let ((result_storage, result), (storage, pointee)) = (op.pointer_at(RESULT)?, op.pointer_at(base)?);
    let is_untyped = base == 1;
    op.expect_that(
        RESULT,
        (result == Id::NONE) == is_untyped,
        if is_untyped { "an untyped pointer" } else { "a typed pointer" },
    )?;
    op.expect_that(base, is_untyped || pointee != Id::NONE, "a typed pointer")?;
    let mut ty = if is_untyped { op.at(0) } else { pointee };
    op.expect_that(
        0,
        !is_untyped || op.sort(ty) == Sort::Type && op.module.pointer(ty).is_none(),
        "a type other than a pointer",
    )?;
    if has_element {
        check_element(op, base, storage, ty)?;
    }
    let indices = base + 1 + usize::from(has_element)..op.len();
    ensure!(op, indices.len() <= MAX_INDICES, "has {} indices, and the limit is {MAX_INDICES}", indices.len());
    let is_logical = op.is_logical() && storage != PhysicalStorageBuffer;
    for place in indices {
        ty = step(op, ty, place, is_logical)?;
    }
    if result_storage != storage || !is_untyped && result != ty {
        let class = Kind::StorageClass.name_of(storage);
        return Err(
            op.unexpected(RESULT, format_args!("a pointer into {class} to {}, which its indices select", op.name(ty)))
        );
    }
    Ok(())
}

/// The part of `ty` that the index at `place` selects.
fn step(op: &Op, ty: Id, place: Place, is_logical: bool) -> Check<Id> {
    op.expect(place, &INT)?;
    let (index, shape) = (op.at(place), op.shape_at(place));
    if let Type::Struct { members } = op.module.ty(ty) {
        let member = op.integer_at(place);
        ensure!(op, member.is_some(), blame index, "must select a member of {} by a constant, but {} is not one", op.name(ty), op.name(index));
        let (member, count) = (member.unwrap_or(0), members.len());
        ensure!(op, member < count as u64, blame index, "selects member {member}, but {} has only {}", op.name(ty), counted(count, "member"));
        return Ok(members[member as usize]);
    }
    if is_logical && shape.class == class::SIGNED {
        let is_negative = op.integer_at(place).is_some_and(|bits| bits >> (shape.width - 1) != 0);
        ensure!(op, !is_negative, blame index, "cannot have a negative index, {}", op.name(index));
    }
    let part = part_type(op, ty, 0).filter(|_| op.module.opcode(ty) != Opcode::TypeTensorARM);
    part.ok_or_else(|| {
        op.fault(Some(index), format_args!("has one index too many: {} is not a composite", op.name(ty)))
    })
}

fn check_element(op: &Op, base: Place, storage: u32, ty: Id) -> Check {
    op.expect(base + 1, &INT)?;
    let steps_over_blocks = op.shape(ty).is_any_block() && op.integer_at(base + 1).is_some_and(|element| element != 0);
    ensure!(op, !steps_over_blocks, blame op.at(base + 1), "cannot step from one block to another, so its Element must be 0");
    let is_laid_out = matches!(storage, Uniform | StorageBuffer | PhysicalStorageBuffer | PushConstant)
        || storage == Workgroup && op.declares(Capability::WorkgroupMemoryExplicitLayoutKHR);
    op.expect_that(
        base,
        !(op.is_shader && is_laid_out) || op.shape_at(base).has_stride,
        "of a pointer type that has an ArrayStride",
    )
}

fn check_array_length(op: &Op, structure: Id) -> Check {
    let Type::Struct { members } = op.module.ty(structure) else {
        return Err(op.unexpected(0, "a pointer to a struct"));
    };
    let ends_in_array = members.last().is_some_and(|&last| op.module.opcode(last) == Opcode::TypeRuntimeArray);
    op.expect_that(0, ends_in_array, "a pointer to a struct that ends in a runtime array")?;
    let (member, last) = (op.words[op.len() - 1], members.len() - 1);
    ensure!(op, member as usize == last, "measures member {member}, but the runtime array is member {last}");
    Ok(())
}

/// A pointer that is chosen at run time is allowed in two storage classes, each by its capability.
pub fn note_variable_pointer(op: &Op, storage: u32, verb: &str) -> Check {
    match storage {
        StorageBuffer => op.needs_capability("on StorageBuffer pointers", &[Capability::VariablePointersStorageBuffer]),
        Workgroup => op.needs_capability("on Workgroup pointers", &[Capability::VariablePointers]),
        _ => {
            let class = Kind::StorageClass.name_of(storage);
            let why = "with logical addressing, only StorageBuffer and Workgroup pointers can be chosen at run time";
            return Err(op.fault(None, format_args!("cannot {verb} a pointer into {class}: {why}")));
        }
    }
    Ok(())
}

/// Checks an op that makes or takes a logical pointer other than in the ways that are always allowed.
#[inline]
pub fn check_logical(op: &Op) -> Check {
    if !op.is_logical() {
        return Ok(());
    }
    let (place, verb) = match op.opcode {
        opcodes!(
            Select | Phi | FunctionCall | Load | ConstantNull | Function | PtrAccessChain | UntypedPtrAccessChainKHR
        ) => (RESULT, "produce"),
        opcodes!(PtrEqual | PtrNotEqual | PtrDiff) => (0, "compare"),
        _ if !may_touch_pointers(op) => {
            let mut places = (0..op.len()).chain([RESULT]);
            return match places.find(|&place| op.logical_storage(op.type_at(place)).is_some()) {
                Some(place) => Err(op.unexpected(place, "other than a logical pointer")),
                None => Ok(()),
            };
        }
        _ => return Ok(()),
    };
    op.logical_storage(op.type_at(place)).map_or(Ok(()), |storage| note_variable_pointer(op, storage, verb))
}

/// Whether an op may take or make a logical pointer at all.
#[inline]
fn may_touch_pointers(op: &Op) -> bool {
    match (op.opcode, op.info.class) {
        (Opcode::CopyObject, _) => true,
        (Opcode::Bitcast, _) => {
            op.declares(Capability::UntypedPointersKHR) && op.shape(op.ty).class == op.shape_at(0).class
        }
        (Opcode::InBoundsPtrAccessChain, _) => false,
        (_, Class::Composite | Class::Conversion | Class::Group | Class::NonUniform | Class::Image) => false,
        // A signature says where its pointers are. Of the vendors' ops without one, only these kinds have any.
        (_, Class::Reserved) => {
            !signatures::of(op.opcode).is_empty()
                || ["Payload", "HitObject", "Motion", "Pointer"].iter().any(|kind| op.info.name().contains(kind))
        }
        _ => true,
    }
}

/// Checks a logical pointer that is passed to a function.
pub fn check_argument(op: &Op, place: Place, storage: u32) -> Check {
    let (argument, class) = (op.at(place), Kind::StorageClass.name_of(storage));
    let is_whole = matches!(op.module.opcode(argument), opcodes!(Variable | UntypedVariableKHR | FunctionParameter));
    match storage {
        UniformConstant => Ok(()),
        StorageBuffer => note_variable_pointer(op, storage, "pass"),
        Workgroup if !is_whole => note_variable_pointer(op, storage, "pass"),
        StorageClass::Function | Private | Workgroup | AtomicCounter | TileImageEXT | TileAttachmentQCOM => {
            ensure!(op, is_whole, blame argument, "can pass only a whole variable or a parameter in {class}, but {} is neither", op.name(argument));
            Ok(())
        }
        _ => Err(op.fault(Some(argument), format_args!("cannot pass {}, a pointer into {class}", op.name(argument)))),
    }
}
