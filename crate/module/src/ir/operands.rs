//! Operand lists: words, each marked with its kind, so that ids can be found without the grammar.

use std::ops::Range;

use super::Id;
use crate::grammar::Kind;

// Strings are read in place, as the bytes of their words.
const _: () = assert!(cfg!(target_endian = "little"));

/// The string that starts at the first word, and how many words it takes.
pub fn string_in(words: &[u32]) -> (&[u8], usize) {
    let bytes: &[u8] = bytemuck::cast_slice(words);
    match memchr::memchr(0, bytes) {
        Some(length) => (&bytes[..length], length / 4 + 1),
        None => (bytes, words.len()),
    }
}

/// A list of operands. Reuse one to make many ops without allocating.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Operands {
    words: Vec<u32>,
    kinds: Vec<Kind>,
}

impl Operands {
    pub fn new() -> Operands {
        Operands::default()
    }

    pub fn of_ids(ids: impl IntoIterator<Item = Id>) -> Operands {
        ids.into_iter().map(|id| (Kind::IdRef, id.0)).collect()
    }

    /// How an annotation starts: with its target, and the member if it is for one.
    pub fn of_target(target: Id, member: Option<u32>) -> Operands {
        [(Kind::IdRef, target.0)].into_iter().chain(member.map(|member| (Kind::LiteralInteger, member))).collect()
    }

    #[inline]
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    #[inline]
    pub fn words_mut(&mut self) -> &mut [u32] {
        &mut self.words
    }

    #[inline]
    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.words.len()
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    #[inline]
    pub fn clear(&mut self) -> &mut Self {
        self.truncate(0);
        self
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.words.truncate(len);
        self.kinds.truncate(len);
    }

    #[inline]
    pub fn push(&mut self, kind: Kind, word: u32) -> &mut Self {
        self.words.push(word);
        self.kinds.push(kind);
        self
    }

    /// Sets the operand at `at`. Any before it that are not there yet are left for later calls to set.
    #[inline(always)]
    pub fn set(&mut self, at: usize, kind: Kind, word: u32) {
        if at == self.len() {
            self.push(kind, word);
        } else {
            self.set_out_of_turn(at, kind, word);
        }
    }

    #[cold]
    fn set_out_of_turn(&mut self, at: usize, kind: Kind, word: u32) {
        while self.len() <= at {
            self.push(Kind::Raw, 0);
        }
        (self.kinds[at], self.words[at]) = (kind, word);
    }

    #[inline]
    pub fn id(&mut self, id: Id) -> &mut Self {
        self.push(Kind::IdRef, id.0)
    }

    #[inline]
    pub fn literal(&mut self, word: u32) -> &mut Self {
        self.push(Kind::LiteralInteger, word)
    }

    /// A number that takes as many words as its type is wide.
    pub fn number(&mut self, bits: u64, width: u32) -> &mut Self {
        self.push(Kind::LiteralContextDependentNumber, bits as u32);
        if width > 32 {
            self.push(Kind::LiteralContextDependentNumber, (bits >> 32) as u32);
        }
        self
    }

    /// A string, which must not hold a NUL.
    pub fn string(&mut self, bytes: &[u8]) -> &mut Self {
        let start = self.words.len();
        self.words.resize(start + bytes.len() / 4 + 1, 0);
        self.kinds.resize(self.words.len(), Kind::LiteralString);
        bytemuck::cast_slice_mut(&mut self.words[start..])[..bytes.len()].copy_from_slice(bytes);
        self
    }

    #[inline]
    pub fn append(&mut self, other: &Operands) -> &mut Self {
        self.extend_from_slices(&other.kinds, &other.words)
    }

    #[inline]
    pub fn extend_from_slices(&mut self, kinds: &[Kind], words: &[u32]) -> &mut Self {
        debug_assert_eq!(kinds.len(), words.len());
        // For the usual few, this is quicker than two calls of `memcpy`.
        kinds.iter().zip(words).for_each(|(&kind, &word)| _ = self.push(kind, word));
        self
    }

    pub(super) fn reserve(&mut self, words: usize) {
        self.words.reserve(words);
        self.kinds.reserve(words);
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.words.shrink_to_fit();
        self.kinds.shrink_to_fit();
    }

    #[inline]
    pub(super) fn replace_ids(&mut self, range: Range<usize>, mut replacement: impl FnMut(Id) -> Id) {
        for (word, kind) in self.words[range.clone()].iter_mut().zip(&self.kinds[range]) {
            if kind.is_id() {
                *word = replacement(Id(*word)).0;
            }
        }
    }
}

impl FromIterator<(Kind, u32)> for Operands {
    fn from_iter<I: IntoIterator<Item = (Kind, u32)>>(operands: I) -> Operands {
        let (kinds, words) = operands.into_iter().unzip();
        Operands { words, kinds }
    }
}
