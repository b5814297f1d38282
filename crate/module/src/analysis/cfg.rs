//! The graph that a function's blocks make. A node is an index into the blocks, and two have at most one edge.

use std::ops::Deref;

use hashbrown::HashTable;

use super::Graph;
use crate::ir::{Function, Id, Module};

/// The control-flow graph, for a caller that has its own way from a label to its block.
pub struct BareCfg {
    pub successors: Graph,
    pub predecessors: Graph,
    /// Each block's merge instruction and terminator, or [`Id::NONE`], which saves a visit to its ops.
    ends: Vec<[Id; 2]>,
}

impl BareCfg {
    /// `block_of` gives the index of a label of this function. A branch to what it does not know makes no edge.
    pub fn new(module: &Module, function: &Function, block_of: impl Fn(Id) -> Option<usize>) -> BareCfg {
        let ends = function.blocks.iter().map(|block| [block.merge(module), block.terminator(module)]);
        let ends: Vec<_> = ends.map(|ops| ops.map(Option::unwrap_or_default)).collect();
        let most_edges = ends.iter().map(|&[_, last]| module.words(last).len()).sum();
        let mut last_entered_from = vec![u32::MAX; ends.len()];
        let successors = Graph::node_by_node(ends.len(), most_edges, |from, successors| {
            for to in module.targets(ends[from][1]).filter_map(&block_of) {
                if std::mem::replace(&mut last_entered_from[to], from as u32) != from as u32 {
                    successors.push(to as u32);
                }
            }
        });
        drop(last_entered_from);
        BareCfg { predecessors: successors.reversed(), successors, ends }
    }

    /// The merge instruction that makes a block a header.
    #[inline]
    pub fn merge(&self, block: usize) -> Option<Id> {
        self.ends[block][0].some()
    }

    #[inline]
    pub fn terminator(&self, block: usize) -> Option<Id> {
        self.ends[block][1].some()
    }
}

/// The control-flow graph, with each block's label. A branch to anything but a block of the function makes no edge.
pub struct Cfg {
    bare: BareCfg,
    blocks: HashTable<(Id, u32)>,
}

/// Labels that are near in the code stay near in the table. The top bits are what the table compares first.
fn hash(label: Id) -> u64 {
    u64::from(label.0) | u64::from(label.0.wrapping_mul(0x9e37_79b9) >> 25) << (usize::BITS - 7)
}

#[inline]
fn find(blocks: &HashTable<(Id, u32)>, label: Id) -> Option<usize> {
    blocks.find(hash(label), |entry| entry.0 == label).map(|entry| entry.1 as usize)
}

impl Cfg {
    pub fn new(module: &Module, function: &Function) -> Cfg {
        let mut blocks = HashTable::with_capacity(function.blocks.len());
        for (at, block) in function.blocks.iter().enumerate() {
            blocks.insert_unique(hash(block.label), (block.label, at as u32), |entry| hash(entry.0));
        }
        Cfg { bare: BareCfg::new(module, function, |label| find(&blocks, label)), blocks }
    }

    /// The block that has this label.
    #[inline]
    pub fn block(&self, label: Id) -> Option<usize> {
        find(&self.blocks, label)
    }

    /// A header's merge block, and then its continue target if it has one.
    pub fn declared(&self, module: &Module, block: usize) -> impl Iterator<Item = usize> {
        module.uses(self.merge(block).unwrap_or_default()).filter_map(|label| self.block(label))
    }
}

impl Deref for Cfg {
    type Target = BareCfg;

    #[inline]
    fn deref(&self) -> &BareCfg {
        &self.bare
    }
}
