//! Gives free branches the selections and loops that a shader must have.
//!
//! A block that has one way in is placed inside the branch that leads to it. Any other follows its dominator, or the
//! loop that it is reached from. A branch to it sets a variable, `next`, and falls out through the merge blocks; the
//! block tests that variable unless nothing else can be due. So a diamond or a chain comes out as it was written.
//!
//! ```text
//! a: cond_br b, d          a; if { b; if { c; next = e } else { next = d } } else { next = d }
//! b: cond_br c, d    =>    if (next == d) { d; next = e }
//! c: br e   d: br e        e
//! ```
//!
//! A block of the text is called a unit here, since `scf` ops make several SPIR-V blocks of it.

use std::collections::BTreeSet;

use foldhash::HashMap;
use spvlab_ir::analysis::{Dominators, Graph};
use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::StorageClass;
use spvlab_ir::ir::{Block, Id, Scalar};

use crate::Builder;
use crate::limits::NESTED_REGIONS;

/// The units that control may be on its way to.
type Due = BTreeSet<usize>;

#[derive(Clone, Default)]
struct Plan {
    is_loop_header: bool,
    is_inline: bool,
    /// The units that follow it, and those that follow its whole loop.
    followers: Vec<usize>,
    exits: Vec<usize>,
}

/// Adds the reachable units to the builder's function, or says why they cannot be structured.
pub fn structurize(
    b: &mut Builder,
    units: Vec<Vec<Block>>,
    graph: &Graph,
    dominators: &Dominators,
) -> Result<(), String> {
    let plans = plan(graph, dominators)?;
    let (labels, ty) = (units.iter().map(|unit| unit[0].label).collect(), b.module.scalar_type(Scalar::U32));
    let next = b.variable(StorageClass::Function, ty);
    b.module.set_name(next, b"next");
    let mut emitter = Emitter { b, units, labels, graph, plans, next, depth: 0 };
    emitter.sequence(0, false)?;
    emitter.close(None, &Due::new());
    Ok(())
}

fn plan(graph: &Graph, dominators: &Dominators) -> Result<Vec<Plan>, String> {
    let (count, predecessors, mut order) = (graph.node_count(), graph.reversed(), Vec::new());
    graph.walk(0, |_, _| {}, |unit| order.push(unit));
    let mut finished = vec![0; count];
    order.iter().enumerate().for_each(|(at, &unit)| finished[unit] = at);
    let reached = |unit: usize| predecessors.of(unit).filter(|&from| dominators.is_reachable(from));

    // Inner loops first: each claims the units that lead to its back edges, and the loops among them whole.
    let (mut plans, mut loop_around) = (vec![Plan::default(); count], vec![None; count]);
    for &header in &order {
        let mut pending: Vec<usize> = reached(header).filter(|&from| finished[from] <= finished[header]).collect();
        if pending.iter().any(|&from| !dominators.dominates(header, from)) {
            return Err("a loop can be entered at more than one block".into());
        }
        plans[header].is_loop_header = !pending.is_empty();
        while let Some(unit) = pending.pop() {
            let (depth, outermost) =
                std::iter::successors(Some(unit), |&it| loop_around[it]).enumerate().last().expect("the unit");
            if depth > NESTED_REGIONS {
                return Err(too_deep());
            } else if outermost != header {
                loop_around[outermost] = Some(header);
                pending.extend(reached(outermost));
            }
        }
    }
    for &unit in order.iter().rev().skip(1) {
        let dominator = dominators.parent(unit).expect("only the entry has none");
        let innermost = if plans[dominator].is_loop_header { Some(dominator) } else { loop_around[dominator] };
        let left = std::iter::successors(innermost, |&header| loop_around[header]);
        match left.take_while(|&header| Some(header) != loop_around[unit]).last() {
            Some(header) => plans[header].exits.push(unit),
            None if reached(unit).filter(|&from| finished[from] > finished[unit]).count() == 1 => {
                plans[unit].is_inline = true
            }
            None => plans[dominator].followers.push(unit),
        }
    }
    Ok(plans)
}

fn too_deep() -> String {
    format!("they nest more than {NESTED_REGIONS} deep")
}

struct Emitter<'e> {
    b: &'e mut Builder,
    units: Vec<Vec<Block>>,
    labels: Vec<Id>,
    graph: &'e Graph,
    plans: Vec<Plan>,
    next: Id,
    depth: usize,
}

impl Emitter<'_> {
    /// Places a unit and all that it dominates. `is_body` says that its loop is open already.
    fn sequence(&mut self, first: usize, mut is_body: bool) -> Result<Due, String> {
        self.depth += 1;
        if self.depth > NESTED_REGIONS {
            return Err(too_deep());
        }
        let (mut queue, mut due) = (vec![first], Due::from([first]));
        while let Some(unit) = queue.pop() {
            due.remove(&unit);
            if !due.is_empty() {
                due.extend(self.guarded(unit)?);
            } else if !std::mem::take(&mut is_body) && self.plans[unit].is_loop_header {
                queue.extend(self.plans[unit].exits.iter().rev());
                due = self.repeated(unit)?;
            } else {
                queue.extend(self.plans[unit].followers.iter().rev());
                due = self.unit(unit, &mut queue)?;
            }
        }
        self.depth -= 1;
        Ok(due)
    }

    /// Ends the open block, if there is one, with a branch to `target` if control can come this far.
    fn close(&mut self, target: Option<Id>, due: &Due) {
        match target.filter(|_| !due.is_empty()) {
            _ if !self.b.is_open() => {}
            Some(target) => self.b.branch(target),
            None => _ = self.b.op(Opcode::Unreachable, Id::NONE, &[]),
        }
    }

    fn is_next(&mut self, unit: usize) -> Id {
        let (boolean, number) = (self.b.module.scalar_type(Scalar::Bool), self.b.module.u32_constant(unit as u32));
        let next = self.b.load(self.next);
        self.b.op(Opcode::IEqual, boolean, &[next, number])
    }

    fn guarded(&mut self, unit: usize) -> Result<Due, String> {
        let (is_next, then, merge) = (self.is_next(unit), self.b.label(), self.b.label());
        self.b.merge(merge, None);
        self.b.op(Opcode::BranchConditional, Id::NONE, &[is_next, then, merge]);
        self.b.start(then);
        let due = self.sequence(unit, false)?;
        self.close(Some(merge), &due);
        self.b.start(merge);
        Ok(due)
    }

    fn repeated(&mut self, unit: usize) -> Result<Due, String> {
        let [header, body, latch, merge] = std::array::from_fn(|_| self.b.label());
        self.b.branch(header);
        self.b.start(header);
        self.b.merge(merge, Some(latch));
        self.b.branch(body);
        self.b.start(body);
        let mut due = self.sequence(unit, true)?;
        self.close(Some(latch), &due);
        self.b.start(latch);
        due.remove(&unit);
        if due.is_empty() {
            self.b.branch(header);
        } else {
            let repeats = self.is_next(unit);
            self.b.op(Opcode::BranchConditional, Id::NONE, &[repeats, header, merge]);
        }
        self.b.start(merge);
        Ok(due)
    }

    fn set_next(&mut self, unit: usize) -> Due {
        let number = self.b.module.u32_constant(unit as u32);
        self.b.store(self.next, number);
        Due::from([unit])
    }

    fn unit(&mut self, unit: usize, queue: &mut Vec<usize>) -> Result<Due, String> {
        if self.b.is_open() {
            self.b.branch(self.labels[unit]);
        }
        let mut blocks = std::mem::take(&mut self.units[unit]);
        let last = blocks.last_mut().and_then(|block| block.ops.pop()).expect("a unit ends with its terminator");
        self.b.function.blocks.extend(blocks);
        self.b.position = self.b.module.position(last);
        let targets: Vec<usize> = self.graph.of(unit).collect();
        // A loop's header is inline only for the branch that enters the loop.
        let is_inline = |this: &Self, target: usize| this.plans[target].is_inline && !this.units[target].is_empty();
        match *targets {
            [] => {
                self.b.place(last);
                return Ok(Due::new());
            }
            [target] if is_inline(self, target) => {
                queue.push(target);
                return Ok(Due::from([target]));
            }
            [target] => return Ok(self.set_next(target)),
            _ => {}
        }
        let (merge, mut due) = (self.b.label(), Due::new());
        let arms: HashMap<Id, Id> = targets.iter().map(|&target| (self.labels[target], self.b.label())).collect();
        self.b.module.replace_uses(last, |used| arms.get(&used).copied().unwrap_or(used));
        self.b.merge(merge, None);
        self.b.place(last);
        for target in targets {
            self.b.start(arms[&self.labels[target]]);
            let after = if is_inline(self, target) { self.sequence(target, false)? } else { self.set_next(target) };
            self.close(Some(merge), &after);
            due.extend(after);
        }
        self.b.start(merge);
        Ok(due)
    }
}
