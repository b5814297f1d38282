//! What an entry point does to each variable, found by following pointers and image handles back to their source.

use foldhash::HashMap;
use serde::Serialize;

use crate::grammar::{Class, ExtSet, Opcode};
use crate::ir::{Function, Id, IdMap, Module, Type};
use crate::sort::{pair, sort_by_number};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Usage {
    /// Whether the code mentions it at all.
    pub used: bool,
    pub read: bool,
    pub written: bool,
    /// Whether an atomic instruction reaches it.
    pub atomic: bool,
}

impl Usage {
    const USED: Usage = Usage { used: true, read: false, written: false, atomic: false };
    const READ: Usage = Usage { read: true, ..Usage::USED };
    const WRITTEN: Usage = Usage { written: true, ..Usage::USED };
    const BOTH: Usage = Usage { written: true, ..Usage::READ };
    const ATOMIC: Usage = Usage { atomic: true, ..Usage::BOTH };

    pub fn union(self, other: Usage) -> Usage {
        Usage {
            used: self.used | other.used,
            read: self.read | other.read,
            written: self.written | other.written,
            atomic: self.atomic | other.atomic,
        }
    }
}

/// Analyses one entry point after another, each in time that is in line with the code that it reaches.
pub struct Usages<'m> {
    module: &'m Module,
    functions: HashMap<Id, &'m Function>,
    usage: IdMap<Usage>,
    /// The ids that have a usage.
    touched: Vec<Id>,
    /// Pairs of a handle and one that it may have come from.
    sources: Vec<(Id, Id)>,
}

impl<'m> Usages<'m> {
    pub fn new(module: &'m Module) -> Usages<'m> {
        let functions = module.functions.iter().map(|function| (function.id, function)).collect();
        let usage = IdMap::new(module, Usage::default());
        Usages { module, functions, usage, touched: Vec::new(), sources: Vec::new() }
    }

    pub fn function(&self, id: Id) -> Option<&'m Function> {
        self.functions.get(&id).copied()
    }

    /// How the function last analysed, and those that it calls, use a variable or a parameter.
    pub fn of(&self, id: Id) -> Usage {
        self.usage[id]
    }

    /// The variables, pointers and functions that the last analysis met.
    pub fn used(&self) -> &[Id] {
        &self.touched
    }

    pub fn analyse(&mut self, entry: Id) {
        self.touched.drain(..).for_each(|id| self.usage[id] = Usage::default());
        self.sources.clear();
        self.mark(entry, Usage::USED);
        let mut visited = 0;
        while let Some(&id) = self.touched.get(visited) {
            visited += 1;
            let blocks = self.function(id).map_or(&[][..], |function| &function.blocks);
            blocks.iter().flat_map(|block| &block.ops).for_each(|&op| self.visit(id, op));
        }
        self.propagate();
    }

    /// Whether this added anything.
    fn mark(&mut self, id: Id, usage: Usage) -> bool {
        let before = self.usage[id];
        if !before.used {
            self.touched.push(id);
        }
        self.usage[id] = before.union(usage);
        self.usage[id] != before
    }

    fn is_handle(&self, value: Id) -> bool {
        let ty = self.module.value_type(value);
        matches!(ty, Type::Pointer { .. } | Type::Image(_) | Type::SampledImage { .. } | Type::Sampler)
    }

    fn visit(&mut self, function: Id, op: Id) {
        let module = self.module;
        let (opcode, ids) = (module.opcode(op), module.ids(op));
        if opcode == Opcode::FunctionCall {
            self.mark(ids[0], Usage::USED);
            self.sources.push((op, ids[0]));
            let parameters = self.function(ids[0]).map_or(&[][..], |callee| &callee.parameters);
            self.sources.extend(parameters.iter().copied().zip(ids[1..].iter().copied()));
        }
        if module.is_descriptive(op) {
            return;
        }
        for (place, operand) in module.uses(op).enumerate() {
            if !self.is_handle(operand) || module.opcode(operand) == Opcode::Function {
                continue;
            }
            self.mark(operand, self.effect(op, place));
            match opcode {
                Opcode::ReturnValue => self.sources.push((function, operand)),
                Opcode::Store if place == 1 => self.sources.push((ids[0], operand)),
                // What is done through an address that was read from a buffer is not done to that buffer.
                Opcode::Load if self.is_address(op) => {}
                Opcode::FunctionCall => {}
                _ if self.is_handle(op) => self.sources.push((op, operand)),
                _ => {}
            }
        }
    }

    fn is_address(&self, value: Id) -> bool {
        let pointer = self.module.pointer(self.module.type_of(value));
        pointer.is_some_and(|(storage, _)| storage == crate::grammar::spv::StorageClass::PhysicalStorageBuffer)
    }

    /// What an op does through the handle that is its id operand number `place`.
    fn effect(&self, op: Id, place: usize) -> Usage {
        let opcode = self.module.opcode(op);
        match opcode {
            Opcode::Store | Opcode::ImageWrite if place == 0 => Usage::WRITTEN,
            Opcode::CopyMemory | Opcode::CopyMemorySized => [Usage::WRITTEN, Usage::READ][place.min(1)],
            Opcode::Load if !self.is_handle(op) || self.is_address(op) => Usage::READ,
            Opcode::Store
            | Opcode::FunctionCall
            | Opcode::ReturnValue
            | Opcode::ArrayLength
            | Opcode::UntypedArrayLengthKHR
            | Opcode::PtrEqual
            | Opcode::PtrNotEqual
            | Opcode::PtrDiff => Usage::USED,
            _ if self.is_handle(op) || opcode.name().starts_with("ImageQuery") => Usage::USED,
            _ if opcode.name().starts_with("Atomic") => Usage::ATOMIC,
            _ if opcode.info().class == Class::Image => Usage::READ,
            _ => match self.module.extended_instruction(op) {
                Some((ExtSet::CL, instruction)) if instruction.name().starts_with("vload") => Usage::READ,
                Some((ExtSet::CL, instruction)) if instruction.name().starts_with("vstore") => Usage::WRITTEN,
                _ => Usage::BOTH,
            },
        }
    }

    fn propagate(&mut self) {
        sort_by_number(&mut self.sources, |&(handle, source)| pair(handle.0, source.0));
        let mut worklist = self.touched.clone();
        while let Some(handle) = worklist.pop() {
            let mut at = self.sources.partition_point(|&(derived, _)| derived < handle);
            while let Some(&(_, source)) = self.sources.get(at).filter(|(derived, _)| *derived == handle) {
                if self.mark(source, self.usage[handle]) {
                    worklist.push(source);
                }
                at += 1;
            }
        }
    }
}
