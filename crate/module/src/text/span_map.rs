//! A table of names that stand in one text. A key is the place of a name, which takes half the room of a reference.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::token::is_same;
use crate::diagnostic::Span;

#[derive(Clone, Default)]
pub struct SpanMap<T> {
    entries: HashTable<(Span, T)>,
    hasher: RandomState,
}

#[inline]
fn hash(hasher: &RandomState, name: &[u8]) -> u64 {
    let mut hasher = hasher.build_hasher();
    hasher.write(name);
    hasher.finish()
}

/// Apart from its callers, so that the page has the code for growing a table once for each `T`.
fn insert<'e, 'n, T>(
    entries: &'e mut HashTable<(Span, T)>,
    hasher: &RandomState,
    hashed: u64,
    entry: (Span, T),
    name_at: &dyn Fn(Span) -> &'n [u8],
) -> &'e mut (Span, T) {
    entries.insert_unique(hashed, entry, |entry| hash(hasher, name_at(entry.0))).into_mut()
}

impl<T> SpanMap<T> {
    #[inline]
    pub fn get(&self, name: &[u8], text: &[u8]) -> Option<&(Span, T)> {
        self.entries.find(hash(&self.hasher, name), |entry| is_same(&text[entry.0.range()], name))
    }

    /// The entry of the name at `place`, which is `new` if there is none yet. Its key may be moved to any other place
    /// of the same name.
    #[inline]
    pub fn entry(&mut self, place: Span, text: &[u8], new: impl FnOnce() -> T) -> &mut (Span, T) {
        self.entry_spelled(place, &text[place.range()], |place| &text[place.range()], new)
    }

    /// Likewise, for names that can be written in several ways. `name_at` tells which name a place holds.
    #[inline]
    pub fn entry_spelled<'n>(
        &mut self,
        place: Span,
        name: &[u8],
        name_at: impl Fn(Span) -> &'n [u8],
        new: impl FnOnce() -> T,
    ) -> &mut (Span, T) {
        let hashed = hash(&self.hasher, name);
        match self.entries.find_entry(hashed, |entry| is_same(name_at(entry.0), name)) {
            Ok(known) => known.into_mut(),
            Err(absent) => insert(absent.into_table(), &self.hasher, hashed, (place, new()), &name_at),
        }
    }

    /// In no fixed order.
    pub fn iter(&self) -> impl Iterator<Item = &(Span, T)> + Clone {
        self.entries.iter()
    }

    /// Keeps its room only if that is for a `usual` number of names. Clearing takes time in line with the room, which
    /// one large scope must not leave to all the rest.
    pub fn clear(&mut self, usual: usize) {
        match self.entries.capacity() > usual {
            true => self.entries = HashTable::new(),
            false => self.entries.clear(),
        }
    }
}
