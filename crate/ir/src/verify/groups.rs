//! What the signatures of group, subgroup and pipe instructions cannot say.

use super::op::{Check, Op};
use super::rule::words::*;
use crate::grammar::spv::{AccessQualifier, GroupOperation};
use crate::grammar::{Class, Kind, Opcode};

pub fn check(op: &Op) -> Check {
    match op.opcode {
        opcodes!(GroupNonUniformBroadcast | GroupNonUniformQuadBroadcast) if !op.is_constant(op.at(2)) => {
            op.needs_version("from an invocation that is not a constant", 5);
            Ok(())
        }
        Opcode::GroupNonUniformBallotBitCount => Ok(()),
        Opcode::GroupAsyncCopy => {
            let ((to, target), (from, source)) = (op.pointer_at(1)?, op.pointer_at(2)?);
            op.expect_that(
                2,
                to != from,
                "in Workgroup if its Destination is in CrossWorkgroup, and the other way round",
            )?;
            op.expect_that(2, target == source, "a pointer to the same type as its Destination")
        }
        _ if op.info.class == Class::NonUniform && op.kinds.get(1) == Some(&Kind::GroupOperation) => {
            check_reduction(op)
        }
        _ if op.info.class == Class::Pipe => check_pipe_access(op),
        _ => Ok(()),
    }
}

fn check_reduction(op: &Op) -> Check {
    match op.words[1] {
        GroupOperation::PartitionedReduceEXT..=GroupOperation::PartitionedExclusiveScanEXT => {
            op.expect(3, &INT.vector(4))
        }
        operation if operation == GroupOperation::ClusteredReduce || op.len() > 3 => op.expect(3, &Constant(&UINT)),
        _ => Ok(()),
    }
}

fn check_pipe_access(op: &Op) -> Check {
    let access = match op.info.name() {
        name if name.contains("ReadPipe") => AccessQualifier::ReadOnly,
        name if name.contains("WritePipe") => AccessQualifier::WriteOnly,
        _ => return Ok(()),
    };
    let pipe = usize::from(op.kinds[0] == Kind::IdScope);
    if op.module.words(op.type_at(pipe)) == [access] {
        return Ok(());
    }
    Err(op.unexpected(pipe, format_args!("a {} pipe", Kind::AccessQualifier.name_of(access))))
}
