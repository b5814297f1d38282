//! Reads `loc(…)` as `OpLine`, and finds attribute aliases, which MLIR prints after the ops that use them.

use foldhash::HashMap;

use super::cursor::Cursor;
use super::{Outcome, Parser, error};
use crate::diagnostic::Span;
use crate::grammar::Opcode;
use crate::ir::Id;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum ReadAs {
    File,
    Line,
}

#[derive(Default)]
pub(super) struct Aliases<'t> {
    /// Where each alias's value starts. Made on first use.
    offsets: Option<HashMap<&'t str, usize>>,
    /// What an alias came to, in each way that it was read.
    resolved: HashMap<(&'t str, ReadAs), Id>,
    last_line: Id,
    /// The last location that started with an alias, as it was written. The next op often has the same.
    last_written: Option<(&'t str, Id)>,
}

fn find_aliases(text: &str, from: usize) -> HashMap<&str, usize> {
    let starts_line =
        |&at: &usize| matches!(text[..at].trim_end_matches([' ', '\t', '\u{feff}']).as_bytes(), [] | [.., b'\n']);
    let starts = memchr::memchr_iter(b'#', &text.as_bytes()[from..]).map(|at| from + at).filter(starts_line);
    let definition = |at| {
        let mut cursor = Cursor::new(text, at);
        let name = cursor.name().ok()?;
        cursor.eat(b'=').then_some((name, cursor.at))
    };
    starts.filter_map(definition).collect()
}

impl<'t> Parser<'t> {
    /// Reads the value of the alias that was just used at `start`.
    pub(super) fn attribute_alias<T>(
        &mut self,
        name: &'t str,
        start: usize,
        read: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let span = Span::new(start, start + name.len());
        let offsets =
            self.attribute_aliases.offsets.get_or_insert_with(|| find_aliases(self.lex.text, self.part_start));
        let Some(&offset) = offsets.get(name) else {
            return Err(Box::new(
                error(span, format!("the alias `{name}` is not defined")).suggest(name, offsets.keys()),
            ));
        };
        // Aliases may use each other, so a few lines could stand for more than any memory holds.
        let size = Cursor::new(self.lex.text, offset).skip_value()?.len();
        let remaining = self.expansion_budget.checked_sub(size);
        self.expansion_budget = remaining.ok_or_else(|| error(span, "aliases expand to too much text"))?;
        self.revisit(offset, read)
    }

    fn cached_alias(&mut self, name: &'t str, start: usize, read_as: ReadAs) -> Outcome<Id> {
        if let Some(&id) = self.attribute_aliases.resolved.get(&(name, read_as)) {
            return Ok(id);
        }
        let read = if read_as == ReadAs::File { Self::id } else { Self::location };
        let id = self.nested(|p| p.attribute_alias(name, start, read))?;
        self.attribute_aliases.resolved.insert((name, read_as), id);
        Ok(id)
    }

    /// The line that a trailing `loc(…)` gives, if there is one and it names a file.
    #[inline(always)]
    pub(super) fn location(&mut self) -> Outcome<Id> {
        if self.lex.peek() == b'l' { self.likely_location() } else { Ok(Id::NONE) }
    }

    fn likely_location(&mut self) -> Outcome<Id> {
        let start = self.lex.at;
        if let Some((_, line)) = self.attribute_aliases.last_written.filter(|last| self.lex.eat_exactly(last.0)) {
            return Ok(line);
        } else if !self.lex.eat_call("loc") {
            return Ok(Id::NONE);
        }
        let (is_aliased, line) = (self.lex.peek() == b'#', self.nested(Self::location_body)?);
        self.lex.expect(b')')?;
        self.attribute_aliases.last_written = is_aliased.then(|| (self.lex.slice(self.lex.since(start)), line));
        Ok(line)
    }

    /// Moves past the location of something that cannot have a line.
    pub(super) fn skip_location(&mut self) -> Outcome<()> {
        if self.lex.eat_call("loc") { self.lex.skip_value().and_then(|_| self.lex.expect(b')')) } else { Ok(()) }
    }

    /// Of a location made of several, the first that names a file counts.
    fn location_body(&mut self) -> Outcome<Id> {
        let start = self.lex.at;
        let inner = |p: &mut Self| p.nested(Self::location_body);
        if self.lex.eat_text("unknown") {
            return Ok(Id::NONE);
        } else if self.lex.eat_call("callsite") {
            let (callee, (), caller) = (inner(self)?, self.lex.expect_text("at")?, inner(self)?);
            return self.lex.expect(b')').map(|()| callee.some().unwrap_or(caller));
        } else if self.lex.eat_text("fused") {
            if self.lex.peek() == b'<' {
                self.lex.finish_token(self.lex.end_of_brackets(self.lex.at)?);
            }
            self.lex.expect(b'[')?;
            return Ok(self.collect_until(b']', inner)?.into_iter().find_map(Id::some).unwrap_or_default());
        }
        let file = match self.lex.peek() {
            b'#' => match self.lex.name()? {
                name if self.lex.peek() == b':' => self.cached_alias(name, start, ReadAs::File)?,
                name => return self.cached_alias(name, start, ReadAs::Line),
            },
            b'"' => match self.lex.string()? {
                path if self.lex.peek() == b':' => self.module.string(&path),
                _ if self.lex.eat(b'(') => return inner(self).and_then(|line| self.lex.expect(b')').map(|()| line)),
                _ => return Ok(Id::NONE),
            },
            _ => self.id()?,
        };
        self.line_in(file, start)
    }

    fn line_in(&mut self, file: Id, start: usize) -> Outcome<Id> {
        self.lex.expect(b':')?;
        let line = self.literal()?;
        let column = if self.lex.eat(b':') { self.literal()? } else { 0 };
        if self.lex.eat_text("to") {
            self.lex.skip_value()?;
        }
        if self.module.words(self.attribute_aliases.last_line) != [file.0, line, column] {
            let op =
                self.module.add(Opcode::Line, Id::NONE, self.scratch.clear().id(file).literal(line).literal(column));
            self.attribute_aliases.last_line = self.first_seen(op, start);
        }
        Ok(self.attribute_aliases.last_line)
    }
}
