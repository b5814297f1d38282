//! The binary form: words to IR and back.

mod by_number;
mod decode;
mod groups;
mod numbers;
mod read;
mod write;

pub use by_number::ByNumber;
pub use decode::{Decoded, Decoder, HEADER_WORDS, Header, MAGIC, instructions, is_binary, words_of};
pub use numbers::Numbers;
pub use read::{Binary, read};
pub use write::{Traced, write, write_traced};
