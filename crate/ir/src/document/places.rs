//! Finds the place in an input that an op or a word came from.

use super::{Document, Origin, Spelling};
use crate::diagnostic::{Diagnostic, Place};
use crate::finding::Finding;
use crate::ir::Id;

impl Spelling<'_> {
    fn place_of_word(&self, offset: u32) -> Place {
        let span = match self {
            Spelling::Binary(_) => return Place::Word(offset),
            Spelling::Assembly(assembled) => assembled.span_of_word(offset),
            Spelling::Hex(hex) => hex.spans.get(offset as usize).or(hex.spans.last()).copied(),
        };
        span.map_or(Place::File, Place::Text)
    }

    /// Moves a diagnostic from its word to the text that spells that word.
    pub(super) fn relocate(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        for place in
            [&mut diagnostic.place].into_iter().chain(diagnostic.related.as_mut().map(|related| &mut related.0))
        {
            if let Place::Word(offset) = *place {
                *place = self.place_of_word(offset);
            }
        }
        diagnostic
    }
}

impl Document<'_> {
    /// Where an op stands in the input; where it mentions `culprit`, if it does.
    pub fn place_of(&self, op: Id, culprit: Option<Id>) -> Place {
        let position = self.module.position(op);
        match &self.origin {
            _ if let Some(map) = self.source_map() => {
                // What is wrong with the module as a whole is shown on its first line.
                let op = op.some().or(self.module.memory_model.first().copied()).unwrap_or_default();
                let statement = map.statement_at(position);
                let mention =
                    statement.zip(culprit).and_then(|(statement, culprit)| map.mention_in(statement, culprit));
                mention.or_else(|| map.span_of(&self.module, op)).map_or(Place::File, Place::Text)
            }
            Origin::Unreadable(_) | Origin::Text { .. } => Place::File,
            Origin::Words { .. } if position == 0 => Place::File,
            Origin::Words { spelling, numbers, .. } => match (spelling, spelling.place_of_word(position), culprit) {
                (Spelling::Assembly(assembled), Place::Text(line), Some(culprit)) => {
                    Place::Text(assembled.mention(self.input, line, numbers.of(culprit).unwrap_or(0)).unwrap_or(line))
                }
                (_, place, _) => place,
            },
        }
    }

    /// Gives a finding its place in the input, and its fixes.
    pub fn diagnose(&self, finding: Finding) -> Diagnostic {
        let mut diagnostic = Diagnostic::new(self.place_of(finding.op, finding.culprit), finding.message);
        diagnostic.related = finding.related.map(|(op, note)| (self.place_of(op, None), note));
        if let Some((text, map)) = self.mapped_text() {
            diagnostic
                .fixes
                .extend(finding.requirements.into_iter().filter_map(|requirement| map.fix_for(text, requirement)));
        }
        diagnostic
    }
}
