//! The editor's features. Each takes a byte offset, and works on as much of the text as could be read.

mod complete;
mod context;
mod format;
mod hover;
mod members;
mod names;
mod outline;
mod reference;
mod rename;

use spvlab_ir::diagnostic::Span;

pub use complete::{Completion, complete};
pub use format::format;
pub use hover::{Hover, hover};
pub use members::member_hints;
pub use names::{definition, references};
pub use outline::{Symbol, outline};
pub use rename::rename;

/// Something about a part of the text.
pub type Located<T> = (Span, T);

/// A span, and what to put in its place.
pub type Edit = Located<String>;
