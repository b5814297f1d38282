//! Nests a function's blocks into the selections and loops that its merge instructions declare.
//!
//! ```text
//! a: SelectionMerge d; BranchConditional b, c        Block(a) Open Block(b) Block(c) Close Block(d)
//! b: Branch d
//! c: Branch d
//! d: Branch e
//! e: LoopMerge g, f; BranchConditional f, g          Open Block(e) Block(f) Close Block(g)
//! f: Branch e
//! g: Return
//! ```
//!
//! A block belongs to the region of the first block to claim it. A header claims its merge block and its continue
//! target before anything inside is visited, so a branch that leaves any number of regions finds its target taken
//! and changes nothing. Nesting only orders the blocks and never alters an edge, so it is harmless where a function
//! breaks the structured rules. If it would put a block before its dominator, the function stays flat.

use super::{Cfg, Dominators, Graph, Link};
use crate::grammar::Opcode;
use crate::ir::{Function, Id, Module};

#[derive(Clone, Debug)]
pub struct Region {
    pub is_loop: bool,
    /// The merge instruction.
    pub op: Id,
    /// A selection's header lies outside it and ends by opening it. A loop's header is its first block.
    pub header: usize,
    /// The merge block, if it comes right after the region. It does not when it is a loop's header, or when another
    /// construct has claimed it.
    pub merge: Link,
    /// The block whose `OpBranch` enters the loop, if the loop comes right after it.
    pub preheader: Link,
    pub parent: Link,
    /// 1 for a region directly in the function.
    pub depth: u32,
}

impl Region {
    /// The block whose terminator is printed in it, if there is one.
    pub fn opener(&self) -> Option<usize> {
        if self.is_loop { self.preheader.get() } else { Some(self.header) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Block(Link),
    Open(Link),
    Close(Link),
}

#[derive(Default)]
pub struct Regions {
    pub regions: Vec<Region>,
    /// Every block once, and the regions around them, in the order to print.
    pub steps: Vec<Step>,
    /// Each block's innermost region.
    pub region_of: Vec<Link>,
    /// The region that each block is the header of.
    pub headed: Vec<Link>,
}

impl Regions {
    pub fn new(module: &Module, function: &Function, cfg: &Cfg) -> Regions {
        if (0..function.blocks.len()).all(|block| cfg.merge(block).is_none()) {
            return Regions::flat(function.blocks.len());
        }
        let nested = Nester::new(module, function, cfg).run();
        if nested.keeps_dominators_first(cfg) { nested } else { Regions::flat(function.blocks.len()) }
    }

    fn flat(blocks: usize) -> Regions {
        Regions {
            regions: Vec::new(),
            steps: (0..blocks).map(Link::to).map(Step::Block).collect(),
            region_of: vec![Link::NONE; blocks],
            headed: vec![Link::NONE; blocks],
        }
    }

    pub fn blocks(&self) -> impl Iterator<Item = usize> {
        self.steps.iter().filter_map(|step| if let Step::Block(block) = step { block.get() } else { None })
    }

    fn keeps_dominators_first(&self, cfg: &Cfg) -> bool {
        if self.blocks().is_sorted() {
            return true;
        }
        let dominators = Dominators::new(&cfg.successors, &cfg.predecessors, 0);
        let mut placed = vec![false; self.region_of.len()];
        self.blocks().all(|block| {
            placed[block] = true;
            dominators.parent(block).is_none_or(|dominator| placed[dominator])
        })
    }
}

/// Where a block goes.
#[derive(Clone, Copy, Default)]
struct Slot {
    region: Link,
    /// Whether it is in its loop's continue construct, which goes last.
    continues: bool,
}

struct Nester<'f> {
    module: &'f Module,
    cfg: &'f Cfg,
    nested: Regions,
    /// For a loop header, this is the place of the loop as a whole.
    slots: Vec<Option<Slot>>,
    /// The merge block or loop header that goes right after a block or its region.
    followers: Vec<Link>,
    follows: Vec<bool>,
    worklist: Vec<usize>,
}

impl<'f> Nester<'f> {
    fn new(module: &'f Module, function: &'f Function, cfg: &'f Cfg) -> Nester<'f> {
        let count = function.blocks.len();
        let headers = (0..count).filter_map(|block| cfg.merge(block)).count();
        let (regions, steps) = (Vec::with_capacity(headers), Vec::with_capacity(count + 2 * headers));
        let nested = Regions { regions, steps, region_of: vec![Link::NONE; count], headed: vec![Link::NONE; count] };
        let (slots, followers, follows) = (vec![None; count], vec![Link::NONE; count], vec![false; count]);
        Nester { module, cfg, nested, slots, followers, follows, worklist: Vec::new() }
    }

    fn run(mut self) -> Regions {
        let mut previous = Slot::default();
        for block in 0..self.slots.len() {
            // Nothing leads to a block that is still unclaimed, so it stays with the one before it.
            self.claim(block, previous);
            while let Some(next) = self.worklist.pop() {
                self.visit(next);
            }
            previous = self.slot_after(block);
        }
        self.order();
        self.nested
    }

    fn claim(&mut self, block: usize, slot: Slot) -> bool {
        let is_free = self.slots[block].is_none();
        if is_free {
            self.slots[block] = Some(slot);
            self.worklist.push(block);
        }
        is_free
    }

    /// Where the blocks go that `block` branches to.
    fn slot_after(&self, block: usize) -> Slot {
        match self.nested.headed[block].get() {
            Some(region) => Slot { region: Link::to(region), continues: false },
            None => self.slots[block].expect("claimed"),
        }
    }

    fn is_loop_header(&self, block: usize) -> bool {
        self.cfg.merge(block).is_some_and(|op| self.module.opcode(op) == Opcode::LoopMerge)
    }

    fn visit(&mut self, block: usize) {
        let slot = self.slots[block].expect("claimed");
        self.nested.region_of[block] = slot.region;
        if let Some(op) = self.cfg.merge(block) {
            self.open_region(block, op, slot);
        }
        let inner = self.slot_after(block);
        let last = self.cfg.terminator(block);
        let falls_into = last.is_some_and(|last| self.module.opcode(last) == Opcode::Branch)
            && self.nested.headed[block].get().is_none_or(|region| self.nested.regions[region].is_loop);
        for next in self.cfg.successors.of(block) {
            if self.claim(next, inner) && falls_into && self.is_loop_header(next) {
                (self.followers[block], self.follows[next]) = (Link::to(next), true);
            }
        }
    }

    fn open_region(&mut self, header: usize, op: Id, slot: Slot) {
        let (region, is_loop) = (self.nested.regions.len(), self.is_loop_header(header));
        let labels = self.module.ids(op);
        let merge = self.cfg.block(labels[0]).filter(|&merge| self.claim(merge, slot) && !self.is_loop_header(merge));
        if let Some(merge) = merge {
            self.follows[merge] = true;
        }
        let (merge, parent) = (merge.map_or(Link::NONE, Link::to), slot.region);
        let depth = parent.get().map_or(1, |parent| self.nested.regions[parent].depth + 1);
        self.nested.regions.push(Region { is_loop, op, header, merge, preheader: Link::NONE, parent, depth });
        self.nested.headed[header] = Link::to(region);
        if is_loop {
            self.nested.region_of[header] = Link::to(region);
            if let Some(target) = self.cfg.block(labels[1]) {
                self.claim(target, Slot { region: Link::to(region), continues: true });
            }
        }
    }

    /// Lists each region's blocks in their original order, apart from those that must follow another.
    fn order(&mut self) {
        enum Task {
            Place(Link),
            Emit(Step),
        }
        let function_level = self.nested.regions.len();
        let (slots, follows) = (&self.slots, &self.follows);
        let leaders = |continues| {
            let claimed = slots.iter().enumerate().filter_map(|(block, slot)| Some((block, (*slot)?)));
            claimed.filter(move |&(block, slot)| !follows[block] && slot.continues == continues)
        };
        let members = Graph::from_each_edge(function_level + 1, || {
            leaders(false)
                .chain(leaders(true))
                .map(|(block, slot)| (slot.region.get().unwrap_or(function_level), block))
        });
        let place_all = |region| members.of(region).rev().map(|block| Task::Place(Link::to(block)));

        let mut tasks: Vec<Task> = place_all(function_level).collect();
        while let Some(task) = tasks.pop() {
            let block = match task {
                Task::Place(block) => block.index(),
                Task::Emit(step) => {
                    self.nested.steps.push(step);
                    continue;
                }
            };
            let mut steps = [Some(Step::Block(Link::to(block))), None];
            if let Some(index) = self.nested.headed[block].get() {
                let region = &self.nested.regions[index];
                tasks.extend(region.merge.is_some().then_some(Task::Place(region.merge)));
                tasks.push(Task::Emit(Step::Close(Link::to(index))));
                tasks.extend(place_all(index));
                steps[1] = Some(Step::Open(Link::to(index)));
                if region.is_loop {
                    steps.reverse();
                }
            }
            steps.into_iter().flatten().for_each(|step| self.nested.steps.push(step));
            if let Some(header) = self.followers[block].get() {
                self.nested.regions[self.nested.headed[header].index()].preheader = Link::to(block);
                tasks.push(Task::Place(Link::to(header)));
            }
        }
    }
}
