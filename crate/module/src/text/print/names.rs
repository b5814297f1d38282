//! Decides how each id is referred to, and gives out the names.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::FixedState;

use super::{LocalName, Printer};
use crate::diagnostic::Span;
use crate::grammar::{ExtSet, Kind, Opcode, spv::Decoration, spv::StorageClass};
use crate::ir::{Id, Module};
use crate::limits;
use crate::text::mnemonic_of;
use crate::text::spelling::{is_identifier, is_name_byte, is_word_byte, name_behind};

/// A constant of more parts or levels than these is printed once, as a symbol, and not in each function that uses it.
const LARGEST_INLINE_CONSTANT: u32 = 64;
const DEEPEST_INLINE_CONSTANT: u32 = 8;
const LONGEST_INLINE_STRING: usize = 160;
/// A longer `OpName` is given as an attribute, and not repeated at each use.
const LONGEST_NAME: usize = 256;
const SHARED_NUMBERS: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// `%name` or `^name`, within a function.
    Local,
    Type,
    /// A constant or a string that is written out where it is needed.
    Inline,
    /// `@name`, defined by a statement of the module.
    Symbol,
}

/// Counts the uses of each name. Two names with one hash cost the second a needless suffix, and nothing else.
#[derive(Clone, Default)]
pub(super) struct Namespace(HashMap<[u32; 2], u32>);

impl Namespace {
    /// How often the name was taken before.
    fn take(&mut self, name: &[u8]) -> u32 {
        let count = self.0.entry(bytemuck::cast(FixedState::default().hash_one(name))).or_default();
        *count += 1;
        *count - 1
    }

    pub fn clear(&mut self) {
        self.0.clear();
        // Clearing takes time in line with the capacity, which one large function must not leave to all the rest.
        self.0.shrink_to(256);
    }

    /// The `N` of the `$N` that a name needs to be unique and to be read back as itself, or zero.
    pub fn suffix(&mut self, name: &[u8]) -> u32 {
        self.take(name) + u32::from(name_behind(name) != Some(name))
    }

    /// The name, with its `$N`.
    pub fn spell(&mut self, name: &[u8]) -> Vec<u8> {
        match self.suffix(name) {
            0 => name.to_vec(),
            suffix => [name, b"$", itoa::Buffer::new().format(suffix).as_bytes()].concat(),
        }
    }

    /// The stem, or the first of `stem_2`, `stem_3` and so on that is free.
    pub fn invent(&mut self, stem: &str) -> String {
        let mut name = stem.to_string();
        let mut taken = self.take(stem.as_bytes());
        while taken > 0 {
            let suffix = if name == stem { taken } else { self.take(stem.as_bytes()) };
            name = format!("{stem}_{}", suffix + 1);
            taken = self.take(name.as_bytes());
        }
        name
    }
}

/// The letters and digits of a name, with one underscore for each run of anything else.
pub(super) fn simplified(name: &[u8]) -> String {
    let parts = name[..name.len().min(64)].split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_');
    let parts: Vec<_> = parts.filter(|part| !part.is_empty()).map(String::from_utf8_lossy).collect();
    let simple = parts.join("_");
    if is_identifier(simple.as_bytes()) { simple } else { format!("_{simple}") }
}

/// The `OpName` that an id's spelling carries. Any other is printed as an attribute.
#[inline]
pub(super) fn spelled_name(module: &Module, id: Id) -> Option<(Id, &[u8])> {
    let op = module.is_annotated(id).then(|| module.naming_op(id))??;
    Some((op, module.string_at(op, 1).0)).filter(|(_, name)| name.len() <= LONGEST_NAME)
}

/// Whether an id has a name or a decoration that must be printed. An empty name says nothing.
pub(super) fn has_annotations(module: &Module, id: Id) -> bool {
    module.annotations(id).any(|annotation| !is_empty_name(module, annotation))
}

pub(super) fn is_empty_name(module: &Module, annotation: Id) -> bool {
    match module.opcode(annotation) {
        Opcode::Name => module.words(annotation)[1] & 0xff == 0,
        Opcode::MemberName => module.words(annotation)[2] & 0xff == 0,
        _ => false,
    }
}

impl Printer<'_> {
    pub(super) fn assign_roles(&mut self) {
        let module = self.module;
        module.module_level_ops().for_each(|id| self.note_uses(id));
        for function in &module.functions {
            let head = [&[function.id][..], &function.parameters, &function.preamble];
            head.iter().for_each(|ops| self.note_all_uses(ops));
            for block in &function.blocks {
                self.note_uses(block.label);
                self.note_all_uses(&block.ops);
            }
        }
        // How many parts each inline composite has, counting those of its parts, and how deep they nest.
        let (mut sizes, mut total_size) = (HashMap::<Id, (u32, u32)>::default(), 0usize);
        for id in module.module_level_ops() {
            let opcode = module.opcode(id);
            let is_inline = match opcode {
                _ if opcode.is_type() => {
                    self.roles[id] = Role::Type;
                    continue;
                }
                Opcode::String => {
                    let text = module.string_at(id, 0).0;
                    self.upstream || self.is_used[id] && text.len() <= LONGEST_INLINE_STRING
                }
                // What is typed by another constant, or by itself, would be spelled without end.
                _ if super::constants::has_literal_form(opcode) && module.opcode(module.type_of(id)).is_type() => {
                    // A part that is still to come might lead back here, so it counts as too large.
                    let size_of = |part: Id| match self.roles[part] {
                        Role::Local => (u32::MAX, 0),
                        _ => sizes.get(&part).copied().unwrap_or((1, 0)),
                    };
                    let with_part = |(size, depth): (u32, u32), (more, inner): (u32, u32)| {
                        (size.saturating_add(more), depth.max(inner + 1))
                    };
                    let (size, depth) = module.uses(id).map(size_of).fold((1, 0), with_part);
                    total_size = total_size.saturating_add(size as usize);
                    let fits = size <= LARGEST_INLINE_CONSTANT && depth <= DEEPEST_INLINE_CONSTANT
                        || self.upstream && total_size <= limits::EXPANDED_WORDS && depth < limits::TEXT_NESTING;
                    if fits && size > 1 {
                        sizes.insert(id, (size, depth));
                    }
                    fits
                }
                _ if opcode.info().has_result || opcode == Opcode::RAW => false,
                _ => continue,
            };
            self.roles[id] = if is_inline && !has_annotations(module, id) { Role::Inline } else { Role::Symbol };
        }
        module.functions.iter().for_each(|function| self.roles[function.id] = Role::Symbol);
        self.choose_imports();
    }

    fn note_all_uses(&mut self, ops: &[Id]) {
        ops.iter().for_each(|&id| self.note_uses(id));
    }

    #[inline(always)]
    fn note_uses(&mut self, id: Id) {
        let module = self.module;
        self.copies_logically |= module.opcode(id) == Opcode::CopyLogical;
        self.is_used[module.type_of(id)] = true;
        for (kind, &used) in module.kinds(id).iter().zip(module.ids(id)) {
            if kind.is_id() {
                self.is_used[used] = true;
            }
        }
        if let Some(line) = module.line(id).some() {
            self.is_used[module.ids(line)[0]] = true;
        }
        if module.is_annotated(id) {
            for annotation in module.annotations(id) {
                module.uses(annotation).skip(1).for_each(|used| self.is_used[used] = true);
            }
        }
    }

    /// A set's prefix stands for its first import that is used, and for any other of the same name.
    fn choose_imports(&mut self) {
        let module = self.module;
        let mut chosen: HashMap<ExtSet, &[u32]> = HashMap::default();
        for &id in module.imports.iter().filter(|&&id| self.is_used[id]) {
            if let Some(set) = module.imported_set(id).known
                && *chosen.entry(set).or_insert(module.words(id)) == module.words(id)
            {
                self.imports.insert(id, set);
            }
        }
    }

    /// Whether a module-level op is printed after the functions, out of the way of the code.
    pub(super) fn is_debug_information(&self, id: Id) -> bool {
        self.module.opcode(id).is_ext_inst() || self.module.opcode(id) == Opcode::String
    }

    /// Symbols are named in the order in which they are printed, which a round trip keeps.
    pub(super) fn name_symbols(&mut self) {
        let module = self.module;
        let mut namespace = Namespace::default();
        let mut entry_names: HashMap<Id, &[u8]> = HashMap::default();
        for (function, name) in
            module.entry_points.iter().filter_map(|&id| super::module::entry_point_parts(module, id))
        {
            // MLIR takes the entry point's name from its function.
            if entry_names.insert(function, name).is_none() && self.upstream {
                self.name_symbol(function, &namespace.spell(name));
            }
        }
        let (debug, others): (Vec<Id>, Vec<Id>) =
            module.module_level_ops().partition(|&id| self.is_debug_information(id));
        for id in others.into_iter().chain(module.functions.iter().map(|function| function.id)).chain(debug) {
            if self.roles[id] != Role::Symbol || self.spellings[id].end > 0 {
                continue;
            }
            let spelling = match spelled_name(module, id) {
                Some((_, name)) => namespace.spell(name),
                None if module.opcode(id) == Opcode::ExtInstImport && !has_annotations(module, id) => continue,
                None => {
                    let stem = entry_names.get(&id).map_or_else(|| stem_for(module, id), |name| simplified(name));
                    namespace.invent(&if self.upstream { stem } else { format!(".{stem}") }).into_bytes()
                }
            };
            self.name_symbol(id, &spelling);
        }
    }

    fn name_symbol(&mut self, id: Id, spelling: &[u8]) {
        let is_bare = is_identifier(spelling) || !self.upstream && spelling.iter().all(|&byte| is_word_byte(byte));
        self.spellings[id] = self.keep(|p| p.put("@").name(spelling, is_bare));
    }

    pub(super) fn name(&mut self, spelling: &[u8], is_bare: bool) {
        match str::from_utf8(spelling) {
            Ok(bare) if is_bare => self.put(bare),
            _ => self.quoted(spelling),
        };
    }

    /// Prints a value's name, giving it one if this is its first mention in the function.
    #[inline(always)]
    pub(super) fn local(&mut self, id: Id) {
        if self.local_names[id].function != self.body.number {
            let text = if self.module.is_annotated(id) { self.name_of_annotated(id) } else { self.next_number() };
            self.local_names[id] = LocalName { text, function: self.body.number };
        }
        self.out.push_short_from(&self.arena, self.local_names[id].text.range());
    }

    /// Makes room for the names in a function that is large beside all that went before.
    pub(super) fn expect_values(&mut self, ops: usize) {
        let size = ops.saturating_sub(SHARED_NUMBERS) * "%10000".len();
        if size > self.arena.len() {
            self.arena.reserve_exact(size);
        }
    }

    /// `%0`, `%1` and so on. All functions share the spelling of the first few.
    #[inline]
    fn next_number(&mut self) -> Span {
        let number = self.body.unnamed_values;
        self.body.unnamed_values += 1;
        self.numbers.get(number).copied().unwrap_or_else(|| self.spell_number(number))
    }

    #[inline(never)]
    fn spell_number(&mut self, number: usize) -> Span {
        let start = self.arena.len();
        self.arena.push_str("%");
        self.arena.push_number(number);
        let text = Span::new(start, self.arena.len());
        if number < SHARED_NUMBERS {
            self.numbers.push(text);
        }
        text
    }

    #[inline(never)]
    fn name_of_annotated(&mut self, id: Id) -> Span {
        match spelled_name(self.module, id) {
            None => self.next_number(),
            Some((_, name)) => {
                let is_bare = name.iter().all(|&byte| is_name_byte(byte));
                let is_simplified = self.upstream && (!is_bare || name[0].is_ascii_digit());
                let spelling = match is_simplified {
                    true => self.body.values.spell(simplified(name).as_bytes()),
                    false => self.body.values.spell(name),
                };
                self.keep(|p| p.put("%").name(&spelling, is_bare || is_simplified))
            }
        }
    }
}

/// What to call a symbol that has no name, from what else is known of it.
fn stem_for(module: &Module, id: Id) -> String {
    let decoration = |decoration| module.decoration_value(id, decoration);
    let words = module.words(id);
    let linkage = module.decoration(id, Decoration::LinkageAttributes);
    if let Some(built_in) = decoration(Decoration::BuiltIn).and_then(|value| Kind::BuiltIn.enumerant(value)) {
        return built_in.name().into();
    } else if let Some(linkage) = linkage {
        return simplified(crate::ir::string_in(linkage).0);
    } else if let Some(binding) = decoration(Decoration::Binding) {
        return format!("set{}_binding{binding}", decoration(Decoration::DescriptorSet).unwrap_or(0));
    } else if let Some(spec_id) = decoration(Decoration::SpecId) {
        return format!("spec{spec_id}");
    }
    match module.opcode(id) {
        opcode if opcode.is_variable() => match (words[0], decoration(Decoration::Location)) {
            (StorageClass::Input, Some(location)) => format!("in{location}"),
            (StorageClass::Output, Some(location)) => format!("out{location}"),
            (storage, _) => {
                simplified(crate::text::spelling::snake_case(Kind::StorageClass.name_of(storage)).as_bytes())
            }
        },
        opcode if opcode.is_ext_inst() => {
            let title = module.uses(id).nth(1).filter(|&first| module.opcode(first) == Opcode::String);
            let kind = mnemonic_of(module, id).map_or("", |it| it.instruction.name().trim_start_matches("Debug"));
            let title = title.filter(|_| kind != "Source").map(|title| module.string_at(title, 0).0);
            format!("dbg.{}", simplified(title.filter(|title| !title.is_empty()).unwrap_or(kind.as_bytes())))
        }
        opcode if opcode.is_spec_constant() => "spec".into(),
        opcode if opcode.is_constant() => "constant".into(),
        Opcode::Function => "func".into(),
        Opcode::String => "text".into(),
        opcode => crate::text::spelling::snake_case(opcode.name()),
    }
}
