//! Turns attributes into names and decorations.

use super::nodes::{Entry, Node, Value};
use super::{Outcome, Parser, error};
use crate::diagnostic::Span;
use crate::grammar::{Kind, Opcode, Walker};
use crate::ir::{Id, Operands};
use crate::text::spelling::{attribute_name, decoration_named, usual_encoding};

/// MLIR's own bookkeeping, which says nothing about the module.
const IGNORED: [&str; 7] = [
    "workgroup_attributions",
    "known_block_size",
    "sym_visibility",
    "operandSegmentSizes",
    "arg_attrs",
    "res_attrs",
    "entry_point",
];

impl<'t> Parser<'t> {
    pub(super) fn annotate(&mut self, opcode: Opcode, operands: &Operands, span: Span) {
        let annotation = self.module.annotate(opcode, operands);
        self.module.set_position(annotation, span.start);
        self.mention(span, annotation);
    }

    pub(super) fn name(&mut self, target: Id, name: &[u8], span: Span) {
        let annotation = self.module.set_name(target, name);
        self.module.set_position(annotation, span.start);
    }

    #[inline]
    pub(super) fn apply_attributes(&mut self, target: Id, entries: Vec<Entry<'t>>) -> Outcome<()> {
        entries.iter().try_for_each(|entry| self.apply_attribute(target, entry))
    }

    #[inline(never)]
    fn apply_attribute(&mut self, target: Id, entry: &Entry<'t>) -> Outcome<()> {
        let value = entry.value.as_ref().filter(|node| !matches!(node.value, Value::Word("unit")));
        let decoration = match (entry.name, value) {
            _ if entry.is_foreign() => {
                let text = value.map_or("", |node| self.lex.slice(node.span));
                self.module.set_attribute(target, entry.name, text);
                return Ok(());
            }
            (name, _) if IGNORED.contains(&name) => return Ok(()),
            ("name", Some(Node { value: Value::String(name), .. })) => {
                let mut operands = Operands::of_target(target, entry.member);
                let opcode = if entry.member.is_some() { Opcode::MemberName } else { Opcode::Name };
                self.annotate(opcode, operands.string(name), entry.span);
                return Ok(());
            }
            ("spirv.decoration", Some(node)) => {
                let decoration = self.enumerant_in(Kind::Decoration, node)?;
                return self.decorate(target, decoration, &Entry { value: None, ..*entry });
            }
            (name, _) => decoration_named(name).or_else(|| name.parse().ok()).ok_or_else(|| {
                let known = Kind::Decoration.enumerants().iter().map(|known| attribute_name(known.value));
                Box::new(error(entry.span, format!("`{name}` is not a decoration")).suggest(name, known))
            })?,
        };
        match value.map(|node| &node.value) {
            // MLIR lists the repeats of a decoration in one attribute.
            Some(Value::List(items))
                if items.iter().all(|item| matches!(&item.value, Value::Dialect(it) if it.len() > 1))
                    && !items.is_empty() =>
            {
                items.iter().try_for_each(|item| {
                    self.decorate(target, decoration, &Entry { value: Some(item.clone()), ..*entry })
                })
            }
            Some(_) => self.decorate(target, decoration, entry),
            None => self.decorate(target, decoration, &Entry { value: None, ..*entry }),
        }
    }

    fn decorate(&mut self, target: Id, decoration: u32, entry: &Entry<'t>) -> Outcome<()> {
        let (mut operands, mut walker) = (Operands::of_target(target, entry.member), Walker::default());
        let first_parameter = operands.push(Kind::Decoration, decoration).len();
        walker.enumerants(Kind::Decoration, decoration);
        let mut leaves = match &entry.value {
            Some(constant @ Node { ty: Some(_), .. }) => vec![constant].into_iter(),
            value => value.as_ref().map(Node::leaves).unwrap_or_default().into_iter(),
        };
        while let Some(expected) = walker.expect() {
            match leaves.next() {
                Some(leaf) => self.push_operand(&mut operands, &mut walker, expected.kind, leaf)?,
                None if expected.is_required() => {
                    return Err(error(
                        entry.span,
                        format!("`{}` needs a value for its {}", entry.name, expected.title()),
                    ));
                }
                None => break,
            }
        }
        if let Some(extra) = leaves.next() {
            return Err(error(extra.span, format!("`{}` does not take this value", entry.name)));
        }
        let opcodes = entry.encoding.unwrap_or_else(|| usual_encoding(&operands.kinds()[first_parameter..]));
        self.annotate(opcodes[usize::from(entry.member.is_some())], &operands, entry.span);
        Ok(())
    }

    /// A decoration inside a struct type: `RowMajor`, `MatrixStride=16`.
    pub(super) fn type_decoration(&mut self, target: Id, member: Option<u32>) -> Outcome<()> {
        let (start, decoration) = (self.lex.at, self.enumerant(Kind::Decoration)?);
        let span = self.lex.since(start);
        let value = self.lex.eat(b'=').then(|| self.typed_node()).transpose()?;
        let entry = Entry { name: self.lex.slice(span), span, member, value, encoding: self.encoding()? };
        self.decorate(target, decoration, &entry)
    }

    /// A decoration that is written as its number alone.
    pub(super) fn numeric_decoration(&mut self, target: Id, member: Option<u32>, decoration: u32) -> Outcome<()> {
        let entry = self.shorthand(Kind::Decoration.name_of(decoration))?;
        self.decorate(target, decoration, &Entry { member, ..entry })
    }

    /// The entry that a value stands for in a place of its own, such as `spec_id(3)`.
    pub(super) fn shorthand(&mut self, name: &'t str) -> Outcome<Entry<'t>> {
        let value = self.node()?;
        Ok(Entry { name, span: value.span, member: None, value: Some(value), encoding: None })
    }

    /// `bind(0, 1) built_in("Position") {…}`, each of which may be left out.
    pub(super) fn variable_attributes(&mut self, entries: &mut Vec<Entry<'t>>) -> Outcome<()> {
        for (keyword, names) in [("bind", &["descriptor_set", "binding"][..]), ("built_in", &["built_in"])] {
            if self.lex.eat_call(keyword) {
                for (at, name) in names.iter().enumerate() {
                    entries.push(self.shorthand(name)?);
                    self.lex.expect(if at + 1 < names.len() { b',' } else { b')' })?;
                }
            }
        }
        self.more_entries(entries)
    }

    /// `attributes {…}`, or nothing.
    pub(super) fn keyword_attributes(&mut self) -> Outcome<Vec<Entry<'t>>> {
        if self.lex.eat_text("attributes") { self.dictionary() } else { Ok(Vec::new()) }
    }
}
