//! Functions, calls, returns, and what a branch can be checked for on its own.

use super::context::Context;
use super::op::{Check, Op, RESULT, counted};
use super::uses::Site;
use super::{composites, constants, pointers};
use crate::grammar::spv::{Capability, Decoration, LinkageType, LoopControl};
use crate::grammar::{Kind, Opcode, Version};
use crate::ir::{Function, Id, Type};

/// The specification's limit on the cases of a switch.
const MAX_CASES: usize = 16383;

pub fn check(op: &Op, site: &Site) -> Check {
    let Some(function) = site.function else { return Ok(()) };
    let returned = op.module.type_of(function.id);
    match op.opcode {
        Opcode::Function => check_definition(op, function),
        Opcode::FunctionCall => check_call(op),
        opcodes!(Return | ReturnValue) if op.is_broken(function.id) => Ok(()),
        Opcode::Return => {
            let is_void = op.module.ty(returned) == Type::Void;
            ensure!(op, is_void, "returns nothing, but {} must return {}", op.name(function.id), op.name(returned));
            Ok(())
        }
        Opcode::ReturnValue => {
            ensure!(
                op,
                op.module.ty(returned) != Type::Void,
                "returns a value, but {} returns nothing",
                op.name(function.id)
            );
            op.expect_type(0, returned, "the function's result type")
        }
        Opcode::Phi => check_phi_types(op),
        Opcode::BranchConditional => {
            ensure!(op, matches!(op.len(), 3 | 5), "takes two branch weights or none, but has {}", op.len() - 3);
            let may_repeat = op.module.version < Version::new(1, 6);
            ensure!(
                op,
                may_repeat || op.at(1) != op.at(2),
                "cannot go to {} both ways, from SPIR-V 1.6 on",
                op.name(op.at(1))
            );
            Ok(())
        }
        Opcode::Switch => check_cases(op),
        Opcode::LoopMerge => check_loop_control(op),
        opcodes!(LifetimeStart | LifetimeStop) if op.words[1] != 0 => {
            op.needs_capability("with a size", &[Capability::Addresses]);
            Ok(())
        }
        Opcode::AbortKHR => {
            op.expect_that(1, composites::match_logically(op, op.at(0), op.type_at(1)), "of its Message Type")
        }
        _ => Ok(()),
    }
}

/// The linkage type of a function or a variable, if it has one.
pub fn linkage(context: &Context, id: Id) -> Option<u32> {
    context.module.decoration(id, Decoration::LinkageAttributes)?.last().copied()
}

fn check_definition(op: &Op, function: &Function) -> Check {
    let Type::Function { result, parameters } = op.module.ty(op.at(1)) else {
        return Err(op.unexpected(1, "a function type"));
    };
    op.expect_type(RESULT, result, "as its function type says")?;
    let (expected, found) = (parameters.len(), function.parameters.len());
    ensure!(op, expected == found, "has {}, but its type has {expected}", counted(found, "parameter"));
    for (&parameter, &ty) in function.parameters.iter().zip(parameters) {
        Op::new(op, parameter)
            .expect_type(RESULT, ty, "as the function's type says")
            .inspect_err(|_| op.mark_broken(parameter))?;
    }
    let is_imported = linkage(op, op.id) == Some(LinkageType::Import);
    ensure!(op, is_imported || !function.blocks.is_empty(), "has no body, so it needs Import linkage");
    ensure!(op, !is_imported || function.blocks.is_empty(), "has Import linkage, so it cannot have a body");
    Ok(())
}

/// Functions without a body come first.
pub fn check_order(context: &Context) {
    let after_first_body = context.module.functions.iter().skip_while(|function| function.blocks.is_empty());
    for function in after_first_body.filter(|function| function.blocks.is_empty()) {
        if linkage(context, function.id) == Some(LinkageType::Import) {
            context.passes(|| {
                Err(Op::new(context, function.id)
                    .fault(None, "has no body, so it must come before the functions that have one"))
            });
        }
    }
}

fn check_call(op: &Op) -> Check {
    let callee = op.at(0);
    op.expect_that(0, op.module.opcode(callee) == Opcode::Function, "a function")?;
    // A callee without a function type has its own error.
    let Type::Function { result, parameters } = op.module.ty(op.module.ids(callee)[1]) else { return Ok(()) };
    let check_signature = || {
        let (expected, found) = (parameters.len(), op.len() - 1);
        ensure!(
            op,
            expected == found,
            "passes {}, but {} takes {expected}",
            counted(found, "argument"),
            op.name(callee)
        );
        op.expect_type(RESULT, result, "which the function returns")?;
        for (index, &ty) in parameters.iter().enumerate() {
            let (argument, found) = (op.at(index + 1), op.type_at(index + 1));
            ensure!(op, found == ty, blame argument, "expects argument {} of {} to be {}, but {} is {}", index + 1, op.name(callee), op.name(ty), op.name(argument), op.name(found));
        }
        Ok(())
    };
    check_signature().map_err(|finding| Box::new(finding.related_to(callee, "the function is defined here")))?;
    for (index, &ty) in parameters.iter().enumerate() {
        op.logical_storage(ty).map_or(Ok(()), |storage| pointers::check_argument(op, index + 1, storage))?;
    }
    Ok(())
}

fn check_phi_types(op: &Op) -> Check {
    match op.module.ty(op.ty) {
        Type::Void => return Err(op.unexpected(RESULT, "the type of a value")),
        Type::Image(_) | Type::Sampler | Type::SampledImage { .. } if op.is_shader => {
            op.needs_capability("on images and samplers", &[Capability::BindlessTextureNV]);
        }
        _ => {}
    }
    for (value, from) in op.module.incoming(op.id) {
        let found = op.module.type_of(value);
        ensure!(op, found == op.ty, blame value, "takes {}, but {} passes {}, which is {}", op.name(op.ty), op.name(from), op.name(value), op.name(found));
    }
    Ok(())
}

fn check_cases(op: &Op) -> Check {
    let count = op.module.switch_cases(op.id).count();
    ensure!(op, count <= MAX_CASES, "has {count} cases, and the limit is {MAX_CASES}");
    op.module.switch_cases(op.id).try_for_each(|(literal, _)| constants::check_literal(op, literal, op.type_at(0)))
}

fn check_loop_control(op: &Op) -> Check {
    let control = op.words[2];
    for unrolling in [LoopControl::Unroll, LoopControl::PeelCount, LoopControl::PartialCount] {
        let both = LoopControl::DontUnroll | unrolling;
        ensure!(op, control & both != both, "cannot have both DontUnroll and {}", Kind::LoopControl.name_of(unrolling));
    }
    if control & LoopControl::IterationMultiple != 0 {
        let before =
            control & (LoopControl::DependencyLength | LoopControl::MinIterations | LoopControl::MaxIterations);
        ensure!(op, op.words[3 + before.count_ones() as usize] != 0, "needs an IterationMultiple of at least 1");
    }
    Ok(())
}
