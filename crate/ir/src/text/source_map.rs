//! Where in a text each part of a module stands. Diagnostics and the editor's features rest on this.

use crate::diagnostic::{Fix, Requirement, Span};
use crate::grammar::Kind;
use crate::ir::{Id, Module};

/// A piece of text that stands for an op: a name, a type, an inline constant, a decoration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mention {
    pub span: Span,
    pub id: Id,
}

/// All lists are in text order.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    /// Each op, label and alias definition. Of an op with a region, the part before the brace.
    pub statements: Vec<Span>,
    /// Where a name is given. A constant or an address has one for each function that introduces it.
    pub definitions: Vec<Mention>,
    /// Every other mention. A type is one mention, whatever it is made of.
    pub uses: Vec<Mention>,
    pub(super) triple: Option<Triple>,
}

/// The parts of `#spirv.vce<v1.3, [Shader], []>`; each list's span includes its brackets.
#[derive(Clone, Copy, Debug)]
pub(super) struct Triple {
    pub version: Span,
    pub capabilities: Span,
    pub extensions: Span,
}

fn within(mentions: &[Mention], span: Span) -> impl Iterator<Item = &Mention> {
    let first = mentions.partition_point(|mention| mention.span.start < span.start);
    mentions[first..].iter().take_while(move |mention| mention.span.start < span.end)
}

impl SourceMap {
    pub fn statement_at(&self, offset: u32) -> Option<Span> {
        let after = self.statements.partition_point(|statement| statement.start <= offset);
        self.statements[..after].last().copied().filter(|statement| offset <= statement.end)
    }

    /// The first mention of `id` in a statement.
    pub fn mention_in(&self, statement: Span, id: Id) -> Option<Span> {
        let mut mentions = within(&self.uses, statement).chain(within(&self.definitions, statement));
        mentions.find(|mention| mention.id == id).map(|mention| mention.span)
    }

    /// The last definition of `id` before an offset, or else its first.
    pub fn definition_before(&self, id: Id, offset: u32) -> Option<Span> {
        let (before, after) = self.definitions.split_at(self.definitions.partition_point(|it| it.span.start < offset));
        before.iter().rev().chain(after).find(|mention| mention.id == id).map(|mention| mention.span)
    }

    /// Some text that stands for `id`: its first use, or else its definition.
    pub fn spelling_of(&self, id: Id) -> Option<Span> {
        self.uses.iter().chain(&self.definitions).find(|mention| mention.id == id).map(|mention| mention.span)
    }

    /// An op's statement, or the part of one where it stands as a type, a decoration or an argument.
    pub fn span_of(&self, module: &Module, op: Id) -> Option<Span> {
        let position = module.position(op);
        let statement = self.statement_at(position)?;
        let rest = Span { start: position, end: position + 1 };
        let mut part = within(&self.uses, rest).chain(within(&self.definitions, rest));
        Some(part.next().filter(|_| position > statement.start).map_or(statement, |mention| mention.span))
    }

    /// The edit that adds a requirement to the module's triple.
    pub fn fix_for(&self, text: &str, requirement: Requirement) -> Option<Fix> {
        let triple = self.triple?;
        let add_to = |list: Span, name: &str| {
            let items = text[list.range()].strip_suffix(']').unwrap_or_default().trim_end();
            let end = list.start as usize + items.len();
            let replacement = if items == "[" { name.into() } else { format!(", {name}") };
            Fix { title: format!("Add {requirement}"), span: Span::new(end, end), replacement }
        };
        Some(match requirement {
            Requirement::Capability(capability) => add_to(triple.capabilities, Kind::Capability.name_of(capability)),
            Requirement::Extension(name) => add_to(triple.extensions, name),
            Requirement::Version(version) => Fix {
                title: format!("Require {requirement}"),
                span: triple.version,
                replacement: format!("v{version}"),
            },
        })
    }
}
