//! What the grammar says of one instruction, enumerant or operand.
//!
//! Entries index shared pools and hold no references. Those take three times the room, and every start of the
//! command would have to relocate them.

use super::tables::{self, AVAILABILITIES, OPERANDS, TEXT};
use super::{Class, Kind, Version};

/// A part of [`TEXT`]: its start, and in the low byte its length.
#[derive(Clone, Copy, Debug)]
pub(super) struct Text(u32);

impl Text {
    pub const EMPTY: Text = Text(0);

    pub const fn at(start: u32, length: u8) -> Text {
        Text(start << 8 | length as u32)
    }

    #[inline]
    fn length(self) -> usize {
        usize::from(self.0 as u8)
    }

    /// Not inlined: names are asked for in many places, and seldom where time counts.
    #[inline(never)]
    fn get(self) -> &'static str {
        &TEXT[(self.0 >> 8) as usize..][..self.length()]
    }
}

/// The start and the length of a part of [`OPERANDS`].
#[derive(Clone, Copy, Debug)]
pub(super) struct List(pub u16, pub u8);

impl List {
    #[inline]
    fn get(self) -> &'static [Operand] {
        let start = usize::from(self.0);
        &OPERANDS[start..start + usize::from(self.1)]
    }
}

/// What a module needs in order to use an instruction or an enumerant.
#[derive(Debug)]
pub struct Availability {
    /// Any one of these will do. For a capability, these are the ones that it implies.
    pub capabilities: &'static [u32],
    /// Any one of these stands in for `since`.
    pub extensions: &'static [&'static str],
    /// The version that made it core, if one did.
    pub since: Option<Version>,
    /// The last version that has it, if it was removed.
    pub until: Option<Version>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    One,
    Optional,
    Many,
}

/// One place in an instruction's operand list.
#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub kind: Kind,
    pub quantifier: Quantifier,
    pub(super) name: Text,
}

impl Operand {
    pub const RESULT_TYPE: Operand = tables::RESULT_TYPE;

    pub fn is_required(&self) -> bool {
        self.quantifier == Quantifier::One
    }

    /// Its name in the specification; empty where the kind says it all.
    pub fn name(&self) -> &'static str {
        self.name.get()
    }

    /// What to call it in a message.
    pub fn title(&self) -> &'static str {
        if self.name.length() == 0 { self.kind.name() } else { self.name() }
    }
}

pub(super) const fn one(kind: Kind, name: Text) -> Operand {
    Operand { kind, quantifier: Quantifier::One, name }
}

pub(super) const fn optional(kind: Kind, name: Text) -> Operand {
    Operand { kind, quantifier: Quantifier::Optional, name }
}

pub(super) const fn many(kind: Kind, name: Text) -> Operand {
    Operand { kind, quantifier: Quantifier::Many, name }
}

/// A core or extended instruction.
#[derive(Debug)]
pub struct Instruction {
    pub(super) name: Text,
    pub(super) aliases: Text,
    pub(super) operands: List,
    pub(super) availability: u16,
    pub number: u16,
    pub class: Class,
    pub has_type: bool,
    pub has_result: bool,
}

impl Instruction {
    /// Without the `Op` in front.
    #[inline]
    pub fn name(&self) -> &'static str {
        self.name.get()
    }

    pub fn aliases(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.aliases.get().split_ascii_whitespace()
    }

    /// What follows the result type and the result.
    #[inline]
    pub fn operands(&self) -> &'static [Operand] {
        self.operands.get()
    }

    #[inline]
    pub fn availability(&self) -> &'static Availability {
        &AVAILABILITIES[usize::from(self.availability)]
    }
}

#[derive(Debug)]
pub struct Enumerant {
    pub(super) name: Text,
    pub(super) aliases: Text,
    pub(super) parameters: List,
    pub(super) availability: u16,
    pub value: u32,
}

impl Enumerant {
    #[inline]
    pub fn name(&self) -> &'static str {
        self.name.get()
    }

    #[inline]
    pub(super) fn is_named(&self, name: &str) -> bool {
        self.name.length() == name.len() && self.name() == name
    }

    pub fn aliases(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.aliases.get().split_ascii_whitespace()
    }

    #[inline]
    pub fn parameters(&self) -> &'static [Operand] {
        self.parameters.get()
    }

    #[inline]
    pub fn availability(&self) -> &'static Availability {
        &AVAILABILITIES[usize::from(self.availability)]
    }
}
