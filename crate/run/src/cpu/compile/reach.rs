//! What an entry point reaches, and which of its variables need no address.

use foldhash::HashMap;
use spvlab_ir::finding::Finding;
use spvlab_ir::grammar::spv::{Scope, StorageClass};
use spvlab_ir::grammar::{Class, Opcode};
use spvlab_ir::ir::{Function, Id, IdMap, Module};
use spvlab_ir::reflect::data_type;

use super::{Compiled, is_idle};

/// A larger variable is kept in memory, where it takes less room.
const LARGEST_IN_CELLS: u32 = 256;

pub struct Reach<'m> {
    by_id: HashMap<Id, &'m Function>,
    pub functions: Vec<&'m Function>,
    pub is_used: IdMap<bool>,
    /// The variables that are only loaded and stored, whole or at constant indices. They live in cells.
    pub is_in_cells: IdMap<bool>,
    /// Whether it matters which invocations of a subgroup are at an op together.
    pub has_groups: bool,
}

fn is_of_group(module: &Module, op: Id) -> bool {
    match module.opcode(op) {
        Opcode::ControlBarrier => module.integer_constant(module.ids(op)[0]) == Some(Scope::Subgroup.into()),
        opcode => matches!(opcode.info().class, Class::Group | Class::NonUniform),
    }
}

impl<'m> Reach<'m> {
    pub fn of(module: &'m Module, entry: Id, cell_counts: &IdMap<u32>) -> Compiled<Reach<'m>> {
        let mut reach = Reach {
            by_id: module.functions.iter().map(|function| (function.id, function)).collect(),
            functions: Vec::new(),
            is_used: IdMap::new(module, false),
            is_in_cells: IdMap::new(module, false),
            has_groups: false,
        };
        reach.find_functions(module, entry)?;
        let body = reach.functions.iter().flat_map(|function| function.all_ops());
        let body: Vec<Id> = body.filter(|&op| !is_idle(module, op)).collect();
        reach.has_groups = body.iter().any(|&op| is_of_group(module, op));
        body.iter().for_each(|&op| reach.is_used[op] = true);
        for &op in body.iter().chain(module.declarations.iter().rev()) {
            if reach.is_used[op] {
                // A variable is cleared without a value to clear it with, however large it is.
                let is_needed =
                    |&used: &Id| !module.opcode(op).is_variable() || module.opcode(used) != Opcode::ConstantNull;
                module.uses(op).filter(is_needed).for_each(|used| reach.is_used[used] = true);
            }
        }
        let used = module.declarations.iter().copied().filter(|&op| reach.is_used[op]);
        reach.find_variables_in_cells(module, &used.chain(body).collect::<Vec<_>>(), cell_counts);
        Ok(reach)
    }

    pub fn function(&self, id: Id) -> &'m Function {
        self.by_id[&id]
    }

    fn find_functions(&mut self, module: &'m Module, entry: Id) -> Compiled {
        let calls_in =
            |function: &'m Function| function.all_ops().filter(|&op| module.opcode(op) == Opcode::FunctionCall);
        let mut is_running = IdMap::new(module, false);
        let mut stack = Vec::new();
        let mut next = Some((entry, entry));
        loop {
            if let Some((call, callee)) = next {
                let function = self.by_id.get(&callee).copied().filter(|function| !function.blocks.is_empty());
                let Some(function) = function else {
                    return Err(
                        Finding::new(call, "this function has no body here; link the module first").blaming(callee)
                    );
                };
                if is_running[callee] {
                    return Err(Finding::new(call, "this call is recursive, which neither Vulkan nor OpenCL allows"));
                }
                if !std::mem::replace(&mut self.is_used[callee], true) {
                    is_running[callee] = true;
                    self.functions.push(function);
                    stack.push((callee, calls_in(function)));
                }
            }
            let Some((caller, calls)) = stack.last_mut() else { return Ok(()) };
            next = calls.next().map(|call| (call, module.ids(call)[0]));
            if next.is_none() {
                is_running[*caller] = false;
                stack.pop();
            }
        }
    }

    fn find_variables_in_cells(&mut self, module: &Module, ops: &[Id], cell_counts: &IdMap<u32>) {
        let mut roots = IdMap::new(module, Id::NONE);
        for &op in ops {
            match (module.opcode(op), module.ids(op)) {
                (Opcode::Variable, &[Id(storage), ..]) => {
                    roots[op] = op;
                    self.is_in_cells[op] =
                        matches!(storage, StorageClass::Function | StorageClass::Private | StorageClass::Input)
                            && cell_counts[data_type(module, op)] <= LARGEST_IN_CELLS;
                }
                (Opcode::AccessChain | Opcode::InBoundsAccessChain, [base, indices @ ..])
                    if roots[*base] != Id::NONE =>
                {
                    let pointee = module.pointer(module.type_of(*base)).map(|(_, pointee)| pointee);
                    let part = |ty, &index: &Id| {
                        let index =
                            module.integer_constant(index).filter(|&index| Some(index) < module.part_count(ty))?;
                        module.part_type(ty, index as u32)
                    };
                    if pointee.and_then(|pointee| indices.iter().try_fold(pointee, part)).is_some() {
                        roots[op] = roots[*base];
                    }
                }
                _ => {}
            }
        }
        for &op in ops {
            let keeps_address_hidden = match module.opcode(op) {
                Opcode::Load | Opcode::Store | Opcode::LifetimeStart | Opcode::LifetimeStop => 1,
                Opcode::CopyMemory => 2,
                Opcode::AccessChain | Opcode::InBoundsAccessChain => usize::from(roots[op] != Id::NONE),
                _ => 0,
            };
            module.uses(op).skip(keeps_address_hidden).for_each(|used| self.is_in_cells[roots[used]] = false);
        }
    }
}
