//! The ids of a text. `%42` keeps its number; `%name` gets a free one once the whole text has been read.

use foldhash::HashMap;

use super::number::parse_digits;
use super::{error_at, excerpt};
use crate::binary::ByNumber;
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::ImportedSet;
use crate::ir::Scalar;
use crate::limits;

/// What later instructions need to know of an id in order to be read.
#[derive(Clone, Copy, Default)]
pub enum Known {
    #[default]
    Nothing,
    /// A scalar type, or a value of one.
    Scalar(Scalar),
    Import(ImportedSet),
    /// Its definition has an error, so what follows from that is not reported again.
    Broken,
}

pub struct Entry {
    /// Its definition, or until then its first use.
    pub span: Span,
    /// Zero for a named id that has no number yet.
    pub number: u32,
    pub is_defined: bool,
    pub known: Known,
}

#[derive(Default)]
pub struct Ids<'t> {
    pub entries: Vec<Entry>,
    /// One more than each number's place in `entries`, or zero.
    numbered: ByNumber<u32>,
    named: HashMap<&'t [u8], u32>,
}

impl<'t> Ids<'t> {
    /// The place in `entries` of the id spelt `text`, with its `%`.
    #[inline]
    pub fn find_or_add(&mut self, text: &'t [u8], span: Span) -> Result<usize, Diagnostic> {
        let name = &text[1..];
        let number = match name {
            [b'1'..=b'9', ..] => parse_digits(name, 10).filter(|&number| number < limits::ID_BOUND.into()),
            _ => None,
        };
        let number = number.map_or(0, |number| number as u32);
        let place = match self.numbered.get_mut(number) {
            Some(place) if number > 0 => place,
            _ => self.named.entry(name).or_default(),
        };
        if *place == 0 {
            if name.is_empty() || !name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_.-$".contains(byte)) {
                let message = format!("`{}` is not an id: a name has only letters, digits and `_`", excerpt(text));
                return Err(error_at(span, message));
            }
            self.entries.push(Entry { span, number, is_defined: false, known: Known::Nothing });
            *place = self.entries.len() as u32;
        }
        Ok(*place as usize - 1)
    }

    /// Numbers the named ids in order of first mention, and returns where each number is spelt.
    pub fn assign_numbers(&mut self) -> ByNumber<Span> {
        let mut free = (1..).filter(|&number| self.numbered.of(number) == 0);
        let mut spans = ByNumber::default();
        for entry in &mut self.entries {
            if entry.number == 0 {
                entry.number = free.next().expect("there are more numbers than names");
            }
            spans.set(entry.number, entry.span);
        }
        spans
    }

    pub fn undefined(&self, source: &[u8]) -> Vec<Diagnostic> {
        // Each suggestion looks at every name.
        const SUGGESTIONS: usize = 20;
        let spelling = |entry: &Entry| str::from_utf8(&source[entry.span.range()]).unwrap_or_default();
        let undefined = self.entries.iter().filter(|entry| !entry.is_defined).take(limits::DIAGNOSTICS);
        let report = |(count, entry): (usize, &Entry)| {
            let name = spelling(entry);
            let error = error_at(entry.span, format!("{} is never defined", excerpt(name.as_bytes())));
            if count >= SUGGESTIONS || name[1..].starts_with(|c: char| c.is_ascii_digit()) {
                return error;
            }
            error.suggest(name, self.entries.iter().filter(|entry| entry.is_defined).map(spelling))
        };
        undefined.enumerate().map(report).collect()
    }
}
