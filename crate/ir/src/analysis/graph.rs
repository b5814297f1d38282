//! Directed graphs over small integers, and the one that a function's blocks make.

use foldhash::HashMap;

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
        Graph::from_edges(self.node_count(), &self.edges().map(|(from, to)| (to, from)).collect::<Vec<_>>())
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
    blocks: HashMap<Id, usize>,
}

impl Cfg {
    pub fn new(module: &Module, function: &Function) -> Cfg {
        let count = function.blocks.len();
        let blocks: HashMap<Id, usize> =
            function.blocks.iter().enumerate().map(|(at, block)| (block.label, at)).collect();
        let (mut edges, mut last_entered_from) = (Vec::new(), vec![usize::MAX; count]);
        for (from, block) in function.blocks.iter().enumerate() {
            let labels = block.terminator(module).into_iter().flat_map(|last| module.targets(last));
            for &to in labels.filter_map(|label| blocks.get(&label)) {
                if std::mem::replace(&mut last_entered_from[to], from) != from {
                    edges.push((from, to));
                }
            }
        }
        let successors = Graph::from_edges(count, &edges);
        Cfg { predecessors: successors.reversed(), successors, blocks }
    }

    /// The block that has this label.
    #[inline]
    pub fn block(&self, label: Id) -> Option<usize> {
        self.blocks.get(&label).copied()
    }
}
