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

    /// Moves only the rest of the piece that holds the offset.
    pub(super) fn insert(&mut self, offset: usize, text: &Buffer) {
        let mut start = self.size;
        let holder = self.pieces.iter_mut().rfind(|piece| {
            start -= piece.len();
            start <= offset
        });
        let holder = holder.expect("an offset within the text");
        holder.reserve_exact(text.len());
        holder.insert(offset - start, text);
        self.size += text.len();
    }
}
