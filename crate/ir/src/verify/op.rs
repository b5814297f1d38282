//! The op being checked, and the wording that all its messages share.

use std::fmt::Display;
use std::ops::Deref;

use super::context::Context;
use super::inventory::Sort;
use super::shape::Shape;
use crate::diagnostic::Requirement;
use crate::finding::Finding;
use crate::grammar::{Instruction, Kind, Opcode, Quantifier, Version};
use crate::ir::Id;

/// A pattern that matches any of these opcodes.
macro_rules! opcodes {
    ($($name:ident)|+) => { $(crate::grammar::Opcode::$name)|+ };
}

/// Fails the check unless the condition holds. The message follows the op's mnemonic.
macro_rules! ensure {
    ($op:expr, $condition:expr, blame $culprit:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($op.fault(Some($culprit), format_args!($($message)+)));
        }
    };
    ($op:expr, $condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($op.fault(Option::None, format_args!($($message)+)));
        }
    };
}

pub type Check<T = ()> = Result<T, Box<Finding>>;

/// The index of an operand word, or [`RESULT`].
pub type Place = usize;
pub const RESULT: Place = usize::MAX;

#[derive(Clone, Copy)]
pub struct Op<'c> {
    context: &'c Context<'c>,
    pub id: Id,
    pub opcode: Opcode,
    pub info: &'static Instruction,
    pub ty: Id,
    pub words: &'c [u32],
    pub kinds: &'c [Kind],
}

impl<'c> Deref for Op<'c> {
    type Target = Context<'c>;

    #[inline]
    fn deref(&self) -> &Context<'c> {
        self.context
    }
}

impl<'c> Op<'c> {
    #[inline]
    pub fn new(context: &'c Context<'c>, id: Id) -> Op<'c> {
        let (module, opcode) = (context.module, context.module.opcode(id));
        let (words, kinds) = (module.words(id), module.kinds(id));
        Op { context, id, opcode, info: opcode.info(), ty: module.type_of(id), words, kinds }
    }

    /// The instruction that this op wraps, whose operands start at word `first`.
    pub fn wrapped(&self, info: &'static Instruction, first: usize) -> Op<'c> {
        Op { info, words: &self.words[first..], kinds: &self.kinds[first..], ..*self }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// The id at a place, or [`Id::NONE`] if there is none.
    #[inline]
    pub fn at(&self, place: Place) -> Id {
        match self.kinds.get(place) {
            Some(kind) if kind.is_id() => Id(self.words[place]),
            _ => Id::NONE,
        }
    }

    #[inline]
    pub fn type_at(&self, place: Place) -> Id {
        if place == RESULT { self.ty } else { self.module.type_of(self.at(place)) }
    }

    #[inline]
    pub fn shape_at(&self, place: Place) -> &'c Shape {
        self.context.shape(self.type_at(place))
    }

    /// The value of an operand that is an integer constant.
    pub fn integer_at(&self, place: Place) -> Option<u64> {
        self.module.integer_constant(self.at(place))
    }

    /// The storage class and the pointee of an operand, or of the result, that must be a pointer.
    #[inline]
    pub fn pointer_at(&self, place: Place) -> Check<(u32, Id)> {
        self.shape_at(place).pointer.ok_or_else(|| self.unexpected(place, "a pointer"))
    }

    #[inline]
    pub fn expect_type(&self, place: Place, expected: Id, role: &str) -> Check {
        if self.type_at(place) == expected {
            return Ok(());
        }
        Err(self.mismatch(place, expected, role))
    }

    #[cold]
    fn mismatch(&self, place: Place, expected: Id, role: &str) -> Box<Finding> {
        let (name, found) = (self.name(expected), self.name(self.type_at(place)));
        let twin = if name == found { " (not another declaration that looks the same)" } else { "" };
        self.unexpected(place, format_args!("{name}, {role}{twin}"))
    }

    #[inline]
    pub fn expect_that(&self, place: Place, holds: bool, expected: &str) -> Check {
        if holds { Ok(()) } else { Err(self.unexpected(place, expected)) }
    }

    pub fn name(&self, id: Id) -> String {
        self.names.of(id, self.id)
    }

    /// What to call a place in a message: `its Coordinate`.
    pub fn title(&self, place: Place) -> String {
        if place == RESULT {
            return "its result".into();
        }
        if let Some(mask) = self.kinds.iter().take(place).rposition(|kind| kind.is_enum()) {
            let (kind, mut next) = (self.kinds[mask], mask + 1);
            for enumerant in kind.selected(self.words[mask]).filter_map(|value| kind.enumerant(value)) {
                next += enumerant.parameters().len();
                if place < next {
                    return format!("its {} operand", enumerant.name());
                }
            }
        }
        match self.info.operands().get(place).filter(|operand| operand.quantifier != Quantifier::Many) {
            Some(operand) => format!("its {}", operand.title()),
            None => format!("operand {}", place + 1),
        }
    }

    /// Says what a place should hold, and what it does.
    #[cold]
    pub fn unexpected(&self, place: Place, expected: impl Display) -> Box<Finding> {
        let culprit = if place == RESULT { self.ty } else { self.at(place) };
        let found = match self.sort(culprit) {
            _ if culprit == Id::NONE => "it has none".into(),
            Sort::Type => format!("it is {}", self.name(culprit)),
            Sort::Value => format!("{} is {}", self.name(culprit), self.name(self.module.type_of(culprit))),
            sort => format!("{} is {}", self.name(culprit), sort.noun()),
        };
        self.fault(culprit.some(), format_args!("expects {} to be {expected}, but {found}", self.title(place)))
    }

    #[cold]
    pub fn fault(&self, culprit: Option<Id>, message: impl Display) -> Box<Finding> {
        let mut finding = Finding::new(self.id, format!("{} {message}", self.names.mnemonic(self.id)));
        finding.culprit = culprit;
        if let Some(value) =
            culprit.filter(|&id| id != self.id && matches!(self.sort(id), Sort::Value | Sort::Function))
        {
            finding = finding.related_to(value, format!("{} is defined here", self.name(value)));
        }
        Box::new(finding)
    }

    /// Notes that the op needs one of these when it is used like this: `on 64-bit integers`.
    #[inline]
    pub fn needs(&self, usage: &str, options: &[Requirement]) {
        self.ledger.note(self.id, usage, options.iter().copied());
    }

    #[inline]
    pub fn needs_capability(&self, usage: &str, any_of: &[u32]) {
        self.ledger.note(self.id, usage, any_of.iter().copied().map(Requirement::Capability));
    }

    pub fn needs_version(&self, usage: &str, minor: u8) {
        self.needs(usage, &[Requirement::Version(Version::new(1, minor))]);
    }
}

/// `a`, `a or b`, `a, b or c`.
pub fn alternatives<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} or {last}", items.join(", ")) }
}

/// The names of some enumerants, as alternatives.
pub fn one_of(kind: Kind, values: &[u32]) -> String {
    alternatives(values.iter().map(|&value| kind.name_of(value)))
}

/// `1 member`, `2 members`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
