//! The names of values.
//!
//! MLIR's values end with their region, and it reuses their names. Ours may be used wherever they dominate. Both hold
//! under one rule: a name from a closed region stays good until it is defined again.

use foldhash::HashMap;
use spvlab_module::text::SpanMap;

use super::{Outcome, Parser, defined_twice, error};
use crate::diagnostic::Span;
use crate::ir::Id;
use crate::limits;
use crate::sort::sort_by_number;
use crate::text::spelling::name_behind;

/// A value's name, with its number if it is one of several results: `%pair#1`.
#[derive(Clone, Copy)]
pub(super) struct Name {
    /// Where its text ends, before any number.
    text_end: u32,
    pub number: u32,
    /// The `N` of `%N`.
    pub count: Option<u32>,
    pub span: Span,
}

impl Name {
    fn text(self, source: &str) -> &str {
        &source[self.span.start as usize..self.text_end as usize]
    }

    pub fn with_number(self, number: u32) -> Name {
        Name { number, ..self }
    }
}

#[derive(Clone, Copy, Default)]
struct Binding {
    /// [`Id::NONE`] until it is defined.
    id: Id,
    region: u32,
    /// What uses got while the name had no definition in an open region.
    stand_in: Id,
    /// Of the first of those uses, or else of the definition.
    offset: u32,
}

#[derive(Default)]
struct Bindings<'t> {
    /// `%0`, `%1` and so on. Most values are such.
    counted: Vec<Binding>,
    named: SpanMap<Binding>,
    /// `%pair#1` and so on.
    further_results: HashMap<(&'t str, u32), Binding>,
    /// Where the function starts.
    start: u32,
    /// Whether a number went to `named`, so that `counted` must not grow to meet it.
    has_gap: bool,
}

impl<'t> Bindings<'t> {
    #[inline(always)]
    fn of(&mut self, name: &Name, source: &'t str) -> &mut Binding {
        match (name.count, name.number) {
            (Some(count), 0) if (count as usize) < self.counted.len() || self.count_up_to(count, name.span) => {
                &mut self.counted[count as usize]
            }
            _ => self.of_named(name, source),
        }
    }

    /// Refuses a number that is higher than the text so far could have counted to, so that memory follows the text.
    #[inline(never)]
    fn count_up_to(&mut self, count: u32, at: Span) -> bool {
        self.has_gap |= count > at.start.saturating_sub(self.start) / 8;
        if !self.has_gap {
            self.counted.resize(count as usize + 64, Binding::default());
        }
        !self.has_gap
    }

    #[inline(never)]
    fn of_named(&mut self, name: &Name, source: &'t str) -> &mut Binding {
        let place = Span { end: name.text_end, ..name.span };
        match name.number {
            0 => &mut self.named.entry(place, source.as_bytes(), Binding::default).1,
            number => self.further_results.entry((name.text(source), number)).or_default(),
        }
    }

    fn all(&self) -> impl Iterator<Item = &Binding> {
        self.counted.iter().chain(self.named.iter().map(|(_, binding)| binding)).chain(self.further_results.values())
    }

    fn clear(&mut self, start: usize) {
        self.counted.clear();
        self.named.clear(512);
        self.further_results = HashMap::default();
        (self.start, self.has_gap) = (start as u32, false);
    }
}

#[derive(Default)]
pub(super) struct Values<'t> {
    bindings: Bindings<'t>,
    /// Each region of this function so far: the offset at which it opened, or nothing once it is closed.
    regions: Vec<Option<u32>>,
    open: Vec<u32>,
    has_stand_ins: bool,
    /// Whether an error may have hidden some definitions.
    pub is_incomplete: bool,
}

impl Values<'_> {
    pub fn open_region(&mut self, offset: usize) {
        self.open.push(self.regions.len() as u32);
        self.regions.push(Some(offset as u32));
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
    #[inline(always)]
    pub(super) fn value_name(&mut self) -> Outcome<Name> {
        if self.lex.peek() != b'%' {
            return Err(self.lex.unexpected("a value"));
        }
        let (start, count) = (self.lex.at, self.lex.numbered_value());
        if count.is_none() {
            self.lex.skip_name()?;
        }
        let text_end = self.lex.last_end as u32;
        let number = if self.lex.touches(b'#') && self.lex.eat(b'#') { self.literal()? } else { 0 };
        Ok(Name { text_end, number, count, span: Span::new(start, self.lex.last_end) })
    }

    #[cold]
    fn name_at(&mut self, offset: u32) -> Span {
        self.revisit(offset as usize, Self::value_name).expect("a name that was read before").span
    }

    /// A use of a value.
    #[inline]
    pub(super) fn value(&mut self) -> Outcome<Id> {
        let name @ Name { span, .. } = self.value_name()?;
        let binding = self.values.bindings.of(&name, self.lex.text);
        let id = if Values::is_visible(&self.values.regions, binding) {
            binding.id
        } else {
            self.values.has_stand_ins = true;
            if binding.stand_in == Id::NONE {
                (binding.stand_in, binding.offset) = (self.module.reserve(), span.start);
            }
            binding.stand_in
        };
        Ok(self.mention(span, id))
    }

    /// Defines a name as `id`, or if that is none as a new id, which is returned.
    pub(super) fn bind(&mut self, name: &Name, id: Option<Id>) -> Id {
        let region = self.values.open.last().copied().unwrap_or(u32::MAX);
        let opened = self.values.regions.get(region as usize).copied().flatten().unwrap_or(0);
        let id = id.unwrap_or_else(|| self.module.reserve());
        self.recorder.definition(name.span, id);
        let old = std::mem::replace(
            self.values.bindings.of(name, self.lex.text),
            Binding { id, region, stand_in: Id::NONE, offset: name.span.start },
        );
        if Values::is_visible(&self.values.regions, &old) {
            let first = self.name_at(old.offset);
            self.report(defined_twice(name.text(self.lex.text), name.span, first));
        } else if let Some(stand_in) = old.stand_in.some() {
            self.forward(stand_in, if old.id == Id::NONE || old.offset > opened { id } else { old.id });
        }
        id
    }

    /// Defines a name as a new id, and gives that the `OpName` which the name stands for.
    #[inline]
    pub(super) fn define_value(&mut self, name: &Name) -> Outcome<Id> {
        let id = self.bind(name, None);
        if name.count.is_none()
            && let Some(real) = name_behind(&Self::spelling_of(name.text(self.lex.text), name.span)?)
        {
            self.name(id, real, name.span);
        }
        Ok(id)
    }

    /// Ends a function's names: settles the uses that are still open, and reports those that have no definition.
    pub(super) fn close_value_scope(&mut self) {
        let mut bindings = std::mem::take(&mut self.values.bindings);
        let mut undefined = Vec::new();
        let to_settle = self.values.has_stand_ins.then(|| bindings.all());
        for binding in to_settle.into_iter().flatten() {
            match (binding.stand_in.some(), binding.id.some()) {
                (Some(stand_in), Some(id)) => self.forward(stand_in, id),
                (Some(_), None) if !self.values.is_incomplete => undefined.push(binding.offset),
                _ => {}
            }
        }
        sort_by_number(&mut undefined, |&offset| offset.into());
        for offset in undefined.into_iter().take(limits::DIAGNOSTICS - self.errors.len()) {
            let span = self.name_at(offset);
            let name = self.lex.slice(span);
            // Every number is near another, so none is worth suggesting.
            let is_a_word = |name: &&str| !name[1..].starts_with(|first: char| first.is_ascii_digit());
            let defined = bindings
                .named
                .iter()
                .filter(|(_, binding)| binding.id != Id::NONE)
                .map(|&(place, _)| self.lex.slice(place))
                .filter(is_a_word);
            self.report(Box::new(error(span, format!("{name} is never defined")).suggest(name, defined)));
        }
        bindings.clear(self.lex.at);
        self.values = Values { bindings, ..Values::default() };
    }
}
