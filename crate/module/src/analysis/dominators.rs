//! Dominator trees, by Georgiadis's Semi-NCA: it stays near linear where iterating over a long chain would not.

use super::Graph;

const UNREACHED: usize = usize::MAX;

pub struct Dominators {
    parents: Vec<usize>,
    /// Each node's place in a preorder walk of the tree, and the place after its last descendant.
    intervals: Vec<(usize, usize)>,
}

impl Dominators {
    /// For post-dominators, swap the two graphs.
    pub fn new(successors: &Graph, predecessors: &Graph, root: usize) -> Dominators {
        // From here on, nodes go by their number in a depth-first walk.
        let mut numbers = vec![UNREACHED; successors.node_count()];
        let (mut nodes, mut parent) = (Vec::with_capacity(numbers.len()), Vec::with_capacity(numbers.len()));
        let number = |node, from| {
            numbers[node] = nodes.len();
            nodes.push(node);
            parent.push(numbers[from]);
        };
        successors.walk(root, number, |_| {});

        let count = nodes.len();
        let mut forest = Forest { ancestor: parent.clone(), least: (0..count).collect(), path: Vec::new() };
        let mut semidominator = vec![0; count];
        for node in (1..count).rev() {
            let reached = predecessors.of(nodes[node]).iter().map(|&from| numbers[from]).filter(|&n| n != UNREACHED);
            semidominator[node] = reached.map(|from| forest.least_above(from, node)).fold(parent[node], usize::min);
            forest.least[node] = semidominator[node];
        }
        for node in 1..count {
            while parent[node] > semidominator[node] {
                parent[node] = parent[parent[node]];
            }
        }

        let mut sizes = vec![1; count];
        (1..count).rev().for_each(|node| sizes[parent[node]] += sizes[node]);
        let mut tree = Dominators { parents: numbers.clone(), intervals: vec![(UNREACHED, 0); numbers.len()] };
        (tree.parents[root], tree.intervals[root]) = (UNREACHED, (0, count));
        let mut next_child = vec![1; count];
        for node in 1..count {
            let start = next_child[parent[node]];
            next_child[parent[node]] += sizes[node];
            next_child[node] = start + 1;
            tree.parents[nodes[node]] = nodes[parent[node]];
            tree.intervals[nodes[node]] = (start, start + sizes[node]);
        }
        tree
    }

    pub fn is_reachable(&self, node: usize) -> bool {
        self.intervals[node].0 != UNREACHED
    }

    /// The immediate dominator. The root and unreachable nodes have none.
    pub fn parent(&self, node: usize) -> Option<usize> {
        Some(self.parents[node]).filter(|&parent| parent != UNREACHED)
    }

    /// A reachable node dominates itself. An unreachable one neither dominates nor is dominated.
    #[inline]
    pub fn dominates(&self, above: usize, below: usize) -> bool {
        (self.intervals[above].0..self.intervals[above].1).contains(&self.intervals[below].0)
    }

    /// The tree, with edges from each node to those that it immediately dominates.
    pub fn tree(&self) -> Graph {
        let edges: Vec<_> = (0..self.parents.len()).filter_map(|node| Some((self.parent(node)?, node))).collect();
        Graph::from_edges(self.parents.len(), &edges)
    }
}

/// The nodes handled so far, linked to their parents, with paths compressed as they are searched.
struct Forest {
    ancestor: Vec<usize>,
    least: Vec<usize>,
    path: Vec<usize>,
}

impl Forest {
    /// The least semidominator among `node` and its ancestors that are numbered after `current`.
    fn least_above(&mut self, node: usize, current: usize) -> usize {
        let mut top = node;
        while top > current && self.ancestor[top] > current {
            self.path.push(top);
            top = self.ancestor[top];
        }
        while let Some(below) = self.path.pop() {
            self.least[below] = self.least[below].min(self.least[top]);
            self.ancestor[below] = self.ancestor[top];
            top = below;
        }
        self.least[node]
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
