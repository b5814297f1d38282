//! Turns local variables into values.
//!
//! ```text
//! a: Store %x, 1; BranchConditional b, c         a: BranchConditional b, c(1)
//! b: Store %x, 2; Branch c                  =>   b: Branch c(2)
//! c: %v = Load %x                                c(%x):
//! ```
//!
//! This is Cytron's construction. `placement` finds the variables and the blocks where their stores meet; the walk
//! here then carries each variable's value down the dominator tree. An access to a part of a variable becomes an
//! extraction from its value, or an insertion into it.

mod meetings;
mod placement;

use foldhash::HashMap;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::Decoration;
use spvlab_ir::ir::{Block, Function, Id, Module, Operands};

use crate::rewrite::{
    Flow, Forwarding, PlainTypes, add_like, body_ops, debug, dominator_preorder, each_body, indexed, pass_name, sweep,
    undef,
};
use placement::Variables;

/// Replaces each local variable that is only loaded and stored, whole or at constant indices, with values and block
/// arguments. They take its name, and its `DebugDeclare` becomes a `DebugValue` at each change.
pub fn mem2reg(module: &mut Module) {
    let (plain, mut forwarding) = (PlainTypes::new(module), Forwarding::default());
    each_body(module, |module, function| promote(module, function, &plain, &mut forwarding, |_| true));
    sweep::tidy(module);
}

/// Promotes those of a function's variables that are `wanted` and allow it.
pub(crate) fn promote(
    module: &mut Module,
    function: &mut Function,
    plain: &PlainTypes,
    forwarding: &mut Forwarding,
    wanted: impl Fn(Id) -> bool,
) {
    let mut variables = Variables::find(module, function, plain, wanted);
    if variables.list.is_empty() {
        return;
    }
    let flow = Flow::new(module, function);
    let dominators = flow.dominators();
    let preorder = dominator_preorder(&dominators);
    let merged = variables.place(module, function, &flow, &dominators, &preorder);
    let phis = merged.into_iter().map(|merged| merged.into_iter().map(|it| Phi::new(module, it)).collect()).collect();
    let state = variables
        .list
        .iter()
        .map(|variable| State { value: module.uses(variable.id).next().unwrap_or_default(), declare: Id::NONE });
    let mut renamer = Renamer { state: state.collect(), module, variables, forwarding, phis, undo: Vec::new() };

    // The length that the undo log had on entering each dominator of the block at hand.
    let mut marks = Vec::new();
    for &(block, depth) in &preorder {
        marks.get(depth).inspect(|&&mark| renamer.roll_back(mark));
        marks.truncate(depth);
        marks.push(renamer.undo.len());
        renamer.rename(block, &mut function.blocks[block], &flow);
    }
    for block in (0..function.blocks.len()).filter(|&block| !dominators.is_reachable(block)) {
        renamer.roll_back(0);
        renamer.rename(block, &mut function.blocks[block], &flow);
    }
    renamer.finish(function, |label| dominators.is_reachable(flow.block(label)));
}

struct Phi {
    id: Id,
    variable: usize,
    incoming: Operands,
}

impl Phi {
    fn new(module: &mut Module, variable: usize) -> Phi {
        Phi { id: module.reserve(), variable, incoming: Operands::new() }
    }
}

#[derive(Clone, Copy)]
struct State {
    /// [`Id::NONE`] before the first store.
    value: Id,
    /// The first `DebugDeclare` of the variable on the way here.
    declare: Id,
}

struct Renamer<'r> {
    module: &'r mut Module,
    variables: Variables,
    forwarding: &'r mut Forwarding,
    /// By block.
    phis: Vec<Vec<Phi>>,
    /// By variable.
    state: Vec<State>,
    undo: Vec<(usize, State)>,
}

impl Renamer<'_> {
    fn roll_back(&mut self, mark: usize) {
        self.undo.drain(mark..).rev().for_each(|(variable, state)| self.state[variable] = state);
    }

    fn value(&mut self, variable: usize) -> Id {
        self.state[variable].value.some().unwrap_or_else(|| undef(self.module, self.variables.list[variable].ty))
    }

    /// Returns the `DebugValue` that tells of the change, if the variable has debug information.
    fn assign(&mut self, variable: usize, value: Id, origin: Id) -> Option<Id> {
        self.undo.push((variable, self.state[variable]));
        self.state[variable].value = value;
        pass_name(self.module, self.variables.list[variable].id, value);
        self.state[variable].declare.some().map(|declare| debug::value_for(self.module, declare, value, origin))
    }

    fn rename(&mut self, index: usize, block: &mut Block, flow: &Flow) {
        let (mut ops, mut described) = (Vec::with_capacity(block.ops.len()), Vec::new());
        for at in 0..self.phis[index].len() {
            let Phi { id, variable, .. } = self.phis[index][at];
            ops.push(id);
            described.extend(self.assign(variable, id, block.label));
        }
        for &op in &block.ops {
            // A value is described after all the phis, and within the block's scope.
            let is_leading = |module: &Module| {
                module.opcode(op) == Opcode::Phi
                    || debug::instruction(module, op).is_some() && !debug::is_declare(module, op)
            };
            if !described.is_empty() && !is_leading(self.module) {
                ops.append(&mut described);
            }
            self.rename_op(op, &mut ops);
        }
        block.ops = ops.into();
        for next in flow.cfg.successors.of(index) {
            for at in 0..self.phis[next].len() {
                let value = self.value(self.phis[next][at].variable);
                self.phis[next][at].incoming.id(value).id(block.label);
            }
        }
    }

    fn rename_op(&mut self, op: Id, out: &mut Vec<Id>) {
        let opcode = self.module.opcode(op);
        let pointer = match opcode {
            Opcode::Load | Opcode::Store => self.module.ids(op)[0],
            Opcode::ExtInst if debug::is_declare(self.module, op) => self.module.ids(op)[debug::SUBJECT],
            _ => op,
        };
        let Some(variable) = self.variables.promoted_behind(pointer) else { return out.push(op) };
        let (path, ty) = (self.variables.path(self.module, pointer), self.variables.list[variable].ty);
        match opcode {
            Opcode::Load => {
                let whole = self.value(variable);
                if !path.is_empty() {
                    self.module.define(
                        op,
                        Opcode::CompositeExtract,
                        self.module.type_of(op),
                        &indexed(&[whole], &path),
                    );
                }
                if !path.is_empty() || !self.forwarding.replace(self.module, op, whole) {
                    out.push(op);
                }
            }
            Opcode::Store => {
                let mut value = self.forwarding.resolve(self.module.ids(op)[1]);
                if !path.is_empty() {
                    let operands = indexed(&[value, self.value(variable)], &path);
                    value = add_like(self.module, op, Opcode::CompositeInsert, ty, &operands);
                    self.inherit_precision(variable, value);
                    out.push(value);
                }
                out.extend(self.assign(variable, value, op));
            }
            Opcode::ExtInst => {
                let state = self.state[variable];
                out.extend(state.value.some().map(|value| debug::value_for(self.module, op, value, op)));
                self.undo.push((variable, state));
                self.state[variable].declare = state.declare.some().unwrap_or(op);
            }
            _ => {}
        }
    }

    fn inherit_precision(&mut self, variable: usize, value: Id) {
        if self.module.decoration(self.variables.list[variable].id, Decoration::RelaxedPrecision).is_some() {
            self.module.decorate(value, None, Decoration::RelaxedPrecision, &[]);
        }
    }

    /// Defines the phis, and removes those that choose nothing or that no op needs.
    fn finish(mut self, function: &mut Function, is_reachable: impl Fn(Id) -> bool) {
        let mut is_needed: HashMap<Id, bool> = HashMap::default();
        for Phi { id, variable, incoming } in std::mem::take(&mut self.phis).into_iter().flatten() {
            let placement::Variable { id: origin, ty, .. } = self.variables.list[variable];
            self.module.define(id, Opcode::Phi, ty, &incoming);
            self.module.set_position(id, self.module.position(origin));
            self.inherit_precision(variable, id);
            self.forwarding.update(self.module, id);
            match only_value(self.module, id, &is_reachable) {
                Some(value) => self.forwarding.insert(id, value),
                None => _ = is_needed.insert(id, false),
            }
        }
        let module = self.module;
        self.forwarding.apply(module, function);

        let is_user = |op: &Id| !is_needed.contains_key(op) && debug::instruction(module, *op).is_none();
        let mut pending: Vec<Id> = body_ops(function).filter(is_user).collect();
        while let Some(user) = pending.pop() {
            let is_new = |used: &Id| {
                module.opcode(*used) == Opcode::Phi
                    && is_needed.get_mut(used).is_some_and(|it| !std::mem::replace(it, true))
            };
            pending.extend(module.uses(user).filter(is_new));
        }
        let is_dead = |id: Id| module.opcode(id) == Opcode::Phi && is_needed.get(&id) == Some(&false);
        for block in &mut function.blocks {
            block.ops.retain(|&mut op| !is_dead(op) && !module.uses(op).any(is_dead));
        }
    }
}

/// The one value that a phi takes over all the edges that can be taken, apart from itself.
pub(crate) fn only_value(module: &Module, phi: Id, is_taken_from: impl Fn(Id) -> bool) -> Option<Id> {
    let mut values = module.incoming(phi).filter(|&(value, from)| value != phi && is_taken_from(from));
    let (first, _) = values.next()?;
    values.all(|(value, _)| value == first).then_some(first)
}
