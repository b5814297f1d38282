//! What the playground's panes and editor show: plain functions from a document to values that serialize.
//!
//! Panes point into the text by line, counted from 1, with 0 for no line. The editor's features use byte spans.
//! All of it holds for broken modules too.

pub mod binary;
pub mod diff;
pub mod editor;
pub mod graph;
pub mod interface;
pub mod source;
mod subject;
mod tokens;

pub use subject::Subject;
