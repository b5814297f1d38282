//! What the signatures of arithmetic cannot say: matrix sizes, carries and packed dot products.

use super::op::{Check, Op, Place, RESULT};
use super::shape::{class, form};
use crate::grammar::Opcode;
use crate::grammar::spv::Capability;

/// One extent of the vector or matrix at a place.
#[derive(Clone, Copy)]
pub enum Extent {
    Components(Place),
    Columns(Place),
    Rows(Place),
}

use Extent::{Columns, Components, Rows};

impl Extent {
    fn of(self, op: &Op) -> (Place, u32, &'static str) {
        match self {
            Components(place) => (place, op.shape_at(place).count, "components"),
            Columns(place) => (place, op.shape_at(place).count, "columns"),
            Rows(place) => (place, op.shape_at(place).rows, "rows"),
        }
    }
}

pub fn check(op: &Op) -> Check {
    match op.opcode {
        Opcode::VectorTimesMatrix => expect_equal(op, &[(Components(0), Rows(1)), (Components(RESULT), Columns(1))]),
        Opcode::MatrixTimesVector => expect_equal(op, &[(Components(1), Columns(0)), (Components(RESULT), Rows(0))]),
        Opcode::MatrixTimesMatrix => {
            expect_equal(op, &[(Rows(1), Columns(0)), (Rows(RESULT), Rows(0)), (Columns(RESULT), Columns(1))])
        }
        Opcode::OuterProduct => expect_equal(op, &[(Rows(RESULT), Components(0)), (Columns(RESULT), Components(1))]),
        Opcode::Transpose => expect_equal(op, &[(Rows(RESULT), Columns(0)), (Columns(RESULT), Rows(0))]),
        opcodes!(IAddCarry | ISubBorrow | UMulExtended | SMulExtended) => {
            let members = op.module.ids(op.ty);
            op.expect_that(RESULT, members[0] == members[1], "a struct of two members of one type")?;
            (0..2).try_for_each(|place| op.expect_type(place, members[0], "like the members of its result"))
        }
        opcodes!(SDot | UDot | SUDot | SDotAccSat | UDotAccSat | SUDotAccSat) => check_integer_dot(op),
        Opcode::Dot if op.shape_at(RESULT).class == class::ENCODED && op.shape_at(RESULT).width == 16 => {
            op.needs_capability("on bfloat16", &[Capability::BFloat16DotProductKHR]);
            Ok(())
        }
        _ => Ok(()),
    }
}

fn expect_equal(op: &Op, pairs: &[(Extent, Extent)]) -> Check {
    for (found, expected) in pairs {
        let ((place, found, unit), (other, expected, other_unit)) = (found.of(op), expected.of(op));
        if found != expected {
            let expected = format_args!("{expected} {unit} long, to match the {other_unit} of {}", op.title(other));
            return Err(op.unexpected(place, expected));
        }
    }
    Ok(())
}

fn check_integer_dot(op: &Op) -> Check {
    let (input, is_mixed) = (op.shape_at(0), matches!(op.opcode, opcodes!(SUDot | SUDotAccSat)));
    if !is_mixed && input.form == form::VECTOR {
        op.expect_type(1, op.type_at(0), "like its Vector 1")?;
    }
    if input.form == form::SCALAR {
        op.expect_that(0, input.width == 32, "a vector, or four bytes packed in 32 bits")?;
        ensure!(op, op.kinds.last().is_some_and(|kind| !kind.is_id()), "on scalars needs a packed vector format");
        op.needs_capability("on packed bytes", &[Capability::DotProductInput4x8BitPacked]);
        return Ok(());
    }
    if is_mixed || matches!(op.opcode, opcodes!(UDot | UDotAccSat)) {
        op.expect_that(1, op.shape_at(1).class == class::UNSIGNED, "a vector of unsigned integers")?;
    }
    let inputs = [Capability::DotProductInputAll, Capability::DotProductInput4x8Bit];
    op.needs_capability("on these vectors", if (input.count, input.width) == (4, 8) { &inputs } else { &inputs[..1] });
    op.expect_that(
        RESULT,
        op.shape_at(RESULT).width >= input.width,
        "at least as wide as the components of its operands",
    )
}
