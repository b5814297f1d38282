//! What the signatures of conversions cannot say.

use super::op::{Check, Op, Place};
use super::rule::words::*;
use crate::diagnostic::Requirement;
use crate::grammar::spv::{AddressingModel, Capability, StorageClass};
use crate::grammar::{Kind, Opcode, Version};

pub fn check(op: &Op) -> Check {
    let (result, input) = (op.shape_at(RESULT), op.shape_at(0));
    match op.opcode {
        opcodes!(UConvert | SConvert) => {
            op.expect_that(0, input.width != result.width, "of another width than its result")
        }
        Opcode::FConvert => {
            op.expect_that(0, input.component != result.component, "of another float type than its result")
        }
        Opcode::ConvertPtrToU => check_address(op, 0),
        Opcode::ConvertUToPtr => check_address(op, RESULT),
        opcodes!(PtrCastToGeneric | GenericCastToPtr | GenericCastToPtrExplicit) => {
            let ((storage, to), (_, from)) = (op.pointer_at(RESULT)?, op.pointer_at(0)?);
            if let Some(&named) = op.words.get(1).filter(|&&named| named != storage) {
                return Err(op.unexpected(RESULT, format_args!("a pointer into {}", Kind::StorageClass.name_of(named))));
            }
            op.expect_that(RESULT, from == to, "a pointer to the same type as its operand")
        }
        Opcode::Bitcast => check_bitcast(op),
        _ => Ok(()),
    }
}

fn check_address(op: &Op, pointer: Place) -> Check {
    ensure!(op, op.addressing != AddressingModel::Logical, "cannot be used with Logical addressing");
    let storage = op.module.pointer(op.shape_at(pointer).component).map(|(storage, _)| storage);
    let has_address = !op.is_logical() || storage == Some(StorageClass::PhysicalStorageBuffer);
    op.expect_that(pointer, has_address, "a pointer into PhysicalStorageBuffer")
}

fn check_bitcast(op: &Op) -> Check {
    const CASTABLE: Rule = numeric(class::INT | class::FLOAT | class::POINTER, 0).or_cooperative();
    op.expect(RESULT, &CASTABLE)?;
    op.expect(0, &CASTABLE)?;
    let (result, input) = (op.shape_at(RESULT), op.shape_at(0));
    match (result.class == class::POINTER, input.class == class::POINTER) {
        (true, true) => Ok(()),
        (true, false) => check_bits_of_pointer(op, 0),
        (false, true) => check_bits_of_pointer(op, RESULT),
        _ if result.form == form::COOPERATIVE || input.form == form::COOPERATIVE => {
            op.expect(0, &COOPERATIVE.sized_as(RESULT))
        }
        _ => {
            let [to, from] = [result, input].map(|shape| u64::from(shape.count) * u64::from(shape.width));
            if to == from || to == 0 || from == 0 {
                return Ok(());
            }
            Err(op.unexpected(0, format_args!("{to} bits in all, like its result")))
        }
    }
}

fn check_bits_of_pointer(op: &Op, place: Place) -> Check {
    op.expect(place, &Either(&POINTER, const { &Either(&INT, &INTS.bits(32)) }))?;
    if op.shape_at(place).form == form::VECTOR && !op.declares(Capability::MaskedGatherScatterINTEL) {
        let extension = Requirement::Extension("SPV_KHR_physical_storage_buffer");
        op.needs("between a pointer and a vector", &[Requirement::Version(Version::new(1, 5)), extension]);
    }
    Ok(())
}
