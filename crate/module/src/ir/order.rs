//! Puts declarations in an order that a binary allows: each after what it uses.
//!
//! Variables, specialization constants and extended instructions keep their order among themselves, since users and
//! tools can see it; types and constants move to just before their first use. A cycle of types is broken at a pointer
//! to a struct, which gets an `OpTypeForwardPointer`.

use super::{Id, IdMap, Module, Operands, Type};
use crate::grammar::{Kind, Opcode};

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// Not a declaration, or one that is placed.
    Settled,
    Waiting,
    OnStack,
    /// A pointer that has its forward declaration, but not yet its own.
    Forward,
}

struct Sorter<'m> {
    module: &'m mut Module,
    state: IdMap<State>,
    sorted: Vec<Id>,
    /// Declarations being placed, each with how many of its dependencies have been looked at.
    stack: Vec<(Id, usize)>,
    types_on_stack: usize,
    forward: Vec<Id>,
}

impl Module {
    /// Restores the order of [`declarations`](Self::declarations) and [`trailing`](Self::trailing).
    pub fn order_declarations(&mut self) {
        self.order_declarations_around(|module, id| !module.opcode(id).is_internable());
    }

    /// Likewise, given which declarations are to keep their order among themselves.
    pub fn order_declarations_around(&mut self, is_fixed: impl Fn(&Module, Id) -> bool) {
        let mut unsorted = std::mem::take(&mut self.declarations);
        unsorted.append(&mut self.trailing);
        unsorted.retain(|&id| self.opcode(id) != Opcode::TypeForwardPointer);
        self.move_to_trailing(&mut unsorted);

        let mut state = IdMap::new(self, State::Settled);
        unsorted.iter().for_each(|&id| state[id] = State::Waiting);
        let (fixed, movable): (Vec<Id>, Vec<Id>) = unsorted.iter().partition(|&&id| is_fixed(self, id));
        let mut sorter = Sorter {
            module: self,
            state,
            sorted: Vec::new(),
            stack: Vec::new(),
            types_on_stack: 0,
            forward: Vec::new(),
        };
        fixed.into_iter().chain(movable).for_each(|id| sorter.place(id));
        self.declarations = sorter.sorted;
    }

    /// A non-semantic instruction may not name a function before its definition, so it follows the functions. So do
    /// those after it, to keep their order, unless a function uses them.
    fn move_to_trailing(&mut self, declarations: &mut Vec<Id>) {
        let is_movable =
            |id: Id| self.opcode(id) == Opcode::ExtInst && self.imported_set(self.ids(id)[0]).is_non_semantic;
        let names_function = |id: Id| self.uses(id).any(|used| self.opcode(used) == Opcode::Function);
        let Some(first) = declarations.iter().position(|&id| names_function(id) && is_movable(id)) else { return };
        let mut is_needed_early = IdMap::new(self, false);
        let in_functions = self.functions.iter().flat_map(|function| function.all_ops());
        in_functions.flat_map(|id| self.uses(id)).for_each(|used| is_needed_early[used] = true);
        for &id in declarations[first..].iter().rev() {
            if is_needed_early[id] {
                self.uses(id).for_each(|used| is_needed_early[used] = true);
            }
        }
        self.trailing = declarations.extract_if(first.., |&mut id| is_movable(id) && !is_needed_early[id]).collect();
    }
}

impl Sorter<'_> {
    fn place(&mut self, root: Id) {
        if self.state[root] == State::Waiting {
            self.push(root);
        }
        loop {
            // Once no struct is half done, the pointers declared forward can have their definitions.
            if self.types_on_stack == 0
                && let Some(pointer) = self.forward.pop()
            {
                self.push(pointer);
                self.state[pointer] = State::Forward;
            }
            let Some(&(id, next)) = self.stack.last() else { return };
            let Some(dependency) = self.dependency(id, next) else {
                self.pop(State::Settled);
                self.sorted.push(id);
                continue;
            };
            *self.stack.last_mut().expect("seen above") = (id, next + 1);
            match self.state[dependency] {
                State::Waiting if !self.module.opcode(dependency).is_ext_inst() => self.push(dependency),
                State::OnStack => self.break_cycle(dependency),
                _ => {}
            }
        }
    }

    /// The type, then each operand word, then each id that decorates it: those must come before their target.
    fn dependency(&self, id: Id, index: usize) -> Option<Id> {
        let Some(word) = index.checked_sub(1) else { return Some(self.module.type_of(id)) };
        let kinds = self.module.kinds(id);
        match kinds.get(word) {
            Some(kind) => Some(if kind.is_id() { self.module.ids(id)[word] } else { Id::NONE }),
            None => {
                let mut decorating =
                    self.module.annotations(id).flat_map(|annotation| self.module.uses(annotation).skip(1));
                let id = decorating.nth(word - kinds.len())?;
                Some(if self.module.opcode(id).is_variable() { Id::NONE } else { id })
            }
        }
    }

    fn push(&mut self, id: Id) {
        self.state[id] = State::OnStack;
        self.types_on_stack += usize::from(self.module.opcode(id).is_type());
        self.stack.push((id, 0));
    }

    fn pop(&mut self, state: State) {
        let (id, _) = self.stack.pop().expect("a declaration is being placed");
        self.state[id] = state;
        self.types_on_stack -= usize::from(self.module.opcode(id).is_type());
    }

    /// A cycle that has no pointer in it stays as it is, for the verifier to report.
    fn break_cycle(&mut self, start: Id) {
        let module = &*self.module;
        let points_to_struct = |id| {
            self.state[id] != State::Forward
                && matches!(module.ty(id), Type::Pointer { pointee, .. } if module.opcode(pointee) == Opcode::TypeStruct)
        };
        let found = self.stack.iter().rposition(|&(id, _)| id == start || points_to_struct(id));
        let Some(depth) = found.filter(|&depth| points_to_struct(self.stack[depth].0)) else { return };
        let pointer = self.stack[depth].0;
        while self.stack.len() > depth {
            self.pop(State::Waiting);
        }
        self.state[pointer] = State::Forward;
        self.forward.push(pointer);
        let mut operands = Operands::of_ids([pointer]);
        operands.push(Kind::StorageClass, self.module.words(pointer)[0]);
        let declaration = self.module.add(Opcode::TypeForwardPointer, Id::NONE, &operands);
        self.module.set_position(declaration, self.module.position(pointer));
        self.sorted.push(declaration);
    }
}
