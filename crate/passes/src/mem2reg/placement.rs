//! Finds the variables that can become values, and the blocks that must take each as an argument.

use foldhash::HashMap;
use spvlab_ir::analysis::Dominators;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::Decoration;
use spvlab_ir::ir::{Function, Id, Module};
use spvlab_ir::limits::INSTRUCTION_WORDS;

use super::meetings::{Horizons, frontiers};
use crate::limits::PASSED_VALUES;
use crate::rewrite::effects::{is_access_chain, is_ordinary_access};
use crate::rewrite::{Flow, PlainTypes, body_ops, debug};

/// The specification's limit on the indices of an extraction.
const MAX_INDICES: usize = 255;

pub struct Variable {
    pub id: Id,
    pub ty: Id,
    is_promoted: bool,
}

pub struct Variables {
    pub list: Vec<Variable>,
    /// For a variable and each access chain into it: its place in the list, and how many steps lead there.
    pointers: HashMap<Id, (usize, usize)>,
}

/// Where one variable is used.
#[derive(Clone, Default)]
struct Accesses {
    stores: Vec<usize>,
    first: Option<usize>,
    /// Whether the first access sets the whole variable and dominates the others, so that it has no life outside.
    is_scoped: bool,
    /// The blocks that read it, or change a part of it.
    reads: Vec<usize>,
}

impl Variables {
    pub fn find(module: &Module, function: &Function, plain: &PlainTypes, wanted: impl Fn(Id) -> bool) -> Variables {
        let mut variables = Variables { list: Vec::new(), pointers: HashMap::default() };
        for &id in function.blocks[0].ops.iter().filter(|&&id| module.opcode(id) == Opcode::Variable && wanted(id)) {
            let ty = module.pointer(module.type_of(id)).unwrap_or_default().1;
            if plain.contains(module, ty) && module.decoration(id, Decoration::Volatile).is_none() {
                variables.pointers.insert(id, (variables.list.len(), 0));
                variables.list.push(Variable { id, ty, is_promoted: true });
            }
        }
        if !variables.list.is_empty() {
            body_ops(function).for_each(|op| variables.note_chain(module, op));
            body_ops(function).for_each(|op| variables.note_uses(module, op));
        }
        variables
    }

    fn note_chain(&mut self, module: &Module, op: Id) {
        let (true, [base, indices @ ..]) = (is_access_chain(module.opcode(op)), module.ids(op)) else { return };
        let Some(&(variable, steps)) = self.pointers.get(base) else { return };
        let step = |ty: Id, &index: &Id| {
            let index = module.integer_constant(index).filter(|&index| Some(index) < module.part_count(ty))?;
            module.part_type(ty, index.try_into().ok()?)
        };
        let (pointee, steps) =
            (module.pointer(module.type_of(*base)).unwrap_or_default().1, steps + indices.len().max(1));
        if steps <= MAX_INDICES && indices.iter().try_fold(pointee, step).is_some() {
            self.pointers.insert(op, (variable, steps));
        }
    }

    fn note_uses(&mut self, module: &Module, op: Id) {
        for (place, used) in
            module.uses(op).enumerate().filter(|&(_, used)| module.pointer(module.type_of(used)).is_some())
        {
            let Some(&(variable, steps)) = self.pointers.get(&used) else { continue };
            self.list[variable].is_promoted &= match module.opcode(op) {
                Opcode::Load | Opcode::Store => place == 0 && is_ordinary_access(module, op),
                Opcode::ExtInst => steps == 0 && debug::is_declare(module, op),
                opcode => is_access_chain(opcode) && self.pointers.contains_key(&op),
            };
        }
    }

    /// The variable that a pointer leads into, if it is to become a value.
    pub fn promoted_behind(&self, pointer: Id) -> Option<usize> {
        self.pointers.get(&pointer).map(|&(variable, _)| variable).filter(|&variable| self.list[variable].is_promoted)
    }

    /// The indices that lead from its variable to where a pointer points.
    pub fn path(&self, module: &Module, mut pointer: Id) -> Vec<u32> {
        let mut path = Vec::new();
        while is_access_chain(module.opcode(pointer)) {
            let indices = module.ids(pointer)[1..].iter().rev();
            path.extend(indices.filter_map(|&index| Some(module.integer_constant(index)? as u32)));
            pointer = module.ids(pointer)[0];
        }
        path.reverse();
        path
    }

    fn accesses(
        &self,
        module: &Module,
        function: &Function,
        dominators: &Dominators,
        preorder: &[(usize, usize)],
    ) -> Vec<Accesses> {
        let mut all = vec![Accesses::default(); self.list.len()];
        for &(block, _) in preorder {
            for &op in &function.blocks[block].ops {
                let opcode @ (Opcode::Load | Opcode::Store) = module.opcode(op) else { continue };
                let Some(variable) = self.promoted_behind(module.ids(op)[0]) else { continue };
                let sets_whole = opcode == Opcode::Store && module.ids(op)[0] == self.list[variable].id;
                let accesses = &mut all[variable];
                accesses.is_scoped = match accesses.first {
                    None => sets_whole,
                    Some(first) => accesses.is_scoped && dominators.dominates(first, block),
                };
                accesses.first.get_or_insert(block);
                accesses.reads.extend((!sets_whole).then_some(block));
                if opcode == Opcode::Store && accesses.stores.last() != Some(&block) {
                    accesses.stores.push(block);
                }
            }
        }
        all
    }

    /// For each block, the variables whose stores meet there. A variable that would pass the limits stays in memory.
    pub fn place(
        &mut self,
        module: &Module,
        function: &Function,
        flow: &Flow,
        dominators: &Dominators,
        preorder: &[(usize, usize)],
    ) -> Vec<Vec<usize>> {
        let count = function.blocks.len();
        let (mut merged, mut budget) = (vec![Vec::new(); count], PASSED_VALUES);
        let Some(frontiers) = frontiers(flow, dominators, preorder) else {
            self.list.iter_mut().for_each(|variable| variable.is_promoted = false);
            return merged;
        };
        let (horizons, mut last_met) = (Horizons::new(flow), vec![usize::MAX; count]);
        for (variable, accesses) in self.accesses(module, function, dominators, preorder).into_iter().enumerate() {
            let scope = accesses.first.filter(|_| accesses.is_scoped).unwrap_or(0);
            let (mut pending, mut meetings) = (accesses.stores, Vec::new());
            let may_be_read = horizons.may_be_read(scope, &accesses.reads);
            let matters =
                |&meeting: &usize| meeting != scope && dominators.dominates(scope, meeting) && may_be_read(meeting);
            while let Some(block) = pending.pop().filter(|_| self.list[variable].is_promoted) {
                for meeting in frontiers.of(block).filter(matters) {
                    if std::mem::replace(&mut last_met[meeting], variable) != variable {
                        let edges = flow.cfg.predecessors.degree(meeting);
                        budget = budget.saturating_sub(edges);
                        self.list[variable].is_promoted &= budget > 0 && 2 * edges + 3 <= INSTRUCTION_WORDS;
                        meetings.push(meeting);
                        pending.push(meeting);
                    }
                }
            }
            if self.list[variable].is_promoted {
                meetings.into_iter().for_each(|meeting| merged[meeting].push(variable));
            }
        }
        merged
    }
}
