//! The names of module-level things, which may be used before they are defined.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use super::nodes::{Node, Value};
use super::{Outcome, Parser, Seen, error};
use crate::diagnostic::{Place, Span};
use crate::ir::Id;
use crate::limits;
use crate::sort::sort_by_number;
use crate::text::spelling::name_behind;

pub(super) struct Symbol<'t> {
    pub spelling: Cow<'t, [u8]>,
    pub span: Span,
}

#[derive(Default)]
pub(super) struct Symbols<'t> {
    by_spelling: HashMap<Cow<'t, [u8]>, (Id, Seen)>,
}

impl Symbols<'_> {
    pub fn ids(&self) -> HashSet<Id> {
        self.by_spelling.values().map(|symbol| symbol.0).collect()
    }
}

impl<'t> Parser<'t> {
    pub(super) fn symbol_name(&mut self) -> Outcome<Symbol<'t>> {
        if self.lex.peek() != b'@' {
            return Err(self.lex.unexpected("a symbol such as `@name`"));
        }
        let (start, name) = (self.lex.at, self.lex.name()?);
        let span = self.lex.since(start);
        Ok(Symbol { spelling: Self::spelling_of(name, span)?, span })
    }

    /// The symbol that a node names, or that it defines as the generic form's `sym_name`.
    pub(super) fn symbol_in(&mut self, node: Node<'t>) -> Outcome<Symbol<'t>> {
        match node.value {
            Value::String(spelling) => Ok(Symbol { spelling, span: node.span }),
            _ => self.revisit(node.span.start as usize, Self::symbol_name),
        }
    }

    /// A use of a symbol.
    pub(super) fn symbol(&mut self) -> Outcome<Id> {
        let Symbol { spelling, span } = self.symbol_name()?;
        let id = self.symbols.by_spelling.entry(spelling).or_insert_with(|| (self.module.reserve(), Err(span))).0;
        Ok(self.mention(span, id))
    }

    /// The id for a symbol's op, with the `OpName` that the symbol stands for.
    pub(super) fn define_symbol(&mut self, Symbol { spelling, span }: Symbol<'t>) -> Id {
        let known =
            self.symbols.by_spelling.entry(spelling.clone()).or_insert_with(|| (self.module.reserve(), Err(span)));
        let id = match known.1 {
            Ok(first) => {
                let twice = error(span, format!("{} is defined twice", self.lex.slice(span)));
                self.report(Box::new(twice.related_to(Place::Text(first), "first defined here")));
                self.module.reserve()
            }
            Err(_) => {
                known.1 = Ok(span);
                known.0
            }
        };
        if let Some(name) = name_behind(&spelling) {
            self.name(id, name, span);
        }
        self.recorder.definition(span, id);
        id
    }

    pub(super) fn report_undefined_symbols(&mut self) {
        let places = || self.symbols.by_spelling.values().map(|symbol| symbol.1);
        let mut undefined: Vec<Span> = places().filter_map(Result::err).collect();
        sort_by_number(&mut undefined, |span| span.start.into());
        let errors = undefined.into_iter().take(limits::DIAGNOSTICS - self.errors.len()).map(|span| {
            let (name, defined) = (self.lex.slice(span), places().flatten().map(|span| self.lex.slice(span)));
            error(span, format!("{name} is never defined")).suggest(name, defined.filter(|name| name.starts_with('@')))
        });
        self.errors.extend(errors.collect::<Vec<_>>());
    }
}
