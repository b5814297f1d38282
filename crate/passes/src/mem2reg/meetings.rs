//! Where stores can meet, and where their meeting still matters. Both stay in line with the size of the function where
//! the textbook's dominance frontiers are quadratic in the depth of its loops.

use spvlab_ir::analysis::{Dominators, Graph};

use crate::limits::PASSED_VALUES;
use crate::rewrite::Flow;

/// Each block's dominance frontier, less what it has in common with a loop header that is in it: iterating gets
/// there anyway. Nothing if a tangle of branches makes them too large even so.
pub fn frontiers(flow: &Flow, dominators: &Dominators, preorder: &[(usize, usize)]) -> Option<Graph> {
    let count = flow.cfg.predecessors.node_count();
    let (mut edges, mut last_met, mut header_above) = (Vec::new(), vec![usize::MAX; count], vec![None; count]);
    // Inner loops come first.
    for &(meeting, _) in preorder.iter().rev() {
        let Some(top) = dominators.parent(meeting) else { continue };
        for from in flow.cfg.predecessors.of(meeting).filter(|&from| dominators.is_reachable(from)) {
            let mut block = from;
            while block != top && std::mem::replace(&mut last_met[block], meeting) != meeting {
                if let Some(header) = header_above[block].filter(|&header| !dominators.dominates(header, top)) {
                    block = header;
                    continue;
                }
                edges.push((block, meeting));
                if block != meeting && dominators.dominates(meeting, block) {
                    header_above[block].get_or_insert(meeting);
                }
                block = dominators.parent(block).expect("it is below the meeting's dominator");
            }
        }
        if edges.len() > PASSED_VALUES {
            return None;
        }
    }
    Some(Graph::from_edges(count, &edges))
}

/// Tells how far down the order of blocks a variable may be live: to its last read, or the end of a loop around that.
pub struct Horizons {
    ranks: Vec<usize>,
    /// By rank, the first and last rank of the innermost loop that goes on after it.
    open_loops: Vec<Option<(usize, usize)>>,
}

impl Horizons {
    pub fn new(flow: &Flow) -> Horizons {
        let mut ranks = vec![0; flow.cfg.predecessors.node_count()];
        flow.order.iter().enumerate().for_each(|(rank, &block)| ranks[block] = rank);
        let mut open = Vec::new();
        let open_after = |(rank, &block): (usize, &usize)| {
            open.extend(flow.cfg.predecessors.of(block).map(|from| (rank, ranks[from])).max());
            while open.pop_if(|&mut (_, end)| end <= rank).is_some() {}
            open.last().copied()
        };
        Horizons { open_loops: flow.order.iter().enumerate().map(open_after).collect(), ranks }
    }

    /// Whether one of `reads` may follow a block without `scope` in between, where the variable starts anew.
    pub fn may_be_read(&self, scope: usize, reads: &[usize]) -> impl Fn(usize) -> bool + use<'_> {
        let past_loop = |&rank: &usize| self.open_loops[rank].filter(|it| it.0 > self.ranks[scope]).map(|it| it.1);
        let horizon = std::iter::successors(reads.iter().map(|&block| self.ranks[block]).max(), past_loop).last();
        move |block| Some(self.ranks[block]) <= horizon
    }
}
