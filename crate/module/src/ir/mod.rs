//! The IR: one arena of ops, each shaped like a SPIR-V instruction.
//!
//! Types, constants, variables, labels and computations are all ops, and an op's [`Id`] also stands for its result.
//! The lists in [`Module`] and [`Function`] say where each op sits; one that is in no list is garbage. Names and
//! decorations hang on their target, and source lines on their op, so both go wherever it goes.
//!
//! The IR holds whatever decodes, valid or not, with one guarantee: an op has the operands that the grammar requires
//! of it. Any operand may still be the wrong sort of thing until the verifier has passed the module.

mod annotations;
mod constants;
mod function;
mod intern;
mod operands;
mod order;
mod types;

use std::ops::{Index, IndexMut};

use bytemuck::{Pod, Zeroable};

pub use constants::{FloatFormat, Scalar};
pub use function::{Block, Function, Ops};
pub use operands::{Operands, string_in};
pub use types::{Image, Type};

use crate::grammar::{Class, ExtSet, ImportedSet, Instruction, Kind, Opcode, Version, spv};
use crate::room;

/// An op, and the type, value or label that it defines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Id(pub u32);

impl Id {
    /// No op. It may be looked up, and reads as [`Opcode::MISSING`].
    pub const NONE: Id = Id(0);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn some(self) -> Option<Id> {
        (self != Id::NONE).then_some(self)
    }
}

/// One fact for every op of a module.
#[derive(Clone, Debug, Default)]
pub struct IdMap<T>(Vec<T>);

impl<T: Clone> IdMap<T> {
    pub fn new(module: &Module, initial: T) -> IdMap<T> {
        IdMap(vec![initial; module.op_count()])
    }

    /// Nothing for an op that was added since.
    pub fn get(&self, id: Id) -> Option<&T> {
        self.0.get(id.index())
    }

    /// Makes room for the ops added since.
    pub fn grow(&mut self, module: &Module, initial: T) {
        self.0.resize(module.op_count(), initial);
    }
}

impl<T> Index<Id> for IdMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id) -> &T {
        &self.0[id.index()]
    }
}

impl<T> IndexMut<Id> for IdMap<T> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.0[id.index()]
    }
}

#[derive(Clone, Copy)]
struct Op {
    opcode: Opcode,
    ty: Id,
    /// The operands' place in the pool.
    start: u32,
    len: u32,
}

const _: () = assert!(size_of::<Op>() == 16);

/// What is known of an op besides its meaning.
#[derive(Clone, Copy, Default)]
struct Notes {
    /// Of a target, its last annotation; of an annotation, the next in a ring.
    link: Id,
    position: u32,
}

#[derive(Clone)]
pub struct Module {
    pub version: Version,
    pub capabilities: Vec<Id>,
    pub extensions: Vec<Id>,
    pub imports: Vec<Id>,
    /// `OpMemoryModel`, and `OpSamplerImageAddressingModeNV` if there is one.
    pub memory_model: Vec<Id>,
    /// Those of functions and of graphs.
    pub entry_points: Vec<Id>,
    pub execution_modes: Vec<Id>,
    /// Strings, source text and the like. Names are annotations.
    pub debug: Vec<Id>,
    /// Types, constants, global variables and module-level extended instructions, each after what it uses.
    pub declarations: Vec<Id>,
    /// Functions, then graphs.
    pub functions: Vec<Function>,
    /// Non-semantic instructions that follow the functions.
    pub trailing: Vec<Id>,

    ops: Vec<Op>,
    notes: Vec<Notes>,
    /// The `OpLine` of each op. It grows only when one is set, since most modules have none.
    lines: Vec<Id>,
    pool: Operands,
    interned: intern::Table,
}

impl Module {
    /// The target of attributes that belong to the module itself.
    pub const ITSELF: Id = Id(1);

    pub fn new(version: Version) -> Module {
        let mut module = Module {
            version,
            capabilities: Vec::new(),
            extensions: Vec::new(),
            imports: Vec::new(),
            memory_model: Vec::new(),
            entry_points: Vec::new(),
            execution_modes: Vec::new(),
            debug: Vec::new(),
            declarations: Vec::new(),
            functions: Vec::new(),
            trailing: Vec::new(),
            ops: Vec::new(),
            notes: Vec::new(),
            lines: Vec::new(),
            pool: Operands::default(),
            interned: intern::Table::default(),
        };
        assert_eq!([module.reserve(), module.reserve()], [Id::NONE, Module::ITSELF]);
        module
    }

    /// Makes room for this many ops and operand words.
    pub fn expect(&mut self, ops: usize, words: usize) {
        self.ops.reserve_exact(ops);
        self.notes.reserve_exact(ops);
        self.pool.reserve(words);
    }

    /// Gives back the room that was not needed.
    pub fn shrink_to_fit(&mut self) {
        self.ops.shrink_to_fit();
        self.notes.shrink_to_fit();
        self.pool.shrink_to_fit();
    }

    /// How many operand words all ops have, garbage included.
    pub(crate) fn word_count(&self) -> usize {
        self.pool.len()
    }

    /// One more than the highest id.
    pub fn op_count(&self) -> usize {
        self.ops.len()
    }

    /// An id to refer to now and [`define`](Self::define) later.
    #[inline]
    pub fn reserve(&mut self) -> Id {
        room::push(&mut self.ops, Op { opcode: Opcode::MISSING, ty: Id::NONE, start: 0, len: 0 });
        room::push(&mut self.notes, Notes::default());
        Id(self.ops.len() as u32 - 1)
    }

    /// Sets or replaces what an op is. Its uses, annotations and place stay.
    #[inline]
    pub fn define(&mut self, id: Id, opcode: Opcode, ty: Id, operands: &Operands) {
        let start = self.pool.len();
        self.pool.append(operands);
        self.define_pooled(id, opcode, ty, start);
    }

    /// A reader pushes an op's operands straight onto this, and then calls [`define_pooled`](Self::define_pooled).
    #[inline]
    pub(crate) fn pool(&mut self) -> &mut Operands {
        &mut self.pool
    }

    /// Like [`define`](Self::define), with all that the pool holds from `start` on for the operands.
    #[inline]
    pub(crate) fn define_pooled(&mut self, id: Id, opcode: Opcode, ty: Id, start: usize) {
        self.ops[id.index()] = Op { opcode, ty, start: start as u32, len: (self.pool.len() - start) as u32 };
    }

    /// Likewise for a new op, which was read at `position`.
    #[inline(always)]
    pub(crate) fn add_pooled(&mut self, opcode: Opcode, ty: Id, start: usize, position: u32) -> Id {
        self.ops.push(Op { opcode, ty, start: start as u32, len: (self.pool.len() - start) as u32 });
        self.notes.push(Notes { position, ..Notes::default() });
        Id(self.ops.len() as u32 - 1)
    }

    /// Adds what the pool holds from `start` on to the operands of `id`, if those end there.
    pub(crate) fn extend_pooled(&mut self, id: Id, start: usize) -> bool {
        let (operands, Op { opcode, ty, .. }) = (self.operand_range(id), self.ops[id.index()]);
        if operands.end == start {
            self.define_pooled(id, opcode, ty, operands.start);
        }
        operands.end == start
    }

    /// Makes an op that is in no list yet.
    #[inline]
    pub fn add(&mut self, opcode: Opcode, ty: Id, operands: &Operands) -> Id {
        let id = self.reserve();
        self.define(id, opcode, ty, operands);
        id
    }

    #[inline]
    pub fn opcode(&self, id: Id) -> Opcode {
        self.ops[id.index()].opcode
    }

    /// The result type, or [`Id::NONE`].
    #[inline]
    pub fn type_of(&self, id: Id) -> Id {
        self.ops[id.index()].ty
    }

    pub fn set_type(&mut self, id: Id, ty: Id) {
        self.ops[id.index()].ty = ty;
    }

    #[inline]
    fn operand_range(&self, id: Id) -> std::ops::Range<usize> {
        let Op { start, len, .. } = self.ops[id.index()];
        start as usize..(start + len) as usize
    }

    /// The operand words, as in a binary but without the result type and the result.
    #[inline]
    pub fn words(&self, id: Id) -> &[u32] {
        &self.pool.words()[self.operand_range(id)]
    }

    /// What each of [`words`](Self::words) is.
    #[inline]
    pub fn kinds(&self, id: Id) -> &[Kind] {
        &self.pool.kinds()[self.operand_range(id)]
    }

    /// The operand words read as ids, for places where the grammar says that they are.
    #[inline]
    pub fn ids(&self, id: Id) -> &[Id] {
        bytemuck::cast_slice(self.words(id))
    }

    #[inline]
    pub fn operands(&self, id: Id) -> impl Iterator<Item = (Kind, u32)> {
        self.kinds(id).iter().copied().zip(self.words(id).iter().copied())
    }

    /// A copy of the operands, to change and hand to [`define`](Self::define).
    pub fn copy_operands(&self, id: Id) -> Operands {
        self.operands(id).collect()
    }

    /// Every id among the operands. The result type is not one of them.
    #[inline]
    pub fn uses(&self, id: Id) -> impl Iterator<Item = Id> {
        self.operands(id).filter(|(kind, _)| kind.is_id()).map(|(_, word)| Id(word))
    }

    /// Passes every id among the operands through `replacement`.
    pub fn replace_uses(&mut self, id: Id, replacement: impl FnMut(Id) -> Id) {
        let range = self.operand_range(id);
        self.pool.replace_ids(range, replacement);
    }

    /// Does so for every op.
    pub fn replace_all_uses(&mut self, replacement: impl FnMut(Id) -> Id) {
        self.pool.replace_ids(0..self.pool.len(), replacement);
    }

    /// Changes one operand word, but not its kind.
    pub fn set_word(&mut self, id: Id, at: usize, word: u32) {
        let range = self.operand_range(id);
        self.pool.words_mut()[range][at] = word;
    }

    /// The string that starts at operand word `at`, and the index of the word after it.
    pub fn string_at(&self, id: Id, at: usize) -> (&[u8], usize) {
        let (bytes, words) = string_in(&self.words(id)[at..]);
        (bytes, at + words)
    }

    /// The `OpLine` that applies to an op, or [`Id::NONE`].
    #[inline]
    pub fn line(&self, id: Id) -> Id {
        self.lines.get(id.index()).copied().unwrap_or_default()
    }

    #[inline]
    pub fn set_line(&mut self, id: Id, line: Id) {
        match self.lines.get_mut(id.index()) {
            Some(old) => *old = line,
            None if line == Id::NONE => {}
            None => {
                self.lines.resize(self.ops.capacity(), Id::NONE);
                self.lines[id.index()] = line;
            }
        }
    }

    /// Where an op was read: a word offset in a binary or a byte offset in a text. Zero if it was made since.
    #[inline]
    pub fn position(&self, id: Id) -> u32 {
        self.notes[id.index()].position
    }

    #[inline]
    pub fn set_position(&mut self, id: Id, position: u32) {
        self.notes[id.index()].position = position;
    }

    /// The ops outside functions, in the order of a binary, without annotations.
    pub fn module_level_ops(&self) -> impl Iterator<Item = Id> {
        [
            &self.capabilities,
            &self.extensions,
            &self.imports,
            &self.memory_model,
            &self.entry_points,
            &self.execution_modes,
            &self.debug,
            &self.declarations,
            &self.trailing,
        ]
        .into_iter()
        .flatten()
        .copied()
    }

    /// Every op that has a place, without annotations.
    pub fn all_ops(&self) -> impl Iterator<Item = Id> {
        self.module_level_ops().chain(self.functions.iter().flat_map(Function::all_ops))
    }

    /// The capabilities as declared, without those that they imply.
    pub fn declared_capabilities(&self) -> impl Iterator<Item = u32> {
        self.capabilities.iter().filter(|&&id| self.opcode(id) == Opcode::Capability).map(|&id| self.words(id)[0])
    }

    /// Whether a struct or a constant may take several instructions. The IR holds it as one op.
    pub fn has_long_composites(&self) -> bool {
        self.declared_capabilities().any(|capability| capability == spv::Capability::LongCompositesINTEL)
    }

    pub fn declared_extensions(&self) -> impl Iterator<Item = &[u8]> {
        self.extensions.iter().filter(|&&id| self.opcode(id) == Opcode::Extension).map(|&id| self.string_at(id, 0).0)
    }

    /// The addressing model and the memory model.
    pub fn models(&self) -> Option<(u32, u32)> {
        let &id = self.memory_model.iter().find(|&&id| self.opcode(id) == Opcode::MemoryModel)?;
        Some((self.words(id)[0], self.words(id)[1]))
    }

    /// The set that an `OpExtInstImport` names.
    pub fn imported_set(&self, import: Id) -> ImportedSet {
        match self.opcode(import) {
            Opcode::ExtInstImport => ImportedSet::named(self.string_at(import, 0).0),
            _ => ImportedSet::default(),
        }
    }

    /// The set and the entry of an extended instruction. Its own operands start at word 2.
    pub fn extended_instruction(&self, id: Id) -> Option<(ExtSet, &'static Instruction)> {
        let &[import, number, ..] = self.words(id) else { return None };
        let set = self.opcode(id).is_ext_inst().then(|| self.imported_set(Id(import)).known)??;
        Some((set, set.instruction(number)?))
    }

    /// Whether an op is debug information or another instruction that does not affect the program.
    pub fn is_descriptive(&self, id: Id) -> bool {
        self.opcode(id).is_ext_inst() && self.imported_set(self.ids(id)[0]).is_descriptive()
    }

    /// The list for ops of this opcode that stand before the functions.
    pub fn section_for(&mut self, opcode: Opcode) -> &mut Vec<Id> {
        match Section::of(opcode) {
            Some(Section::Capabilities) => &mut self.capabilities,
            Some(Section::Extensions) => &mut self.extensions,
            Some(Section::Imports) => &mut self.imports,
            Some(Section::MemoryModel) => &mut self.memory_model,
            Some(Section::EntryPoints | Section::Graphs) => &mut self.entry_points,
            Some(Section::ExecutionModes) => &mut self.execution_modes,
            Some(Section::Sources | Section::Processes) => &mut self.debug,
            _ => &mut self.declarations,
        }
    }
}

/// The parts of a binary, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    EntryPoints,
    ExecutionModes,
    Sources,
    Names,
    Processes,
    Decorations,
    Declarations,
    Functions,
    Graphs,
}

impl Section {
    /// Where an opcode must stand, if that is outside any function.
    #[inline]
    pub fn of(opcode: Opcode) -> Option<Section> {
        use Class::*;
        let is_code = matches!(
            opcode.info().class,
            Arithmetic | Bit | Composite | ControlFlow | Conversion | Function | Memory | RelationalAndLogical
        );
        if is_code { None } else { Section::look_up(opcode) }
    }

    fn look_up(opcode: Opcode) -> Option<Section> {
        Some(match opcode {
            Opcode::Capability | Opcode::ConditionalCapabilityINTEL => Section::Capabilities,
            Opcode::Extension | Opcode::ConditionalExtensionINTEL => Section::Extensions,
            Opcode::ExtInstImport => Section::Imports,
            Opcode::MemoryModel | Opcode::SamplerImageAddressingModeNV => Section::MemoryModel,
            Opcode::EntryPoint | Opcode::ConditionalEntryPointINTEL => Section::EntryPoints,
            Opcode::ExecutionMode | Opcode::ExecutionModeId => Section::ExecutionModes,
            Opcode::String | Opcode::Source | Opcode::SourceContinued | Opcode::SourceExtension => Section::Sources,
            Opcode::Name | Opcode::MemberName => Section::Names,
            Opcode::ModuleProcessed => Section::Processes,
            Opcode::DecorationGroup | Opcode::GroupDecorate | Opcode::GroupMemberDecorate => Section::Decorations,
            // These stand among the decorations in a binary, though the IR lists them with the declarations.
            Opcode::AliasDomainDeclINTEL | Opcode::AliasScopeDeclINTEL | Opcode::AliasScopeListDeclINTEL => {
                Section::Decorations
            }
            Opcode::TypeForwardPointer | Opcode::GraphConstantARM => Section::Declarations,
            Opcode::GraphEntryPointARM => Section::Graphs,
            _ if opcode.is_decoration() || opcode.is_member_decoration() => Section::Decorations,
            _ if opcode.is_type() || opcode.is_constant() => Section::Declarations,
            _ => return None,
        })
    }
}
