//! Parses text into the IR, in one pass, with no syntax tree for ops.
//!
//! Only what the text itself promises is checked here: that names are defined, and that spelled types are the real
//! ones. An error costs the statement that holds it and nothing more, so that all errors are found in one go.

mod attributes;
mod blocks;
mod checks;
mod constants;
mod cursor;
mod dialects;
mod function;
mod generic;
mod labels;
mod locations;
mod module;
mod nodes;
mod operands;
mod recorder;
mod scope;
mod statement;
mod symbols;
mod types;

use foldhash::HashMap;
use spvlab_module::text::token::Token;

use super::source_map::SourceMap;
use crate::diagnostic::{Diagnostic, Place, Span};
use crate::grammar::{ExtSet, Version, Walker};
use crate::ir::{Id, Module, Operands};
use crate::limits;
use crate::sort::sort_by_number;
pub use constants::scalar_bits;
pub use cursor::Cursor;
pub use dialects::needs_lowering;

/// One module of a text. Positions in it are byte offsets.
pub struct Parsed {
    pub module: Module,
    pub map: SourceMap,
    pub errors: Vec<Diagnostic>,
    /// Whether the text left out the `#spirv.vce` triple.
    pub lacks_triple: bool,
    /// Whether an error has cost a statement, so that the module lacks more than its errors say.
    pub is_damaged: bool,
}

/// Parses each module of a text. There is always at least one, if only to carry the errors.
pub fn parse(text: &str) -> Vec<Parsed> {
    parse_modules(text, true)
}

/// The one module of a text that has no errors, with an empty source map, which saves time and memory.
pub(crate) fn parse_unmapped(text: &str) -> Option<Parsed> {
    <[Parsed; 1]>::try_from(parse_modules(text, false)).ok().map(|[only]| only).filter(|only| only.errors.is_empty())
}

fn parse_modules(text: &str, is_mapped: bool) -> Vec<Parsed> {
    let mut modules: Vec<Parsed> = Vec::new();
    for part in parts(text) {
        let cursor = Cursor::new(&text[..part.end], part.start);
        let mut resume = (!cursor.is_at_end()).then(module::Resume::default);
        while let Some(from) = resume {
            let mut parser = Parser::new(cursor, is_mapped);
            if modules.len() == limits::MODULES {
                let message = format!("a file may hold {} modules at most", limits::MODULES);
                modules[0].errors.push(*error(Span::new(cursor.at, cursor.at), message));
                return modules;
            }
            if modules.is_empty() {
                // Blank lines must not ask for more memory than ops would.
                let lines = memchr::memchr_iter(b'\n', &text.as_bytes()[part.clone()]).count();
                parser.expect_lines(lines.min(part.len() / 24));
            }
            resume = parser.file(from);
            modules.push(parser.finish());
        }
    }
    if modules.is_empty() {
        let mut parser = Parser::new(Cursor::new(text, text.len()), is_mapped);
        parser.report(error(Span::new(0, 0), "there is no module here: expected `spirv.module`"));
        modules.push(parser.finish());
    }
    modules
}

/// The ranges between the lines that start with the separator.
fn parts(text: &str) -> Vec<std::ops::Range<usize>> {
    let starts_line = |&at: &usize| matches!(text[..at].trim_end_matches([' ', '\t']).as_bytes(), [] | [.., b'\n']);
    let ends_line =
        |&at: &usize| matches!(text.as_bytes().get(at + super::SEPARATOR.len()), None | Some(b'\n' | b'\r' | b' '));
    let separators = memchr::memmem::find_iter(text.as_bytes(), super::SEPARATOR).filter(starts_line).filter(ends_line);
    let bounds: Vec<usize> = [0].into_iter().chain(separators).chain([text.len()]).collect();
    bounds.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// The error is boxed so that the usual result stays small.
pub type Outcome<T> = Result<T, Box<Diagnostic>>;

/// A name that may be used before it is defined. Its key in a table is its definition, or until then its first use.
#[derive(Clone, Copy, Default)]
struct Meaning {
    id: Id,
    is_defined: bool,
}

#[cold]
pub fn error(span: Span, message: impl Into<String>) -> Box<Diagnostic> {
    Box::new(Diagnostic::new(Place::Text(span), message))
}

#[cold]
fn defined_twice(name: &str, span: Span, first: Span) -> Box<Diagnostic> {
    Box::new(error(span, format!("{name} is defined twice")).related_to(Place::Text(first), "first defined here"))
}

struct Parser<'t> {
    lex: Cursor<'t>,
    module: Module,
    recorder: recorder::Recorder,
    errors: Vec<Diagnostic>,
    /// How deep the types, constants or attributes being read are nested.
    depth: u32,
    /// How many more words `dense<…>` may expand to.
    expansion_budget: usize,
    /// After an error, reading goes on at the first statement after this offset.
    recovery_point: usize,
    /// Where the part of the file starts that holds this module and its aliases.
    part_start: usize,
    /// Whether an error has cost a statement.
    module_is_damaged: bool,

    /// The operands of the op being read.
    operands: Operands,
    walker: Walker,
    /// Those of any other op, from when they are all known until it is made.
    scratch: Operands,

    types: types::Known<'t>,
    /// The constants that were written as a bare number, as debug instructions do on each line.
    bare_numbers: HashMap<Token<'t>, Id>,
    attribute_aliases: locations::Aliases<'t>,
    symbols: symbols::Symbols,
    imports: HashMap<ExtSet, Id>,
    values: scope::Values<'t>,
    /// Ids that stood in for a name, and what the name turned out to mean.
    forwarded: HashMap<Id, Id>,
    body: blocks::Body,
    /// Checks that failed, or that wait for a definition.
    pending_checks: Vec<checks::Check>,
}

impl<'t> Parser<'t> {
    fn new(lex: Cursor<'t>, is_mapped: bool) -> Parser<'t> {
        let mut module = Module::new(Version::FIRST);
        module.fill_table();
        Parser {
            lex,
            module,
            recorder: recorder::Recorder::new(is_mapped),
            errors: Vec::new(),
            depth: 0,
            expansion_budget: limits::EXPANDED_WORDS,
            recovery_point: lex.at,
            part_start: lex.at,
            module_is_damaged: false,
            operands: Operands::new(),
            walker: Walker::default(),
            scratch: Operands::new(),
            types: types::Known::default(),
            bare_numbers: HashMap::default(),
            attribute_aliases: locations::Aliases::default(),
            symbols: symbols::Symbols::default(),
            imports: HashMap::default(),
            values: scope::Values::default(),
            forwarded: HashMap::default(),
            body: blocks::Body::default(),
            pending_checks: Vec::new(),
        }
    }

    /// Makes room for what a text of so many lines usually holds. Besides an op a line, merges take two.
    fn expect_lines(&mut self, lines: usize) {
        self.module.expect(lines + lines / 8, 5 * lines / 2);
        self.recorder.expect_lines(lines);
    }

    fn has_room_for_errors(&self) -> bool {
        self.errors.len() < limits::DIAGNOSTICS
    }

    #[cold]
    #[expect(clippy::boxed_local, reason = "errors are passed boxed")]
    fn report(&mut self, error: Box<Diagnostic>) {
        if self.has_room_for_errors() {
            self.errors.push(*error);
        }
    }

    /// Reports an error and moves to the next statement. Returns whether the one that failed opened a region.
    #[cold]
    fn recover(&mut self, error: Box<Diagnostic>) -> bool {
        self.report(error);
        self.depth = 0;
        let text = self.lex.text;
        let mut line = if self.has_room_for_errors() { self.recovery_point } else { text.len() };
        loop {
            let end = self.lex.line_end(line);
            self.lex = Cursor::new(text, end);
            if self.lex.starts_statement() {
                return text[line..end].split("//").next().unwrap_or_default().trim_end().ends_with('{');
            }
            line = self.lex.at;
        }
    }

    /// Runs `parse` one level deeper, so that no input can exhaust the stack.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        if self.depth == limits::TEXT_NESTING {
            let message = format!("this is nested more than {} deep; name a part with an alias", limits::TEXT_NESTING);
            return Err(error(Span::new(self.lex.at, self.lex.at), message));
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    /// Runs `parse` on the text at `offset`, and comes back.
    fn revisit<T>(&mut self, offset: usize, parse: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let resume = self.lex;
        self.lex = Cursor::new(resume.text, offset);
        let result = parse(self);
        self.lex = resume;
        result
    }

    /// Items with commas between them, then `close`. A comma may follow the last.
    fn until(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Outcome<()>) -> Outcome<()> {
        while !self.lex.eat(close) {
            item(self)?;
            if !self.lex.eat(b',') && self.lex.peek() != close {
                return Err(self.lex.unexpected(&format!("`,` or `{}`", char::from(close))));
            }
        }
        Ok(())
    }

    fn collect_until<T>(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Outcome<T>) -> Outcome<Vec<T>> {
        let mut items = Vec::new();
        self.until(close, |p| item(p).map(|item| items.push(item)))?;
        Ok(items)
    }

    /// One item or more, with commas between them.
    fn separated<T>(&mut self, mut item: impl FnMut(&mut Self) -> Outcome<T>) -> Outcome<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.lex.eat(b',') {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn spanned<T>(&mut self, read: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<(T, Span)> {
        let start = self.lex.at;
        read(self).map(|item| (item, self.lex.since(start)))
    }

    #[inline]
    fn mention(&mut self, span: Span, id: Id) -> Id {
        self.recorder.mention(span, id);
        id
    }

    /// Gives an interned op the place where it is first written.
    #[inline]
    fn first_seen(&mut self, id: Id, offset: usize) -> Id {
        if self.module.position(id) == 0 {
            self.module.set_position(id, offset as u32);
        }
        id
    }

    fn resolved(&self, mut id: Id) -> Id {
        while let Some(&meant) = self.forwarded.get(&id) {
            id = meant;
        }
        id
    }

    /// Notes that `stand_in` meant `id`.
    fn forward(&mut self, stand_in: Id, id: Id) {
        let id = self.resolved(id);
        if id != stand_in {
            self.forwarded.insert(stand_in, id);
        }
    }

    fn apply_forwarding(&mut self) {
        let mut meant: Vec<Id> = (0..self.module.op_count() as u32).map(Id).collect();
        self.forwarded.keys().for_each(|&id| meant[id.index()] = self.resolved(id));
        self.module.replace_all_uses(|id| meant[id.index()]);
        self.recorder.replace_ids(|id| meant[id.index()]);
    }

    fn finish(mut self) -> Parsed {
        self.close_value_scope();
        self.report_undefined_symbols();
        self.report_undefined_aliases();
        if !self.forwarded.is_empty() {
            self.apply_forwarding();
        }
        self.recorder.sort();
        self.imply_blocks();
        self.module.forget_interned();
        let symbols = self.symbols.ids();
        self.module.order_declarations_around(|module, id| !module.opcode(id).is_internable() || symbols.contains(&id));
        self.module.shrink_to_fit();
        self.run_pending_checks();
        sort_by_number(&mut self.errors, |error| error.place.rank());
        Parsed {
            is_damaged: self.module_is_damaged,
            lacks_triple: self.recorder.map.triple.is_none(),
            module: self.module,
            map: self.recorder.map,
            errors: self.errors,
        }
    }
}
