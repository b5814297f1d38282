//! Directed graphs over small integers.

use crate::room;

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

    /// Like [`from_edges`](Self::from_edges), without a list. It goes through the edges twice.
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

    pub(super) fn node_by_node(nodes: usize, edges: usize, mut add: impl FnMut(usize, &mut Vec<u32>)) -> Graph {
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
                room::push(&mut stack, (next as u32, self.starts[next]));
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
