//! Splits assembly into tokens. Lines mean nothing: an instruction starts at `Op…` or at `%name =`.

use super::{after_byte_order_mark, end_of_line};
use crate::diagnostic::Span;

const ESCAPE: u8 = 0x1b;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// An id that `=` follows.
    Result,
    Opcode,
    Id,
    String,
    UnclosedString,
    /// `!` and a number.
    Raw,
    Word,
    End,
}

impl Token {
    pub fn ends_instruction(self) -> bool {
        matches!(self, Token::Result | Token::Opcode | Token::End)
    }
}

/// Whether the first thing after any comments is an instruction.
pub fn looks_like_assembly(text: &[u8]) -> bool {
    let mut lexer = Lexer::new(text);
    let has_comment = lexer.before_token().contains(&b';');
    if lexer.token == Token::Result {
        lexer.advance();
    }
    // No other form has `;` comments, so after one even a misspelt instruction counts.
    has_comment || lexer.token == Token::Opcode || lexer.token == Token::Raw && lexer.text().starts_with(b"!0")
}

static ENDS_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = matches!(byte as u8, 0..=b' ' | b';' | b'=' | b'"');
        byte += 1;
    }
    table
};

pub struct Lexer<'t> {
    source: &'t [u8],
    /// The token to be read next.
    pub token: Token,
    pub span: Span,
    pub previous_end: u32,
    next: usize,
}

impl<'t> Lexer<'t> {
    pub fn new(source: &'t [u8]) -> Lexer<'t> {
        let mut lexer = Lexer { source, token: Token::End, span: Span::default(), previous_end: 0, next: 0 };
        lexer.next = lexer.after_blanks(after_byte_order_mark(source));
        lexer.advance();
        lexer
    }

    #[inline]
    pub fn text(&self) -> &'t [u8] {
        &self.source[self.span.range()]
    }

    /// The blanks and comments between the previous token and this one.
    pub fn before_token(&self) -> &'t [u8] {
        &self.source[self.previous_end as usize..self.span.start as usize]
    }

    pub fn starts_line(&self) -> bool {
        self.previous_end == 0 || self.before_token().contains(&b'\n')
    }

    /// Skips white space, comments and a terminal's colour codes.
    #[inline]
    fn after_blanks(&self, mut at: usize) -> usize {
        loop {
            at = match self.source.get(at) {
                Some(b' ' | b'\t'..=b'\r') => at + 1,
                Some(b';') => end_of_line(self.source, at),
                Some(&ESCAPE) => {
                    let code = self.source[at + 1..].iter().take_while(|byte| b"[;0123456789".contains(byte)).count();
                    (at + code + 2).min(self.source.len())
                }
                // Text copied from a web page is often indented with no-break spaces.
                Some(0xc2) if self.source.get(at + 1) == Some(&0xa0) => at + 2,
                _ => return at,
            };
        }
    }

    #[inline]
    fn word_end(&self, start: usize) -> usize {
        let rest = &self.source[start + 1..];
        start + 1 + rest.iter().position(|&byte| ENDS_WORD[byte as usize] || byte == 0xc2).unwrap_or(rest.len())
    }

    fn string(&self, start: usize) -> (Token, usize) {
        let mut at = start + 1;
        while let Some(found) = self.source.get(at..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
            if self.source[at + found] == b'"' {
                return (Token::String, at + found + 1);
            }
            at += found + 2;
        }
        (Token::UnclosedString, end_of_line(self.source, start))
    }

    pub fn advance(&mut self) {
        let start = self.next;
        let (token, end) = match self.source[start..] {
            [] => (Token::End, start),
            [b'"', ..] => self.string(start),
            [b'%', ..] => (Token::Id, self.word_end(start)),
            [b'!', ..] => (Token::Raw, self.word_end(start)),
            [b'O', b'p', b'A'..=b'Z', ..] => (Token::Opcode, self.word_end(start)),
            _ => (Token::Word, self.word_end(start)),
        };
        (self.previous_end, self.token, self.span) = (self.span.end, token, Span::new(start, end));
        self.next = self.after_blanks(end);
        if token == Token::Id && self.source.get(self.next) == Some(&b'=') {
            self.token = Token::Result;
            self.next = self.after_blanks(self.next + 1);
        }
    }
}

/// Appends what a quoted string stands for. A backslash only makes the next byte plain: `\n` is `n`.
pub fn unquote(quoted: &[u8], file_has_crlf: bool, out: &mut Vec<u8>) {
    let inner = &quoted[1..quoted.len() - 1];
    let mut rest = inner.strip_prefix(b"\x1b[32m").and_then(|rest| rest.strip_suffix(b"\x1b[0m")).unwrap_or(inner);
    while let Some(at) = memchr::memchr2(b'\\', b'\r', rest) {
        let drops = rest[at] == b'\\' || file_has_crlf && rest.get(at + 1) == Some(&b'\n');
        out.extend_from_slice(&rest[..at]);
        let kept = at + usize::from(drops);
        out.extend(rest.get(kept));
        rest = rest.get(kept + 1..).unwrap_or_default();
    }
    out.extend_from_slice(rest);
}
