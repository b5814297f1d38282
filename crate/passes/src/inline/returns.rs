//! Gives a function a single return, in its last block and outside every construct.
//!
//! A shader may not branch out of several constructs at once. So the body is wrapped in a switch with only a default,
//! and a return becomes a break. From inside a loop or another switch it sets a flag and breaks out of that, where a
//! new merge block tests the flag and breaks again:
//!
//! ```text
//! loop { if (a) return 1; }        switch { loop { if (a) { result = 1; returned = true; break; } }
//! return 2;                   =>            if (returned) break;
//!                                           result = 2; }
//!                                  return result;
//! ```
//!
//! The new edges bypass definitions. The values that they cut off go through variables, like the flag and the result,
//! and `mem2reg` then turns all of these into block arguments.

use foldhash::HashMap;
use spvlab_ir::grammar::spv::StorageClass;
use spvlab_ir::grammar::{Kind, Opcode};
use spvlab_ir::ir::{Block, Function, Id, Module, Operands, Scalar, Type};

use crate::mem2reg::promote;
use crate::rewrite::blocks::{self, terminator};
use crate::rewrite::{Flow, Forwarding, Nest, PlainTypes, reconnect_values, undef, variable};

/// Fails if a handle, such as an image or a logical pointer, would have to become a block argument.
pub fn unify(
    module: &mut Module,
    function: &mut Function,
    is_structured: bool,
    plain: &PlainTypes,
    forwarding: &mut Forwarding,
) -> Option<()> {
    blocks::remove_unreachable(module, function);
    let flow = Flow::new(module, function);
    let nests =
        if is_structured { flow.nests(module, function) } else { vec![[Nest::default(); 2]; function.blocks.len()] };
    let is_return = |&at: &usize| {
        matches!(module.opcode(terminator(module, &function.blocks[at])), Opcode::Return | Opcode::ReturnValue)
    };
    let returns: Vec<usize> = (0..function.blocks.len()).filter(is_return).collect();
    if let [only] = returns[..]
        && nests[only][0].depth == 0
        && (only > 0 || function.blocks.len() == 1)
    {
        function.blocks[only..].rotate_left(1);
        return Some(());
    }

    let first_new = Id(module.op_count() as u32);
    let exit = blocks::label(module);
    let mut unifier = Unifier {
        module,
        function,
        plain,
        flow,
        nests,
        exit,
        variables: Vec::new(),
        flag: Id::NONE,
        gates: HashMap::default(),
    };
    let result = unifier.add_exit()?;
    returns.into_iter().try_for_each(|block| unifier.redirect(block, result))?;
    unifier.add_entry(is_structured);
    let mut variables = unifier.variables;
    variables.extend(reconnect_values(module, function, plain)?);
    function.blocks[0].ops.insert_many(0, variables);
    promote(module, function, plain, forwarding, |variable| variable >= first_new);
    Some(())
}

struct Unifier<'u> {
    module: &'u mut Module,
    function: &'u mut Function,
    plain: &'u PlainTypes,
    /// Of the function as it was. New blocks are added at the end until the entry is.
    flow: Flow,
    nests: Vec<[Nest; 2]>,
    exit: Id,
    variables: Vec<Id>,
    flag: Id,
    /// The new merge block of each loop or switch that a return leaves, by its header.
    gates: HashMap<usize, Id>,
}

impl Unifier<'_> {
    fn variable(&mut self, ty: Id) -> Option<Id> {
        self.plain.contains(self.module, ty).then(|| {
            self.variables.push(variable(self.module, StorageClass::Function, ty));
            self.variables[self.variables.len() - 1]
        })
    }

    fn op(&mut self, opcode: Opcode, ty: Id, ids: &[Id]) -> Id {
        self.module.add(opcode, ty, &Operands::of_ids(ids.iter().copied()))
    }

    fn store_at_end(&mut self, block: usize, variable: Id, value: Id) {
        let (store, block) = (self.op(Opcode::Store, Id::NONE, &[variable, value]), &mut self.function.blocks[block]);
        block.ops.insert(blocks::end_of_code(self.module, block), store);
    }

    /// Returns the variable that holds the result, or [`Id::NONE`].
    fn add_exit(&mut self) -> Option<Id> {
        let ty = self.module.type_of(self.function.id);
        let (result, ops) = if self.module.ty(ty) == Type::Void {
            (Id::NONE, vec![self.op(Opcode::Return, Id::NONE, &[])])
        } else {
            let result = self.variable(ty)?;
            let value = self.op(Opcode::Load, ty, &[result]);
            (result, vec![value, self.op(Opcode::ReturnValue, Id::NONE, &[value])])
        };
        self.function.blocks.push(Block::new(self.exit, ops));
        Some(result)
    }

    fn redirect(&mut self, block: usize, result: Id) -> Option<()> {
        let (last, breakable) = (terminator(self.module, &self.function.blocks[block]), self.nests[block][0].breakable);
        if result != Id::NONE {
            self.store_at_end(block, result, self.module.ids(last)[0]);
        }
        let mut left = Vec::new();
        for header in std::iter::successors(breakable, |&header| self.nests[header][0].breakable) {
            if self.gates.contains_key(&header) {
                break;
            }
            left.push(header);
        }
        left.into_iter().rev().try_for_each(|header| self.add_gate(header))?;
        if breakable.is_some() {
            let truth = self.module.scalar_constant(Scalar::Bool, 1);
            self.store_at_end(block, self.flag, truth);
        }
        self.module.define(last, Opcode::Branch, Id::NONE, &Operands::of_ids([self.way_out(breakable)]));
        Some(())
    }

    fn way_out(&self, breakable: Option<usize>) -> Id {
        breakable.map_or(self.exit, |header| self.gates[&header])
    }

    /// Puts a test of the flag between a construct and its merge block. The constructs around it have theirs.
    fn add_gate(&mut self, header: usize) -> Option<()> {
        let boolean = self.module.scalar_type(Scalar::Bool);
        if self.flag == Id::NONE {
            self.flag = self.variable(boolean)?;
            let (mut operands, falsehood) =
                (self.module.copy_operands(self.flag), self.module.scalar_constant(Scalar::Bool, 0));
            self.module.define(self.flag, Opcode::Variable, self.module.type_of(self.flag), operands.id(falsehood));
            self.module.set_name(self.flag, b"returned");
        }
        let merge = self.function.blocks[header].merge(self.module)?;
        let (gate, after) = (blocks::label(self.module), self.module.ids(merge)[0]);
        let index = self.flow.block(after);
        for phi in blocks::phis(self.module, &self.function.blocks[index]).collect::<Vec<_>>() {
            let variable = self.variable(self.module.type_of(phi))?;
            self.module.copy_annotations(phi, variable);
            // Starting anew in the header tells `mem2reg` that no loop around it carries the value.
            let undefined = undef(self.module, self.module.type_of(phi));
            self.store_at_end(header, variable, undefined);
            for (value, from) in self.module.incoming(phi).collect::<Vec<_>>() {
                self.store_at_end(self.flow.block(from), variable, value);
            }
            self.module.define(phi, Opcode::Load, self.module.type_of(phi), &Operands::of_ids([variable]));
        }
        // The merge block may be the header of the next loop, which keeps its back edge.
        for from in self.flow.cfg.predecessors.of(index).filter(|&from| self.nests[from][1].header != Some(index)) {
            let last = terminator(self.module, &self.function.blocks[from]);
            self.module.replace_uses(last, |used| if used == after { gate } else { used });
        }
        self.module.set_word(merge, 0, gate.0);
        let returned = self.op(Opcode::Load, boolean, &[self.flag]);
        let test = self.op(
            Opcode::BranchConditional,
            Id::NONE,
            &[returned, self.way_out(self.nests[header][0].breakable), after],
        );
        self.function.blocks.push(Block::new(gate, [returned, test]));
        self.gates.insert(header, gate);
        Some(())
    }

    /// Opens the switch whose merge block is the exit, and puts the blocks in order.
    fn add_entry(&mut self, is_structured: bool) {
        let (module, body) = (&mut *self.module, &mut self.function.blocks[0]);
        let (label, body_label) = (blocks::label(module), body.label);
        let mut ops: Vec<Id> = body.ops.drain_filter(|&mut op| module.opcode(op).is_variable()).collect();
        if is_structured {
            let (zero, mut merge) = (module.u32_constant(0), Operands::of_ids([self.exit]));
            ops.push(module.add(Opcode::SelectionMerge, Id::NONE, merge.push(Kind::SelectionControl, 0)));
            ops.push(self.op(Opcode::Switch, Id::NONE, &[zero, body_label]));
        } else {
            ops.push(self.op(Opcode::Branch, Id::NONE, &[body_label]));
        }
        self.function.blocks.insert(0, Block::new(label, ops));
        blocks::reorder(self.module, self.function);
        self.function.blocks.sort_by_key(|block| block.label == self.exit);
    }
}
