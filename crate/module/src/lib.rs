//! All that it takes to show a binary: the grammar, the IR, the binary's reader and writer, and the printer.
//!
//! Use it through `spvlab-ir`, which exports it again. It is a crate of its own so that the page can build it for
//! speed, and the rest for size.

pub mod analysis;
pub mod binary;
pub mod diagnostic;
pub mod finding;
pub mod grammar;
pub mod ir;
pub mod limits;
pub mod parallel;
pub mod room;
pub mod sort;
pub mod text;
