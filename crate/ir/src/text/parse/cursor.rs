//! Reads tokens straight from the text. The cursor always rests on the start of a token, or at the end.

use std::borrow::Cow;

use spvlab_module::text::token::{is_same, leading_number};

use super::{Outcome, error};
use crate::diagnostic::{Diagnostic, Span};
use crate::text::spelling::{is_name_byte, is_word_byte};

/// Anything visible that cannot start a comment.
static STARTS_TOKEN: [bool; 256] = {
    let (mut starts, mut byte) = ([false; 256], b'!');
    while byte <= b'~' {
        starts[byte as usize] = byte != b'/';
        byte += 1;
    }
    starts
};

#[derive(Clone, Copy)]
pub struct Cursor<'t> {
    /// Ends where the part being parsed does, but starts with the file, so that offsets are the file's.
    pub text: &'t str,
    pub at: usize,
    /// Where the previous token ended.
    pub last_end: usize,
    /// The byte at `at`, or zero.
    next: u8,
    is_on_same_line: bool,
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str, at: usize) -> Cursor<'t> {
        let mut cursor = Cursor { text, at, last_end: at, next: 0, is_on_same_line: false };
        cursor.finish_token(at);
        cursor
    }

    #[inline]
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    /// The eight bytes from `at` on, if there are as many.
    #[inline]
    fn chunk(&self, at: usize) -> Option<&'t [u8; 8]> {
        self.text.as_bytes().get(at..at.wrapping_add(8))?.first_chunk()
    }

    #[inline]
    pub fn peek(&self) -> u8 {
        self.next
    }

    pub fn is_at_end(&self) -> bool {
        self.at >= self.text.len()
    }

    #[inline]
    pub fn rest(&self) -> &'t [u8] {
        &self.text.as_bytes()[self.at..]
    }

    #[inline]
    fn is_before(&self, text: &str) -> bool {
        self.text.as_bytes().get(self.at..self.at + text.len()).is_some_and(|next| is_same(next, text.as_bytes()))
    }

    pub fn line_end(&self, from: usize) -> usize {
        memchr::memchr(b'\n', &self.text.as_bytes()[from..]).map_or(self.text.len(), |length| from + length)
    }

    /// Moves past a token that ends at `end`, and past the space and comments after it.
    #[inline]
    pub fn finish_token(&mut self, end: usize) {
        (self.last_end, self.is_on_same_line) = (end, true);
        match self.text.as_bytes().get(end..end.wrapping_add(2)) {
            Some(&[b' ', next]) if STARTS_TOKEN[usize::from(next)] => (self.at, self.next) = (end + 1, next),
            Some(&[next, _]) if STARTS_TOKEN[usize::from(next)] => (self.at, self.next) = (end, next),
            _ => self.skip_line_break(),
        }
    }

    /// A line break and an indent, eight spaces at a time.
    #[inline(never)]
    fn skip_line_break(&mut self) {
        let mut at = self.last_end + 1;
        while let (b'\n', Some(chunk)) = (self.byte(self.last_end), self.chunk(at)) {
            let spaces = (u64::from_le_bytes(*chunk) ^ u64::from_le_bytes([b' '; 8])).trailing_zeros() as usize / 8;
            at += spaces;
            match chunk.get(spaces) {
                Some(&next) if STARTS_TOKEN[usize::from(next)] => {
                    return (self.at, self.next, self.is_on_same_line) = (at, next, false);
                }
                Some(_) => break,
                None => {}
            }
        }
        self.skip_space();
    }

    #[inline(never)]
    fn skip_space(&mut self) {
        self.at = self.last_end;
        loop {
            self.at = self.end_of(self.at, |byte| matches!(byte, b' ' | b'\n' | b'\t' | b'\r'));
            if !self.skip_unusual_space() {
                break;
            }
        }
        self.next = self.byte(self.at);
        self.is_on_same_line = !self.is_at_end() && !self.text.as_bytes()[self.last_end..self.at].contains(&b'\n');
    }

    /// Comments; also byte order marks and no-break spaces, which editors and web pages leave unseen.
    fn skip_unusual_space(&mut self) -> bool {
        self.at = match self.rest() {
            [b'/', b'/', ..] => self.line_end(self.at),
            [0xef, 0xbb, 0xbf, ..] => self.at + 3,
            [0xc2, 0xa0, ..] => self.at + 2,
            _ => return false,
        };
        true
    }

    #[inline]
    fn end_of(&self, mut from: usize, belongs: impl Fn(u8) -> bool) -> usize {
        // Within a chunk of fixed size, no byte needs a test for the end of the text.
        while let Some(chunk) = self.chunk(from) {
            match chunk.iter().position(|&byte| !belongs(byte)) {
                Some(length) => return from + length,
                None => from += chunk.len(),
            }
        }
        while self.text.as_bytes().get(from).is_some_and(|&byte| belongs(byte)) {
            from += 1;
        }
        from
    }

    #[inline]
    fn take_until(&mut self, end: usize) -> &'t str {
        let token = &self.text[self.at..end];
        self.finish_token(end);
        token
    }

    /// From `start` to the end of the previous token.
    #[inline]
    pub fn since(&self, start: usize) -> Span {
        Span::new(start, self.last_end.max(start))
    }

    pub fn slice(&self, span: Span) -> &'t str {
        &self.text[span.range()]
    }

    #[inline]
    pub fn is_on_same_line(&self) -> bool {
        self.is_on_same_line
    }

    /// Whether `byte` comes next with no space before it.
    #[inline]
    pub fn touches(&self, byte: u8) -> bool {
        self.peek() == byte && self.at == self.last_end
    }

    #[inline]
    pub fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == byte;
        if is_next {
            self.finish_token(self.at + 1);
        }
        is_next
    }

    #[inline]
    pub fn expect(&mut self, byte: u8) -> Outcome<()> {
        if self.eat(byte) { Ok(()) } else { Err(self.lacks(byte)) }
    }

    #[cold]
    fn lacks(&self, byte: u8) -> Box<Diagnostic> {
        self.unexpected(&format!("`{}`", char::from(byte)))
    }

    /// Takes a type or the like that is spelled exactly so, if it is on this line and plainly ends there.
    #[inline]
    pub fn eat_exactly(&mut self, spelling: &str) -> bool {
        let end = self.at + spelling.len();
        let is_next = matches!(self.byte(end), b'\n' | b'\r' | b',' | b' ' | b')')
            && self.is_before(spelling)
            && self.is_on_same_line();
        if is_next {
            self.finish_token(end);
        }
        is_next
    }

    /// Takes a number that is a few decimal digits and nothing else, as nearly all are.
    #[inline]
    pub fn plain_number(&mut self) -> Option<u32> {
        let (number, end) = self.digits_from(self.at)?;
        self.finish_token(end);
        Some(number)
    }

    /// At a `%`, takes `%0`, `%1` and so on.
    #[inline(always)]
    pub fn numbered_value(&mut self) -> Option<u32> {
        let (number, end) = self.digits_from(self.at + 1)?;
        self.finish_token(end);
        Some(number)
    }

    /// A number with no leading zero that is the whole of a token, and its end.
    #[inline(always)]
    fn digits_from(&self, start: usize) -> Option<(u32, usize)> {
        let chunk = self.chunk(start).copied().unwrap_or_else(|| std::array::from_fn(|at| self.byte(start + at)));
        let (number, length) = leading_number(chunk)?;
        let is_whole = !is_name_byte(chunk[length]) && (length == 1 || chunk[0] != b'0');
        is_whole.then_some((number, start + length))
    }

    /// Takes one word in quotes, if `meaning` has something for it.
    #[inline]
    pub fn quoted_word<T>(&mut self, meaning: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let end = (self.peek() == b'"').then(|| self.end_of(self.at + 1, is_word_byte))?;
        let meant = (self.byte(end) == b'"').then(|| meaning(&self.text[self.at + 1..end]))??;
        self.finish_token(end + 1);
        Some(meant)
    }

    /// Takes punctuation of several characters, or a whole keyword.
    #[inline]
    pub fn eat_text(&mut self, token: &str) -> bool {
        let end = self.at + token.len();
        let is_next = self.is_before(token) && !(is_word_byte(self.byte(end - 1)) && is_word_byte(self.byte(end)));
        if is_next {
            self.finish_token(end);
        }
        is_next
    }

    /// Takes each of the tokens in `tokens`, whatever space is between them.
    pub fn expect_text(&mut self, tokens: &str) -> Outcome<()> {
        if self.eat_text(tokens) {
            return Ok(());
        }
        let (bytes, mut start) = (tokens.as_bytes(), 0);
        while let Some(&first) = bytes.get(start) {
            let length = match first {
                b'-' => 2,
                _ => bytes[start..].iter().take_while(|&&byte| is_word_byte(byte)).count().max(1),
            };
            let token = &tokens[start..start + length];
            if first != b' ' && !(length == 1 && self.eat(first) || self.eat_text(token)) {
                return Err(self.unexpected(&format!("`{token}`")));
            }
            start += length;
        }
        Ok(())
    }

    /// Takes `keyword(`.
    #[inline]
    pub fn eat_call(&mut self, keyword: &str) -> bool {
        self.peek() == keyword.as_bytes()[0] && self.eat_likely_call(keyword)
    }

    fn eat_likely_call(&mut self, keyword: &str) -> bool {
        let mut ahead = *self;
        let is_next = ahead.eat_text(keyword) && ahead.eat(b'(');
        if is_next {
            *self = ahead;
        }
        is_next
    }

    pub fn peek_word(&self) -> &'t str {
        &self.text[self.at..self.end_of(self.at, is_word_byte)]
    }

    #[inline]
    pub fn word(&mut self, what: &str) -> Outcome<&'t str> {
        match self.end_of(self.at, is_word_byte) {
            end if end == self.at => Err(self.unexpected(what)),
            end => Ok(self.take_until(end)),
        }
    }

    /// Words joined by `|`.
    pub fn flags(&mut self, what: &str) -> Outcome<&'t str> {
        let start = self.at;
        self.word(what)?;
        while self.eat(b'|') {
            self.word(what)?;
        }
        Ok(self.slice(self.since(start)))
    }

    /// A name with its sigil, and with its quotes if it has them.
    #[inline]
    pub fn name(&mut self) -> Outcome<&'t str> {
        let start = self.at;
        self.skip_name().map(|()| &self.text[start..self.last_end])
    }

    #[inline]
    pub fn skip_name(&mut self) -> Outcome<()> {
        let end = match (self.peek(), self.byte(self.at + 1)) {
            (_, b'"') => self.end_of_string(self.at + 1)?,
            (b'%' | b'^', _) => self.end_of(self.at + 1, is_name_byte),
            _ => self.end_of(self.at + 1, is_word_byte),
        };
        if end == self.at + 1 {
            return Err(self.lacks_name());
        }
        self.finish_token(end);
        Ok(())
    }

    #[cold]
    fn lacks_name(&self) -> Box<Diagnostic> {
        error(Span::new(self.at, self.at + 1), format!("expected a name after `{}`", char::from(self.peek())))
    }

    /// Anything that starts like a number, for its reader to judge.
    pub fn number(&mut self) -> &'t str {
        let mut end = self.end_of(self.at + 1, is_word_byte);
        if matches!((self.byte(end - 1), self.byte(end)), (b'e' | b'E', b'-' | b'+'))
            && self.byte(end + 1).is_ascii_digit()
        {
            end = self.end_of(end + 1, is_word_byte);
        }
        self.take_until(end)
    }

    /// A size in a shape such as `4xf32`, with the `x` after it.
    pub fn dimension(&mut self) -> Outcome<u32> {
        let (start, end) = (self.at, self.end_of(self.at, |byte| byte.is_ascii_digit()));
        let size = self.text[start..end].parse().map_err(|_| self.unexpected("a size"))?;
        self.finish_token(end);
        self.expect(b'x').map(|()| size)
    }

    fn end_of_string(&self, start: usize) -> Outcome<usize> {
        let mut at = start + 1;
        loop {
            at += memchr::memchr3(b'"', b'\\', b'\n', &self.text.as_bytes()[at..]).unwrap_or(self.text.len() - at);
            match self.byte(at) {
                b'"' => return Ok(at + 1),
                b'\\' if matches!(self.byte(at + 1), b'"' | b'\\') => at += 2,
                b'\\' => at += 1,
                _ => return Err(error(Span::new(start, at), "this string has no closing quote on its line")),
            }
        }
    }

    /// A string. One that ends in a line break goes on with the next.
    pub fn string(&mut self) -> Outcome<Cow<'t, [u8]>> {
        if self.peek() != b'"' {
            return Err(self.unexpected("a string"));
        }
        let mut bytes = self.literal()?;
        while self.peek() == b'"' && bytes.ends_with(b"\n") && !self.rest().starts_with(b"\"spirv.") {
            bytes.to_mut().extend_from_slice(&self.literal()?);
        }
        Ok(bytes)
    }

    fn literal(&mut self) -> Outcome<Cow<'t, [u8]>> {
        let plain = self.end_of(self.at + 1, |byte| byte >= b' ' && byte != b'"' && byte != b'\\');
        if self.byte(plain) == b'"' {
            let bytes = &self.text.as_bytes()[self.at + 1..plain];
            self.finish_token(plain + 1);
            return Ok(bytes.into());
        }
        let (start, end) = (self.at, self.end_of_string(self.at)?);
        unquote(self.take_until(end), start)
    }

    /// The end of the brackets that open at `start`.
    pub fn end_of_brackets(&self, start: usize) -> Outcome<usize> {
        self.scan(start, true)
    }

    /// Moves past the brackets that come next, whatever they hold, ops included.
    pub fn skip_brackets(&mut self) -> Outcome<()> {
        let start = self.at;
        let mut depth = 0usize;
        loop {
            match self.peek() {
                _ if self.is_at_end() => {
                    return Err(error(Span::new(start, start + 1), "this bracket is never closed"));
                }
                b'"' => _ = self.string()?,
                _ if self.eat_text("->") || self.eat_text(">=") || self.eat_text("<=") => {}
                byte => {
                    depth += usize::from(b"<([{".contains(&byte));
                    depth = depth.saturating_sub(usize::from(b">)]}".contains(&byte)));
                    self.finish_token(self.text.ceil_char_boundary(self.at + 1));
                }
            }
            if depth == 0 {
                return Ok(());
            }
        }
    }

    /// Moves past an attribute's value without reading it, up to a comma, a closing bracket or the end of the line.
    pub fn skip_value(&mut self) -> Outcome<&'t str> {
        let end = self.scan(self.at, false)?;
        Ok(self.take_until(self.at + self.text[self.at..end].trim_end().len()))
    }

    fn scan(&self, start: usize, stops_when_closed: bool) -> Outcome<usize> {
        let (mut at, mut depth) = (start, 0usize);
        loop {
            at = self.end_of(at, is_word_byte);
            let Some(&byte) = self.text.as_bytes().get(at) else { break };
            match byte {
                b'<' | b'(' | b'[' | b'{' => depth += 1,
                b'-' if self.byte(at + 1) == b'>' => at += 1,
                b'>' | b')' | b']' | b'}' | b',' | b'\n' if depth == 0 => return Ok(at),
                b'>' | b')' | b']' | b'}' if depth == 1 && stops_when_closed => return Ok(at + 1),
                b'>' | b')' | b']' | b'}' => depth -= 1,
                b'"' => at = self.end_of_string(at)? - 1,
                b'/' if self.byte(at + 1) == b'/' && depth == 0 => return Ok(at),
                b'/' if self.byte(at + 1) == b'/' => at = self.line_end(at) - 1,
                // A bracket that was left open must not swallow the ops after it.
                b'\n' if (Cursor::new(self.text, at)).starts_op() => break,
                _ => {}
            }
            at += 1;
        }
        if depth == 0 {
            Ok(at)
        } else {
            Err(error(Span::new(start, start + 1), "a bracket from here on is never closed"))
        }
    }

    fn starts_op(&self) -> bool {
        self.peek() == b'%' || self.rest().starts_with(b"spirv.")
    }

    /// Whether the text here looks like the start of a statement, and not like the rest of one.
    pub fn starts_statement(&self) -> bool {
        let mut ahead = *self;
        match self.peek() {
            b'!' | b'#' | b'@' => ahead.name().is_ok() && ahead.eat(b'='),
            b'^' | b'}' => true,
            _ => self.is_at_end() || self.starts_op() || self.rest().starts_with(b"\"spirv."),
        }
    }

    /// The error for finding something else than `what` here.
    #[cold]
    pub fn unexpected(&self, what: &str) -> Box<Diagnostic> {
        if self.is_at_end() || !self.is_on_same_line() && self.starts_statement() && self.last_end < self.at {
            let end = if self.is_at_end() { "file" } else { "line" };
            let last = self.text.floor_char_boundary(self.last_end.saturating_sub(1));
            return error(Span::new(last, self.last_end), format!("expected {what} before the end of the {end}"));
        }
        let first = self.text.ceil_char_boundary(self.at + 1);
        let is_name = is_name_byte(self.peek()) || b"%@^!#".contains(&self.peek());
        let span = Span::new(self.at, if is_name { self.end_of(first, is_word_byte).min(first + 60) } else { first });
        error(span, format!("expected {what}, found `{}`", self.slice(span).replace(char::is_control, "\u{fffd}")))
    }
}

/// The bytes of a string literal that stands at `offset`.
pub(super) fn unquote(literal: &str, offset: usize) -> Outcome<Cow<'_, [u8]>> {
    let mut rest = &literal[1..literal.len() - 1];
    let invalid = |why: &str| error(Span::new(offset, offset + literal.len()), why);
    let mut bytes = Cow::Borrowed(rest.as_bytes());
    if rest.contains('\\') {
        let mut unescaped = Vec::with_capacity(rest.len());
        while let Some((plain, escape)) = rest.split_once('\\') {
            let (byte, length) = match escape.as_bytes().first() {
                Some(&byte @ (b'"' | b'\\')) => (byte, 1),
                Some(b'n') => (b'\n', 1),
                Some(b't') => (b'\t', 1),
                _ => match escape.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
                    Some(byte) => (byte, 2),
                    None => {
                        return Err(invalid("a backslash must be followed by `\\`, `\"`, `n`, `t` or two hex digits"));
                    }
                },
            };
            unescaped.extend_from_slice(plain.as_bytes());
            unescaped.push(byte);
            rest = &escape[length..];
        }
        unescaped.extend_from_slice(rest.as_bytes());
        bytes = Cow::Owned(unescaped);
    }
    if bytes.contains(&0) { Err(invalid("a SPIR-V string cannot hold a zero byte")) } else { Ok(bytes) }
}
