//! Says which operand comes next in an instruction. That depends on the operands so far: an enumerant brings its
//! parameters, an extended instruction its own list. Every reader of instructions, binary or text, is driven by this.

use super::entries::{Text, one, optional};
use super::{ExtSet, Kind, Opcode, Operand, Quantifier, is_non_semantic, tables};

#[derive(Default)]
pub struct Walker {
    current: &'static [Operand],
    /// Lists to resume once `current` is done, the next one last.
    suspended: Vec<&'static [Operand]>,
}

static ANY_IDS: [Operand; 1] = [tables::ANY_IDS];
static THEN_ID: [Operand; 1] = [one(Kind::IdRef, Text::EMPTY)];
static THEN_LITERAL: [Operand; 1] = [one(Kind::LiteralInteger, Text::EMPTY)];

impl Walker {
    pub fn start(&mut self, operands: &'static [Operand]) {
        self.current = operands;
        self.suspended.clear();
    }

    /// The next operand. If it is not required and the instruction has ended, stop asking.
    /// A pair comes as two operands; the literal of a switch case is a `LiteralContextDependentNumber`.
    #[inline]
    pub fn expect(&mut self) -> Option<Operand> {
        while self.current.is_empty() {
            self.current = self.suspended.pop()?;
        }
        let operand = self.current[0];
        if operand.quantifier != Quantifier::Many {
            self.current = &self.current[1..];
        }
        let (first, second): (Kind, &'static [Operand]) = match operand.kind {
            Kind::PairIdRefIdRef => (Kind::IdRef, &THEN_ID),
            Kind::PairIdRefLiteralInteger => (Kind::IdRef, &THEN_LITERAL),
            Kind::PairLiteralIntegerIdRef => (Kind::LiteralContextDependentNumber, &THEN_ID),
            _ => return Some(operand),
        };
        self.insert(second);
        Some(optional(first, operand.name))
    }

    /// Moves past as many plain ids as come next, up to `limit`, and returns how many. Most operands are such.
    #[inline]
    pub fn skip_ids(&mut self, limit: usize) -> usize {
        let mut skipped = 0;
        while let [Operand { kind: Kind::IdRef, quantifier, .. }, rest @ ..] = self.current
            && skipped < limit
        {
            if *quantifier == Quantifier::Many {
                return limit;
            }
            (self.current, skipped) = (rest, skipped + 1);
        }
        skipped
    }

    /// Whether the instruction may end here.
    #[inline]
    pub fn may_end(&self) -> bool {
        self.suspended.is_empty() && self.current.first().is_none_or(|next| !next.is_required())
    }

    #[inline]
    fn insert(&mut self, operands: &'static [Operand]) {
        if !operands.is_empty() {
            self.suspended.push(std::mem::replace(&mut self.current, operands));
        }
    }

    /// Queues the parameters of the enumerants in `word`. Returns false if the grammar lacks one of them.
    #[inline]
    pub fn enumerants(&mut self, kind: Kind, word: u32) -> bool {
        let Some(only) = kind.enumerant(word) else { return self.mask(kind, word) };
        self.insert(only.parameters());
        true
    }

    fn mask(&mut self, kind: Kind, word: u32) -> bool {
        let mut all_known = true;
        for value in kind.selected(word).rev() {
            match kind.enumerant(value) {
                Some(enumerant) => self.insert(enumerant.parameters()),
                None => all_known = false,
            }
        }
        all_known
    }

    /// Goes on with the operands of an extended instruction. Returns false if they are not known.
    pub fn extended_instruction(&mut self, set: ImportedSet, number: u32) -> bool {
        // Later versions of a non-semantic set add operands, and all of them are ids.
        let known = set.known.and_then(|set| set.instruction(number)).map(|instruction| instruction.operands());
        let operands = if set.is_non_semantic { Some(&ANY_IDS[..]) } else { known };
        self.start(operands.unwrap_or_default());
        operands.is_some()
    }

    /// Goes on with the operands of the opcode that an `OpSpecConstantOp` wraps. Returns false if it cannot be one.
    pub fn wrapped_opcode(&mut self, word: u32) -> bool {
        let wrapped = u16::try_from(word).ok().and_then(|opcode| Opcode(opcode).lookup());
        let wrapped = wrapped.filter(|info| info.has_type && info.number != Opcode::SpecConstantOp.0);
        self.start(wrapped.map_or(&[], |info| info.operands()));
        wrapped.is_some()
    }
}

/// What the name in an `OpExtInstImport` says about the set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ImportedSet {
    pub known: Option<ExtSet>,
    pub is_non_semantic: bool,
}

impl ImportedSet {
    pub fn named(import: &[u8]) -> ImportedSet {
        ImportedSet { known: ExtSet::imported_as(import), is_non_semantic: is_non_semantic(import) }
    }

    /// Whether its instructions only describe the program.
    pub fn is_descriptive(self) -> bool {
        self.is_non_semantic || self.known.is_some_and(ExtSet::is_debug_info)
    }
}
