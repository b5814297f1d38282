//! The printer, and the rules of the text that the parser follows too.

mod buffer;
pub mod forms;
#[rustfmt::skip]
pub mod mlir22;
mod mnemonics;
mod pieces;
mod print;
mod span_map;
pub mod spelling;
pub mod token;

pub use mnemonics::{Mnemonic, mnemonic_named, mnemonic_of, mnemonics, op_name};
pub use pieces::Pieces;
pub use print::{Printed, Speller, print, print_pieces, print_text, print_upstream, too_large};
pub use span_map::SpanMap;
