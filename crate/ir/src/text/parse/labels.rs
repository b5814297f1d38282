//! The names of blocks. A label means the block of that name in the nearest region around it that has one.

use foldhash::HashMap;
use spvlab_module::text::SpanMap;

use super::{Outcome, Parser, defined_twice, error};
use crate::diagnostic::Span;
use crate::grammar::Opcode;
use crate::ir::{Id, Operands};
use crate::sort::sort_by_number;
use crate::text::spelling::name_behind;

/// The labels that are used or defined directly in a region. Until one is defined, its op is [`Opcode::MISSING`] and
/// its key is its first use.
pub(super) type Labels = SpanMap<Id>;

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
        let id = region.labels.entry(name, self.lex.text.as_bytes(), || self.module.reserve()).1;
        Ok(self.mention(name, id))
    }

    pub(super) fn define_label(&mut self) -> Outcome<Id> {
        let span = self.label_name()?;
        let (name, region) = (self.lex.slice(span), self.body.regions.last_mut().expect("inside a function"));
        let &mut (ref mut place, id) = region.labels.entry(span, self.lex.text.as_bytes(), || self.module.reserve());
        if self.module.opcode(id) == Opcode::Label {
            return Err(defined_twice(name, span, *place));
        }
        *place = span;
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
        for &(name, inner) in labels.iter() {
            match self.body.regions.last_mut() {
                _ if self.module.opcode(inner) == Opcode::Label => {}
                None => lost.push((name, inner)),
                Some(outer) => {
                    let meant = outer.labels.entry(name, self.lex.text.as_bytes(), || inner).1;
                    self.forward(inner, meant);
                }
            }
        }
        if !lost.is_empty() {
            self.find_labels_anywhere(lost);
        }
        labels.clear(32);
        self.body.spare_labels.push(labels);
    }

    /// Last of all, a label may be any that is the only one of its name in the function.
    #[cold]
    fn find_labels_anywhere(&mut self, mut lost: Vec<(Span, Id)>) {
        let mut defined: HashMap<&str, Option<Id>> = HashMap::default();
        for label in std::mem::take(&mut self.body.defined_labels) {
            let name = self.revisit(self.module.position(label) as usize, |p| p.lex.name());
            defined.entry(name.expect("read before")).and_modify(|only| *only = None).or_insert(Some(label));
        }
        sort_by_number(&mut lost, |(span, _)| span.start.into());
        for (span, stand_in) in lost {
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
