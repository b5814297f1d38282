//! Input past one of these is refused at once. None is below the specification's universal limits.

/// The size of a binary or a text, in bytes.
pub const INPUT_BYTES: usize = 256 << 20;

/// The size of a printed text, in bytes. A larger one could not be opened again.
pub const PRINTED_BYTES: usize = INPUT_BYTES;

/// The id bound in a binary's header. This is the specification's own limit.
pub const ID_BOUND: u32 = 0x3f_ffff;

/// The words of one instruction, which is all that its 16-bit count can say.
pub const INSTRUCTION_WORDS: usize = 0xffff;

/// How deep types, constants and attributes may nest within one line of text. Aliases and symbols reset the count.
pub const TEXT_NESTING: u32 = 256;

/// The words that decoration groups may expand to, and the elements that `dense<…>` splats may.
pub const EXPANDED_WORDS: usize = 16 << 20;

/// The modules in one text file.
pub const MODULES: usize = 1024;

/// How many problems are reported for one input.
pub const DIAGNOSTICS: usize = 200;
