//! Assembly to words. After an error it goes on at the next instruction, so all errors are found in one go.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::ids::{Ids, Known};
use super::lexer::{Lexer, Token, unquote};
use super::{Line, error_at, excerpt, number, version};
use crate::binary::{ByNumber, HEADER_WORDS, MAGIC};
use crate::diagnostic::{Diagnostic, Place, Span};
use crate::grammar::{Category, ImportedSet, Instruction, Kind, Opcode, Operand, Version, Walker};
use crate::ir::{FloatFormat, Scalar, string_in};
use crate::limits;

pub struct Assembled {
    /// A whole binary, without the instructions that have errors.
    pub words: Vec<u32>,
    /// Each instruction, in order.
    pub lines: Vec<Line>,
    /// By number, where each id is defined, or else first used. The text there is its `%name`.
    pub names: ByNumber<Span>,
    pub errors: Vec<Diagnostic>,
    /// Ids that are used but never defined. The words hold these faithfully, as an invalid module.
    pub undefined: Vec<Diagnostic>,
}

impl Assembled {
    /// The text of the instruction that holds a word. The header has none.
    pub fn span_of_word(&self, offset: u32) -> Option<Span> {
        self.lines[..self.lines.partition_point(|line| line.offset <= offset)].last().map(|line| line.span)
    }

    /// Where the id of this number is spelt within `span`, if it is.
    pub fn mention(&self, text: &[u8], span: Span, number: u32) -> Option<Span> {
        let name = &text[self.names.get(number)?.range()];
        let mut lexer = Lexer::new(&text[span.range()]);
        while lexer.token != Token::End {
            if lexer.token == Token::Id && lexer.text() == name {
                return Some(Span { start: span.start + lexer.span.start, end: span.start + lexer.span.end });
            }
            lexer.advance();
        }
        None
    }
}

pub fn assemble(text: &[u8]) -> Assembled {
    let lexer = Lexer::new(text);
    let comments = lexer.before_token();
    let mut assembler = Assembler {
        lexer,
        has_crlf: memchr::memchr(b'\n', text).is_some_and(|end| text[..end].ends_with(b"\r")),
        ids: Ids::default(),
        walker: Walker::default(),
        words: Vec::with_capacity(text.len() / 8),
        named_words: Vec::new(),
        string: Vec::new(),
        has_raw_instruction: false,
    };
    assembler.words.resize(HEADER_WORDS, 0);
    let (lines, mut errors) = assembler.instructions();
    let Assembler { mut ids, mut words, named_words, has_raw_instruction, .. } = assembler;

    let names = ids.assign_numbers();
    for at in named_words {
        words[at as usize] = ids.entries[words[at as usize] as usize].number;
    }
    // Raw words may define ids that the text never spells.
    let hidden_bound = header_field(comments, "Bound:").filter(|_| has_raw_instruction);
    let hidden_bound = hidden_bound.and_then(|(bound, _)| bound.parse().ok()).unwrap_or(0);
    let bound = ids.entries.iter().map(|entry| entry.number + 1).fold(hidden_bound.max(1), u32::max);
    words[..4].copy_from_slice(&[MAGIC, Version::LATEST.0, 0, bound]);
    match header_field(comments, "Version:").and_then(|(text, span)| Some((parse_version(text)?, span))) {
        Some((version, _)) if version.is_known() => words[1] = version.0,
        Some((version, span)) => {
            errors.insert(0, error_at(span, format!("version {version} is not SPIR-V 1.0 to {}", Version::LATEST)));
        }
        None => words[1] = version::infer(&words).0,
    }
    let undefined = if has_raw_instruction || !errors.is_empty() { Vec::new() } else { ids.undefined(text) };
    Assembled { words, lines, names, errors, undefined }
}

/// The value in a comment such as `; Version: 1.3`. The comments start the text.
fn header_field<'t>(comments: &'t [u8], label: &str) -> Option<(&'t str, Span)> {
    let starts_comment = |&at: &usize| comments[..at].trim_ascii_end().ends_with(b";");
    let after_label = memchr::memmem::find_iter(comments, label).find(starts_comment)? + label.len();
    let start = comments.len() - comments[after_label..].trim_ascii_start().len();
    let length = comments[start..].iter().take_while(|&&byte| byte.is_ascii_digit() || byte == b'.').count();
    Some((str::from_utf8(&comments[start..start + length]).ok()?, Span::new(start, start + length)))
}

fn parse_version(text: &str) -> Option<Version> {
    let (major, minor) = text.split_once('.')?;
    Some(Version::new(major.parse().ok()?, minor.parse().ok()?))
}

fn spellings(instruction: &'static Instruction) -> impl Iterator<Item = &'static str> {
    [instruction.name()].into_iter().chain(instruction.aliases())
}

/// By name, without the `Op`.
static OPCODES: LazyLock<HashMap<&[u8], Opcode>> = LazyLock::new(|| {
    Opcode::all().flat_map(|opcode| spellings(opcode.info()).map(move |name| (name.as_bytes(), opcode))).collect()
});

/// An error with no message follows from an earlier one, and is not reported.
type Read<T = ()> = Result<T, Box<Diagnostic>>;

struct Assembler<'t> {
    lexer: Lexer<'t>,
    has_crlf: bool,
    ids: Ids<'t>,
    walker: Walker,
    words: Vec<u32>,
    /// The words that hold a named id's place in `ids`, until it has a number.
    named_words: Vec<u32>,
    string: Vec<u8>,
    has_raw_instruction: bool,
}

/// The instruction being read.
struct Current {
    opcode: Opcode,
    /// The first id that it uses: its result type, or a switch's selector.
    first: Option<Known>,
    latest: Known,
}

impl Assembler<'_> {
    fn instructions(&mut self) -> (Vec<Line>, Vec<Diagnostic>) {
        let (mut lines, mut errors) = (Vec::new(), Vec::new());
        if self.lexer.token == Token::End {
            errors.push(Diagnostic::new(Place::File, "the text holds only comments, and no instruction"));
        }
        while self.lexer.token != Token::End && errors.len() < limits::DIAGNOSTICS {
            let (offset, named, start) = (self.words.len(), self.named_words.len(), self.lexer.span.start);
            let Err(error) = self.instruction() else {
                lines.push(Line { offset: offset as u32, span: Span { start, end: self.lexer.previous_end } });
                continue;
            };
            errors.extend(Some(*error).filter(|error| !error.message.is_empty()));
            self.words.truncate(offset);
            self.named_words.truncate(named);
            while self.lexer.span.start == start || !self.lexer.token.ends_instruction() {
                self.lexer.advance();
            }
        }
        (lines, errors)
    }

    /// An error at the next token.
    #[cold]
    fn error(&self, message: String) -> Box<Diagnostic> {
        Box::new(error_at(self.lexer.span, message))
    }

    #[cold]
    fn expected(&self, what: &str) -> Box<Diagnostic> {
        self.error(match self.lexer.token {
            Token::UnclosedString => "this string has no closing quote".into(),
            Token::End => format!("expected {what}, but the text ends"),
            _ => format!("expected {what}, found `{}`", excerpt(self.lexer.text())),
        })
    }

    #[cold]
    fn unknown<S: AsRef<str>>(&self, span: Span, what: &str, known: impl Iterator<Item = S>) -> Box<Diagnostic> {
        let within = (span.start - self.lexer.span.start) as usize..(span.end - self.lexer.span.start) as usize;
        let text = excerpt(&self.lexer.text()[within]);
        Box::new(error_at(span, format!("`{text}` is not {what}")).suggest(&text, known))
    }

    fn id(&mut self) -> Read<usize> {
        let place = self.ids.find_or_add(self.lexer.text(), self.lexer.span)?;
        self.lexer.advance();
        Ok(place)
    }

    fn push_id(&mut self, place: usize) {
        let number = self.ids.entries[place].number;
        if number == 0 {
            self.named_words.push(self.words.len() as u32);
        }
        self.words.push(if number == 0 { place as u32 } else { number });
    }

    fn result(&mut self) -> Read<usize> {
        let (span, text) = (self.lexer.span, self.lexer.text());
        let place = self.id()?;
        let entry = &mut self.ids.entries[place];
        if entry.is_defined {
            self.lexer.advance();
            let error = error_at(span, format!("{} is defined twice", excerpt(text)));
            return Err(error.related_to(Place::Text(entry.span), "first here").into());
        }
        (entry.span, entry.is_defined, entry.known) = (span, true, Known::Broken);
        Ok(place)
    }

    fn instruction(&mut self) -> Read {
        let (offset, start) = (self.words.len(), self.lexer.span);
        let result = if self.lexer.token == Token::Result { Some(self.result()?) } else { None };
        if result.is_none() && (self.lexer.token == Token::Raw || self.lexer.text().starts_with(b"OpUnknown(")) {
            return self.raw_instruction();
        }
        let (opcode, opcode_span) = (self.opcode()?, self.lexer.span);
        self.lexer.advance();
        let info = opcode.info();
        if info.has_result != result.is_some() {
            let message = match result {
                None => format!("{opcode:?} has a result, so `%name =` must come before it"),
                Some(_) => format!("{opcode:?} has no result to name"),
            };
            return Err(error_at(start, message).into());
        }

        self.words.push(0);
        let mut current = Current { opcode, first: None, latest: Known::Nothing };
        let mut follows_grammar = true;
        if info.has_type {
            follows_grammar = self.operand(Operand::RESULT_TYPE, &mut current, opcode_span)?;
        }
        result.into_iter().for_each(|place| self.push_id(place));
        let operands = self.words.len();
        self.walker.start(info.operands());
        while follows_grammar && let Some(operand) = self.walker.expect() {
            if !operand.is_required() && self.lexer.token.ends_instruction() {
                break;
            }
            follows_grammar = self.operand(operand, &mut current, opcode_span)?;
        }
        if let Some(place) = result {
            self.ids.entries[place].known = match (opcode, current.first) {
                (Opcode::ExtInstImport, _) => Known::Import(ImportedSet::named(string_in(&self.words[operands..]).0)),
                (_, Some(known @ (Known::Scalar(_) | Known::Broken))) if info.has_type => known,
                _ => number::declared_scalar(opcode, &self.words[operands..]).map_or(Known::Nothing, Known::Scalar),
            };
        }
        if !self.lexer.token.ends_instruction() && self.lexer.token != Token::Raw && !self.lexer.starts_line() {
            return Err(self.expected(&format!("the end of {opcode:?}, which takes no more operands")));
        }
        let (count, limit) = (self.words.len() - offset, limits::INSTRUCTION_WORDS);
        if count > limit {
            return Err(
                error_at(opcode_span, format!("{opcode:?} takes {count} words, and SPIR-V allows {limit}")).into()
            );
        }
        self.words[offset] = (count as u32) << 16 | u32::from(opcode.0);
        Ok(())
    }

    fn opcode(&mut self) -> Read<Opcode> {
        if let Some(&opcode) = self.lexer.text().strip_prefix(b"Op").and_then(|name| OPCODES.get(name)) {
            return Ok(opcode);
        }
        if !matches!(self.lexer.token, Token::Opcode | Token::Word) {
            return Err(self.expected("an instruction"));
        }
        let error = self.unknown(self.lexer.span, "an instruction", Opcode::all().map(|known| format!("{known:?}")));
        self.lexer.advance();
        Err(error)
    }

    /// `!0x00020011 !1`, or `OpUnknown(17, 2) 1`.
    fn raw_instruction(&mut self) -> Read {
        self.has_raw_instruction = true;
        if self.lexer.token == Token::Raw {
            return self.free_operands();
        }
        let (offset, start) = (self.words.len(), self.lexer.span);
        let mut head = self.lexer.text()["OpUnknown(".len()..].to_vec();
        self.lexer.advance();
        while !head.ends_with(b")") && self.lexer.token == Token::Word {
            head.extend(self.lexer.text());
            self.lexer.advance();
        }
        let half_word = |text| number::parse(text, Scalar::Int { width: 16, signed: false }).ok();
        let fields = head.strip_suffix(b")").unwrap_or_default().split(|&byte| byte == b',').map(half_word);
        let [Some(opcode), Some(count)] = fields.collect::<Vec<_>>()[..] else {
            return Err(error_at(start, "expected `OpUnknown(OPCODE, WORD_COUNT)`").into());
        };
        self.words.push((count << 16 | opcode) as u32);
        self.free_operands()?;
        match self.words.len() - offset {
            found if found as u64 == count => Ok(()),
            found => Err(error_at(start, format!("this instruction has {found} words, not {count}")).into()),
        }
    }

    /// After a raw word the grammar no longer says what comes next, so each operand must say what it is.
    fn free_operands(&mut self) -> Read {
        while !self.lexer.token.ends_instruction() {
            let text = self.lexer.text();
            match self.lexer.token {
                Token::Id => self.id().map(|place| self.push_id(place))?,
                Token::String => self.string()?,
                Token::Raw => self.number(&text[1..], Scalar::U32)?,
                Token::Word if text.contains(&b'.') => self.number(text, Scalar::Float(FloatFormat::Single))?,
                Token::Word if text[0] == b'-' || text[0].is_ascii_digit() => {
                    self.number(text, Scalar::Int { width: 32, signed: text[0] == b'-' })?;
                }
                _ => return Err(self.expected("an id, a number or a string, since a raw word came before")),
            }
        }
        Ok(())
    }

    /// Reads one operand. Returns false if it was a raw word, and so the rest of the instruction has been read too.
    #[inline]
    fn operand(&mut self, operand: Operand, current: &mut Current, opcode_span: Span) -> Read<bool> {
        let (kind, opcode) = (operand.kind, current.opcode);
        match self.lexer.token {
            Token::Id if kind.is_id() => {
                let place = self.id()?;
                self.push_id(place);
                current.latest = self.ids.entries[place].known;
                current.first.get_or_insert(current.latest);
            }
            Token::String if kind == Kind::LiteralString => self.string()?,
            Token::Word if !kind.is_id() && kind != Kind::LiteralString => self.word(kind, current)?,
            Token::Raw if kind == Kind::IdResultType => {
                self.number(&self.lexer.text()[1..], Scalar::U32)?;
            }
            Token::Raw => return self.free_operands().map(|()| false),
            Token::Result | Token::Opcode | Token::End => {
                let span = Span { start: opcode_span.start, end: self.lexer.previous_end };
                return Err(error_at(span, format!("{opcode:?} ends before its {} operand", operand.title())).into());
            }
            _ => {
                let sort = match kind.category() {
                    Category::Id => "an id",
                    Category::Literal if kind == Kind::LiteralString => "a quoted string",
                    Category::Literal if kind != Kind::LiteralExtInstInteger => "a number",
                    _ => "a name",
                };
                return Err(self.expected(&format!("{sort} for the {} operand of {opcode:?}", operand.title())));
            }
        }
        Ok(true)
    }

    fn word(&mut self, kind: Kind, current: &Current) -> Read {
        let text = self.lexer.text();
        let value = match (kind, current.first, current.latest) {
            (Kind::LiteralContextDependentNumber, Some(Known::Scalar(scalar)), _) => return self.number(text, scalar),
            (Kind::LiteralContextDependentNumber, Some(Known::Broken), _)
            | (Kind::LiteralExtInstInteger, _, Known::Broken) => return Err(self.error(String::new())),
            (Kind::LiteralContextDependentNumber, ..) => {
                let source = if current.opcode == Opcode::Switch { "selector" } else { "result type" };
                return Err(self.error(format!(
                    "this number takes its width from the {source}, which must be defined above as an integer or a \
                     float of at most 64 bits"
                )));
            }
            (Kind::LiteralExtInstInteger, _, Known::Import(set)) => self.extended_instruction(set)?,
            (Kind::LiteralExtInstInteger, ..) => {
                return Err(self.error("the id before this must be an OpExtInstImport that is defined above".into()));
            }
            (Kind::LiteralSpecConstantOpInteger, ..) => match OPCODES.get(text) {
                Some(opcode) if self.walker.wrapped_opcode(opcode.0.into()) => opcode.0.into(),
                _ => {
                    let known = Opcode::all().filter(|opcode| opcode.info().has_type).map(Opcode::name);
                    return Err(self.unknown(self.lexer.span, "an operation that computes a value", known));
                }
            },
            (Kind::LiteralFloat, ..) => return self.number(text, Scalar::Float(FloatFormat::Single)),
            _ if kind.is_enum() => self.enumerants(kind)?,
            _ => return self.number(text, Scalar::U32),
        };
        self.words.push(value);
        self.lexer.advance();
        Ok(())
    }

    fn extended_instruction(&mut self, set: ImportedSet) -> Read<u32> {
        let text = self.lexer.text();
        let known = set.known.map_or(&[][..], |set| set.instructions());
        let named = known.iter().find(|known| spellings(known).any(|name| name.as_bytes() == text));
        let number = named.map(|known| known.number.into()).or_else(|| number::parse(text, Scalar::U32).ok());
        number.map(|number| number as u32).filter(|&number| self.walker.extended_instruction(set, number)).ok_or_else(
            || {
                let what =
                    format!("an instruction of {}", set.known.map_or("any set that is known", |set| set.import()));
                self.unknown(self.lexer.span, &what, known.iter().map(|known| known.name()))
            },
        )
    }

    /// One name, or for a mask several with `|` between them.
    fn enumerants(&mut self, kind: Kind) -> Read<u32> {
        let is_mask = kind.category() == Category::BitEnum;
        let (mut value, mut start) = (0, self.lexer.span.start as usize);
        for name in self.lexer.text().split(|&byte| is_mask && byte == b'|') {
            let Some(enumerant) = str::from_utf8(name).ok().and_then(|name| kind.enumerant_named(name)) else {
                let known = kind.enumerants().iter().map(|known| known.name());
                return Err(self.unknown(
                    Span::new(start, start + name.len()),
                    &format!("a known {}", kind.name()),
                    known,
                ));
            };
            value |= enumerant.value;
            start += name.len() + 1;
        }
        self.walker.enumerants(kind, value);
        Ok(value)
    }

    fn number(&mut self, text: &[u8], scalar: Scalar) -> Read {
        let bits = number::parse(text, scalar).map_err(|why| self.error(format!("`{}` {why}", excerpt(text))))?;
        self.words.push(bits as u32);
        if scalar.width() > 32 {
            self.words.push((bits >> 32) as u32);
        }
        self.lexer.advance();
        Ok(())
    }

    fn string(&mut self) -> Read {
        self.string.clear();
        unquote(self.lexer.text(), self.has_crlf, &mut self.string);
        if self.string.contains(&0) {
            return Err(self.error("a string cannot hold a NUL byte".into()));
        }
        let start = self.words.len();
        self.words.resize(start + self.string.len() / 4 + 1, 0);
        bytemuck::cast_slice_mut(&mut self.words[start..])[..self.string.len()].copy_from_slice(&self.string);
        self.lexer.advance();
        Ok(())
    }
}
