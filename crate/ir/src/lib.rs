//! SPIR-V as structured IR.

pub mod analysis;
pub mod assembly;
pub mod binary;
pub mod diagnostic;
mod document;
pub mod eval;
pub mod finding;
pub mod grammar;
pub mod ir;
pub mod limits;
pub mod reflect;
pub mod text;
pub mod verify;

pub use document::{Document, Form};
