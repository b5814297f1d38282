//! ARM's tensors and graphs, and NVIDIA's tensor layouts and views.

use super::op::{Check, Op, Place, counted};
use super::rule::words::*;
use super::types;
use super::uses::Site;
use crate::grammar::Opcode;
use crate::grammar::spv::TensorOperands;
use crate::ir::{Id, Type};

// The operands of a tensor type.
const ELEMENT: Place = 0;
const RANK: Place = 1;
const SHAPE: Place = 2;

pub fn check_type(op: &Op) -> Check {
    if op.len() > RANK {
        types::expect_count(op, RANK)?;
    }
    if op.len() > SHAPE {
        op.expect(SHAPE, &Constant(&Any))?;
        expect_indices(op, SHAPE, op.integer_at(RANK))?;
        let is_empty = op.module.uses(op.at(SHAPE)).any(|extent| op.module.integer_constant(extent) == Some(0));
        ensure!(op, !is_empty, blame op.at(SHAPE), "cannot have an extent of 0 in its Shape");
    }
    Ok(())
}

/// Expects an array with an integer for each dimension.
fn expect_indices(op: &Op, place: Place, rank: Option<u64>) -> Check {
    let count = rank.or(op.module.part_count(op.type_at(place))).unwrap_or(1);
    op.expect(place, &Array(&INT, count))
}

pub fn check(op: &Op, site: &Site) -> Check {
    let parameter = |place: Place| op.module.ids(op.type_at(0)).get(place).copied().unwrap_or_default();
    let rank = || op.module.integer_constant(parameter(RANK));
    match op.opcode {
        opcodes!(TensorReadARM | TensorWriteARM) => {
            op.expect_that(0, parameter(RANK) != Id::NONE, "a tensor with a rank")?;
            expect_indices(op, 1, rank())?;
            if op.opcode == Opcode::TensorReadARM
                && op.words.get(2).is_some_and(|mask| mask & TensorOperands::OutOfBoundsValueARM != 0)
            {
                op.expect_type(3, parameter(ELEMENT), "the tensor's element type")?;
            }
            let data = if op.opcode == Opcode::TensorReadARM { RESULT } else { 2 };
            op.expect_that(
                data,
                op.without_array(op.type_at(data)) == parameter(ELEMENT),
                "the tensor's element type, or an array of it",
            )
        }
        Opcode::TensorQuerySizeARM => {
            let is_there = op.integer_at(1).zip(rank()).is_none_or(|(dimension, rank)| dimension < rank);
            op.expect_that(1, is_there, "less than the tensor's rank")
        }
        Opcode::GraphInputARM => check_port(op, site, 0, RESULT),
        Opcode::GraphSetOutputARM => check_port(op, site, 1, 0),
        opcodes!(TensorLayoutSetClampValueNV | TensorViewSetClipNV) => check_settings(op, None),
        opcodes!(TensorLayoutSetDimensionNV | TensorLayoutSetStrideNV | TensorLayoutSetBlockSizeNV)
        | opcodes!(TensorViewSetDimensionNV | TensorViewSetStrideNV) => {
            check_settings(op, op.module.integer_constant(parameter(0)))
        }
        Opcode::TensorLayoutSliceNV => {
            check_settings(op, op.module.integer_constant(parameter(0)).map(|rank| rank.saturating_mul(2)))
        }
        _ => Ok(()),
    }
}

fn check_settings(op: &Op, count: Option<u64>) -> Check {
    let found = op.len() as u64 - 1;
    if let Some(count) = count {
        ensure!(op, found == count, "is given {}, but {} takes {count}", counted(found, "value"), op.name(op.ty));
    }
    (1..op.len()).try_for_each(|place| op.expect(place, &I32))
}

/// Checks that the input or output whose number is at `index` exists, and has the type at `value`.
fn check_port(op: &Op, site: &Site, index: Place, value: Place) -> Check {
    let graph = site.function.map_or(Id::NONE, |graph| op.module.type_of(graph.id));
    ensure!(op, op.module.ty(graph) == Type::Other(Opcode::TypeGraphARM), "must be inside a graph");
    let ports = &op.module.ids(graph)[1..];
    let (inputs, outputs) = ports.split_at(ports.len().min(op.module.words(graph)[0] as usize));
    let (ports, noun) = if value == RESULT { (inputs, "input") } else { (outputs, "output") };
    let Some(number) = op.integer_at(index) else { return Ok(()) };
    ensure!(
        op,
        number < ports.len() as u64,
        "names {noun} {number}, but the graph has only {}",
        counted(ports.len(), noun)
    );
    let port = ports[number as usize];
    op.expect_type(value, if op.len() > index + 1 { op.without_array(port) } else { port }, "as the graph's type says")
}
