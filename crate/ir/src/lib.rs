//! SPIR-V as structured IR. [`Document`] is the way in.

pub mod assembly;
mod document;
pub mod eval;
pub mod reflect;
pub mod text;
pub mod verify;

pub use document::{Document, Form};
pub use spvlab_module::{analysis, binary, diagnostic, finding, grammar, ir, limits, parallel, sort};
