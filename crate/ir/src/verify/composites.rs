//! Building composites, taking them apart, and choosing between values.

use foldhash::HashSet;

use super::arithmetic;
use super::op::{Check, Op, counted};
use super::rule::words::*;
use crate::grammar::Opcode;
use crate::grammar::spv::Capability;
use crate::ir::{Id, Type};

/// The specification's limit on the indices of one instruction.
pub const MAX_INDICES: usize = 255;

pub fn check(op: &Op) -> Check {
    match op.opcode {
        Opcode::CompositeExtract => {
            op.expect_type(RESULT, indexed_part(op, 0)?, "the type of the part that it extracts")
        }
        Opcode::CompositeInsert => op.expect_type(0, indexed_part(op, 1)?, "the type of the part that it replaces"),
        Opcode::CompositeConstruct if op.shape_at(RESULT).form == form::VECTOR => check_vector_construction(op),
        opcodes!(CompositeConstruct | CompositeConstructReplicateEXT) => check_constituents(op),
        Opcode::VectorExtractDynamic => op.expect(RESULT, &ComponentOf(0)),
        Opcode::VectorShuffle => check_shuffle(op),
        Opcode::Transpose => arithmetic::check(op),
        Opcode::CopyObject => op.expect_that(RESULT, op.module.ty(op.ty) != Type::Void, "the type of a value"),
        Opcode::CopyLogical => {
            op.expect_that(RESULT, op.ty != op.type_at(0), "another type than its operand has")?;
            op.expect_that(
                RESULT,
                match_logically(op, op.ty, op.type_at(0)),
                "a type with the same parts as its operand",
            )
        }
        _ => Ok(()),
    }
}

/// The type of a part that any index may select, or of a struct's member.
pub fn part_type(op: &Op, composite: Id, index: u32) -> Option<Id> {
    match op.module.opcode(composite) {
        Opcode::TypeTensorARM => Some(op.module.ids(composite)[0]),
        _ => op.module.part_type(composite, index),
    }
}

/// Follows the literal indices after the composite at `place`.
fn indexed_part(op: &Op, place: usize) -> Check<Id> {
    let (indices, composite) = (&op.words[place + 1..], op.at(place));
    ensure!(
        op,
        (1..=MAX_INDICES).contains(&indices.len()),
        "takes 1 to {MAX_INDICES} indices, but has {}",
        indices.len()
    );
    let mut ty = op.type_at(place);
    for &index in indices {
        if let Some(count) = op.module.part_count(ty) {
            ensure!(
                op,
                u64::from(index) < count,
                "has index {index}, but {} has only {}",
                op.name(ty),
                counted(count, "part")
            );
        }
        let part = op.module.part_type(ty, index);
        ensure!(op, part.is_some(), blame composite, "has index {index} into {}, which is not a composite", op.name(ty));
        ty = part.unwrap_or_default();
    }
    Ok(ty)
}

fn check_vector_construction(op: &Op) -> Check {
    const PART: Rule = numeric(u8::MAX, form::SCALAR | form::VECTOR).component_of(RESULT);
    let is_long = op.module.opcode(op.ty) == Opcode::TypeVectorIdEXT || op.declares(Capability::LongVectorEXT);
    ensure!(op, op.len() >= 2 || is_long, "needs at least 2 constituents for a vector, but has {}", op.len());
    (0..op.len()).try_for_each(|place| op.expect(place, &PART))?;
    let counts = (0..op.len()).map(|place| u64::from(op.shape_at(place).count));
    let (found, expected) = (counts.clone().sum::<u64>(), op.shape_at(RESULT).count);
    let is_open = expected == 0 || counts.clone().any(|count| count == 0);
    ensure!(
        op,
        is_open || found == expected.into(),
        "is given {}, but {} has {expected}",
        counted(found, "component"),
        op.name(op.ty)
    );
    Ok(())
}

/// Checks an op that has one constituent for each part of its result, or one for them all.
pub fn check_constituents(op: &Op) -> Check {
    let module = op.module;
    let is_tensor = module.opcode(op.ty) == Opcode::TypeTensorARM;
    let is_composite = match module.ty(op.ty) {
        Type::Struct { .. } => true,
        Type::RuntimeArray { .. } => false,
        _ => part_type(op, op.ty, 0).is_some(),
    };
    op.expect_that(RESULT, is_composite, "a composite of fixed size")?;
    let replicates = matches!(
        op.opcode,
        opcodes!(CompositeConstructReplicateEXT | ConstantCompositeReplicateEXT | SpecConstantCompositeReplicateEXT)
    );
    let count = if op.shape_at(RESULT).form == form::COOPERATIVE { Some(1) } else { module.part_count(op.ty) };
    if let Some(count) = count.filter(|_| !replicates && !op.declares(Capability::LongCompositesINTEL)) {
        let found = op.len() as u64;
        ensure!(op, found == count, "is given {}, but {} takes {count}", counted(found, "constituent"), op.name(op.ty));
    }
    let parts = match module.ty(op.ty) {
        Type::Struct { members } if replicates => members.len(),
        _ => op.len(),
    };
    for index in 0..parts {
        let place = if replicates { 0 } else { index };
        let is_slice = is_tensor && module.opcode(op.type_at(place)) == Opcode::TypeTensorARM;
        if let Some(part) = part_type(op, op.ty, index as u32).filter(|_| !is_slice) {
            op.expect_type(place, part, "the type of that part of its result")?;
        }
    }
    Ok(())
}

fn check_shuffle(op: &Op) -> Check {
    let [result, first, second] = [RESULT, 0, 1].map(|place| op.shape_at(place).count);
    let (components, available) = (&op.words[2..], u64::from(first) + u64::from(second));
    let picked = components.len();
    ensure!(op, result == 0 || picked == result as usize, blame op.ty, "picks {}, but its result is {}", counted(picked, "component"), op.name(op.ty));
    for &component in components.iter().filter(|&&component| component != u32::MAX && first != 0 && second != 0) {
        ensure!(
            op,
            u64::from(component) < available,
            "picks component {component}, but its two vectors have only {available}"
        );
    }
    Ok(())
}

/// Whether two types differ only in the identity and decorations of their arrays and structs.
pub fn match_logically(op: &Op, a: Id, b: Id) -> bool {
    let module = op.module;
    let (mut pending, mut seen) = (vec![(a, b)], HashSet::default());
    while let Some((a, b)) = pending.pop() {
        if a == b || !seen.insert((a, b)) {
            continue;
        }
        match (module.ty(a), module.ty(b)) {
            (Type::Array { element, length }, Type::Array { element: other, length: other_length })
                if length == other_length =>
            {
                pending.push((element, other));
            }
            (Type::Struct { members }, Type::Struct { members: others }) if members.len() == others.len() => {
                pending.extend(members.iter().copied().zip(others.iter().copied()));
            }
            _ => return false,
        }
    }
    true
}

pub fn check_select(op: &Op) -> Check {
    match op.module.ty(op.ty) {
        Type::Image(_) | Type::Sampler | Type::SampledImage { .. } => {
            op.needs_capability("on images and samplers", &[Capability::BindlessTextureNV]);
        }
        Type::Array { .. } | Type::Matrix { .. } | Type::Struct { .. } => op.needs_version("on composites", 4),
        _ => op.expect(RESULT, &numeric(u8::MAX, form::SCALAR | form::VECTOR))?,
    }
    match (op.shape_at(0).form, op.shape_at(RESULT).form) {
        (form::VECTOR, form::VECTOR) => op.expect(0, &BOOLS.lanes_of(RESULT)),
        (form::VECTOR, _) => op.expect(0, &BOOL),
        (_, form::VECTOR) => {
            op.needs_version("between vectors by a scalar condition", 4);
            Ok(())
        }
        _ => Ok(()),
    }
}
