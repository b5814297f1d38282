//! Finds all the places that spell one name.
//!
//! Values and labels are told apart by the parser's source map, since one spelling may mean several things in a
//! function. Symbols and aliases have one meaning in a module, so their spelling is enough, and that also finds them
//! inside types and attributes.

use spvlab_ir::diagnostic::Span;
use spvlab_ir::ir::Id;
use spvlab_ir::text::SEPARATOR;

use super::Located;
use crate::subject::{Subject, sorted, within};
use crate::tokens::{Token, TokenKind};

pub(super) struct Name<'t> {
    pub token: Token<'t>,
    /// None for an attribute alias, and for a name that is never defined.
    pub id: Id,
    /// In order, each with whether it is a definition.
    pub places: Vec<Located<bool>>,
}

impl<'d> Subject<'d> {
    /// The token that an offset is in or just after. Punctuation doesn't count.
    pub(super) fn token_at(&self, offset: u32) -> Option<Token<'d>> {
        let near = self.tokens(self.line_around(offset)).take_while(|token| token.span.start <= offset);
        near.filter(|token| offset <= token.span.end && token.kind != TokenKind::Mark).last()
    }

    pub(super) fn name_at(&self, offset: u32) -> Option<Name<'d>> {
        let token = self.token_at(offset)?;
        let places = match token.sigil()? {
            b'%' | b'^' => self.local_places(token),
            b'!' | b'#' if token.text.contains('.') => return None,
            _ => self.global_places(token),
        };
        let defined = places.iter().find(|(_, is_definition)| *is_definition);
        let mention =
            self.ids_at(token.span).chain(defined.into_iter().flat_map(|(span, _)| self.ids_at(*span))).next();
        (!places.is_empty()).then(|| Name { token, id: mention.unwrap_or_default(), places })
    }

    fn ids_at(&self, span: Span) -> impl Iterator<Item = Id> {
        let mentions = within(&self.map.definitions, span).iter().chain(within(&self.map.uses, span));
        mentions.map(|mention| mention.id).filter(|&id| !self.module.opcode(id).is_annotation())
    }

    fn local_places(&self, token: Token) -> Vec<Located<bool>> {
        let scope = self.scope_at(token.span.start);
        let length = token.span.end - token.span.start;
        let is_spelled = |span: Span| self.tokens(span).next().is_some_and(|first| first.text == token.text);
        let definitions = within(&self.map.definitions, scope);
        // `%pair:2` defines several values in one place.
        let mut ids: Vec<Id> = self.ids_at(token.span).collect();
        if let Some(defined) = definitions.iter().find(|it| ids.contains(&it.id) && is_spelled(it.span)) {
            ids.extend(self.ids_at(Span { end: defined.span.start + 1, ..defined.span }));
        }
        let mut starts = Vec::new();
        for (mentions, is_use) in [(definitions, 0), (within(&self.map.uses, scope), 1)] {
            let found = mentions.iter().filter(|it| ids.contains(&it.id) && is_spelled(it.span));
            starts.extend(found.map(|it| (it.span.start, is_use)));
        }
        starts = sorted(starts);
        starts.dedup_by_key(|(start, _)| *start);
        starts.into_iter().map(|(start, is_use)| (Span { start, end: start + length }, is_use == 0)).collect()
    }

    fn global_places(&self, token: Token) -> Vec<Located<bool>> {
        let part = self.part_around(token.span.start);
        let mut places = Vec::new();
        let mut searched = part.start;
        for found in memchr::memmem::find_iter(self.slice(part).as_bytes(), token.text) {
            if part.start + (found as u32) < searched {
                continue;
            }
            let line = self.line_around(part.start + found as u32);
            for (at, same) in self.tokens(line).enumerate().filter(|(_, it)| it.text == token.text) {
                let is_assigned = at == 0 && self.text[same.span.end as usize..].trim_start().starts_with('=');
                places.push((same.span, is_assigned || !within(&self.map.definitions, same.span).is_empty()));
            }
            searched = line.end;
        }
        places
    }

    /// The text between the separators of a file of several modules.
    pub(super) fn part_around(&self, offset: u32) -> Span {
        let mut part = Span::new(0, self.text.len());
        for start in memchr::memmem::find_iter(self.text.as_bytes(), SEPARATOR).map(|start| start as u32) {
            match self.slice(self.line_around(start)).trim() == SEPARATOR {
                true if start <= offset => part.start = start,
                true => return Span { end: start, ..part },
                false => {}
            }
        }
        part
    }
}

impl Name<'_> {
    /// The last definition up to the name, or else the first.
    pub fn definition(&self) -> Option<Span> {
        let definitions = || self.places.iter().filter(|(_, is_definition)| *is_definition).map(|(span, _)| *span);
        definitions().rfind(|span| span.start <= self.token.span.start).or_else(|| definitions().next())
    }
}

/// Each place that spells the name at an offset, and whether it defines it.
pub fn references(subject: &Subject, offset: u32) -> Vec<Located<bool>> {
    subject.name_at(offset).map(|name| name.places).unwrap_or_default()
}

/// From a use, its definition. From the definition of a global's address, that global.
pub fn definition(subject: &Subject, offset: u32) -> Option<Span> {
    let name = subject.name_at(offset)?;
    let definition = name.definition()?;
    let global = subject.name_of(name.id).filter(|&span| subject.slice(span).starts_with('@'));
    Some(global.filter(|_| definition == name.token.span).unwrap_or(definition))
}
