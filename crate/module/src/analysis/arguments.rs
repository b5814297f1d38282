//! Phis as block arguments: what each block takes, and what each edge passes.

use super::Cfg;
use crate::ir::{Function, Id, Module};

pub struct BlockArguments<'f> {
    function: &'f Function,
    /// How many arguments each block has, and where its rows start in `passed`.
    blocks: Vec<(u32, u32)>,
    /// For each block with arguments, one row for each predecessor.
    passed: Vec<Id>,
}

impl<'f> BlockArguments<'f> {
    /// A block whose phis do not name each predecessor exactly once takes no arguments: its phis stay ops.
    pub fn new(module: &Module, function: &'f Function, cfg: &Cfg) -> BlockArguments<'f> {
        let mut passed = Vec::new();
        let mut arguments_of = |index: usize| {
            let (phis, predecessors, start) =
                (function.blocks[index].phis(module), cfg.predecessors.of(index), passed.len());
            if index == 0 || phis.iter().any(|&phi| module.words(phi).len() != 2 * predecessors.len()) {
                return (0, start as u32);
            }
            passed.resize(start + phis.len() * predecessors.len(), Id::NONE);
            let is_complete = phis.iter().enumerate().all(|(column, &phi)| {
                module.incoming(phi).all(|(value, label)| {
                    let row = cfg.block(label).and_then(|from| predecessors.binary_search(&from).ok());
                    row.is_some_and(|row| {
                        std::mem::replace(&mut passed[start + row * phis.len() + column], value) == Id::NONE
                    })
                })
            });
            (if is_complete { phis.len() as u32 } else { 0 }, start as u32)
        };
        let blocks = (0..function.blocks.len()).map(&mut arguments_of).collect();
        BlockArguments { function, blocks, passed }
    }

    /// The phis that are the block's arguments. They are its first ops.
    pub fn of(&self, block: usize) -> &'f [Id] {
        &self.function.blocks[block].ops[..self.blocks[block].0 as usize]
    }

    /// Whether no edge passes anything.
    pub fn is_empty(&self) -> bool {
        self.passed.is_empty()
    }

    pub fn passed(&self, cfg: &Cfg, from: usize, to: usize) -> &[Id] {
        let (count, start) = (self.blocks[to].0 as usize, self.blocks[to].1 as usize);
        match cfg.predecessors.of(to).binary_search(&from) {
            Ok(row) => &self.passed[start + row * count..][..count],
            Err(_) => &[],
        }
    }
}
