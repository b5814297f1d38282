//! Takes the branches whose outcome is known or does not matter.
//!
//! A selection loses its merge instruction with its branch. A switch keeps its own and is left with just a default,
//! since its case may break from within other constructs; it is unwrapped once nothing does. Back edges and continue
//! constructs stay as they are, because a loop must keep its way back.

use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::{Function, Id, Module, Operands};

use crate::rewrite::blocks::{self, terminator};
use crate::rewrite::{Flow, Nest};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    /// The block is yet to be visited, so nothing is known.
    Unknown,
    Never,
    Any,
    Only(usize),
}

pub struct Branches<'f> {
    flow: &'f Flow,
    nests: Vec<[Nest; 2]>,
    exits: Vec<Exit>,
    is_entered: Vec<bool>,
}

impl<'f> Branches<'f> {
    pub fn new(module: &Module, function: &Function, flow: &'f Flow) -> Branches<'f> {
        let count = function.blocks.len();
        let is_entered = (0..count).map(|block| block == 0).collect();
        Branches { flow, nests: flow.nests(module, function), exits: vec![Exit::Unknown; count], is_entered }
    }

    /// Whether control can come to a block, given that those before it have been visited.
    pub fn enter(&mut self, block: usize) -> bool {
        let is_entered_later = |from: usize| self.exits[from] == Exit::Unknown && !self.is_back_edge(from, block);
        self.is_entered[block] |= self.flow.cfg.predecessors.of(block).any(is_entered_later);
        if !self.is_entered[block] {
            self.exits[block] = Exit::Never;
        }
        self.is_entered[block]
    }

    fn is_back_edge(&self, from: usize, to: usize) -> bool {
        self.nests[from][1].header == Some(to)
    }

    pub fn may_take(&self, from: usize, to: usize) -> bool {
        matches!(self.exits[from], Exit::Unknown | Exit::Any) || self.exits[from] == Exit::Only(to)
    }

    pub fn leave(&mut self, module: &Module, function: &Function, block: usize) {
        let is_continuing = self.nests[block][1].is_continuing;
        let decided = (!is_continuing).then(|| self.decide(module, function, block)).flatten();
        self.exits[block] = decided.map_or(Exit::Any, Exit::Only);
        for next in self.flow.cfg.successors.of(block) {
            self.is_entered[next] |= decided.is_none_or(|only| only == next);
        }
        if let Some(merge) = function.blocks[block].merge(module).filter(|_| self.nests[block][0].is_continuing) {
            self.is_entered[self.flow.block(module.ids(merge)[0])] = true;
        }
    }

    fn decide(&self, module: &Module, function: &Function, index: usize) -> Option<usize> {
        let (block, cfg) = (&function.blocks[index], &self.flow.cfg);
        let (last, merge) = (terminator(module, block), block.merge(module));
        let opcode = module.opcode(last);
        if opcode != Opcode::BranchConditional && (opcode != Opcode::Switch || module.words(last).len() == 2) {
            return None;
        }
        let merge = merge
            .filter(|&op| module.opcode(op) == Opcode::SelectionMerge)
            .map(|op| self.flow.block(module.ids(op)[0]));
        let target = known_target(module, last).map(|label| self.flow.block(label));
        let target = target
            .or_else(|| self.is_idle(module, function, index, merge?).then(|| cfg.successors.of(index).next())?)?;
        // A conditional branch to a merge block or a case is in order only while that is one.
        let is_plainly_entered = |to: usize| {
            let others = cfg.predecessors.of(to).filter(|&from| from != index && !self.is_back_edge(from, to));
            others.map(|from| module.opcode(terminator(module, &function.blocks[from]))).all(|it| it == Opcode::Branch)
        };
        let is_safe = match (merge, opcode) {
            (None, _) => true,
            (Some(merge), Opcode::Switch) => cfg.successors.of(index).filter(|&to| to != merge).all(is_plainly_entered),
            (Some(merge), _) => is_plainly_entered(merge),
        };
        is_safe.then_some(target)
    }

    /// Whether every way through a selection does nothing and passes nothing.
    fn is_idle(&self, module: &Module, function: &Function, header: usize, merge: usize) -> bool {
        let only_merges = |arm: usize| {
            let does_nothing = |&op: &Id| {
                module.opcode(op) == Opcode::Branch || crate::rewrite::debug::instruction(module, op).is_some()
            };
            arm == merge
                || self.flow.cfg.successors.only(arm) == Some(merge)
                    && function.blocks[arm].ops.iter().all(does_nothing)
        };
        blocks::phis(module, &function.blocks[merge]).next().is_none()
            && self.flow.cfg.successors.of(header).all(only_merges)
    }

    /// Rewrites the decided branches. Returns whether there were any.
    pub fn take_decided(self, module: &mut Module, function: &mut Function) -> bool {
        let mut has_changed = false;
        for (index, exit) in self.exits.into_iter().enumerate() {
            let Exit::Only(target) = exit else { continue };
            let (label, block) = (function.blocks[target].label, &mut function.blocks[index]);
            let (last, merge) = (terminator(module, block), block.merge(module));
            if module.opcode(last) == Opcode::Switch && merge.is_some() {
                let zero = module.u32_constant(0);
                module.define(last, Opcode::Switch, Id::NONE, &Operands::of_ids([zero, label]));
            } else {
                module.define(last, Opcode::Branch, Id::NONE, &Operands::of_ids([label]));
                block.ops.retain(|&mut op| module.opcode(op) != Opcode::SelectionMerge);
            }
            has_changed = true;
        }
        if has_changed {
            blocks::update_phis(module, function, |_| false);
            blocks::reorder(module, function);
        }
        has_changed
    }
}

fn known_target(module: &Module, branch: Id) -> Option<Id> {
    let ids = module.ids(branch);
    let value = module.scalar_value(ids[0]).filter(|_| !module.opcode(ids[0]).is_spec_constant());
    match (module.opcode(branch), value) {
        (Opcode::Switch, Some((scalar, bits))) => {
            let case = module.switch_cases(branch).find(|(literal, _)| scalar.bits_in(literal) == bits);
            Some(case.map_or(ids[1], |(_, label)| label))
        }
        (_, Some((_, truth))) => Some(ids[if truth != 0 { 1 } else { 2 }]),
        (_, None) => module.targets(branch).all(|label| label == ids[1]).then_some(ids[1]),
    }
}

/// Replaces with a branch each switch that has only a default and no early break. Returns whether there were any.
pub fn unwrap_switches(module: &mut Module, function: &mut Function) -> bool {
    let has_only_default =
        |module: &Module, last: Id| module.opcode(last) == Opcode::Switch && module.words(last).len() == 2;
    if !function.blocks.iter().any(|block| has_only_default(module, terminator(module, block))) {
        return false;
    }
    let flow = Flow::new(module, function);
    let nests = flow.nests(module, function);
    let is_needless = |&header: &usize| {
        let ends_it = |from: usize| {
            let opcode = module.opcode(terminator(module, &function.blocks[from]));
            from == header || nests[from][1].header == Some(header) && opcode == Opcode::Branch
        };
        let block = &function.blocks[header];
        has_only_default(module, terminator(module, block))
            && block
                .merge(module)
                .is_none_or(|merge| flow.cfg.predecessors.only(flow.block(module.ids(merge)[0])).is_some_and(ends_it))
    };
    let needless: Vec<usize> = (0..function.blocks.len()).filter(is_needless).collect();
    for &header in &needless {
        let last = terminator(module, &function.blocks[header]);
        module.define(last, Opcode::Branch, Id::NONE, &Operands::of_ids([module.ids(last)[1]]));
        function.blocks[header].ops.retain(|&mut op| module.opcode(op) != Opcode::SelectionMerge);
    }
    !needless.is_empty()
}
