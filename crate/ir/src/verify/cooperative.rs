//! Cooperative matrices, whose sizes are constants that specialization may still change.

use super::context::Context;
use super::memory;
use super::op::{Check, Op, Place};
use super::rule::words::*;

use crate::grammar::spv::{Capability, CooperativeMatrixLayout, CooperativeMatrixUse, MemoryAccess};
use crate::grammar::{Kind, Opcode};
use crate::ir::Id;

// The operands of a cooperative matrix type.
const SCOPE: usize = 1;
const ROWS: usize = 2;
const COLUMNS: usize = 3;
const USE: usize = 4;

impl Context<'_> {
    fn cooperative_parameter(&self, ty: Id, parameter: usize) -> Option<u64> {
        self.module.integer_constant(*self.module.ids(ty).get(parameter)?)
    }

    fn parameters_agree(&self, (a, of_a): (Id, usize), (b, of_b): (Id, usize)) -> bool {
        let both = self.cooperative_parameter(a, of_a).zip(self.cooperative_parameter(b, of_b));
        both.is_none_or(|(a, b)| a == b)
    }

    pub fn cooperative_shapes_agree(&self, a: Id, b: Id) -> bool {
        let last = if self.declares(Capability::CooperativeMatrixConversionsNV) { COLUMNS } else { USE };
        self.module.opcode(a) == self.module.opcode(b)
            && (SCOPE..=last).all(|at| self.parameters_agree((a, at), (b, at)))
    }
}

#[inline]
pub fn check(op: &Op) -> Check {
    match op.opcode {
        opcodes!(CooperativeMatrixMulAddKHR | CooperativeMatrixMulAddNV) => check_multiplication(op),
        opcodes!(CooperativeMatrixLoadKHR | CooperativeMatrixLoadNV) => {
            check_transfer(op, 1, MemoryAccess::MakePointerAvailable)
        }
        opcodes!(CooperativeMatrixStoreKHR | CooperativeMatrixStoreNV) => {
            check_transfer(op, 2, MemoryAccess::MakePointerVisible)
        }
        opcodes!(CooperativeMatrixLengthKHR | CooperativeMatrixLengthNV) => {
            op.expect_that(0, op.shape(op.at(0)).form == form::COOPERATIVE, "a cooperative matrix type")
        }
        Opcode::CooperativeMatrixConvertNV => {
            expect_equal(op, &[SCOPE, ROWS, COLUMNS].map(|at| ((RESULT, at), (0, at))))
        }
        Opcode::CooperativeMatrixTransposeNV => {
            expect_equal(op, &[((RESULT, ROWS), (0, COLUMNS)), ((RESULT, COLUMNS), (0, ROWS))])
        }
        _ => Ok(()),
    }
}

/// A parameter of the type at a place.
type Parameter = (Place, usize);

fn expect_equal(op: &Op, pairs: &[(Parameter, Parameter)]) -> Check {
    const NAMES: [&str; 4] = ["", "scope", "rows", "columns"];
    for &((place, parameter), (other, its)) in pairs {
        if !op.parameters_agree((op.type_at(place), parameter), (op.type_at(other), its)) {
            let (ours, theirs) = (NAMES[parameter], NAMES[its]);
            return Err(op.unexpected(
                place,
                format_args!("a matrix with its {ours} equal to the {theirs} of {}", op.title(other)),
            ));
        }
    }
    Ok(())
}

fn check_multiplication(op: &Op) -> Check {
    use CooperativeMatrixUse::{MatrixAKHR, MatrixAccumulatorKHR, MatrixBKHR};
    let (a, b, c) = (0, 1, 2);
    for (place, role) in [(a, MatrixAKHR), (b, MatrixBKHR), (c, MatrixAccumulatorKHR), (RESULT, MatrixAccumulatorKHR)] {
        if op.cooperative_parameter(op.type_at(place), USE).is_some_and(|found| found != role.into()) {
            return Err(op.unexpected(
                place,
                format_args!("a matrix whose use is {}", Kind::CooperativeMatrixUse.name_of(role)),
            ));
        }
    }
    expect_equal(op, &[((b, ROWS), (a, COLUMNS)), ((b, SCOPE), (a, SCOPE))])?;
    [c, RESULT].into_iter().try_for_each(|sum| {
        expect_equal(op, &[((sum, ROWS), (a, ROWS)), ((sum, COLUMNS), (b, COLUMNS)), ((sum, SCOPE), (a, SCOPE))])
    })
}

/// Checks a load or a store, whose layout and stride start at `layout`.
fn check_transfer(op: &Op, layout: Place, forbidden: u32) -> Check {
    let (storage, _) = memory::accessed(op, 0)?;
    op.expect(0, &Pointer(&NUMBERS, &[]))?;
    let is_strided =
        op.integer_at(layout).is_some_and(|layout| layout <= CooperativeMatrixLayout::ColumnMajorKHR.into());
    ensure!(op, !is_strided || op.len() > layout + 1, "in row-major or column-major layout needs a Stride");
    if op.len() > layout + 2 { memory::check_access(op, layout + 2, &[storage], forbidden) } else { Ok(()) }
}
