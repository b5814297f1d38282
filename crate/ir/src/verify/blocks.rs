//! Walks a function: where each op may stand, how blocks end and are ordered, and what their predecessors pass them.

use std::ops::BitAnd;
use std::sync::OnceLock;

use super::context::Context;
use super::inventory::Sort;
use super::op::{Check, Op};
use super::share::Share;
use super::uses::{NOT_ON_EVERY_PATH, Site};
use super::{check_op, structure};
use crate::analysis::{BareCfg, Dominators};
use crate::finding::Finding;
use crate::grammar::spv::Debug;
use crate::grammar::{Class, ExtSet, Opcode};
use crate::ir::{Block, Function, Id, Section};

pub fn check_module_level(context: &Context, id: Id) -> Check {
    let op = Op::new(context, id);
    let is_declaration = Section::of(op.opcode).is_some()
        || context.is_descriptive(id)
        || op.opcode.is_variable()
        || matches!(
            op.opcode,
            opcodes!(Undef | PoisonKHR | RAW | ConstantFunctionPointerINTEL | AsmTargetINTEL | AsmINTEL)
        )
        || matches!(op.info.class, Class::TypeDeclaration | Class::ConstantCreation);
    ensure!(op, is_declaration, "must be inside a function");
    Ok(())
}

pub fn check_function(context: &Context, function: &Function, share: &mut Share) {
    let last = function
        .blocks
        .last()
        .map(|block| block.ops.last().unwrap_or(&block.label))
        .or(function.preamble.last())
        .or(function.parameters.last());
    let extent = (context.facts[function.id].order, context.facts[*last.unwrap_or(&function.id)].order);
    if share.first_from(extent.0) > extent.1 {
        return;
    }
    let mut site = Site { function: Some(function), extent, block: 0, dominators: None };
    check_op(context, function.id, &site);
    for &id in function.parameters.iter().chain(&function.preamble).filter(|&&id| !context.is_broken(id)) {
        check_op(context, id, &site);
    }

    let own = OnceLock::new();
    let flow = share.common_flow(context.facts[function.id].slot(), extent.1 - extent.0).unwrap_or(&own);
    let flow = flow.get_or_init(|| checked_flow(context, function, &site)).as_deref();
    if let Some(flow) = flow.filter(|_| share.has(extent.0)) {
        structure::check(context, function, &flow.cfg);
    }

    site.dominators = flow.map(|flow| &flow.dominators);
    let mut passed = Vec::new();
    let blocks = function.blocks.iter().enumerate();
    for (index, block) in blocks.filter(|(_, block)| share.has(context.facts[block.label].order)) {
        site.block = index;
        for &id in &block.ops {
            check_op(context, id, &site);
            if let (Opcode::Phi, Some(Flow { cfg, .. })) = (context.module.opcode(id), flow) {
                context.passes(|| check_incoming(&Op::new(context, id), function, cfg, &site, &mut passed));
            }
        }
    }
}

pub struct Flow {
    cfg: BareCfg,
    dominators: Dominators,
}

/// Nothing for a function with no branches, or with blocks too broken to follow.
fn checked_flow(context: &Context, function: &Function, site: &Site) -> Option<Box<Flow>> {
    let module = context.module;
    let is_sound = |(index, block)| {
        context.passes(|| check_placement(context, block, index)) && has_sound_targets(context, block, site)
    };
    let branches = |block: &Block| block.terminator(module).is_some_and(|last| module.opcode(last).is_branch());
    let has_flow = module.opcode(function.id) == Opcode::Function
        && function.blocks.iter().enumerate().map(is_sound).fold(true, BitAnd::bitand)
        && (function.blocks.len() > 1 || function.blocks.iter().any(branches));
    // Every target is a block of this function by now, so its slot is its index.
    let cfg = has_flow.then(|| BareCfg::new(module, function, |label| Some(context.facts[label].slot())))?;
    let dominators = Dominators::new(&cfg.successors, &cfg.predecessors, 0);
    context.passes(|| check_order(context, function, &cfg, &dominators)).then(|| Box::new(Flow { cfg, dominators }))
}

/// A finding about a block, which has no mnemonic to start with.
#[cold]
pub fn block_fault(context: &Context, at: Id, label: Id, message: impl std::fmt::Display) -> Box<Finding> {
    Box::new(Finding::new(at, format!("block {} {message}", context.names.of(label, at))))
}

fn check_placement(context: &Context, block: &Block, index: usize) -> Check {
    let module = context.module;
    let code = block.code(module);
    let is_debug = |id: Id| context.set(module.ids(id)[0]).known.is_some_and(ExtSet::is_debug_info);
    let ops = if block.ops[code.len()..].iter().all(|&id| is_debug(id)) { code } else { &block.ops };
    let Some(&last) = ops.last() else {
        return Err(block_fault(
            context,
            block.label,
            block.label,
            "is empty, but must end with a branch, a return or the like",
        ));
    };
    // Phis and variables come first, but for debug information.
    let mut is_at_start = true;
    for (at, &id) in ops.iter().enumerate() {
        let (opcode, op) = (module.opcode(id), || Op::new(context, id));
        match opcode {
            Opcode::Phi => {
                ensure!(op(), index != 0, "cannot be in the entry block, which nothing branches to");
                ensure!(op(), is_at_start, "must come before the other ops of its block");
            }
            opcodes!(Variable | UntypedVariableKHR) => {
                ensure!(op(), index == 0 && is_at_start, "must be at the start of the function's first block");
            }
            Opcode::FunctionParameter => return Err(op().fault(None, "must come before the function's first block")),
            opcodes!(SelectionMerge | LoopMerge) => {
                let (other, name) = if opcode == Opcode::LoopMerge {
                    (Opcode::Branch, "a branch")
                } else {
                    (Opcode::Switch, "a switch")
                };
                let next = block.ops.get(at + 1).map(|&next| module.opcode(next));
                let fits = next == Some(other) || next == Some(Opcode::BranchConditional);
                ensure!(op(), fits, "needs a conditional branch or {name} right at the end of its header");
            }
            _ if opcode.is_terminator() && id != last => {
                let next = Op::new(context, block.ops[at + 1]).fault(None, "comes after the end of its block");
                return Err(Box::new(next.related_to(id, "the block ends here")));
            }
            _ => is_at_start = is_at_start && (opcode == Opcode::Undef || may_precede_variables(context, id)),
        }
    }
    if !module.opcode(last).is_terminator() {
        let message = format_args!(
            "must end with a branch, a return or the like, but ends with {}",
            context.names.mnemonic(last)
        );
        return Err(block_fault(context, last, block.label, message));
    }
    Ok(())
}

fn may_precede_variables(context: &Context, id: Id) -> bool {
    context.is_descriptive(id) && context.module.words(id)[1] != Debug::DebugFunctionDefinition
}

/// Whether a block's merge and branch name only blocks of this function. If not, their own check says so.
fn has_sound_targets(context: &Context, block: &Block, site: &Site) -> bool {
    let module = context.module;
    let merges = block.merge(module).into_iter().flat_map(|merge| module.uses(merge));
    let mut labels = merges.chain(block.terminator(module).into_iter().flat_map(|last| module.targets(last)));
    labels.all(|label| context.sort(label) == Sort::Label && site.contains(context.facts[label].order))
}

fn check_order(context: &Context, function: &Function, cfg: &BareCfg, dominators: &Dominators) -> Check {
    let label = |block: usize| function.blocks[block].label;
    if let Some(branch) =
        cfg.predecessors.of(0).next().and_then(|from| function.blocks[from].terminator(context.module))
    {
        let op = Op::new(context, branch);
        return Err(
            op.fault(Some(label(0)), format_args!("cannot go to {}, the function's entry block", op.name(label(0))))
        );
    }
    for block in 1..function.blocks.len() {
        if let Some(dominator) = dominators.parent(block).filter(|&dominator| dominator > block) {
            let message = format_args!(
                "must come after {}, which dominates it",
                context.names.of(label(dominator), label(block))
            );
            let fault = block_fault(context, label(block), label(block), message);
            return Err(Box::new(fault.related_to(label(dominator), "every path to it passes through here")));
        }
    }
    Ok(())
}

/// A phi takes one value from each predecessor. `passed` holds the last phi that each block passed a value to.
fn check_incoming(phi: &Op, function: &Function, cfg: &BareCfg, site: &Site, passed: &mut Vec<Id>) -> Check {
    let is_here = |id: Id| phi.facts[id].is_local() && site.contains(phi.facts[id].order);
    ensure!(phi, phi.len().is_multiple_of(2), "needs a block for each of its values");
    if !phi.module.incoming(phi.id).all(|(_, from)| phi.sort(from) == Sort::Label && is_here(from)) {
        return Ok(());
    }
    passed.resize(function.blocks.len(), Id::NONE);
    for (value, from) in phi.module.incoming(phi.id) {
        let block = phi.facts[from].slot();
        ensure!(phi, cfg.predecessors.position(site.block, block).is_some(), blame from, "takes a value from {}, which does not branch here", phi.name(from));
        ensure!(phi, std::mem::replace(&mut passed[block], phi.id) != phi.id, blame from, "takes two values from {}", phi.name(from));
        let is_reached = !is_here(value) || site.is_reached_from(phi.facts[value].slot(), block);
        ensure!(phi, is_reached, blame value, "takes {} from {}, which its definition does not dominate: {NOT_ON_EVERY_PATH}", phi.name(value), phi.name(from));
    }
    if let Some(block) =
        cfg.predecessors.of(site.block).find(|&block| passed[block] != phi.id).map(|block| &function.blocks[block])
    {
        let fault = phi.fault(None, format_args!("gets no value from {}, which branches here", phi.name(block.label)));
        return Err(Box::new(
            fault.related_to(block.terminator(phi.module).unwrap_or(block.label), "the branch is here"),
        ));
    }
    Ok(())
}
