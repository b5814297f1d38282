//! Where the printer keeps the spelling of each type, inline constant and symbol.

use std::ops::{Index, IndexMut};

use foldhash::HashMap;

use crate::diagnostic::Span;
use crate::grammar::Opcode;
use crate::ir::{Id, Module};

/// An id that has no spelling yet has an empty one.
#[derive(Clone)]
pub(super) struct Spellings {
    /// In a binary the declarations come first, so this need not reach over the ops of the functions.
    early: Vec<Span>,
    late: HashMap<Id, Span>,
}

impl Spellings {
    pub fn new(module: &Module) -> Spellings {
        // An undefined value may have been declared in a function.
        let last = module.declarations.iter().filter(|&&id| module.opcode(id) != Opcode::Undef).max();
        Spellings { early: vec![Span::default(); last.map_or(0, |last| last.index() + 1)], late: HashMap::default() }
    }

    #[inline(never)]
    fn of_late(&self, id: Id) -> &Span {
        self.late.get(&id).unwrap_or(&Span { start: 0, end: 0 })
    }
}

impl Index<Id> for Spellings {
    type Output = Span;

    #[inline]
    fn index(&self, id: Id) -> &Span {
        self.early.get(id.index()).unwrap_or_else(|| self.of_late(id))
    }
}

impl IndexMut<Id> for Spellings {
    fn index_mut(&mut self, id: Id) -> &mut Span {
        self.early.get_mut(id.index()).unwrap_or_else(|| self.late.entry(id).or_default())
    }
}
