//! The other texts that hold a module: Khronos assembly, and words written in hex.
//!
//! Both are spellings of a binary, so this works on words and knows nothing of the IR.

mod assemble;
mod disassemble;
mod friendly;
mod hex;
mod ids;
mod lexer;
mod number;
mod version;

pub use assemble::{Assembled, assemble};
pub use disassemble::{Listing, disassemble};
pub use hex::{Hex, looks_like_hex, read_hex};
pub use lexer::looks_like_assembly;

use crate::diagnostic::{Diagnostic, Place, Span};

/// Where one instruction is, in the words and in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub offset: u32,
    pub span: Span,
}

fn error_at(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Place::Text(span), message)
}

/// A piece of the input, cut short enough to stand in a message.
fn excerpt(bytes: &[u8]) -> String {
    const LONGEST: usize = 80;
    let shown = String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST)]);
    if bytes.len() > LONGEST { format!("{shown}…") } else { shown.into_owned() }
}

fn after_byte_order_mark(text: &[u8]) -> usize {
    if text.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 }
}

fn end_of_line(text: &[u8], from: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text[from..]).map_or(text.len(), |length| from + length)
}
