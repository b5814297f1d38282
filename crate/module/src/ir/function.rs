//! Functions as lists of blocks.
//!
//! Control flow keeps SPIR-V's own shape here, with phis and merge instructions, so that a broken function is held
//! as exactly as a valid one. Regions and block arguments are views of it: see [`crate::analysis`].

use smallvec::SmallVec;

use super::{Id, Module};
use crate::grammar::Opcode;

/// A function, or an ARM graph. A graph has one block, whose label is not written.
#[derive(Clone, Debug, Default)]
pub struct Function {
    /// The `OpFunction` or `OpGraphARM`.
    pub id: Id,
    pub parameters: Vec<Id>,
    /// Debug instructions that stand between the parameters and the first block.
    pub preamble: Vec<Id>,
    /// None for a declaration. The first is the entry.
    pub blocks: Vec<Block>,
}

impl Function {
    /// How many ops its blocks hold.
    pub fn size(&self) -> usize {
        self.blocks.iter().map(|block| block.ops.len()).sum()
    }

    /// The function itself, its parameters, and each block's label and ops.
    pub fn all_ops(&self) -> impl Iterator<Item = Id> {
        let body = self.blocks.iter().flat_map(|block| [block.label].into_iter().chain(block.ops.iter().copied()));
        [self.id].into_iter().chain(self.parameters.iter().chain(&self.preamble).copied()).chain(body)
    }
}

/// Many blocks only branch. So few ops take no more room than the list would anyway.
pub type Ops = SmallVec<[Id; 4]>;

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub label: Id,
    /// Phis first; a merge instruction, if any, and the terminator last, but see [`code`](Self::code).
    pub ops: Ops,
}

impl Block {
    pub fn new(label: Id, ops: impl IntoIterator<Item = Id>) -> Block {
        Block { label, ops: ops.into_iter().collect() }
    }

    pub fn empty(label: Id) -> Block {
        Block { label, ops: Ops::new() }
    }

    /// The ops without the debug instructions that follow the terminator. spirv-opt ends scopes there, so the debug
    /// builds of DXC and Slang have them.
    #[inline]
    pub fn code(&self, module: &Module) -> &[Id] {
        match self.ops.last() {
            Some(&last) if module.opcode(last).is_ext_inst() => self.without_trailing_debug(module),
            _ => &self.ops,
        }
    }

    #[cold]
    fn without_trailing_debug(&self, module: &Module) -> &[Id] {
        match self.ops.iter().rposition(|&id| !module.opcode(id).is_ext_inst()) {
            Some(last) if module.opcode(self.ops[last]).is_terminator() => &self.ops[..=last],
            _ => &self.ops,
        }
    }

    #[inline]
    pub fn terminator(&self, module: &Module) -> Option<Id> {
        self.code(module).last().copied().filter(|&id| module.opcode(id).is_terminator())
    }

    /// The merge instruction that makes this block a header.
    #[inline]
    pub fn merge(&self, module: &Module) -> Option<Id> {
        let &[.., merge, branch] = self.code(module) else { return None };
        (module.opcode(merge).is_merge() && module.opcode(branch).is_branch()).then_some(merge)
    }

    /// The phis at the start of the block.
    pub fn phis(&self, module: &Module) -> &[Id] {
        &self.ops[..self.ops.iter().take_while(|&&id| module.opcode(id) == Opcode::Phi).count()]
    }
}

impl Module {
    /// The labels that an op branches to, in the order of its operands and with repeats.
    #[inline]
    pub fn targets(&self, id: Id) -> impl Iterator<Item = Id> {
        let (ids, kinds) = (self.ids(id), self.kinds(id));
        let first = match self.opcode(id) {
            Opcode::Branch => 0,
            Opcode::BranchConditional | Opcode::Switch => 1,
            _ => ids.len(),
        };
        (first..ids.len()).filter(move |&at| kinds[at].is_id()).map(move |at| ids[at])
    }

    /// The cases of an `OpSwitch` other than the default: each literal's words, and its label.
    pub fn switch_cases(&self, switch: Id) -> impl Iterator<Item = (&[u32], Id)> {
        let literal_words = self.kinds(switch)[2..].iter().take_while(|kind| !kind.is_id()).count();
        let cases = self.words(switch)[2..].chunks_exact(literal_words + 1);
        cases.map(move |case| (&case[..literal_words], Id(case[literal_words])))
    }

    /// The pairs of a phi: each value, and the label of the block that it comes from.
    pub fn incoming(&self, phi: Id) -> impl Iterator<Item = (Id, Id)> {
        self.ids(phi).chunks_exact(2).map(|pair| (pair[0], pair[1]))
    }

    pub fn function(&self, id: Id) -> Option<&Function> {
        self.functions.iter().find(|function| function.id == id)
    }
}
