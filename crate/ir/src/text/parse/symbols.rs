//! The names of module-level things, which may be used before they are defined.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};
use spvlab_module::text::SpanMap;

use super::nodes::{Node, Value};
use super::{Meaning, Outcome, Parser, defined_twice, error};
use crate::diagnostic::Span;
use crate::ir::Id;
use crate::limits;
use crate::sort::sort_by_number;
use crate::text::spelling::name_behind;

pub(super) struct Symbol<'t> {
    pub spelling: Cow<'t, [u8]>,
    pub span: Span,
}

#[derive(Default)]
pub(super) struct Symbols {
    meanings: SpanMap<Meaning>,
    /// By offset, the spelling of each key that is not just the text in its marks, as one with an escape is not.
    not_plain: HashMap<u32, Vec<u8>>,
}

impl Symbols {
    pub fn ids(&self) -> HashSet<Id> {
        self.meanings.iter().map(|(_, symbol)| symbol.id).collect()
    }
}

/// The `name` of `@name`, `@"name"` or `"name"`.
fn without_marks(written: &[u8]) -> &[u8] {
    match written {
        [b'@', b'"', quoted @ .., _] | [b'"', quoted @ .., _] => quoted,
        bare => &bare[1..],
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

    /// Notes a use or a definition. Returns what was known of the symbol before.
    #[inline]
    fn meet(&mut self, Symbol { spelling, span }: &Symbol, defines: bool) -> (Span, Meaning) {
        let Symbols { meanings, not_plain } = &mut self.symbols;
        let plain = |span: Span| without_marks(&self.lex.text.as_bytes()[span.range()]);
        let spelling_at = |span: Span| not_plain.get(&span.start).map_or_else(|| plain(span), Vec::as_slice);
        let unknown = || Meaning { id: self.module.reserve(), is_defined: false };
        let entry = meanings.entry_spelled(*span, spelling, spelling_at, unknown);
        let before @ (_, meaning) = *entry;
        if defines && !meaning.is_defined {
            *entry = (*span, Meaning { is_defined: true, ..meaning });
        }
        if entry.0 == *span && plain(*span) != &**spelling {
            not_plain.insert(span.start, spelling.to_vec());
        }
        before
    }

    /// A use of a symbol.
    pub(super) fn symbol(&mut self) -> Outcome<Id> {
        let symbol = self.symbol_name()?;
        let (_, Meaning { id, .. }) = self.meet(&symbol, false);
        Ok(self.mention(symbol.span, id))
    }

    /// The id for a symbol's op, with the `OpName` that the symbol stands for.
    pub(super) fn define_symbol(&mut self, symbol: Symbol<'t>) -> Id {
        let span = symbol.span;
        let id = match self.meet(&symbol, true) {
            (first, Meaning { is_defined: true, .. }) => {
                self.report(defined_twice(self.lex.slice(span), span, first));
                self.module.reserve()
            }
            (_, Meaning { id, .. }) => id,
        };
        if let Some(name) = name_behind(&symbol.spelling) {
            self.name(id, name, span);
        }
        self.recorder.definition(span, id);
        id
    }

    pub(super) fn report_undefined_symbols(&mut self) {
        let places =
            |is_defined| self.symbols.meanings.iter().filter(move |it| it.1.is_defined == is_defined).map(|it| it.0);
        let mut undefined: Vec<Span> = places(false).collect();
        sort_by_number(&mut undefined, |span| span.start.into());
        let errors = undefined.into_iter().take(limits::DIAGNOSTICS - self.errors.len()).map(|span| {
            let (name, defined) = (self.lex.slice(span), places(true).map(|span| self.lex.slice(span)));
            error(span, format!("{name} is never defined")).suggest(name, defined.filter(|name| name.starts_with('@')))
        });
        self.errors.extend(errors.collect::<Vec<_>>());
    }
}
