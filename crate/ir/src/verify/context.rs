//! What is known of a module before any op is judged, and the findings so far.

use std::cell::{Cell, RefCell};

use foldhash::HashMap;

use super::availability::{Features, Ledger, Need};
use super::op::Check;
use super::shape::Shape;
use crate::finding::{Finding, Names};
use crate::grammar::spv::{AddressingModel, Capability, MemoryModel};
use crate::grammar::{ImportedSet, Opcode};
use crate::ir::{Id, IdMap, Module};
use crate::limits;

/// What sort of thing an id is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sort {
    /// Never defined, or in none of the module's lists.
    #[default]
    Undefined,
    Type,
    Value,
    Label,
    Function,
    String,
    Import,
    /// The result of a non-semantic instruction.
    Description,
    Other,
}

impl Sort {
    pub fn noun(self) -> &'static str {
        match self {
            Sort::Undefined => "undefined",
            Sort::Type => "a type",
            Sort::Value => "a value",
            Sort::Label => "a block",
            Sort::Function => "a function",
            Sort::String => "a string",
            Sort::Import => "an instruction set",
            Sort::Description => "non-semantic information",
            Sort::Other => "a declaration",
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Health {
    #[default]
    Sound,
    /// It has had an error, which may lie in its type. Its users are blamed only for their other operands.
    Suspect,
    /// It is an invalid type, or its type is wrong. The types of its users are not judged.
    Broken,
}

#[derive(Clone, Default)]
pub struct Fact {
    /// Its place in the order of a binary, from 1.
    pub order: u32,
    /// Of a type, the index of its shape; of an import, that of its set; of a function or a block, its own index;
    /// of an op in a function, that of its block.
    pub slot: u32,
    pub sort: Sort,
    pub is_local: bool,
    /// Whether it is a function type or a combined sampled image, whose uses are limited.
    is_limited: bool,
    health: Cell<Health>,
}

impl Fact {
    /// Whether it is of this sort, defined before `order`, and needs no closer look.
    #[inline]
    pub fn is_plain(&self, sort: Sort, order: u32) -> bool {
        self.sort == sort && !self.is_limited && self.health.get() == Health::Sound && self.order < order
    }
}

pub struct Context<'m> {
    pub module: &'m Module,
    pub names: &'m dyn Names,
    /// What the module declares. This chooses between rules; what a rule needs goes through `ledger`.
    pub features: Features,
    pub ledger: Ledger,
    pub is_shader: bool,
    pub addressing: u32,
    /// Whether any type holds numbers of 8 or 16 bits that the module may only load, store and convert.
    pub has_storage_only_types: bool,

    pub facts: IdMap<Fact>,
    /// The first is that of anything that is not a type.
    shapes: Vec<Shape>,
    sets: Vec<ImportedSet>,
    /// The place in the order of each pointer type's forward declaration.
    forward_pointers: HashMap<Id, u32>,
    /// Every `OpFunctionCall` in a function.
    pub calls: Vec<Id>,
    placed: u32,
    findings: RefCell<Vec<Finding>>,
    is_full: Cell<bool>,
}

impl<'m> Context<'m> {
    /// Knows only of what stands before the functions.
    pub fn of_declarations(module: &'m Module, names: &'m dyn Names, ledger: Ledger) -> Context<'m> {
        let features = Features::declared(module);
        // A module that is yet to declare anything is told by its memory model.
        let will_be_shader =
            module.capabilities.is_empty() && module.models().is_some_and(|(_, memory)| memory != MemoryModel::OpenCL);
        let mut context = Context {
            module,
            names,
            is_shader: features.has_capability(Capability::Shader) || will_be_shader,
            features,
            ledger,
            addressing: module.models().map_or(AddressingModel::Logical, |models| models.0),
            has_storage_only_types: false,

            forward_pointers: HashMap::default(),
            facts: IdMap::new(module, Fact::default()),
            shapes: vec![Shape::default()],
            sets: Vec::new(),
            calls: Vec::new(),
            placed: 0,
            findings: RefCell::default(),
            is_full: Cell::new(false),
        };
        let before_functions = module.module_level_ops().count() - module.trailing.len();
        module.module_level_ops().take(before_functions).for_each(|id| context.place(id, 0, false));
        context
    }

    pub fn new(module: &'m Module, names: &'m dyn Names, ledger: Ledger) -> Context<'m> {
        let mut context = Context::of_declarations(module, names, ledger);
        for (index, function) in module.functions.iter().enumerate() {
            context.place(function.id, index, false);
            function.parameters.iter().chain(&function.preamble).for_each(|&id| context.place(id, 0, true));
            for (index, block) in function.blocks.iter().enumerate() {
                context.place(block.label, index, true);
                block.ops.iter().for_each(|&id| context.place(id, index, true));
            }
        }
        module.trailing.iter().for_each(|&id| context.place(id, 0, false));
        context
    }

    #[inline(always)]
    fn place(&mut self, id: Id, mut slot: usize, is_local: bool) {
        let module = self.module;
        let sort = match module.opcode(id) {
            Opcode::Label => Sort::Label,
            opcodes!(Function | GraphARM) => Sort::Function,
            opcode if opcode.is_ext_inst() && self.set(module.ids(id)[0]).is_non_semantic => Sort::Description,
            _ if module.type_of(id) != Id::NONE => {
                if is_local && module.opcode(id) == Opcode::FunctionCall {
                    self.calls.push(id);
                }
                Sort::Value
            }
            Opcode::TypeForwardPointer => {
                self.forward_pointers.entry(module.ids(id)[0]).or_insert(self.placed);
                Sort::Other
            }
            Opcode::String => Sort::String,
            Opcode::ExtInstImport => {
                slot = self.sets.len();
                self.sets.push(module.imported_set(id));
                Sort::Import
            }
            opcode if opcode.is_type() => {
                let shape = Shape::of(self, id);
                self.has_storage_only_types |= self.is_shader && self.storage_only(&shape).next().is_some();
                slot = self.shapes.len();
                self.shapes.push(shape);
                Sort::Type
            }
            Opcode::MISSING => Sort::Undefined,
            _ => Sort::Other,
        };
        self.placed += 1;
        let is_limited = matches!(module.opcode(id), opcodes!(TypeFunction | SampledImage));
        self.facts[id] =
            Fact { order: self.placed, slot: slot as u32, sort, is_local, is_limited, health: Cell::default() };
    }

    #[inline]
    pub fn sort(&self, id: Id) -> Sort {
        self.facts[id].sort
    }

    #[inline]
    pub fn shape(&self, ty: Id) -> &Shape {
        let fact = &self.facts[ty];
        &self.shapes[if fact.sort == Sort::Type { fact.slot as usize } else { 0 }]
    }

    #[inline]
    pub fn set(&self, import: Id) -> ImportedSet {
        let fact = &self.facts[import];
        if fact.sort == Sort::Import { self.sets[fact.slot as usize] } else { ImportedSet::default() }
    }

    /// Whether an op is debug information or otherwise non-semantic.
    pub fn is_descriptive(&self, id: Id) -> bool {
        self.module.opcode(id).is_ext_inst() && self.set(self.module.ids(id)[0]).is_descriptive()
    }

    pub fn is_declared_forward(&self, pointer: Id, user: Id) -> bool {
        self.forward_pointers.get(&pointer).is_some_and(|&order| order < self.facts[user].order)
    }

    pub fn is_constant(&self, id: Id) -> bool {
        matches!(self.module.opcode(id), opcode if opcode.is_constant() || opcode == Opcode::ConstantFunctionPointerINTEL)
    }

    pub fn declares(&self, capability: u32) -> bool {
        self.features.has_capability(capability)
    }

    pub fn has_vulkan_model(&self) -> bool {
        self.module.models().is_some_and(|(_, memory)| memory == MemoryModel::Vulkan)
    }

    /// Whether pointers outside PhysicalStorageBuffer have no address.
    pub fn is_logical(&self) -> bool {
        matches!(self.addressing, AddressingModel::Logical | AddressingModel::PhysicalStorageBuffer64)
    }

    #[inline]
    pub fn is_broken(&self, id: Id) -> bool {
        self.health(id) == Health::Broken
    }

    #[inline]
    pub fn health(&self, id: Id) -> Health {
        self.facts[id].health.get()
    }

    pub fn mark(&self, id: Id, health: Health) {
        if id != Id::NONE {
            self.facts[id].health.set(health);
        }
    }

    pub fn mark_broken(&self, id: Id) {
        self.mark(id, Health::Broken);
    }

    #[cold]
    pub fn report(&self, finding: Finding) {
        let mut findings = self.findings.borrow_mut();
        if findings.len() < limits::DIAGNOSTICS {
            findings.push(finding);
        }
        self.is_full.set(findings.len() == limits::DIAGNOSTICS);
    }

    /// Runs a check and reports what it finds. Returns whether it was run and passed.
    pub fn passes(&self, check: impl FnOnce() -> Check) -> bool {
        !self.is_full() && check().map_err(|finding| self.report(*finding)).is_ok()
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.is_full.get()
    }

    pub fn has_found_nothing(&self) -> bool {
        self.findings.borrow().is_empty() && self.ledger.is_empty()
    }

    pub fn finish(self) -> (Vec<Finding>, Vec<Need>) {
        (self.findings.into_inner(), self.ledger.into_needs())
    }
}
