//! Constants, and the operations that specialization constants are computed with.

use super::inventory::Sort;
use super::op::{Check, Op, RESULT, counted};
use super::shape::{class, holds};
use super::uses::Site;
use super::{check_meaning, composites};
use crate::diagnostic::Requirement;
use crate::grammar::spv::Capability;
use crate::grammar::{Opcode, Version};
use crate::ir::{Id, Type};

pub fn check(op: &Op) -> Check {
    match op.opcode {
        opcodes!(Constant | SpecConstant) => check_literal(op, op.words, op.ty),
        Opcode::ConstantNull => {
            op.expect_that(RESULT, !op.shape_at(RESULT).holds(holds::NO_NULL), "a type that has a null value")
        }
        opcodes!(ConstantComposite | ConstantCompositeReplicateEXT) => {
            check_operands_are_constant(op)?;
            for used in op.module.uses(op.id) {
                let is_fixed = !op.module.opcode(used).is_spec_constant();
                ensure!(op, is_fixed, blame used, "cannot hold {}, which is a specialization constant", op.name(used));
            }
            composites::check_constituents(op)
        }
        opcodes!(SpecConstantComposite | SpecConstantCompositeReplicateEXT) => {
            check_operands_are_constant(op).and_then(|()| composites::check_constituents(op))
        }
        Opcode::SpecConstantOp => check_operation(op),
        _ => Ok(()),
    }
}

pub fn check_undef(op: &Op) -> Check {
    op.expect_that(RESULT, op.module.ty(op.ty) != Type::Void, "the type of a value")
}

/// A literal has as many words as its type needs, and the spare bits repeat its sign or are zero.
pub fn check_literal(op: &Op, words: &[u32], ty: Id) -> Check {
    let shape = op.shape(ty);
    let expected = shape.width.div_ceil(32) as usize;
    ensure!(
        op,
        words.len() == expected,
        "has a literal of {}, but {} takes {expected}",
        counted(words.len(), "word"),
        op.name(ty)
    );
    if let (Some(&last), spare @ 1..) = (words.last(), shape.width.wrapping_neg() % 32) {
        let extended = if shape.class == class::SIGNED {
            ((last << spare) as i32 >> spare) as u32
        } else {
            last << spare >> spare
        };
        ensure!(op, last == extended, "has the literal {last:#x}, which does not fit {}", op.name(ty));
    }
    Ok(())
}

fn check_operands_are_constant(op: &Op) -> Check {
    for place in (0..op.len()).filter(|&place| op.kinds[place].is_id()) {
        let used = op.at(place);
        let is_constant = op.is_constant(used) || matches!(op.module.opcode(used), opcodes!(Undef | PoisonKHR));
        ensure!(op, is_constant, blame used, "is made of constants, but {} is not one", op.name(used));
    }
    Ok(())
}

fn check_operation(op: &Op) -> Check {
    let opcode = Opcode(op.words[0] as u16);
    let mut wrapped = op.wrapped(opcode.info(), 1);
    wrapped.opcode = opcode;
    match opcode {
        opcodes!(CooperativeMatrixLengthKHR | CooperativeMatrixLengthNV) => {
            return check_meaning(&wrapped, &Site::MODULE);
        }
        opcodes!(
            SConvert
                | FConvert
                | SNegate
                | Not
                | IAdd
                | ISub
                | IMul
                | UDiv
                | SDiv
                | UMod
                | SRem
                | SMod
                | ShiftRightLogical
                | ShiftRightArithmetic
                | ShiftLeftLogical
                | BitwiseOr
                | BitwiseXor
                | BitwiseAnd
                | VectorShuffle
                | CompositeExtract
                | CompositeInsert
                | LogicalOr
                | LogicalAnd
                | LogicalNot
                | LogicalEqual
                | LogicalNotEqual
                | Select
                | IEqual
                | INotEqual
                | ULessThan
                | SLessThan
                | UGreaterThan
                | SGreaterThan
                | ULessThanEqual
                | SLessThanEqual
                | UGreaterThanEqual
                | SGreaterThanEqual
        ) => {}
        Opcode::QuantizeToF16 => op.needs_capability("with QuantizeToF16", &[Capability::Shader]),
        Opcode::UConvert => op.needs(
            "with UConvert",
            &[
                Requirement::Version(Version::new(1, 4)),
                Requirement::Capability(Capability::Kernel),
                Requirement::Extension("SPV_AMD_gpu_shader_int16"),
            ],
        ),
        opcodes!(
            ConvertFToS
                | ConvertSToF
                | ConvertFToU
                | ConvertUToF
                | ConvertPtrToU
                | ConvertUToPtr
                | GenericCastToPtr
                | PtrCastToGeneric
                | Bitcast
                | FNegate
                | FAdd
                | FSub
                | FMul
                | FDiv
                | FRem
                | FMod
                | AccessChain
                | InBoundsAccessChain
                | PtrAccessChain
                | InBoundsPtrAccessChain
                | UntypedAccessChainKHR
                | UntypedInBoundsAccessChainKHR
                | UntypedPtrAccessChainKHR
                | UntypedInBoundsPtrAccessChainKHR
        ) => op.needs_capability("with this operation", &[Capability::Kernel]),
        _ => return Err(op.fault(None, format_args!("cannot compute a constant with {}", opcode.name()))),
    }
    let first_value = usize::from(opcode.name().starts_with("Untyped"));
    for place in (first_value..wrapped.len()).filter(|&place| wrapped.kinds[place].is_id()) {
        wrapped.expect_that(place, op.sort(wrapped.at(place)) == Sort::Value, "a value")?;
    }
    check_meaning(&wrapped, &Site::MODULE)
}
