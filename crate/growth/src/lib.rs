//! Modules of awkward shapes at any size, and everything that can be done to a module.

mod operations;
pub mod shapes;

pub use operations::{Case, Operation, Source, operations};
