//! The names of values.
//!
//! MLIR's values end with their region, and it reuses their names. Ours may be used wherever they dominate. Both hold
//! under one rule: a name from a closed region stays good until it is defined again.

use foldhash::HashMap;

use super::{Outcome, Parser, error};
use crate::diagnostic::{Place, Span};
use crate::ir::Id;
use crate::limits;
use crate::text::Mention;
use crate::text::spelling::name_behind;

/// A value's name, with its number if it is one of several results: `%pair#1`.
#[derive(Clone, Copy)]
pub(super) struct Name<'t> {
    pub text: &'t str,
    pub number: u32,
    pub span: Span,
}

#[derive(Clone, Copy)]
struct Binding {
    /// [`Id::NONE`] until it is defined.
    id: Id,
    /// The definition, or else the first use.
    span: Span,
    region: u32,
    /// What uses got while the name had no definition in an open region, and the offset of the first of them.
    stand_in: Option<(Id, u32)>,
}

#[derive(Default)]
pub(super) struct Values<'t> {
    bindings: HashMap<(&'t str, u32), Binding>,
    /// Each region of this function so far: the offset at which it opened, or nothing once it is closed.
    regions: Vec<Option<u32>>,
    open: Vec<u32>,
    has_stand_ins: bool,
    /// Whether an error may have hidden some definitions.
    pub is_incomplete: bool,
}

impl Values<'_> {
    /// Returns a number that no other region of the function has.
    pub fn open_region(&mut self, offset: usize) -> u32 {
        self.open.push(self.regions.len() as u32);
        self.regions.push(Some(offset as u32));
        self.regions.len() as u32 - 1
    }

    pub fn close_region(&mut self) {
        if let Some(region) = self.open.pop() {
            self.regions[region as usize] = None;
        }
    }

    fn is_visible(regions: &[Option<u32>], binding: &Binding) -> bool {
        binding.id != Id::NONE && regions.get(binding.region as usize).is_none_or(Option::is_some)
    }
}

impl<'t> Parser<'t> {
    #[inline]
    pub(super) fn value_name(&mut self) -> Outcome<Name<'t>> {
        if self.lex.peek() != b'%' {
            return Err(self.lex.unexpected("a value"));
        }
        let (start, text) = (self.lex.at, self.lex.name()?);
        let number = if self.lex.touches(b'#') && self.lex.eat(b'#') { self.literal()? } else { 0 };
        Ok(Name { text, number, span: self.lex.since(start) })
    }

    /// A use of a value.
    #[inline]
    pub(super) fn value(&mut self) -> Outcome<Id> {
        let Name { text, number, span } = self.value_name()?;
        let undefined = Binding { id: Id::NONE, span, region: 0, stand_in: None };
        let binding = self.values.bindings.entry((text, number)).or_insert(undefined);
        let id = if Values::is_visible(&self.values.regions, binding) {
            binding.id
        } else {
            self.values.has_stand_ins = true;
            binding.stand_in.get_or_insert_with(|| (self.module.reserve(), span.start)).0
        };
        Ok(self.mention(span, id))
    }

    /// Defines a name as `id`, or if that is none as a new id, which is returned.
    pub(super) fn bind(&mut self, name: Name<'t>, id: Option<Id>) -> Id {
        let region = self.values.open.last().copied().unwrap_or(u32::MAX);
        let opened = self.values.regions.get(region as usize).copied().flatten().unwrap_or(0);
        let id = id.unwrap_or_else(|| self.module.reserve());
        self.map.definitions.push(Mention { span: name.span, id });
        let Some(old) = self
            .values
            .bindings
            .insert((name.text, name.number), Binding { id, span: name.span, region, stand_in: None })
        else {
            return id;
        };
        if Values::is_visible(&self.values.regions, &old) {
            let twice = error(name.span, format!("{} is defined twice", name.text));
            self.report(Box::new(twice.related_to(Place::Text(old.span), "first defined here")));
        } else if let Some((stand_in, first_use)) = old.stand_in {
            self.forward(stand_in, if old.id == Id::NONE || first_use > opened { id } else { old.id });
        }
        id
    }

    /// Defines a name as a new id, and gives that the `OpName` which the name stands for.
    pub(super) fn define_value(&mut self, name: Name<'t>) -> Outcome<Id> {
        let id = self.bind(name, None);
        if let Some(real) = name_behind(&Self::spelling_of(name.text, name.span)?) {
            self.name(id, real, name.span);
        }
        Ok(id)
    }

    /// Ends a function's names: settles the uses that are still open, and reports those that have no definition.
    pub(super) fn close_value_scope(&mut self) {
        let mut bindings = std::mem::take(&mut self.values.bindings);
        let mut undefined = Vec::new();
        for (&(name, _), binding) in bindings.iter().take_while(|_| self.values.has_stand_ins).collect::<Vec<_>>() {
            match (binding.stand_in, binding.id.some()) {
                (Some((stand_in, _)), Some(id)) => self.forward(stand_in, id),
                (Some(_), None) if !self.values.is_incomplete => undefined.push((binding.span, name)),
                _ => {}
            }
        }
        undefined.sort_unstable();
        for (span, name) in undefined.into_iter().take(limits::DIAGNOSTICS - self.errors.len()) {
            // Every number is near another, so none is worth suggesting.
            let is_a_word = |name: &&str| !name[1..].starts_with(|first: char| first.is_ascii_digit());
            let defined =
                bindings.iter().filter(|(_, binding)| binding.id != Id::NONE).map(|(key, _)| key.0).filter(is_a_word);
            self.report(Box::new(error(span, format!("{name} is never defined")).suggest(name, defined)));
        }
        bindings.clear();
        // Clearing takes time in line with the capacity, which one large function must not leave to all the rest.
        bindings.shrink_to(256);
        self.values = Values { bindings, ..Values::default() };
    }
}
