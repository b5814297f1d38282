//! Prints names and decorations as attributes, and source lines as locations.

use super::Printer;
use super::halves::Novelty;
use super::names::{Role, is_empty_name, simplified, spelled_name};
use super::upstream::is_listed_already;
use crate::diagnostic::Span;
use crate::grammar::{Kind, Opcode, spv::Decoration};
use crate::ir::Id;
use crate::sort::sort_by_number;
use crate::text::spelling::{ENCODINGS, attribute_name, usual_encoding};

impl Printer<'_> {
    /// The first decoration of this sort that was applied in the ordinary way, and its first parameter.
    pub(super) fn plain_decoration(&self, target: Id, decoration: u32) -> Option<(Id, u32)> {
        let module = self.module;
        let is_it = |&id: &Id| module.opcode(id) == Opcode::Decorate && module.words(id)[1] == decoration;
        module.annotations(target).find(is_it).map(|id| (id, module.words(id)[2]))
    }

    /// The annotations that the name of `id` does not carry.
    #[inline]
    pub(super) fn attributes(&mut self, id: Id) -> &mut Self {
        if self.module.is_annotated(id) {
            self.attributes_except(id, &[]);
        }
        self
    }

    pub(super) fn attributes_except(&mut self, id: Id, shown: &[Option<Id>]) -> &mut Self {
        let name = spelled_name(self.module, id).map(|(annotation, _)| annotation);
        self.dictionary(id, |annotation| Some(annotation) == name || shown.contains(&Some(annotation)));
        self
    }

    /// ` {…}` with the annotations that are not shown elsewhere, or nothing if there are none.
    pub(super) fn dictionary(&mut self, target: Id, is_shown: impl Fn(Id) -> bool) {
        let module = self.module;
        let upstream = self.upstream;
        let is_left = |&id: &Id| {
            !(is_shown(id) || is_empty_name(module, id) || upstream && is_listed_already(module, target, id))
        };
        let mut entries = module.annotations(target).filter(is_left).peekable();
        if entries.peek().is_some() {
            let was_in_body = std::mem::take(&mut self.body.introduces_handles);
            self.put(" {").list(entries, |p, annotation| p.entry(target, annotation)).put("}");
            self.body.introduces_handles = was_in_body;
        }
    }

    fn entry(&mut self, target: Id, annotation: Id) {
        let module = self.module;
        let opcode = module.opcode(annotation);
        let of_member = opcode == Opcode::MemberName || opcode.is_member_decoration();
        let at = 1 + usize::from(of_member);
        if opcode == Opcode::ATTRIBUTE {
            let (name, next) = module.string_at(annotation, 1);
            let value = module.string_at(annotation, next).0;
            self.put(&String::from_utf8_lossy(name)).put(if value.is_empty() { "" } else { " = " });
            self.put(&String::from_utf8_lossy(value));
            return;
        }
        self.check_attribute_for_mlir(target, annotation);
        if of_member {
            self.put("member(").number(module.words(annotation)[1]).put(") ");
        }
        if matches!(opcode, Opcode::Name | Opcode::MemberName) {
            self.put("name = ").quoted(module.string_at(annotation, at).0);
            return;
        }
        let (decoration, parameters) = (module.words(annotation)[at], &module.words(annotation)[at + 1..]);
        match Kind::Decoration.enumerant(decoration) {
            Some(_) if self.upstream && self.mlir_attribute(target, annotation) => return,
            Some(_) => _ = self.put(attribute_name(decoration)),
            None => _ = self.number(decoration),
        }
        match decoration {
            _ if parameters.is_empty() => {}
            Decoration::LinkageAttributes => {
                let (name, next) = module.string_at(annotation, at + 1);
                self.put(" = #spirv.linkage_attributes<linkage_name = ").quoted(name).put(", linkage_type = <");
                self.enumerant(annotation, Kind::LinkageType, module.words(annotation)[next]).put(">>");
            }
            Decoration::FPFastMathMode => {
                _ = self.put(" = #spirv.fastmath_mode").operands(annotation, at + 1.., ["<", ">"])
            }
            Decoration::FPRoundingMode => {
                self.put(" = #spirv.fp_rounding_mode").operands(annotation, at + 1.., ["<", ">"]);
            }
            _ => {
                self.put(" = ").parameters(annotation, at, ["\"", "\""]);
                if self.upstream && module.kinds(annotation)[at + 1] == Kind::LiteralInteger {
                    self.put(" : i32");
                }
            }
        }
        self.encoding(annotation, at);
    }

    /// A decoration inside a struct type: `RowMajor`, `MatrixStride=16`.
    pub(super) fn type_decoration(&mut self, annotation: Id) {
        let at = 1 + usize::from(self.module.opcode(annotation).is_member_decoration());
        let words = self.module.words(annotation);
        // A bare number there would be an offset.
        let marks = if Kind::Decoration.enumerant(words[at]).is_some() { ["", ""] } else { ["<", ">"] };
        self.put(marks[0]).enumerant(annotation, Kind::Decoration, words[at]).put(marks[1]);
        match words[at + 1..] {
            [] => {}
            [value] if self.upstream && self.module.kinds(annotation)[at + 1] != Kind::LiteralString => {
                self.put("=").number(value);
            }
            _ => {
                self.beyond_mlir(annotation, "this decoration in a struct");
                self.put("=").parameters(annotation, at, ["", ""]);
            }
        }
        self.encoding(annotation, at);
    }

    /// The parameters of the decoration at word `at`: one alone, or several in brackets.
    fn parameters(&mut self, annotation: Id, at: usize, marks: [&str; 2]) {
        let decoration = Kind::Decoration.enumerant(self.module.words(annotation)[at]);
        let is_single = decoration.is_some_and(|known| matches!(known.parameters(), [only] if only.is_required()));
        let brackets = if is_single { ["", ""] } else { ["[", "]"] };
        self.put(brackets[0]).operands(annotation, at + 1.., marks).put(brackets[1]);
    }

    /// Says which instruction applied a decoration, unless its parameters imply that.
    fn encoding(&mut self, annotation: Id, at: usize) {
        let opcode = self.module.opcode(annotation);
        let (word, opcodes) = ENCODINGS.iter().find(|(_, opcodes)| opcodes.contains(&opcode)).expect("a decoration");
        if *opcodes != usual_encoding(&self.module.kinds(annotation)[at + 1..]) {
            self.beyond_mlir(annotation, &format!("a decoration applied via {word}"));
            self.put(" via ").put(word);
        }
    }

    #[inline(always)]
    pub(super) fn location(&mut self, id: Id) {
        if let Some(op) = self.module.line(id).some() {
            self.line(op);
        }
    }

    #[inline(never)]
    fn line(&mut self, op: Id) {
        if let &[file, line, column] = self.module.words(op) {
            self.put(" loc(").file(Id(file));
            self.put(":").number(line).put(":").number(column).put(")");
        }
    }

    fn file(&mut self, file: Id) {
        if self.upstream || self.module.opcode(file) != Opcode::String {
            return self.reference(file);
        }
        let alias = self.file_alias(file);
        self.copy(alias);
    }

    /// A path is long and the same on every line, so it goes by an alias made from its last part.
    pub(super) fn file_alias(&mut self, file: Id) -> Span {
        let module = self.module;
        let key = (module.words(file), if self.roles[file] == Role::Symbol { file } else { Id::NONE });
        self.files.get(&key).map(|&(name, _)| name).unwrap_or_else(|| {
            self.note_novelty(Novelty::File(file));
            let base_name = module.string_at(file, 0).0.rsplit(|&byte| matches!(byte, b'/' | b'\\')).next();
            let name = self.alias_names.invent(&simplified(base_name.unwrap_or_default()));
            let name = self.keep(|p| _ = p.put("#").put(&name));
            self.files.insert(key, (name, file));
            name
        })
    }

    pub(super) fn file_aliases(&mut self) {
        let mut files: Vec<_> = self.files.values().copied().collect();
        sort_by_number(&mut files, |(name, _)| name.start.into());
        for (name, file) in files {
            self.copy(name).put(" = ").reference(file);
            self.put("\n");
        }
    }
}
