//! Splits IR text into tokens without judging it, for features that must work on unfinished text.

use spvlab_ir::diagnostic::Span;
use spvlab_ir::text::spelling::{is_name_byte, is_word_byte};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// With its sigil: `%`, `^`, `@`, `!` or `#`.
    Name,
    String,
    Comment,
    /// Keywords, ops and numbers.
    Word,
    Mark,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'t> {
    pub kind: TokenKind,
    pub text: &'t str,
    pub span: Span,
}

impl Token<'_> {
    pub fn sigil(&self) -> Option<u8> {
        (self.kind == TokenKind::Name).then(|| self.text.as_bytes()[0])
    }

    /// 1 for an opening bracket and -1 for a closing one.
    pub fn nesting(&self) -> i32 {
        match self.text.as_bytes() {
            [b'(' | b'[' | b'{' | b'<'] => 1,
            [b')' | b']' | b'}' | b'>'] => -1,
            _ => 0,
        }
    }
}

/// The tokens of a text that stands at `offset`. None of them spans lines.
pub fn tokens(text: &str, offset: u32) -> impl Iterator<Item = Token<'_>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + run(&text.as_bytes()[at..], |byte| byte.is_ascii_whitespace());
        let (kind, length) = first_token(&text[start..])?;
        at = start + length;
        Some(Token { kind, text: &text[start..at], span: Span::new(offset as usize + start, offset as usize + at) })
    })
}

fn first_token(text: &str) -> Option<(TokenKind, usize)> {
    let bytes = text.as_bytes();
    Some(match bytes {
        [b'/', b'/', ..] => (TokenKind::Comment, text[..run(bytes, |byte| byte != b'\n')].trim_end().len()),
        [b'"', ..] => (TokenKind::String, string_length(bytes)),
        [b'%' | b'^' | b'@' | b'!' | b'#', b'"', ..] => (TokenKind::Name, 1 + string_length(&bytes[1..])),
        [b'%' | b'^', rest @ ..] => (TokenKind::Name, 1 + run(rest, is_name_byte)),
        [b'@' | b'!' | b'#', rest @ ..] => (TokenKind::Name, 1 + run(rest, is_word_byte)),
        [b'-', b'>', ..] => (TokenKind::Mark, 2),
        [first, ..] if is_word_byte(*first) => (TokenKind::Word, run(bytes, is_word_byte)),
        _ => (TokenKind::Mark, text.chars().next()?.len_utf8()),
    })
}

fn run(bytes: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    bytes.iter().position(|&byte| !belongs(byte)).unwrap_or(bytes.len())
}

/// A string that is left open ends with its line.
fn string_length(bytes: &[u8]) -> usize {
    let mut is_escaped = false;
    for (at, &byte) in bytes.iter().enumerate().skip(1) {
        match byte {
            b'\n' => return at,
            b'"' if !is_escaped => return at + 1,
            _ => is_escaped = byte == b'\\' && !is_escaped,
        }
    }
    bytes.len()
}
