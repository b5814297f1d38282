//! The text that is being printed. What goes above the code, such as aliases, is known only after it, so it is printed
//! as a draft of its own and then put in.

use super::Printer;
use crate::ir::Id;
use crate::limits;
use crate::text::Pieces;
use crate::text::buffer::Buffer;

/// A piece of the text ends at the first line that is begun after this many bytes.
const PIECE_BYTES: usize = 240 << 10;

/// With room for that line, and for more to go in at the top of its function.
const PIECE_CAPACITY: usize = 252 << 10;

/// Few functions print less than this for each op.
const LEAST_BYTES_PER_OP: usize = 44;

/// The printer's fields of the same names, set aside.
#[derive(Clone, Default)]
pub(super) struct Draft {
    earlier: Pieces,
    out: Buffer,
    places: Vec<(Id, u32)>,
}

impl Draft {
    pub fn size(&self) -> usize {
        self.earlier.size() + self.out.len()
    }

    pub fn push_str(&mut self, text: &str) {
        self.out.push_str(text);
    }
}

/// Takes the page faults for the text of so many ops now.
pub(super) fn spare_pieces(ops: usize) -> Vec<Buffer> {
    let pieces = (ops * LEAST_BYTES_PER_OP).min(limits::PRINTED_BYTES) / PIECE_BYTES;
    (0..pieces).map(|_| Buffer::with_room(PIECE_CAPACITY)).collect()
}

impl Printer<'_> {
    /// How much has been printed.
    #[inline]
    pub(super) fn offset(&self) -> usize {
        self.earlier.size() + self.out.len()
    }

    pub(super) fn reserve_first_piece(&mut self) {
        self.out.reserve_exact(PIECE_CAPACITY.min(2 * LEAST_BYTES_PER_OP * self.module.op_count()));
    }

    /// Call this between lines, where nothing holds an offset into `out`.
    #[inline]
    pub(super) fn end_piece_if_full(&mut self) {
        if self.out.len() > PIECE_BYTES {
            self.next_piece();
        }
    }

    #[cold]
    pub(super) fn next_piece(&mut self) {
        self.earlier.push(std::mem::replace(&mut self.out, self.spare_pieces.pop().unwrap_or_default()));
        self.out.reserve_exact(PIECE_CAPACITY);
    }

    /// Notes that the statement of an op starts here.
    #[inline]
    pub(super) fn place(&mut self, id: Id) {
        if self.keeps_places {
            self.places.push((id, self.offset() as u32));
        }
    }

    pub(super) fn take_text(&mut self) -> Pieces {
        self.earlier.push(std::mem::take(&mut self.out));
        std::mem::take(&mut self.earlier)
    }

    /// Goes on with `draft`, and returns the one that was being printed.
    pub(super) fn switch_to(&mut self, draft: Draft) -> Draft {
        Draft {
            earlier: std::mem::replace(&mut self.earlier, draft.earlier),
            out: std::mem::replace(&mut self.out, draft.out),
            places: std::mem::replace(&mut self.places, draft.places),
        }
    }

    /// Puts a draft before what has been printed from `offset` on. Returns it emptied, to be used again.
    pub(super) fn insert(&mut self, offset: usize, mut draft: Draft) -> Draft {
        let size = draft.size() as u32;
        match offset.checked_sub(self.earlier.size()) {
            _ if size == 0 => return draft,
            Some(within_piece) if draft.earlier.size() == 0 => self.out.insert(within_piece, &draft.out),
            None if draft.earlier.size() == 0 => self.earlier.insert(offset, &draft.out),
            within_piece => {
                if within_piece.is_some() {
                    self.next_piece();
                }
                draft.earlier.push(std::mem::take(&mut draft.out));
                self.earlier.splice(offset, std::mem::take(&mut draft.earlier));
            }
        }
        let moved = self.places.partition_point(|&(_, place)| (place as usize) < offset);
        self.places[moved..].iter_mut().for_each(|(_, place)| *place += size);
        self.places.splice(moved..moved, draft.places.drain(..).map(|(id, place)| (id, place + offset as u32)));
        draft.out.truncate(0);
        draft
    }
}
