//! Directed graphs over small integers, and the one that a function's blocks make.

use hashbrown::HashTable;

use crate::ir::{Function, Id, Module};

/// Each node's neighbours, in one pool.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    starts: Vec<u32>,
    neighbours: Vec<u32>,
}

impl Graph {
    /// Edges keep their order within each node.
    pub fn from_edges(nodes: usize, edges: &[(usize, usize)]) -> Graph {
        Graph::from_each_edge(nodes, || edges.iter().copied())
    }

    /// Likewise without a list. It goes through the edges twice.
    pub fn from_each_edge<E: DoubleEndedIterator<Item = (usize, usize)>>(nodes: usize, edges: impl Fn() -> E) -> Graph {
        let mut starts = vec![0; nodes + 1];
        edges().for_each(|(from, _)| starts[from] += 1);
        (1..=nodes).for_each(|node| starts[node] += starts[node - 1]);
        let mut neighbours = vec![0; starts[nodes] as usize];
        edges().rev().for_each(|(from, to)| {
            starts[from] -= 1;
            neighbours[starts[from] as usize] = to as u32;
        });
        Graph { starts, neighbours }
    }

    /// `edges` is how many to make room for.
    pub fn from_neighbours<N: Iterator<Item = usize>>(nodes: usize, edges: usize, of: impl Fn(usize) -> N) -> Graph {
        Graph::node_by_node(nodes, edges, |node, neighbours| of(node).for_each(|next| neighbours.push(next as u32)))
    }

    fn node_by_node(nodes: usize, edges: usize, mut add: impl FnMut(usize, &mut Vec<u32>)) -> Graph {
        let mut graph = Graph { starts: vec![0; nodes + 1], neighbours: Vec::with_capacity(edges) };
        for node in 0..nodes {
            add(node, &mut graph.neighbours);
            graph.starts[node + 1] = graph.neighbours.len() as u32;
        }
        graph.neighbours.shrink_to_fit();
        graph
    }

    pub fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn edge_count(&self) -> usize {
        self.neighbours.len()
    }

    #[inline]
    fn row(&self, node: usize) -> &[u32] {
        &self.neighbours[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    #[inline]
    pub fn of(&self, node: usize) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone {
        self.row(node).iter().map(|&next| next as usize)
    }

    #[inline]
    pub fn degree(&self, node: usize) -> usize {
        self.row(node).len()
    }

    /// A node's neighbour, if it has exactly one.
    pub fn only(&self, node: usize) -> Option<usize> {
        if let &[only] = self.row(node) { Some(only as usize) } else { None }
    }

    /// Which of a node's neighbours this is, in a graph that has them in order, as a reversed one does.
    #[inline]
    pub fn position(&self, node: usize, neighbour: usize) -> Option<usize> {
        self.row(node).binary_search(&(neighbour as u32)).ok()
    }

    pub fn edges(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        (0..self.node_count()).flat_map(|from| self.of(from).map(move |to| (from, to)))
    }

    pub fn reversed(&self) -> Graph {
        Graph::from_each_edge(self.node_count(), || self.edges().map(|(from, to)| (to, from)))
    }

    /// Walks depth first from `root`. `enter` gets each node with the one that led to it; `leave` gets each again.
    pub fn walk(&self, root: usize, mut enter: impl FnMut(usize, usize), mut leave: impl FnMut(usize)) {
        let mut seen = vec![false; self.node_count()];
        // Each node on the way here, and the place in `neighbours` of its next edge.
        let mut stack = vec![(root as u32, self.starts[root])];
        seen[root] = true;
        enter(root, root);
        while let Some((node, edge)) = stack.last_mut() {
            let node = *node as usize;
            let rest = &self.neighbours[*edge as usize..self.starts[node + 1] as usize];
            if let Some(skipped) = rest.iter().position(|&next| !seen[next as usize]) {
                let next = rest[skipped] as usize;
                *edge += skipped as u32 + 1;
                seen[next] = true;
                enter(next, node);
                stack.push((next as u32, self.starts[next]));
            } else {
                stack.pop();
                leave(node);
            }
        }
    }

    /// The nodes that the first one reaches, each before those that it leads to, unless by a cycle.
    pub fn reverse_postorder(&self) -> Vec<usize> {
        let mut order = Vec::with_capacity(self.node_count());
        self.walk(0, |_, _| {}, |node| order.push(node));
        order.reverse();
        order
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
        let mut most_edges = 0;
        for (at, block) in function.blocks.iter().enumerate() {
            blocks.insert_unique(hash(block.label), (block.label, at as u32), |entry| hash(entry.0));
            ends.push([block.merge(module), block.terminator(module)].map(Option::unwrap_or_default));
            most_edges += module.words(ends[at][1]).len();
        }
        let mut cfg = Cfg { successors: Graph::default(), predecessors: Graph::default(), blocks, ends };
        let mut last_entered_from = vec![u32::MAX; count];
        cfg.successors = Graph::node_by_node(count, most_edges, |from, successors| {
            for to in module.targets(cfg.ends[from][1]).filter_map(|label| cfg.block(label)) {
                if std::mem::replace(&mut last_entered_from[to], from as u32) != from as u32 {
                    successors.push(to as u32);
                }
            }
        });
        cfg.predecessors = cfg.successors.reversed();
        cfg
    }

    /// The merge instruction that makes a block a header.
    #[inline]
    pub fn merge(&self, block: usize) -> Option<Id> {
        self.ends[block][0].some()
    }

    /// A header's merge block, and then its continue target if it has one.
    #[inline]
    pub fn declared(&self, module: &Module, block: usize) -> impl Iterator<Item = usize> {
        module.uses(self.ends[block][0]).filter_map(|label| self.block(label))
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
