//! The text form, a superset of MLIR 22's SPIR-V dialect. `docs/text-format.md` is its reference.

mod parse;
mod source_map;

pub(crate) use parse::parse_unmapped;
pub use parse::{Parsed, needs_lowering, parse};
pub use source_map::{Mention, SourceMap};
pub(crate) use spvlab_module::text::too_large;
pub use spvlab_module::text::{
    Mnemonic, Pieces, Printed, Speller, mnemonic_named, mnemonic_of, mnemonics, op_name, print, print_pieces,
    print_text, print_upstream, spelling,
};
use spvlab_module::text::{forms, mlir22};

/// MLIR's tokens, for readers of its other dialects and of attributes that are kept as text.
pub mod tokens {
    pub use super::parse::{Cursor, Outcome, error, scalar_bits};
    pub use super::spelling::{float_keyword, name_behind, scalar_named};
}

/// The line that separates the modules of one file, as in MLIR's tests.
pub const SEPARATOR: &str = "// -----";
