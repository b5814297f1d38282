//! A binary written as numbers: a list of words or bytes, bare or as an array in C or a language like it.
//!
//! The magic number says which spelling is in use, and every other number must follow it.

use super::number::parse_digits;
use super::{after_byte_order_mark, end_of_line, error_at, excerpt};
use crate::binary::{self, MAGIC};
use crate::diagnostic::{Diagnostic, Place, Span};
use crate::limits;

#[derive(Default)]
pub struct Hex {
    pub words: Vec<u32>,
    /// Where each word is written.
    pub spans: Vec<Span>,
    pub errors: Vec<Diagnostic>,
}

/// Whether the text, or its first array, starts with the magic number.
pub fn looks_like_hex(text: &[u8]) -> bool {
    Tokens::new(text).find_module().is_some()
}

pub fn read_hex(text: &[u8]) -> Hex {
    let (mut hex, mut tokens) = (Hex::default(), Tokens::new(text));
    let Some(spelling) = tokens.find_module() else {
        hex.errors.push(Diagnostic::new(Place::File, format!("no list of numbers here starts with {MAGIC:#010x}")));
        return hex;
    };
    let mut bytes = Vec::new();
    for span in tokens.by_ref().take_while(|span| !b"}]);".contains(&text[span.start as usize])) {
        let (token, before) = (&text[span.range()], bytes.len());
        if spelling.append(token, &mut bytes).is_none() {
            if hex.errors.len() < limits::DIAGNOSTICS {
                hex.errors
                    .push(error_at(span, format!("expected {}, found `{}`", spelling.describe(), excerpt(token))));
            }
            bytes.resize(before + spelling.bytes().unwrap_or(0), 0);
        }
        hex.spans.resize(bytes.len().div_ceil(4), span);
        hex.spans.iter_mut().skip(before / 4).for_each(|word| word.end = span.end);
    }
    if let Some(&last) = hex.spans.last().filter(|_| bytes.len() % 4 != 0) {
        hex.errors.push(error_at(last, format!("the list has {} bytes, so its last word is cut short", bytes.len())));
    }
    if tokens.find_module().is_some() {
        let second = tokens.next().unwrap_or_default();
        hex.errors.push(error_at(second, "a second module starts here; keep only the array that you want to open"));
    }
    hex.words = binary::words_of(&bytes).into_owned();
    hex
}

#[derive(Clone, Copy)]
enum Spelling {
    /// Each number is this many bytes. `0x` always means hex; `radix` is for numbers without it.
    Numbers { bytes: usize, radix: u32 },
    /// Pairs of hex digits in the order of the file, grouped in any way, as `xxd -p` writes them.
    Stream,
}

impl Spelling {
    const ALL: [Spelling; 5] = [
        Spelling::Numbers { bytes: 4, radix: 10 },
        Spelling::Numbers { bytes: 4, radix: 16 },
        Spelling::Numbers { bytes: 1, radix: 10 },
        Spelling::Numbers { bytes: 1, radix: 16 },
        Spelling::Stream,
    ];

    fn bytes(self) -> Option<usize> {
        match self {
            Spelling::Numbers { bytes, .. } => Some(bytes),
            Spelling::Stream => None,
        }
    }

    fn describe(self) -> &'static str {
        match self.bytes() {
            Some(1) => "a byte",
            Some(_) => "a 32-bit word",
            None => "pairs of hex digits",
        }
    }

    fn append(self, token: &[u8], out: &mut Vec<u8>) -> Option<()> {
        let Spelling::Numbers { bytes, radix } = self else {
            let pairs = token.chunks(2).map(|pair| parse_digits(pair, 16).filter(|_| pair.len() == 2));
            return pairs.into_iter().try_for_each(|byte| byte.map(|byte| out.push(byte as u8)));
        };
        let (digits, radix) = match token {
            [b'0', b'x' | b'X', digits @ ..] | [b'x', digits @ ..] => (digits, 16),
            _ => (token, radix),
        };
        let suffix = digits.iter().position(|byte| b"uUlL".contains(byte)).unwrap_or(digits.len());
        let is_suffix = digits[suffix..].iter().all(|byte| b"uUlL328".contains(byte));
        let value = parse_digits(&digits[..suffix], radix).filter(|value| is_suffix && value >> (8 * bytes) == 0)?;
        out.extend_from_slice(&value.to_le_bytes()[..bytes]);
        Some(())
    }
}

/// Runs of letters and digits, and single marks. Commas, comments and preprocessor lines are skipped.
#[derive(Clone)]
struct Tokens<'t> {
    text: &'t [u8],
    at: usize,
}

impl Tokens<'_> {
    fn new(text: &[u8]) -> Tokens<'_> {
        Tokens { text, at: after_byte_order_mark(text) }
    }

    /// Moves to just before the magic number.
    fn find_module(&mut self) -> Option<Spelling> {
        let mut starts_list = true;
        loop {
            if starts_list && let Some(spelling) = Spelling::ALL.into_iter().find(|&it| self.has_magic_next(it)) {
                return Some(spelling);
            }
            match &self.text[self.next()?.start as usize..] {
                // IR and assembly come to one of these almost at once, and the head of an array has none.
                [b'%' | b'@', ..] => return None,
                rest if rest.starts_with(b"!spirv.") => return None,
                rest => starts_list = b"{[(".contains(&rest[0]),
            }
        }
    }

    fn has_magic_next(&self, spelling: Spelling) -> bool {
        let (mut ahead, mut bytes) = (self.clone(), Vec::new());
        while bytes.len() < 4
            && ahead.next().and_then(|span| spelling.append(&self.text[span.range()], &mut bytes)).is_some()
        {}
        binary::is_binary(&bytes)
    }
}

impl Iterator for Tokens<'_> {
    type Item = Span;

    fn next(&mut self) -> Option<Span> {
        loop {
            let (start, rest) = (self.at, &self.text[self.at..]);
            self.at = match rest {
                [] => return None,
                [b' ' | b'\t'..=b'\r' | b',' | b'\\', ..] => start + 1,
                [b'#', ..] | [b'/', b'/', ..] => end_of_line(self.text, start),
                [b'/', b'*', inside @ ..] => {
                    memchr::memmem::find(inside, b"*/").map_or(self.text.len(), |at| start + at + 4)
                }
                _ => {
                    self.at +=
                        rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii()).count().max(1);
                    return Some(Span::new(start, self.at));
                }
            };
        }
    }
}
