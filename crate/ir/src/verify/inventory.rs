//! What is known of a module before any op is judged. It does not change, so threads share it.

use foldhash::HashMap;

use super::availability::Features;
use super::shape::Shape;
use crate::grammar::spv::{AddressingModel, Capability, MemoryModel};
use crate::grammar::{ImportedSet, Opcode};
use crate::ir::{Id, IdMap, Module};
use crate::limits;

/// What sort of thing an id is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::CheckedBitPattern)]
#[repr(u8)]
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

#[derive(Clone, Default)]
pub struct Fact {
    /// Its place in the order of a binary, from 1.
    pub order: u32,
    /// From the lowest bit: the sort, the two flags, and the slot.
    packed: u32,
}

const SORT: u32 = 0xf;
/// A function type or a combined sampled image, whose uses are limited.
const IS_LIMITED: u32 = 1 << 4;
const IS_LOCAL: u32 = 1 << 5;
const SLOT_SHIFT: u32 = 6;

// No type or block is written in fewer than four bytes.
const _: () = assert!(limits::INPUT_BYTES / 4 <= 1 << (u32::BITS - SLOT_SHIFT));

impl Fact {
    #[inline]
    pub fn sort(&self) -> Sort {
        bytemuck::checked::cast((self.packed & SORT) as u8)
    }

    #[inline]
    pub fn is(&self, sort: Sort) -> bool {
        self.packed & SORT == sort as u32
    }

    #[inline]
    pub fn is_local(&self) -> bool {
        self.packed & IS_LOCAL != 0
    }

    /// Of a type, the index of its shape; of an import, that of its set; of a function or a block, its own index;
    /// of an op in a function, that of its block.
    #[inline]
    pub fn slot(&self) -> usize {
        (self.packed >> SLOT_SHIFT) as usize
    }

    /// Whether it is of this sort, defined before `order`, and needs no closer look.
    #[inline]
    pub fn is_plain(&self, sort: Sort, order: u32) -> bool {
        self.packed & (SORT | IS_LIMITED) == sort as u32 && self.order < order
    }
}

pub struct Inventory<'m> {
    pub module: &'m Module,
    /// What the module declares. This chooses between rules; what a rule needs goes through the ledger.
    pub features: Features,
    pub is_shader: bool,
    pub addressing: u32,

    pub facts: IdMap<Fact>,
    /// The first is that of anything that is not a type.
    pub shapes: Vec<Shape>,
    sets: Vec<ImportedSet>,
    /// The place in the order of each pointer type's forward declaration.
    forward_pointers: HashMap<Id, u32>,
    /// Every `OpFunctionCall` in a function.
    pub calls: Vec<Id>,
    placed: u32,
}

impl<'m> Inventory<'m> {
    /// Knows only of what stands before the functions.
    pub fn of_declarations(module: &'m Module) -> Inventory<'m> {
        let features = Features::declared(module);
        // A module that is yet to declare anything is told by its memory model.
        let will_be_shader =
            module.capabilities.is_empty() && module.models().is_some_and(|(_, memory)| memory != MemoryModel::OpenCL);
        let mut inventory = Inventory {
            module,
            is_shader: features.has_capability(Capability::Shader) || will_be_shader,
            features,
            addressing: module.models().map_or(AddressingModel::Logical, |models| models.0),
            forward_pointers: HashMap::default(),
            facts: IdMap::new(module, Fact::default()),
            shapes: vec![Shape::default()],
            sets: Vec::new(),
            calls: Vec::new(),
            placed: 0,
        };
        let before_functions = module.module_level_ops().count() - module.trailing.len();
        module.module_level_ops().take(before_functions).for_each(|id| inventory.place(id, 0, false));
        inventory
    }

    pub fn new(module: &'m Module) -> Inventory<'m> {
        let mut inventory = Inventory::of_declarations(module);
        for (index, function) in module.functions.iter().enumerate() {
            inventory.place(function.id, index, false);
            function.parameters.iter().chain(&function.preamble).for_each(|&id| inventory.place(id, 0, true));
            for (index, block) in function.blocks.iter().enumerate() {
                inventory.place(block.label, index, true);
                block.ops.iter().for_each(|&id| inventory.place(id, index, true));
            }
        }
        module.trailing.iter().for_each(|&id| inventory.place(id, 0, false));
        inventory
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
                slot = self.shapes.len();
                self.shapes.push(shape);
                Sort::Type
            }
            Opcode::MISSING => Sort::Undefined,
            _ => Sort::Other,
        };
        self.placed += 1;
        let is_limited = matches!(module.opcode(id), opcodes!(TypeFunction | SampledImage));
        let flags = if is_limited { IS_LIMITED } else { 0 } | if is_local { IS_LOCAL } else { 0 };
        self.facts[id] = Fact { order: self.placed, packed: (slot as u32) << SLOT_SHIFT | flags | sort as u32 };
    }

    #[inline]
    pub fn sort(&self, id: Id) -> Sort {
        self.facts[id].sort()
    }

    #[inline]
    pub fn shape(&self, ty: Id) -> &Shape {
        let fact = &self.facts[ty];
        &self.shapes[if fact.is(Sort::Type) { fact.slot() } else { 0 }]
    }

    #[inline]
    pub fn set(&self, import: Id) -> ImportedSet {
        let fact = &self.facts[import];
        if fact.is(Sort::Import) { self.sets[fact.slot()] } else { ImportedSet::default() }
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
}
