//! Dominator trees, by Georgiadis's Semi-NCA: it stays near linear where iterating over a long chain would not.

use super::{Graph, Link};

const UNREACHED: u32 = u32::MAX;

pub struct Dominators {
    parents: Vec<Link>,
    /// Each node's place in a preorder walk of the tree, and the place after its last descendant.
    intervals: Vec<(u32, u32)>,
}

/// A node that the root reaches. Here nodes go by their number in a depth-first walk.
#[derive(Clone, Copy)]
struct Reached {
    node: u32,
    /// In the walk, and in the end in the tree.
    parent: u32,
}

/// A node of the forest that those handled so far make. Its paths are compressed as they are searched.
#[derive(Clone, Copy)]
struct Rooted {
    semidominator: u32,
    ancestor: u32,
    least: u32,
}

/// The least semidominator among `number` and its ancestors that are numbered after `current`.
fn least_above(forest: &mut [Rooted], number: u32, current: usize, path: &mut Vec<u32>) -> u32 {
    let mut top = number as usize;
    while top > current && forest[top].ancestor as usize > current {
        path.push(top as u32);
        top = forest[top].ancestor as usize;
    }
    while let Some(below) = path.pop() {
        let (above, rooted) = (forest[top], &mut forest[below as usize]);
        (rooted.least, rooted.ancestor) = (rooted.least.min(above.least), above.ancestor);
        top = below as usize;
    }
    forest[number as usize].least
}

/// Moves each parent up from that of the walk to the immediate dominator.
fn find_dominators(walk: &mut [Reached], numbers: &[u32], predecessors: &Graph) {
    let alone = |(least, reached): (u32, &Reached)| Rooted { semidominator: 0, ancestor: reached.parent, least };
    let (mut forest, mut path): (Vec<_>, _) = ((0..walk.len() as u32).zip(&*walk).map(alone).collect(), Vec::new());
    for at in (1..walk.len()).rev() {
        let before =
            predecessors.of(walk[at].node as usize).map(|from| numbers[from]).filter(|&from| from != UNREACHED);
        let least = before.map(|from| least_above(&mut forest, from, at, &mut path)).fold(walk[at].parent, u32::min);
        (forest[at].semidominator, forest[at].least) = (least, least);
    }
    for at in 1..walk.len() {
        while walk[at].parent > forest[at].semidominator {
            walk[at].parent = walk[walk[at].parent as usize].parent;
        }
    }
}

impl Dominators {
    /// For post-dominators, swap the two graphs.
    pub fn new(successors: &Graph, predecessors: &Graph, root: usize) -> Dominators {
        let nodes = successors.node_count();
        let (mut numbers, mut walk) = (vec![UNREACHED; nodes], Vec::with_capacity(nodes));
        let reach = |node: usize, from: usize| {
            numbers[node] = walk.len() as u32;
            walk.push(Reached { node: node as u32, parent: numbers[from] });
        };
        successors.walk(root, reach, |_| {});
        find_dominators(&mut walk, &numbers, predecessors);

        // How many nodes each one dominates.
        let mut sizes = numbers;
        sizes.fill(1);
        for at in (1..walk.len()).rev() {
            sizes[walk[at].parent as usize] += sizes[at];
        }

        // An interval ends after the children so far, which is where the next one starts.
        let mut tree = Dominators { parents: vec![Link::NONE; nodes], intervals: vec![(UNREACHED, 0); nodes] };
        tree.intervals[root] = (0, 1);
        for (reached, size) in walk.iter().zip(sizes).skip(1) {
            let (node, parent) = (reached.node as usize, walk[reached.parent as usize].node as usize);
            let start = tree.intervals[parent].1;
            tree.intervals[parent].1 += size;
            (tree.parents[node], tree.intervals[node]) = (Link::to(parent), (start, start + 1));
        }
        tree
    }

    pub fn is_reachable(&self, node: usize) -> bool {
        self.intervals[node].0 != UNREACHED
    }

    /// The immediate dominator. The root and unreachable nodes have none.
    pub fn parent(&self, node: usize) -> Option<usize> {
        self.parents[node].get()
    }

    /// A reachable node dominates itself. An unreachable one neither dominates nor is dominated.
    #[inline]
    pub fn dominates(&self, above: usize, below: usize) -> bool {
        (self.intervals[above].0..self.intervals[above].1).contains(&self.intervals[below].0)
    }

    /// The tree, with edges from each node to those that it immediately dominates.
    pub fn tree(&self) -> Graph {
        let nodes = self.parents.len();
        Graph::from_each_edge(nodes, || (0..nodes).filter_map(|node| Some((self.parent(node)?, node))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reaches(edges: &[(usize, usize)], nodes: usize, target: usize, avoiding: Option<usize>) -> bool {
        let kept: Vec<_> = edges.iter().copied().filter(|&(from, _)| Some(from) != avoiding).collect();
        let mut reached = false;
        Graph::from_edges(nodes, &kept).walk(0, |node, _| reached |= node == target, |_| {});
        reached
    }

    #[test]
    fn agrees_with_the_definition_on_random_graphs() {
        let mut seed = 1u64;
        let mut random = |below: usize| {
            seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1);
            (seed >> 33) as usize % below
        };
        for _ in 0..500 {
            let nodes = 2 + random(10);
            let edges: Vec<_> = (0..2 * nodes).map(|_| (random(nodes), random(nodes))).collect();
            let graph = Graph::from_edges(nodes, &edges);
            let dominators = Dominators::new(&graph, &graph.reversed(), 0);
            for (above, below) in (0..nodes).flat_map(|above| (0..nodes).map(move |below| (above, below))) {
                let expected = reaches(&edges, nodes, below, None)
                    && (above == below || !reaches(&edges, nodes, below, Some(above)));
                assert_eq!(dominators.dominates(above, below), expected, "{above} over {below} in {edges:?}");
            }
        }
    }
}
