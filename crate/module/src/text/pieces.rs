//! A long text in pieces. One buffer would be moved each time that it grew, and each time that a line went in early on.

use super::buffer::Buffer;

#[derive(Clone, Default)]
pub struct Pieces {
    pieces: Vec<Buffer>,
    size: usize,
}

impl Pieces {
    #[inline]
    pub fn size(&self) -> usize {
        self.size
    }

    /// The text's UTF-8, in order.
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.pieces.iter().map(Buffer::as_bytes)
    }

    pub fn join(self) -> String {
        let mut text = Vec::with_capacity(self.size);
        self.pieces.into_iter().for_each(|piece| text.extend_from_slice(piece.as_bytes()));
        String::from_utf8(text).expect("whole pieces of text")
    }

    pub(super) fn push(&mut self, piece: Buffer) {
        self.size += piece.len();
        self.pieces.push(piece);
    }

    pub(super) fn append(&mut self, other: Pieces) {
        other.pieces.into_iter().for_each(|piece| self.push(piece));
    }

    /// The piece that holds an offset, and the offset within it.
    fn find(&self, offset: usize) -> (usize, usize) {
        let mut start = self.size;
        let holder = self.pieces.iter().rposition(|piece| {
            start -= piece.len();
            start <= offset
        });
        (holder.expect("an offset within the text"), offset - start)
    }

    /// Moves only the rest of the piece that holds the offset.
    pub(super) fn insert(&mut self, offset: usize, text: &Buffer) {
        let (holder, within) = self.find(offset);
        self.pieces[holder].reserve_exact(text.len());
        self.pieces[holder].insert(within, text);
        self.size += text.len();
    }

    pub(super) fn splice(&mut self, offset: usize, text: Pieces) {
        let (holder, within) = self.find(offset);
        let rest = self.pieces[holder].split_off(within);
        self.pieces.splice(holder + 1..holder + 1, text.pieces.into_iter().chain([rest]));
        self.size += text.size;
    }
}
