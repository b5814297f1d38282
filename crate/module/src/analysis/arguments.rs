//! Phis as block arguments: what each block takes, and what each edge passes.

use super::Cfg;
use crate::ir::{Function, Id, Module};

pub struct BlockArguments<'f> {
    function: &'f Function,
    /// How many arguments each block has, and where its rows start in `passed`. Empty if none has any.
    blocks: Vec<(u32, u32)>,
    /// For each block with arguments, one row for each predecessor.
    passed: Vec<Id>,
}

impl<'f> BlockArguments<'f> {
    /// A block whose phis do not name each predecessor exactly once takes no arguments: its phis stay ops.
    pub fn new(module: &Module, function: &'f Function, cfg: &Cfg) -> BlockArguments<'f> {
        let (mut blocks, mut passed) = (Vec::new(), Vec::new());
        for (index, block) in function.blocks.iter().enumerate().skip(1) {
            let (phis, predecessors, start) = (block.phis(module), cfg.predecessors.degree(index), passed.len());
            if phis.is_empty() || phis.iter().any(|&phi| module.words(phi).len() != 2 * predecessors) {
                continue;
            }
            passed.resize(start + phis.len() * predecessors, Id::NONE);
            let is_complete = phis.iter().enumerate().all(|(column, &phi)| {
                module.incoming(phi).all(|(value, label)| {
                    let row = cfg.block(label).and_then(|from| cfg.predecessors.position(index, from));
                    row.is_some_and(|row| {
                        std::mem::replace(&mut passed[start + row * phis.len() + column], value) == Id::NONE
                    })
                })
            });
            if is_complete {
                blocks.resize(function.blocks.len(), (0, 0));
                blocks[index] = (phis.len() as u32, start as u32);
            }
        }
        BlockArguments { function, blocks, passed }
    }

    #[inline]
    fn count_and_start(&self, block: usize) -> (usize, usize) {
        self.blocks.get(block).map_or((0, 0), |&(count, start)| (count as usize, start as usize))
    }

    /// The phis that are the block's arguments. They are its first ops.
    pub fn of(&self, block: usize) -> &'f [Id] {
        &self.function.blocks[block].ops[..self.count_and_start(block).0]
    }

    /// Whether no edge passes anything.
    pub fn is_empty(&self) -> bool {
        self.passed.is_empty()
    }

    pub fn passed(&self, cfg: &Cfg, from: usize, to: usize) -> &[Id] {
        let (count, start) = self.count_and_start(to);
        cfg.predecessors.position(to, from).map_or(&[], |row| &self.passed[start + row * count..][..count])
    }
}
