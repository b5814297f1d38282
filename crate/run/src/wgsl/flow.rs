//! Follows a function's merge instructions to make a tree of statements. A branch to the end of an enclosing
//! construct becomes a labelled exit, and a phi becomes a variable that each edge assigns.

use std::mem::{replace, take};

use spvlab_ir::analysis::{Cfg, Dominators};
use spvlab_ir::finding::Finding;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::{Function, Id, Module};

use super::expression::Expression;
use super::tree::{Case, Label, NESTING, identifiers, negation};
use super::{Outcome, Statement, Translator};
use crate::phis::Phis;

/// The most terms that one condition has.
const TERMS: usize = 8;

type Flowed<T> = Result<T, Finding>;

pub fn translate(translator: &mut Translator, function: &Function) -> Flowed<Vec<Statement>> {
    let module = translator.module;
    let cfg = Cfg::new(module, function);
    let dominators = Dominators::new(&cfg.successors, &cfg.predecessors, 0);
    let is_done = vec![false; function.blocks.len()];
    Flow {
        translator,
        module,
        function,
        cfg,
        dominators,
        phis: Phis::of(module, function),
        is_done,
        ends: Vec::new(),
        depth: 0,
    }
    .nested(|flow| flow.sequence(Some(0)))
}

fn at<T>(op: Id, outcome: Outcome<T>) -> Flowed<T> {
    outcome.map_err(|message| Finding::new(op, message))
}

/// One target of a switch.
struct Target {
    block: usize,
    values: Vec<u32>,
    is_default: bool,
    /// The target that it falls through to.
    next: Option<usize>,
    is_fallen_into: bool,
}

struct Flow<'f, 'm> {
    translator: &'f mut Translator<'m>,
    module: &'m Module,
    function: &'f Function,
    cfg: Cfg,
    dominators: Dominators,
    phis: Phis,
    is_done: Vec<bool>,
    /// The blocks that end the enclosing constructs, innermost last. A loop's back edge has no label: it needs no jump.
    ends: Vec<(usize, Option<Label>)>,
    depth: usize,
}

impl Flow<'_, '_> {
    /// The statements that `fill` emits.
    fn nested(&mut self, fill: impl FnOnce(&mut Self) -> Flowed<()>) -> Flowed<Vec<Statement>> {
        if self.depth == NESTING {
            return Err(super::too_deep(self.function.id));
        }
        let outer = take(&mut self.translator.function.block);
        self.depth += 1;
        fill(self)?;
        self.depth -= 1;
        Ok(replace(&mut self.translator.function.block, outer))
    }

    /// Runs `fill` in a construct that ends at a block.
    fn ending_at<T>(
        &mut self,
        block: usize,
        label: Option<Label>,
        fill: impl FnOnce(&mut Self) -> Flowed<T>,
    ) -> Flowed<T> {
        self.ends.push((block, label));
        let filled = fill(self);
        self.ends.pop();
        filled
    }

    fn block_of(&self, user: Id, label: Id) -> Flowed<usize> {
        self.cfg.block(label).ok_or_else(|| Finding::new(user, "this is not a block of the function").blaming(label))
    }

    fn is_end(&self, block: usize) -> bool {
        self.ends.iter().any(|&(end, _)| end == block)
    }

    fn sequence(&mut self, mut next: Option<usize>) -> Flowed<()> {
        while let Some(block) = next {
            next = match self.function.blocks[block].merge(self.module) {
                Some(merge) if self.module.opcode(merge) == Opcode::LoopMerge => self.repeat(block, merge)?,
                _ => self.block(block)?,
            };
        }
        Ok(())
    }

    /// Leaves for a block if it ends a construct. Otherwise returns it, as the next in this sequence.
    fn arrive(&mut self, block: usize) -> Option<usize> {
        let Some(&(_, label)) = self.ends.iter().rev().find(|&&(end, _)| end == block) else {
            return self.dominators.is_reachable(block).then_some(block);
        };
        self.translator.function.block.extend(label.map(Statement::Exit));
        None
    }

    fn edge(&mut self, from: usize, to: usize) -> Flowed<Option<usize>> {
        self.assign_phis(from, to)?;
        Ok(self.arrive(to))
    }

    /// The statements that follow from taking an edge.
    fn arm(&mut self, from: usize, to: usize) -> Flowed<Vec<Statement>> {
        self.nested(|flow| flow.edge(from, to).and_then(|next| flow.sequence(next)))
    }

    fn assign_phis(&mut self, from: usize, to: usize) -> Flowed<()> {
        let (module, blocks, translator) = (self.module, &self.function.blocks, &mut *self.translator);
        let (mut assignments, mut assigned) = (Vec::new(), foldhash::HashSet::<String>::default());
        for &(phi, source) in self.phis.on_edge(blocks[from].label, blocks[to].label) {
            if source == phi || translator.function.uses.count(phi) == 0 {
                continue;
            }
            let (variable, mut value) = (at(phi, translator.value(phi))?, at(phi, translator.value(source))?);
            // The phis of a block take their values all at once.
            if identifiers(&value.text).any(|name| assigned.contains(name)) {
                let ty = at(phi, translator.ty(module.type_of(phi)))?;
                value = translator.bind(value, &ty, "");
            }
            assigned.insert(variable.text.clone());
            assignments.push((variable.text, value.text));
        }
        assignments.into_iter().for_each(|(variable, value)| translator.emit(Statement::assign(variable, value)));
        Ok(())
    }

    fn repeat(&mut self, header: usize, op: Id) -> Flowed<Option<usize>> {
        let (merge, continue_target) =
            (self.block_of(op, self.module.ids(op)[0])?, self.block_of(op, self.module.ids(op)[1])?);
        let (next, end) = (self.translator.names.label(), self.translator.names.label());
        let (mut body, continuing) = self.ending_at(merge, Some(end), |flow| {
            let body = flow.ending_at(continue_target, Some(next), |flow| {
                flow.nested(|flow| flow.block(header).and_then(|next| flow.sequence(next)))
            })?;
            let start =
                (continue_target != header && flow.dominators.is_reachable(continue_target)).then_some(continue_target);
            Ok((body, flow.ending_at(header, None, |flow| flow.nested(|flow| flow.sequence(start)))?))
        })?;
        if !self.dominators.is_reachable(merge) {
            // WGSL refuses a loop that has no way out.
            body.insert(0, Statement::when("false", vec![Statement::Exit(end)]));
        }
        self.translator.emit(Statement::Loop { body, continuing, break_if: None, next, end });
        Ok(self.arrive(merge))
    }

    /// Translates a block, and the selection that it heads. Returns the block that comes next.
    fn block(&mut self, index: usize) -> Flowed<Option<usize>> {
        let (module, block) = (self.module, &self.function.blocks[index]);
        let unstructured =
            || Finding::new(block.label, "WebGPU has only structured control flow, and this block is outside it");
        let Some((&last, ops)) = block.code(module).split_last().filter(|_| !replace(&mut self.is_done[index], true))
        else {
            return Err(unstructured());
        };
        ops.iter().try_for_each(|&op| at(op, self.translator.instruction(op)))?;
        let selection = block.merge(module).filter(|&merge| module.opcode(merge) == Opcode::SelectionMerge);
        let merge = selection.map(|op| self.block_of(op, module.ids(op)[0])).transpose()?;
        let targets = module.targets(last).map(|label| self.block_of(last, label)).collect::<Flowed<Vec<_>>>()?;
        match module.opcode(last) {
            Opcode::Branch => return self.edge(index, targets[0]),
            Opcode::BranchConditional => return self.branch(index, last, [targets[0], targets[1]], merge),
            Opcode::Switch => return self.switch(index, last, merge.ok_or_else(unstructured)?),
            Opcode::Return => self.translator.emit(Statement::Return(None)),
            Opcode::ReturnValue => {
                let value = at(last, self.translator.value(module.ids(last)[0]))?;
                self.translator.emit(Statement::Return(Some(value.text)));
            }
            Opcode::Unreachable => {}
            other => return at(last, super::lacks(super::feature_of(other))),
        }
        Ok(None)
    }

    fn branch(&mut self, from: usize, op: Id, [yes, no]: [usize; 2], merge: Option<usize>) -> Flowed<Option<usize>> {
        let condition = at(op, self.translator.value(self.module.ids(op)[0]))?.text;
        if let Some(merge) = merge {
            let end = Some(self.translator.names.label());
            let (then, otherwise) = self.ending_at(merge, end, |flow| {
                Ok((flow.arm(from, yes)?, if yes == no { Vec::new() } else { flow.arm(from, no)? }))
            })?;
            let condition = if yes == no { "true".into() } else { condition };
            self.translator.emit(Statement::If { condition, then, otherwise, end });
            return Ok(self.arrive(merge));
        }
        if yes == no {
            return self.edge(from, yes);
        }
        if self.is_end(yes) == self.is_end(no) {
            let (then, otherwise) = (self.arm(from, yes)?, self.arm(from, no)?);
            self.translator.emit(Statement::If { condition, then, otherwise, end: None });
            return Ok(None);
        }
        let (condition, leaving, staying) =
            if self.is_end(yes) { (condition, yes, no) } else { (negation(&condition), no, yes) };
        let exit = self.arm(from, leaving)?;
        self.translator.emit(Statement::when(condition, exit));
        self.edge(from, staying)
    }

    fn switch(&mut self, header: usize, op: Id, merge: usize) -> Flowed<Option<usize>> {
        let end = self.translator.names.label();
        let mut selector = at(op, self.translator.value_with_sign(self.module.ids(op)[0], Some(false)))?;
        let cases = self.ending_at(merge, Some(end), |flow| {
            let targets = flow.targets(header, op)?;
            if targets.iter().any(|target| target.is_fallen_into) {
                selector = flow.translator.stable(selector.clone(), "u32");
            }
            let starts = (0..targets.len()).filter(|&start| !targets[start].is_fallen_into);
            let chain = |start: usize| {
                std::iter::successors(Some(&targets[start]), |target: &&Target| Some(&targets[target.next?]))
                    .take(targets.len())
            };
            starts.map(|start| flow.case(header, &selector.text, &chain(start).collect::<Vec<_>>())).collect()
        })?;
        self.translator.emit(Statement::Switch { selector: selector.text, cases, end });
        Ok(self.arrive(merge))
    }

    fn targets(&self, header: usize, op: Id) -> Flowed<Vec<Target>> {
        let width = self.translator.lane_width(self.module.type_of(self.module.ids(op)[0])).unwrap_or(32);
        let cases =
            self.module.switch_cases(op).map(|(value, label)| (Some(value[0] & u32::MAX >> (32 - width)), label));
        let (mut targets, mut places) = (Vec::new(), foldhash::HashMap::default());
        for (value, label) in cases.chain([(None, self.module.ids(op)[1])]) {
            let block = self.block_of(op, label)?;
            let place = *places.entry(block).or_insert(targets.len());
            if place == targets.len() {
                targets.push(Target {
                    block,
                    values: Vec::new(),
                    is_default: false,
                    next: None,
                    is_fallen_into: false,
                });
            }
            targets[place].values.extend(value);
            targets[place].is_default |= value.is_none();
        }
        for into in 0..targets.len() {
            let block = targets[into].block;
            for predecessor in self.cfg.predecessors.of(block).filter(|_| !self.is_end(block)) {
                let above = std::iter::successors(Some(predecessor), |&below| self.dominators.parent(below));
                let case = above.take_while(|&above| above != header).last().and_then(|case| places.get(&case));
                if let Some(&from) = case.filter(|&&from| from != into) {
                    (targets[from].next, targets[into].is_fallen_into) = (Some(into), true);
                }
            }
        }
        Ok(targets)
    }

    /// One WGSL case for targets that fall through to one another. Each runs if the switch chose it or an earlier one.
    fn case(&mut self, header: usize, selector: &str, chain: &[&Target]) -> Flowed<Case> {
        let body = match chain {
            [only] => self.arm(header, only.block)?,
            _ => self.nested(|flow| {
                let chosen: Vec<String> = chain.iter().map(|target| flow.is_chosen(selector, target, chain)).collect();
                for (target, is_chosen) in chain.iter().zip(&chosen) {
                    let assignments = flow.nested(|flow| flow.assign_phis(header, target.block))?;
                    if !assignments.is_empty() {
                        flow.translator.emit(Statement::when(is_chosen, assignments));
                    }
                }
                let mut reached = Vec::new();
                for (pair, is_chosen) in chain.windows(2).zip(chosen) {
                    let condition = flow.or(&mut reached, is_chosen);
                    let end = Some(flow.translator.names.label());
                    let then = flow
                        .ending_at(pair[1].block, end, |flow| flow.nested(|flow| flow.sequence(Some(pair[0].block))))?;
                    flow.translator.emit(Statement::If { condition, then, otherwise: Vec::new(), end });
                }
                flow.sequence(chain.last().map(|target| target.block))
            })?,
        };
        let values = chain.iter().flat_map(|target| target.values.iter().copied()).collect();
        Ok(Case { values, is_default: chain.iter().any(|target| target.is_default), body })
    }

    /// Whether the switch chose this target, given that it chose one of the chain.
    fn is_chosen(&mut self, selector: &str, target: &Target, chain: &[&Target]) -> String {
        let (mut terms, mut condition) = (Vec::new(), String::new());
        let others = chain.iter().filter(|other| !other.is_default).flat_map(|other| &other.values);
        for value in if target.is_default { others.collect() } else { Vec::from_iter(&target.values) } {
            condition = self.or(&mut terms, format!("{selector} == {value}u"));
        }
        if target.is_default { negation(&condition) } else { condition }
    }

    /// Adds a term to a disjunction and returns that. Its earlier terms get a name when they are many.
    fn or(&mut self, terms: &mut Vec<String>, term: String) -> String {
        if terms.len() == TERMS {
            *terms = vec![self.translator.bind(Expression::reference(terms.join(" || ")), "bool", "is_chosen").text];
        }
        terms.push(term);
        terms.join(" || ")
    }
}
