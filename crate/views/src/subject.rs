//! A module together with the text that it was read from.

use std::cell::OnceCell;

use foldhash::HashMap;
use spvlab_ir::Document;
use spvlab_ir::diagnostic::Span;
use spvlab_ir::grammar::{Opcode, Operand, Quantifier};
use spvlab_ir::ir::{Id, Module};
use spvlab_ir::sort::{pair, sort_by_number};
use spvlab_ir::text::{Mention, SourceMap};

use crate::tokens::{Token, tokens};

/// The offset at which each line starts.
pub(crate) struct Lines(Vec<u32>);

impl Lines {
    pub fn new(text: &str) -> Lines {
        Lines([0].into_iter().chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at as u32 + 1)).collect())
    }

    pub fn number_at(&self, offset: u32) -> u32 {
        self.0.partition_point(|&start| start <= offset) as u32
    }
}

pub struct Subject<'d> {
    pub(crate) document: &'d Document<'d>,
    pub(crate) module: &'d Module,
    pub(crate) text: &'d str,
    pub(crate) map: &'d SourceMap,
    lines: OnceCell<Lines>,
    member_names: OnceCell<HashMap<(Id, u32), String>>,
}

impl<'d> Subject<'d> {
    /// Nothing unless the document is IR text.
    pub fn of(document: &'d Document<'d>) -> Option<Subject<'d>> {
        let (map, text) = (document.source_map()?, str::from_utf8(document.input).ok()?);
        Some(Subject {
            document,
            module: &document.module,
            text,
            map,
            lines: OnceCell::new(),
            member_names: OnceCell::new(),
        })
    }

    pub fn text(&self) -> &'d str {
        self.text
    }

    pub(crate) fn slice(&self, span: Span) -> &'d str {
        &self.text[span.range()]
    }

    pub(crate) fn line_at(&self, offset: u32) -> u32 {
        self.lines.get_or_init(|| Lines::new(self.text)).number_at(offset)
    }

    pub(crate) fn line_of(&self, op: Id) -> u32 {
        match self.module.position(op) {
            // Zero also stands for no position, but a text may start with its module.
            0 if self.module.opcode(op) != Opcode::MemoryModel => 0,
            position => self.line_at(position),
        }
    }

    /// The line that holds an offset, without its line break.
    pub(crate) fn line_around(&self, offset: u32) -> Span {
        let (before, after) = self.text.as_bytes().split_at((offset as usize).min(self.text.len()));
        let start = memchr::memrchr(b'\n', before).map_or(0, |at| at + 1);
        Span::new(start, before.len() + memchr::memchr(b'\n', after).unwrap_or(after.len()))
    }

    pub(crate) fn tokens(&self, span: Span) -> impl Iterator<Item = Token<'d>> + use<'d> {
        tokens(self.slice(span), span.start)
    }

    pub(crate) fn statement_of(&self, op: Id) -> Option<Span> {
        self.map.statement_at(self.module.position(op))
    }

    /// The name that an op is given in its own statement.
    pub(crate) fn name_of(&self, op: Id) -> Option<Span> {
        within(&self.map.definitions, self.statement_of(op)?).iter().find(|it| it.id == op).map(|it| it.span)
    }

    /// A member's first name that is not empty.
    pub(crate) fn member_name(&self, structure: Id, member: u32) -> Option<&str> {
        let all = self.member_names.get_or_init(|| {
            let mut all = HashMap::default();
            for &ty in &self.module.declarations {
                for (member, name) in self.module.member_names(ty).filter(|(_, name)| !name.is_empty()) {
                    all.entry((ty, member)).or_insert_with(|| lossy(name));
                }
            }
            all
        });
        all.get(&(structure, member)).map(String::as_str)
    }

    /// From the start of the function at an offset to the start of the next: where its names can be used.
    pub(crate) fn scope_at(&self, offset: u32) -> Span {
        let starts = || self.module.functions.iter().map(|function| self.module.position(function.id));
        Span {
            start: starts().filter(|&start| start <= offset).max().unwrap_or(0),
            end: starts().filter(|&start| start > offset).min().unwrap_or(self.text.len() as u32),
        }
    }
}

/// The mentions that start in a span.
pub(crate) fn within(mentions: &[Mention], span: Span) -> &[Mention] {
    let from = |offset| mentions.partition_point(|mention| mention.span.start < offset);
    &mentions[from(span.start)..from(span.end.max(span.start))]
}

/// The first line of a text, with an ellipsis where anything is left out.
pub(crate) fn shortened(text: &str, characters: usize) -> String {
    let is_past_end = |&(count, (_, character)): &(usize, (usize, char))| count == characters || character == '\n';
    match text.char_indices().enumerate().find(is_past_end) {
        Some((_, (end, _))) => [&text[..end], "…"].concat(),
        None => text.into(),
    }
}

/// The grammar names a list of operands after its first, as in "Member 0 type".
pub(crate) fn title_of(operand: &Operand) -> &'static str {
    let list = operand.title().split_once(" 0").filter(|_| operand.quantifier == Quantifier::Many);
    list.map_or(operand.title(), |(name, _)| name)
}

pub(crate) fn lossy(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

pub(crate) fn sorted(mut pairs: Vec<(u32, u32)>) -> Vec<(u32, u32)> {
    sort_by_number(&mut pairs, |&(first, second)| pair(first, second));
    pairs
}
