//! Prints one op, in its custom form if that can say it, and otherwise in the regular form.

use std::ops::{Bound, RangeBounds};

use super::Printer;
use super::names::{Role, has_annotations};
use crate::grammar::{Category, Kind, Opcode};
use crate::ir::{FloatFormat, Id, Scalar, Type};
use crate::text::forms::{Derivation, Derived, Form, Piece};
use crate::text::mlir22;
use crate::text::mnemonics::{Mnemonic, core_mnemonic, extended_mnemonic};

const ANGLES: [&str; 2] = ["<", ">"];

/// Whether MLIR's custom forms spell this kind's enumerants in a way of their own.
fn is_renamed_by_mlir(kind: Kind) -> bool {
    matches!(kind, Kind::Dim | Kind::MemorySemantics | Kind::CooperativeMatrixLayout | Kind::CooperativeMatrixOperands)
}

impl Printer<'_> {
    /// An id as an operand of an op in a function, where constants and symbols go by a local name.
    #[inline]
    pub(super) fn operand(&mut self, id: Id) {
        let name = self.local_names[id];
        if name.function == self.body.number && self.body.introduces_handles {
            self.out.push_short_from(&self.arena, name.text.range());
        } else {
            self.unnamed_operand(id);
        }
    }

    #[inline(never)]
    fn unnamed_operand(&mut self, id: Id) {
        let module = self.module;
        match self.roles[id] {
            // A value or a label that has its name already.
            Role::Local if self.local_names[id].function == self.body.number && self.body.number > 0 => {
                _ = self.copy(self.local_names[id].text)
            }
            Role::Inline | Role::Symbol
                if self.body.introduces_handles
                    && module.type_of(id) != Id::NONE
                    && !matches!(module.opcode(id), Opcode::Function | Opcode::GraphARM) =>
            {
                self.handle(id);
            }
            _ => self.reference(id),
        }
    }

    /// An id as it is written anywhere else.
    pub(super) fn reference(&mut self, id: Id) {
        match self.roles[id] {
            Role::Local if self.module.opcode(id) == Opcode::Label => self.label(id),
            Role::Local => self.local(id),
            Role::Type => _ = self.ty(id),
            Role::Inline => self.inline_constant(id),
            Role::Symbol if self.spellings[id].end == 0 => _ = self.quoted(self.module.string_at(id, 0).0),
            Role::Symbol => _ = self.copy(self.spellings[id]),
        }
    }

    pub(super) fn values(&mut self, values: &[Id]) -> &mut Self {
        self.list(values, |p, &value| p.operand(value))
    }

    /// Text of several lines takes a literal for each, so that source code reads as it was written.
    fn string(&mut self, bytes: &[u8]) {
        if !bytes.trim_ascii_end().contains(&b'\n') || self.upstream {
            self.quoted(bytes);
            return;
        }
        self.out.truncate(self.out.len() - usize::from(self.out.as_bytes().ends_with(b" ")));
        bytes.split_inclusive(|&byte| byte == b'\n').for_each(|line| _ = self.new_line(3).quoted(line));
    }

    /// An enumerant of the op `id`, or a mask as `A|B`. A value that the grammar lacks is a number.
    #[inline]
    pub(super) fn enumerant(&mut self, id: Id, kind: Kind, word: u32) -> &mut Self {
        match kind.enumerant(word) {
            Some(only) if !self.upstream && !is_renamed_by_mlir(kind) => self.put(only.name()),
            _ => self.enumerants(id, kind, word),
        }
    }

    #[inline(never)]
    fn enumerants(&mut self, id: Id, kind: Kind, word: u32) -> &mut Self {
        let empty_mask = (kind.category() == Category::BitEnum && word == 0).then_some(0);
        for (at, value) in kind.selected(word).chain(empty_mask).enumerate() {
            self.put(if at > 0 { "|" } else { "" });
            let in_mlir = || mlir22::enumerants(kind).iter().find(|known| known.1 == value).map(|known| known.0);
            match kind.enumerant(value) {
                Some(known) if self.upstream => self.mlir_enumerant(id, kind, known),
                Some(known) if is_renamed_by_mlir(kind) => _ = self.put(in_mlir().unwrap_or(known.name())),
                Some(known) => _ = self.put(known.name()),
                None => _ = self.number(value),
            }
        }
        self
    }

    /// A constant that holds an enumerant is shown as that enumerant, if it is a plain one.
    fn constant_enumerant(&mut self, id: Id, kind: Kind, constant: Id) {
        match self.plain_number(constant) {
            Some(value) => _ = self.put("<").enumerant(id, kind, value).put(">"),
            None => {
                self.beyond_mlir(id, &format!("a {} that is not a plain `i32` constant", kind.name()));
                self.operand(constant);
            }
        }
    }

    /// A range of an op's operand words, with `marks` around each enumerant.
    #[inline]
    pub(super) fn operands(&mut self, id: Id, range: impl RangeBounds<usize>, marks: [&str; 2]) -> &mut Self {
        let module = self.module;
        let (words, kinds) = (module.words(id), module.kinds(id));
        let start = if let Bound::Included(&start) = range.start_bound() { start } else { 0 };
        let mut at = start;
        while at < words.len() && range.contains(&at) {
            if at > start {
                self.put(", ");
            }
            let (kind, word) = (kinds[at], words[at]);
            at += 1;
            match kind {
                Kind::IdRef => self.operand(Id(word)),
                Kind::LiteralInteger => _ = self.number(word),
                _ if let Some(enumeration) = kind.enumeration_behind_id() => {
                    self.constant_enumerant(id, enumeration, Id(word))
                }
                _ if kind.is_enum() => _ = self.put(marks[0]).enumerant(id, kind, word).put(marks[1]),
                Kind::LiteralString => {
                    let string;
                    (string, at) = module.string_at(id, at - 1);
                    self.string(string);
                }
                Kind::LiteralFloat => self.float(FloatFormat::Single, word.into()),
                Kind::LiteralSpecConstantOpInteger => _ = self.put("<").put(Opcode(word as u16).name()).put(">"),
                _ => _ = self.number(word),
            }
        }
        self
    }

    fn mnemonic(&self, id: Id) -> Option<&'static Mnemonic> {
        let (opcode, words) = (self.module.opcode(id), self.module.words(id));
        let extended = || extended_mnemonic(*self.imports.get(&Id(words[0]))?, words[1]);
        opcode.is_ext_inst().then(extended).flatten().or_else(|| core_mnemonic(opcode))
    }

    /// `%name = `, unless the op has no result, or a void one that nothing refers to.
    #[inline(always)]
    pub(super) fn result(&mut self, id: Id) {
        let module = self.module;
        let (opcode, ty) = (module.opcode(id), module.type_of(id));
        let is_void = module.opcode(ty) == Opcode::TypeVoid || opcode == Opcode::RAW && ty == Id::NONE;
        if if is_void {
            self.is_used[id] || has_annotations(module, id)
        } else {
            ty != Id::NONE || opcode.info().has_result
        } {
            if self.roles[id] == Role::Local {
                self.local(id)
            } else {
                self.reference(id)
            }
            self.put(" = ");
        }
    }

    /// Prints an op from its mnemonic on.
    pub(super) fn op(&mut self, id: Id) {
        let Some(mnemonic) = self.mnemonic(id) else { return self.undecoded(id) };
        self.put(&mnemonic.name);
        let start = self.out.len();
        match mnemonic.form {
            Some(form) if self.custom_form(id, mnemonic, form).is_some() => {
                if self.upstream {
                    self.check_op_for_mlir(id, mnemonic, form);
                }
            }
            // Parentheses tell the regular form from the custom one.
            Some(_) => {
                self.out.truncate(start);
                self.regular_form(id, mnemonic, ["(", ")"]);
            }
            None if has_own_syntax(mnemonic.opcode) => self.regular_form(id, mnemonic, ["(", ")"]),
            None if self.module.words(id).len() == mnemonic.first_operand() => {
                self.regular_form(id, mnemonic, ["", ""])
            }
            None => self.regular_form(id, mnemonic, [" ", ""]),
        }
    }

    #[inline(never)]
    fn regular_form(&mut self, id: Id, mnemonic: &Mnemonic, around: [&str; 2]) {
        let module = self.module;
        self.beyond_mlir(id, if mnemonic.form.is_some() { "operands like these" } else { "" });
        // Debug instructions take many constants that the code has no use for, so theirs are written in place.
        let was_in_body = self.body.introduces_handles;
        let is_debug = mnemonic.set.map_or_else(|| module.is_descriptive(id), |set| set.is_debug_info());
        self.body.introduces_handles &= !is_debug;
        self.put(around[0]).operands(id, mnemonic.first_operand().., ANGLES).put(around[1]);
        self.body.introduces_handles = was_in_body;
        if mnemonic.set.is_some() && module.opcode(id) == Opcode::ExtInstWithForwardRefsKHR {
            self.put(" with_forward_refs");
        }
        self.attributes(id);
        let is_implied = |ty: Id| module.opcode(ty) == Opcode::TypeVoid && module.opcode(id).is_ext_inst();
        if let Some(ty) = module.type_of(id).some().filter(|&ty| !is_implied(ty)) {
            self.put(" : ").ty(ty);
        }
    }

    #[cold]
    fn undecoded(&mut self, id: Id) {
        self.beyond_mlir(id, "");
        self.put("spirv.mlir.unknown ").operands(id, .., ANGLES).attributes(id);
        if let Some(ty) = self.module.type_of(id).some() {
            self.put(" : ").ty(ty);
        }
    }

    /// Gives up, leaving what it printed, if the form cannot say all of the op.
    fn custom_form(&mut self, id: Id, mnemonic: &Mnemonic, form: &Form) -> Option<()> {
        let module = self.module;
        let base = mnemonic.first_operand();
        let (values, result) = (&module.ids(id)[base..], module.type_of(id));
        let type_at = |at: usize| module.type_of(*values.get(at)?).some();
        let from = |at: usize| values.get(at..).unwrap_or_default();
        let (mut printed, mut pieces) = (0, form.pieces.iter());
        if module.opcode(id) == Opcode::ExtInstWithForwardRefsKHR {
            return None;
        }
        while let Some(&piece) = pieces.next() {
            match piece {
                Piece::Text(_, text) | Piece::Mark(_, text) => self.out.append(text),
                Piece::Space => self.out.push_str(" "),
                Piece::Value(at) => {
                    self.operand(*values.get(at)?);
                    printed += 1;
                }
                Piece::Values(at) => {
                    self.values(from(at));
                    printed += from(at).len();
                }
                Piece::TypeOf(at) => _ = self.ty(type_at(at)?),
                Piece::TypesOf(at) => {
                    (at..values.len()).try_for_each(|at| type_at(at).map(drop))?;
                    self.types_of(from(at));
                }
                Piece::ResultType if module.opcode(result) == Opcode::TypeVoid => _ = self.put("()"),
                Piece::ResultType => _ = self.ty(result),
                Piece::StorageOf(at) => {
                    self.out.push_str("\"");
                    self.enumerant(id, Kind::StorageClass, module.pointer(type_at(at)?)?.0).out.push_str("\"");
                }
                Piece::PointeeType(at) => _ = self.ty(module.pointer(type_at(at)?)?.1.some()?),
                Piece::ImpliedStorage(at) => printed += (module.pointer(result)?.0 == values[at].0).then_some(1)?,
                Piece::Reference(at) => {
                    self.reference(values[at]);
                    printed += 1;
                }
                Piece::Attributes => _ = self.attributes(id),
                Piece::OptionalComma => _ = self.put(if self.upstream { " " } else { ", " }),
                Piece::Optional { operand, length } if operand >= values.len() => _ = pieces.nth(length - 1),
                Piece::Optional { .. } => {}
                Piece::MemoryOperands(at) if at >= values.len() => {}
                _ => printed += self.literal_piece(id, piece),
            }
        }
        if module.is_annotated(id) && !form.pieces.contains(&Piece::Attributes) || printed != values.len() {
            return None;
        }
        let derived = || form.derivation.apply(module, |at| module.type_of(values[at]), &module.words(id)[base..]);
        if form.derivation != Derivation::Spelled && !derived().is_some_and(|derived| self.is_type(derived, result)) {
            self.beyond_mlir(id, "a result type that does not follow from the operands");
            self.put(" -> ").ty(result);
        }
        Some(())
    }

    fn is_type(&mut self, derived: Derived, ty: Id) -> bool {
        let module = self.module;
        match derived {
            Derived::Type(derived) if derived == ty => true,
            // Twins that are spelled alike become one type.
            Derived::Type(derived) => {
                [derived, ty].iter().all(|&it| self.roles[it] == Role::Type)
                    && self.spelling(derived) == self.spelling(ty)
            }
            Derived::Bools(count) => module.lanes(ty).1 == count && module.ty(module.lanes(ty).0) == Type::Bool,
            Derived::I32 => module.scalar(ty) == Some(Scalar::U32),
        }
    }

    /// Prints a piece that starts with a literal or an enumerant, and returns how many words that took.
    #[inline(never)]
    fn literal_piece(&mut self, id: Id, piece: Piece) -> usize {
        let module = self.module;
        let (words, kinds) = (module.words(id), module.kinds(id));
        let parameters_at = |at: usize| -> usize {
            if let Some(only) = kinds[at].enumerant(words[at]) {
                return only.parameters().len();
            }
            let enumerants = kinds[at].selected(words[at]).filter_map(|value| kinds[at].enumerant(value));
            enumerants.map(|enumerant| enumerant.parameters().len()).sum()
        };
        match piece {
            Piece::Enumerant(at) => {
                let count = 1 + parameters_at(at);
                self.operands(id, at..at + count, ANGLES);
                count
            }
            Piece::QuotedEnumerant(at) => {
                self.operands(id, at.., ["\"", "\""]);
                words.len() - at
            }
            Piece::MatrixLayout(at) => {
                self.constant_enumerant(id, Kind::CooperativeMatrixLayout, Id(words[at]));
                1
            }
            Piece::MemoryOperands(first) => {
                let mut at = first;
                while at < words.len() {
                    let end = at + 1 + parameters_at(at);
                    if at > first {
                        self.put(",");
                    }
                    self.put(" [\"").enumerant(id, kinds[at], words[at]).put("\"");
                    (at + 1..end).for_each(|at| _ = self.put(", ").operands(id, at..=at, ANGLES));
                    self.put("]");
                    at = end;
                }
                at - first
            }
            Piece::ImageOperands(at) if at < words.len() => {
                self.put(" [\"").enumerant(id, Kind::ImageOperands, words[at]).put("\"]");
                module.ids(id)[at + 1..].iter().for_each(|&parameter| self.put(", ").operand(parameter));
                words.len() - at
            }
            Piece::Indices(at) => {
                let suffix = if self.upstream { " : i32" } else { "" };
                self.list(&words[at..], |p, &index| _ = p.number(index as i32).put(suffix));
                words.len() - at
            }
            _ => 0,
        }
    }
}

/// Whether an op has a syntax that is written by hand, and not in the table of forms.
fn has_own_syntax(opcode: Opcode) -> bool {
    opcode.is_branch() || matches!(opcode, Opcode::EntryPoint | Opcode::GraphEntryPointARM)
}
