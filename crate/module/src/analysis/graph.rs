//! Directed graphs over small integers, and the one that a function's blocks make.

use hashbrown::HashTable;

use crate::ir::{Function, Id, Module};

/// Each node's neighbours, in one pool.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    starts: Vec<u32>,
    neighbours: Vec<usize>,
}

impl Graph {
    /// Edges keep their order within each node.
    pub fn from_edges(nodes: usize, edges: &[(usize, usize)]) -> Graph {
        let mut starts = vec![0; nodes + 1];
        edges.iter().for_each(|&(from, _)| starts[from] += 1);
        (1..=nodes).for_each(|node| starts[node] += starts[node - 1]);
        let mut neighbours = vec![0; edges.len()];
        for &(from, to) in edges.iter().rev() {
            starts[from] -= 1;
            neighbours[starts[from] as usize] = to;
        }
        Graph { starts, neighbours }
    }

    pub fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn of(&self, node: usize) -> &[usize] {
        &self.neighbours[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.node_count()).flat_map(|from| self.of(from).iter().map(move |&to| (from, to)))
    }

    pub fn reversed(&self) -> Graph {
        let mut edges = Vec::with_capacity(self.neighbours.len());
        self.edges().for_each(|(from, to)| edges.push((to, from)));
        Graph::from_edges(self.node_count(), &edges)
    }

    /// Walks depth first from `root`. `enter` gets each node with the one that led to it; `leave` gets each again.
    pub fn walk(&self, root: usize, mut enter: impl FnMut(usize, usize), mut leave: impl FnMut(usize)) {
        let mut seen = vec![false; self.node_count()];
        let mut stack = vec![(root, self.of(root).iter())];
        seen[root] = true;
        enter(root, root);
        while let Some((node, rest)) = stack.last_mut() {
            let node = *node;
            if let Some(&next) = rest.find(|&&next| !seen[next]) {
                seen[next] = true;
                enter(next, node);
                stack.push((next, self.of(next).iter()));
            } else {
                stack.pop();
                leave(node);
            }
        }
    }
}

/// The control-flow graph. A node is an index into the function's blocks, and two have at most one edge.
/// A branch to anything but a block of the function makes no edge.
pub struct Cfg {
    pub successors: Graph,
    pub predecessors: Graph,
    blocks: HashTable<(Id, u32)>,
    /// Each block's merge instruction and terminator, or [`Id::NONE`], which saves a visit to its ops.
    ends: Vec<[Id; 2]>,
}

/// Labels that are near in the code stay near in the table. The top bits are what the table compares first.
fn hash(label: Id) -> u64 {
    u64::from(label.0) | u64::from(label.0.wrapping_mul(0x9e37_79b9) >> 25) << (usize::BITS - 7)
}

impl Cfg {
    pub fn new(module: &Module, function: &Function) -> Cfg {
        let count = function.blocks.len();
        let (mut blocks, mut ends) = (HashTable::with_capacity(count), Vec::with_capacity(count));
        for (at, block) in function.blocks.iter().enumerate() {
            blocks.insert_unique(hash(block.label), (block.label, at as u32), |entry| hash(entry.0));
            ends.push([block.merge(module), block.terminator(module)].map(Option::unwrap_or_default));
        }
        let mut cfg = Cfg { successors: Graph::default(), predecessors: Graph::default(), blocks, ends };
        let (mut edges, mut last_entered_from) = (Vec::with_capacity(count + count / 2), vec![u32::MAX; count]);
        for (from, &[_, last]) in cfg.ends.iter().enumerate() {
            for to in module.targets(last).filter_map(|label| cfg.block(label)) {
                if std::mem::replace(&mut last_entered_from[to], from as u32) != from as u32 {
                    edges.push((from, to));
                }
            }
        }
        cfg.successors = Graph::from_edges(count, &edges);
        edges.iter_mut().for_each(|edge| *edge = (edge.1, edge.0));
        cfg.predecessors = Graph::from_edges(count, &edges);
        cfg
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

    /// The block that has this label.
    #[inline]
    pub fn block(&self, label: Id) -> Option<usize> {
        self.blocks.find(hash(label), |entry| entry.0 == label).map(|entry| entry.1 as usize)
    }
}
