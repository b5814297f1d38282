//! Builds the source map as the text is read, if one is wanted.

use crate::diagnostic::{Place, Span};
use crate::ir::Id;
use crate::sort::sort_by_number;
use crate::text::{Mention, SourceMap};

#[derive(Default)]
pub(super) struct Recorder {
    is_on: bool,
    pub map: SourceMap,
    /// Uses that were read out of turn, such as attributes. Kept apart, they need a merge at the end and no sort.
    late_uses: Vec<Mention>,
}

impl Recorder {
    pub fn new(is_on: bool) -> Recorder {
        Recorder { is_on, ..Recorder::default() }
    }

    pub fn expect_lines(&mut self, lines: usize) {
        if self.is_on {
            self.map.uses.reserve(3 * lines);
            self.map.definitions.reserve(lines);
            self.map.statements.reserve(lines);
        }
    }

    #[inline(always)]
    pub fn statement(&mut self, span: Span) {
        if self.is_on {
            self.map.statements.push(span);
        }
    }

    #[inline(always)]
    pub fn definition(&mut self, span: Span, id: Id) {
        if self.is_on {
            self.map.definitions.push(Mention { span, id });
        }
    }

    #[inline(always)]
    pub fn mention(&mut self, span: Span, id: Id) {
        if self.is_on {
            self.record_use(span, id);
        }
    }

    fn record_use(&mut self, span: Span, id: Id) {
        let is_late = self.map.uses.last().is_some_and(|last| last.span.start > span.start);
        if is_late { &mut self.late_uses } else { &mut self.map.uses }.push(Mention { span, id });
    }

    pub fn replace_ids(&mut self, replacement: impl Fn(Id) -> Id) {
        let mentions = self.map.uses.iter_mut().chain(&mut self.late_uses).chain(&mut self.map.definitions);
        mentions.for_each(|mention| mention.id = replacement(mention.id));
    }

    /// Puts every list in text order.
    pub fn sort(&mut self) {
        let (uses, mut late) = (&mut self.map.uses, std::mem::take(&mut self.late_uses));
        sort_by_number(&mut late, |mention| mention.span.start.into());
        let mut unmoved = uses.len();
        uses.extend_from_slice(&late);
        for (before, &mention) in late.iter().enumerate().rev() {
            let later = uses[..unmoved].iter().rev().take_while(|it| it.span.start > mention.span.start).count();
            let place = unmoved - later;
            uses.copy_within(place..unmoved, place + before + 1);
            (uses[place + before], unmoved) = (mention, place);
        }
        self.map.definitions.sort_by_key(|mention| mention.span.start);
        if !self.map.statements.is_sorted() {
            sort_by_number(&mut self.map.statements, |&span| Place::Text(span).rank());
        }
    }
}
