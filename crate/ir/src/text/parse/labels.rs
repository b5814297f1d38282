//! The names of blocks. A label means the block of that name in the nearest region around it that has one.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use hashbrown::HashTable;
use spvlab_module::text::token::Token;

use super::{Outcome, Parser, defined_twice, error};
use crate::diagnostic::Span;
use crate::grammar::Opcode;
use crate::ir::{Id, Operands};
use crate::sort::sort_by_number;
use crate::text::spelling::name_behind;

/// Its op is [`Opcode::MISSING`] until it is defined.
#[derive(Clone, Copy)]
struct Label {
    id: Id,
    /// Where it is defined, or until then where it was first used.
    name: Span,
}

/// The labels that are used or defined directly in a region.
#[derive(Default)]
pub(super) struct Labels {
    named: HashTable<Label>,
    hasher: RandomState,
}

impl Labels {
    /// The label of this name, which gets `new_id` if there is none yet.
    #[inline]
    fn of(&mut self, name: Span, text: &str, new_id: impl FnOnce() -> Id) -> &mut Label {
        let token = |name: Span| Token(&text[name.range()]);
        let (wanted, hash) = (token(name), |label: &Label| self.hasher.hash_one(token(label.name)));
        let entry = self.named.entry(self.hasher.hash_one(wanted), |label| token(label.name) == wanted, hash);
        entry.or_insert_with(|| Label { id: new_id(), name }).into_mut()
    }
}

impl Parser<'_> {
    fn label_name(&mut self) -> Outcome<Span> {
        if self.lex.peek() != b'^' || !self.is_in_function() {
            return Err(self.lex.unexpected(if self.is_in_function() { "a label such as `^merge`" } else { "an op" }));
        }
        self.spanned(|p| p.lex.skip_name()).map(|((), span)| span)
    }

    pub(super) fn label_use(&mut self) -> Outcome<Id> {
        let name = self.label_name()?;
        let region = self.body.regions.last_mut().expect("inside a function");
        let id = region.labels.of(name, self.lex.text, || self.module.reserve()).id;
        Ok(self.mention(name, id))
    }

    pub(super) fn define_label(&mut self) -> Outcome<Id> {
        let span = self.label_name()?;
        let (name, region) = (self.lex.slice(span), self.body.regions.last_mut().expect("inside a function"));
        let label = region.labels.of(span, self.lex.text, || self.module.reserve());
        if self.module.opcode(label.id) == Opcode::Label {
            return Err(defined_twice(name, span, label.name));
        }
        label.name = span;
        let id = label.id;
        self.body.defined_labels.push(id);
        self.module.define(id, Opcode::Label, Id::NONE, &Operands::new());
        self.module.set_position(id, span.start);
        self.recorder.definition(span, id);
        // Only a label in quotes is a name: the others are roles.
        if name.ends_with('"')
            && let Some(real) = name_behind(&Self::spelling_of(name, span)?)
        {
            self.name(id, real, span);
        }
        Ok(id)
    }

    /// Ends the labels of a region that was just closed. One that it uses but does not define belongs further out.
    pub(super) fn pass_labels_outward(&mut self, mut labels: Labels) {
        let mut lost = Vec::new();
        for inner in labels.named.drain() {
            match self.body.regions.last_mut() {
                _ if self.module.opcode(inner.id) == Opcode::Label => {}
                None => lost.push(inner),
                Some(outer) => {
                    let meant = outer.labels.of(inner.name, self.lex.text, || inner.id).id;
                    self.forward(inner.id, meant);
                }
            }
        }
        if !lost.is_empty() {
            self.find_labels_anywhere(lost);
        }
        // Draining takes time in line with the capacity, which one large region must not leave to all the rest.
        if labels.named.capacity() < 32 {
            self.body.spare_labels.push(labels);
        }
    }

    /// Last of all, a label may be any that is the only one of its name in the function.
    #[cold]
    fn find_labels_anywhere(&mut self, mut lost: Vec<Label>) {
        let mut defined: HashMap<&str, Option<Id>> = HashMap::default();
        for label in std::mem::take(&mut self.body.defined_labels) {
            let name = self.revisit(self.module.position(label) as usize, |p| p.lex.name());
            defined.entry(name.expect("read before")).and_modify(|only| *only = None).or_insert(Some(label));
        }
        sort_by_number(&mut lost, |label| label.name.start.into());
        for Label { id: stand_in, name: span } in lost {
            let name = self.lex.slice(span);
            match defined.get(name) {
                Some(&Some(label)) => self.forward(stand_in, label),
                _ if !self.has_room_for_errors() => {}
                Some(None) => {
                    self.report(error(span, format!("several other regions have a block {name}, and this has none")))
                }
                None => {
                    self.report(Box::new(error(span, format!("{name} is never defined")).suggest(name, defined.keys())))
                }
            }
        }
    }
}
