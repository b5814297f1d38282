//! Problems with the IR itself. A `Document` turns one into a diagnostic with a place in its input.

use crate::diagnostic::Requirement;
use crate::ir::Id;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The op at fault, or [`Id::NONE`] for the module as a whole.
    pub op: Id,
    /// The operand or type at fault, to narrow the place.
    pub culprit: Option<Id>,
    pub message: String,
    /// Another op that bears on the problem, and how.
    pub related: Option<(Id, String)>,
    /// Adding any one of these to the module mends it.
    pub requirements: Vec<Requirement>,
}

impl Finding {
    #[cold]
    pub fn new(op: Id, message: impl Into<String>) -> Finding {
        Finding { op, culprit: None, message: message.into(), related: None, requirements: Vec::new() }
    }

    pub fn blaming(mut self, culprit: Id) -> Finding {
        self.culprit = Some(culprit);
        self
    }

    pub fn related_to(mut self, op: Id, note: impl Into<String>) -> Finding {
        self.related = Some((op, note.into()));
        self
    }

    pub fn mended_by(mut self, requirements: impl IntoIterator<Item = Requirement>) -> Finding {
        self.requirements.extend(requirements);
        self
    }
}

/// How the input calls things, for messages. These calls may be slow: make them only once there is a problem.
pub trait Names {
    /// An id as `user` spells it: `%sum`, `@main`, `^merge`, or for a type `vector<4xf32>`.
    fn of(&self, id: Id, user: Id) -> String;

    /// An op's mnemonic: `spirv.GL.Sin` in IR text, `OpIAdd` in a binary.
    fn mnemonic(&self, op: Id) -> String;
}
