//! A function's control flow, with where each block lies among its selections and loops.

use spvlab_ir::analysis::{Cfg, Dominators, Graph};
use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::{Function, Id, Module};

pub struct Flow {
    pub cfg: Cfg,
    /// Reverse postorder, with each construct's blocks before its continue target and its merge block. It leaves
    /// out only the blocks that neither a branch nor a header leads to.
    pub order: Vec<usize>,
    /// The branches, and an edge from each header to its merge block and its continue target.
    structured: Graph,
}

/// The constructs around a place in a function, each given by its header.
#[derive(Clone, Copy, Default)]
pub struct Nest {
    pub header: Option<usize>,
    /// The innermost loop or switch.
    pub breakable: Option<usize>,
    /// Whether it is in any continue construct, where every path must branch back.
    pub is_continuing: bool,
    pub depth: usize,
}

impl Flow {
    pub fn new(module: &Module, function: &Function) -> Flow {
        let cfg = Cfg::new(module, function);
        let structured = Graph::from_neighbours(function.blocks.len(), cfg.successors.edge_count(), |block| {
            cfg.declared(module, block).chain(cfg.successors.of(block).rev())
        });
        Flow { cfg, order: structured.reverse_postorder(), structured }
    }

    pub fn block(&self, label: Id) -> usize {
        self.cfg.block(label).expect("a verified function branches to its own blocks")
    }

    pub fn dominators(&self) -> Dominators {
        Dominators::new(&self.cfg.successors, &self.cfg.predecessors, 0)
    }

    /// For each block, what lies around its start and around its terminator. They differ for a header.
    pub fn nests(&self, module: &Module, function: &Function) -> Vec<[Nest; 2]> {
        let dominators = Dominators::new(&self.structured, &self.structured.reversed(), 0);
        let mut nests = vec![[Nest::default(); 2]; function.blocks.len()];
        for &index in &self.order {
            let block = &function.blocks[index];
            let outer = dominators.parent(index).map_or(Nest::default(), |parent| {
                let merge = function.blocks[parent].merge(module);
                match merge.and_then(|merge| module.uses(merge).position(|label| label == block.label)) {
                    Some(0) => nests[parent][0],
                    Some(_) => Nest { is_continuing: true, ..nests[parent][1] },
                    None => nests[parent][1],
                }
            });
            let mut inner = outer;
            if let Some(merge) = block.merge(module) {
                let is_switch = block.terminator(module).is_some_and(|last| module.opcode(last) == Opcode::Switch);
                if is_switch || module.opcode(merge) == Opcode::LoopMerge {
                    inner.breakable = Some(index);
                }
                inner.is_continuing |= module.uses(merge).nth(1) == Some(block.label);
                (inner.header, inner.depth) = (Some(index), outer.depth + 1);
            }
            nests[index] = [outer, inner];
        }
        nests
    }
}

/// The blocks that branches reach, each before those that it dominates and with its depth in the dominator tree.
pub fn dominator_preorder(dominators: &Dominators) -> Vec<(usize, usize)> {
    let tree = dominators.tree();
    let (mut depths, mut order) = (vec![0; tree.node_count()], Vec::new());
    let enter = |block, parent| {
        depths[block] = if block == parent { 0 } else { depths[parent] + 1 };
        order.push((block, depths[block]));
    };
    tree.walk(0, enter, |_| {});
    order
}
