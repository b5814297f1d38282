//! Structured control flow, which shaders must have. A kernel's merge instructions are only hints.
//!
//! The specification defines each construct as a set of blocks, by dominance in the graph that also has an edge from
//! each header to its merge block and its continue target. Those sets nest, so here a block is given just its
//! innermost construct, from that of its immediate dominator. Each branch is then judged in constant time: it stays in
//! its construct, or leaves by one of the exits that the construct inherits.

use std::fmt::Display;

use super::blocks::block_fault;
use super::context::Context;
use super::op::{Check, Op};
use crate::analysis::{BareCfg, Dominators, Graph, Link};
use crate::finding::Finding;
use crate::grammar::Opcode;
use crate::ir::{Function, Id};
use crate::sort::sort_by_number;

/// The specification's limit on nested selections and loops.
const MAX_DEPTH: u32 = 1023;

const BACK_TO_LOOPS_ONLY: &str = "a branch back must go to the header of a loop";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Function,
    Selection,
    Switch,
    Case,
    Loop,
    Continue,
}

#[derive(Clone, Copy, Default)]
struct Construct {
    kind: Kind,
    header: Link,
    /// Of a case, its first block.
    entry: Link,
    /// The header of the loop that `break` and `continue` refer to; none directly in a continue construct.
    enclosing_loop: Link,
    /// The header of the switch that `break` may refer to.
    enclosing_switch: Link,
    /// The header of the innermost loop whose continue construct this is in.
    continuing: Link,
    depth: u32,
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// The header whose merge block, continue target or case it is.
    merge_of: Link,
    continue_of: Link,
    case_of: Link,
    /// Of a loop header, whether a block branches back to it.
    has_latch: bool,
    /// Of a case's first block, the case that it falls into, and whether another falls into it.
    falls_into: Link,
    is_fallen_into: bool,
    /// Whether a branch to it is known not to open a selection.
    is_announced: bool,
    /// Its place in reverse postorder.
    rank: Link,
    /// The construct that it lies in, and the one that its branch starts in, which differs for a header.
    outer: Link,
    inner: Link,
}

struct Structure<'c> {
    context: &'c Context<'c>,
    function: &'c Function,
    cfg: &'c BareCfg,
    nodes: Vec<Node>,
    constructs: Vec<Construct>,
}

/// Every block must end well and name only blocks of the function. Reports the first fault, since each one upsets
/// the constructs around it.
pub fn check(context: &Context, function: &Function, cfg: &BareCfg) {
    if !context.is_shader && (0..function.blocks.len()).all(|block| cfg.merge(block).is_none()) {
        return;
    }
    let mut structure = Structure { context, function, cfg, nodes: Vec::new(), constructs: Vec::new() };
    context.passes(|| structure.check());
}

impl Structure<'_> {
    /// The branches, and an edge from each header to its merge block and its continue target.
    fn graph(&self) -> Graph {
        let (blocks, branches) = (self.function.blocks.len(), &self.cfg.successors);
        Graph::from_neighbours(blocks, branches.edge_count() + blocks, |block| {
            self.declared(block).into_iter().filter_map(Link::get).chain(branches.of(block))
        })
    }

    fn check(&mut self) -> Check {
        if !self.context.is_shader {
            return self.read_headers();
        }
        // These come first, so that the nodes can have the room that the graph took.
        let (dominators, order) = {
            let graph = self.graph();
            (Dominators::new(&graph, &graph.reversed(), 0), graph.reverse_postorder())
        };
        self.read_headers()?;
        self.constructs.reserve_exact(self.nodes.len() / 2 + 1);
        self.constructs.push(Construct::default());
        for (rank, &block) in order.iter().enumerate() {
            self.nodes[block].rank = Link::to(rank);
            self.place(block, &dominators)?;
        }
        for &block in &order {
            self.check_divergence(block)?;
            self.cfg.successors.of(block).try_for_each(|to| self.check_edge(block, to))?;
        }
        order.iter().try_for_each(|&block| self.check_complete(block))?;
        if order.len() < self.nodes.len() { self.check_unreachable(&self.graph()) } else { Ok(()) }
    }

    /// Blocks that nothing leads to are free of the rules, except that they too can only cycle as loops.
    fn check_unreachable(&self, graph: &Graph) -> Check {
        let (root, predecessors) = (self.nodes.len(), graph.reversed());
        let is_unreachable = |block: &usize| self.nodes[*block].rank.is_none();
        let mut starts: Vec<usize> = (0..root).filter(is_unreachable).collect();
        sort_by_number(&mut starts, |&block| (predecessors.degree(block) > 0).into());
        let edges: Vec<_> = graph.edges().chain(starts.iter().map(|&block| (root, block))).collect();
        let (mut finished, mut count) = (vec![0; root + 1], 0);
        Graph::from_edges(root + 1, &edges).walk(
            root,
            |_, _| {},
            |block| (finished[block], count) = (count, count + 1),
        );
        for from in starts {
            let is_stray = |&to: &usize| finished[to] >= finished[from] && !self.is_loop(to);
            if let Some(to) = self.cfg.successors.of(from).find(is_stray) {
                return Err(self.edge_fault(from, to, to, BACK_TO_LOOPS_ONLY));
            }
            if self.is_loop(from) && !is_unreachable(&self.continue_target(from).index()) {
                return Err(self.header_fault(from, "is never entered, but its continue target can be reached"));
            }
        }
        Ok(())
    }

    fn label(&self, block: usize) -> Id {
        self.function.blocks[block].label
    }

    fn block(&self, label: Id) -> usize {
        self.context.facts[label].slot()
    }

    fn branch(&self, block: usize) -> Op<'_> {
        Op::new(self.context, self.cfg.terminator(block).unwrap_or_default())
    }

    fn name(&self, block: usize, user: usize) -> String {
        self.branch(user).name(self.label(block))
    }

    fn is_loop(&self, header: usize) -> bool {
        self.context.module.opcode(self.merge_op(header)) == Opcode::LoopMerge
    }

    fn merge_op(&self, block: usize) -> Id {
        self.cfg.merge(block).unwrap_or_default()
    }

    /// The merge block and the continue target that a block names, as far as it is a header.
    #[inline]
    fn declared(&self, block: usize) -> [Link; 2] {
        let Some(op) = self.cfg.merge(block) else { return [Link::NONE; 2] };
        let named = |at: usize| Link::to(self.block(self.context.module.ids(op)[at]));
        [named(0), if self.is_loop(block) { named(1) } else { Link::NONE }]
    }

    fn continue_target(&self, header: usize) -> Link {
        self.declared(header)[1]
    }

    #[cold]
    fn header_fault(&self, header: usize, message: impl Display) -> Box<Finding> {
        let noun = if self.is_loop(header) { "loop" } else { "selection" };
        Box::new(Finding::new(self.merge_op(header), format!("this {noun} {message}")))
    }

    /// A branch that is wrong with regard to the construct of `header`.
    #[cold]
    fn edge_fault(&self, from: usize, to: usize, header: usize, why: &str) -> Box<Finding> {
        let fault =
            self.branch(from).fault(Some(self.label(to)), format_args!("cannot go to {}: {why}", self.name(to, from)));
        match self.cfg.merge(header) {
            Some(op) => Box::new(fault.related_to(
                op,
                if self.is_loop(header) { "the loop starts here" } else { "the selection starts here" },
            )),
            None => fault,
        }
    }

    /// Makes the nodes, with what each header declares.
    fn read_headers(&mut self) -> Check {
        self.nodes = vec![Node::default(); self.function.blocks.len()];
        for header in 0..self.nodes.len() {
            if let [Some(merge), continue_target] = self.declared(header).map(Link::get) {
                if let Some(target) = continue_target {
                    if merge == header {
                        return Err(self.header_fault(header, "cannot have its own header as its merge block"));
                    }
                    if target == merge {
                        let message = format_args!(
                            "has {} as both its merge block and its continue target",
                            self.name(merge, header)
                        );
                        return Err(self.header_fault(header, message));
                    }
                }
                if let Some(earlier) = self.nodes[merge].merge_of.replace(header) {
                    let fault = self.header_fault(
                        header,
                        format_args!("cannot share its merge block, {}", self.name(merge, header)),
                    );
                    return Err(Box::new(fault.related_to(self.merge_op(earlier), "this merges there too")));
                }
            }
        }
        Ok(())
    }

    fn open(&mut self, construct: Construct) -> Link {
        self.constructs.push(construct);
        Link::to(self.constructs.len() - 1)
    }

    /// Finds the construct of a block, once its dominators have theirs.
    fn place(&mut self, block: usize, dominators: &Dominators) -> Check {
        let outer = dominators.parent(block).map_or(Link::to(0), |parent| {
            let (node, above) = (self.nodes[block], self.nodes[parent]);
            let around = self.constructs[above.inner.index()];
            if node.merge_of == parent {
                above.outer
            } else if node.continue_of == parent {
                self.open(Construct {
                    kind: Kind::Continue,
                    enclosing_loop: Link::NONE,
                    continuing: Link::to(parent),
                    ..around
                })
            } else if node.case_of == parent {
                self.open(Construct { kind: Kind::Case, entry: Link::to(block), ..around })
            } else {
                above.inner
            }
        });
        (self.nodes[block].outer, self.nodes[block].inner) = (outer, outer);
        if self.cfg.merge(block).is_none() { Ok(()) } else { self.place_header(block, dominators) }
    }

    fn place_header(&mut self, header: usize, dominators: &Dominators) -> Check {
        let ([merge, continue_target], outer) = (self.declared(header).map(Link::index), self.nodes[header].outer);
        let expect_inside = |this: &Self, block: usize, role: &str| match dominators.parent(block) == Some(header) {
            true => Ok(()),
            false => {
                let name = this.name(block, header);
                Err(this.header_fault(
                    header,
                    format_args!("must dominate its {role}, but {name} can be reached without entering it"),
                ))
            }
        };
        expect_inside(self, merge, "merge block")?;
        let around = self.constructs[outer.index()];
        let mut construct =
            Construct { kind: Kind::Selection, header: Link::to(header), depth: around.depth + 1, ..around };
        if construct.depth > MAX_DEPTH {
            return Err(self.header_fault(header, format_args!("is nested deeper than the limit of {MAX_DEPTH}")));
        }
        if self.is_loop(header) {
            construct = Construct {
                kind: Kind::Loop,
                enclosing_loop: Link::to(header),
                enclosing_switch: Link::NONE,
                ..construct
            };
            if continue_target != header {
                expect_inside(self, continue_target, "continue target")?;
                self.nodes[continue_target].continue_of = Link::to(header);
            } else if self.cfg.successors.of(header).any(|to| to != header && to != merge) {
                return Err(self.header_fault(header, "is its own continue target, so it must be a single block"));
            }
        } else if self.branch(header).opcode == Opcode::Switch {
            construct = Construct { kind: Kind::Switch, enclosing_switch: Link::to(header), ..construct };
            for case in self.cfg.successors.of(header).filter(|&case| case != merge) {
                expect_inside(self, case, "cases")?;
                self.nodes[case].case_of = Link::to(header);
            }
        }
        self.nodes[header].inner = self.open(construct);
        Ok(())
    }

    /// A branch that goes two new ways opens a selection, and must say where they merge.
    fn check_divergence(&mut self, block: usize) -> Check {
        let (merge_op, inner) = (self.merge_op(block), self.nodes[block].inner);
        for announced in self.declared(block).into_iter().filter_map(Link::get) {
            self.nodes[announced].is_announced = true;
        }
        let (opcode, branches) =
            (self.context.module.opcode(self.cfg.terminator(block).unwrap_or_default()), &self.cfg.successors);
        if matches!(opcode, opcodes!(BranchConditional | Switch)) {
            let new =
                branches.of(block).filter(|&to| !std::mem::replace(&mut self.nodes[to].is_announced, true)).count();
            let is_selection = merge_op != Id::NONE && !self.is_loop(block);
            let is_structured = is_selection || opcode == Opcode::BranchConditional && new < 2;
            ensure!(
                self.branch(block),
                is_structured,
                "must head a selection in a shader, to say where its paths merge"
            );
        }
        if let Some(header) = self.constructs[inner.index()].continuing.get().filter(|_| branches.degree(block) == 0) {
            let fault = self
                .branch(block)
                .fault(None, "cannot be in a loop's continue construct, where every path must branch back");
            return Err(Box::new(fault.related_to(self.merge_op(header), "the loop starts here")));
        }
        Ok(())
    }

    fn check_edge(&mut self, from: usize, to: usize) -> Check {
        let (target, inner) = (self.nodes[to], self.nodes[from].inner);
        let construct = self.constructs[inner.index()];
        let is_own = |header: usize| construct.kind != Kind::Function && construct.header == header;
        let (header, why) = if target.rank.index() <= self.nodes[from].rank.index() {
            return self.check_back_edge(from, to);
        } else if let Some(header) = target.merge_of.get().filter(|&header| self.nodes[header].rank.is_some()) {
            if construct.kind == Kind::Continue && is_own(header) {
                if self.cfg.successors.of(from).any(|to| to == header) {
                    return Ok(());
                }
                (header, "only the block that branches back may leave a loop's continue construct")
            } else if is_own(header)
                || [construct.enclosing_loop, construct.enclosing_switch].contains(&target.merge_of)
            {
                return Ok(());
            } else {
                (header, "a branch may leave only its own selection, the innermost switch or the innermost loop")
            }
        } else if let Some(header) = target.continue_of.get() {
            if construct.enclosing_loop == header {
                return Ok(());
            }
            (header, "only the body of a loop may branch to its continue target, and not from an inner loop")
        } else if target.case_of.is_some() {
            return self.check_case_edge(from, to, construct);
        } else if target.outer == inner {
            return Ok(());
        } else if construct.kind == Kind::Function {
            (
                self.constructs[target.outer.index()].header.index(),
                "a selection or loop can be entered only through its header",
            )
        } else {
            (construct.header.index(), "that leaves its construct other than by a merge block or a continue target")
        };
        Err(self.edge_fault(from, to, header, why))
    }

    fn check_back_edge(&mut self, from: usize, header: usize) -> Check {
        let construct = self.constructs[self.nodes[from].inner.index()];
        let continues = match self.continue_target(header) == header {
            true => from == header,
            false => construct.kind == Kind::Continue && construct.header == header,
        };
        let why = if !self.is_loop(header) {
            BACK_TO_LOOPS_ONLY
        } else if !continues {
            "only the end of a loop's continue construct may branch back to its header"
        } else if std::mem::replace(&mut self.nodes[header].has_latch, true) {
            "only one block may branch back to a loop's header"
        } else {
            return Ok(());
        };
        Err(self.edge_fault(from, header, header, why))
    }

    fn check_case_edge(&mut self, from: usize, to: usize, construct: Construct) -> Check {
        let header = self.nodes[to].case_of.index();
        if from == header {
            return Ok(());
        }
        let why = if construct.kind != Kind::Case || construct.header != header {
            "a case can be entered only from its switch, or from the top level of another case"
        } else {
            match self.nodes[construct.entry.index()].falls_into.replace(to) {
                Some(earlier) if earlier == to => return Ok(()),
                None if !std::mem::replace(&mut self.nodes[to].is_fallen_into, true) => return Ok(()),
                None => "only one case may fall through to another",
                Some(_) => "a case may fall through to only one other",
            }
        };
        Err(self.edge_fault(from, to, header, why))
    }

    /// What can be told of a header only once all branches have been seen.
    fn check_complete(&self, block: usize) -> Check {
        if self.is_loop(block) && !self.nodes[block].has_latch {
            return Err(self.header_fault(block, "has no branch back to its header from its continue construct"));
        }
        if self.cfg.terminator(block).is_none_or(|last| self.context.module.opcode(last) != Opcode::Switch) {
            return Ok(());
        }
        let switch = self.branch(block);
        let default = self.block(switch.at(1));
        let mut cases: Vec<usize> =
            self.context.module.switch_cases(switch.id).map(|(_, label)| self.block(label)).collect();
        cases.dedup();
        let falls_into =
            |case: usize| if self.nodes[case].case_of == block { self.nodes[case].falls_into } else { Link::NONE };
        let is_default_listed = cases.contains(&default);
        for (at, &case) in cases.iter().enumerate() {
            // The default has no place in the list, so falling through it counts as falling past it.
            let next =
                if falls_into(case) == default && !is_default_listed { falls_into(default) } else { falls_into(case) };
            if let Some(next) = next.get().filter(|next| cases.get(at + 1) != Some(next)) {
                let message = format_args!(
                    "falls through to {}, so the switch must list it right before that",
                    self.name(next, block)
                );
                return Err(block_fault(self.context, switch.id, self.label(case), message));
            }
        }
        Ok(())
    }
}
