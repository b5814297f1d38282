//! Lays blocks out so that whatever follows a selection or a loop comes after all of its blocks. Invocations that have
//! parted then meet again if the ones at the lowest address always go first.

use spvlab_ir::analysis::{Cfg, Graph};
use spvlab_ir::ir::{Function, Module};

/// A depth-first walk leaves first what it enters first, so an edge from each header puts its exits last.
pub fn block_order(module: &Module, function: &Function, cfg: &Cfg, has_groups: bool) -> Vec<usize> {
    let declared = |header| cfg.declared(module, header).map(move |block| (header, block));
    let mut edges: Vec<_> = (0..function.blocks.len()).flat_map(declared).collect();
    if edges.is_empty() && has_groups {
        edges = loop_exits(cfg);
    }
    edges.extend(cfg.successors.edges());
    Graph::from_edges(function.blocks.len(), &edges).reverse_postorder()
}

/// Where no merge instruction says so: each block that a loop leaves for, after the header of the outermost loop that
/// is left. A walk comes to that header first, so the inner ones need no edge.
fn loop_exits(cfg: &Cfg) -> Vec<(usize, usize)> {
    let (order, count) = (cfg.successors.reverse_postorder(), cfg.successors.node_count());
    let mut rank = vec![None; count];
    order.iter().enumerate().for_each(|(at, &block)| rank[block] = Some(at));
    let mut loops = Loops { cfg, rank, around: (0..count).collect(), is_header: vec![false; count], exits: Vec::new() };
    let mut is_claimed = vec![false; count];
    // Inner loops come first, and from then on each is one block.
    for &header in order.iter().rev() {
        let (mut body, mut next) = (vec![header], 0);
        while let Some(&member) = body.get(next) {
            for before in cfg.predecessors.of(member) {
                if loops.rank[before] > loops.rank[header] {
                    let outermost = loops.outermost(before);
                    body.extend((!std::mem::replace(&mut is_claimed[outermost], true)).then_some(outermost));
                }
            }
            next += 1;
        }
        body[1..].iter().for_each(|&member| loops.note_exits_to(member));
        body[1..].iter().for_each(|&member| loops.around[member] = header);
        loops.is_header[header] = body.len() > 1;
    }
    order.iter().filter(|&&block| !is_claimed[block]).for_each(|&block| loops.note_exits_to(block));
    loops.exits
}

struct Loops<'c> {
    cfg: &'c Cfg,
    /// Each reachable block's place in reverse postorder.
    rank: Vec<Option<usize>>,
    /// The header of some loop around each block, or the block itself if none has been found.
    around: Vec<usize>,
    is_header: Vec<bool>,
    exits: Vec<(usize, usize)>,
}

impl Loops<'_> {
    fn outermost(&mut self, mut block: usize) -> usize {
        while self.around[block] != block {
            self.around[block] = self.around[self.around[block]];
            block = self.around[block];
        }
        block
    }

    fn note_exits_to(&mut self, block: usize) {
        for before in self.cfg.predecessors.of(block) {
            let left = self.outermost(before);
            if self.is_header[left] && self.rank[left] < self.rank[block] {
                self.exits.push((left, block));
            }
        }
    }
}
