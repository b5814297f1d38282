//! A text whose parts were not printed in their order. Writing it out needs no joining, which would move all of it.

use super::buffer::Buffer;

#[derive(Default)]
pub struct Pieces {
    pub(super) body: Buffer,
    /// What goes before each of these offsets in the body, which ascend.
    pub(super) insertions: Vec<(usize, Buffer)>,
}

impl Pieces {
    pub fn size(&self) -> usize {
        self.iter().map(<[u8]>::len).sum()
    }

    /// The text's UTF-8, in order.
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        let (body, mut written) = (self.body.as_bytes(), 0);
        let rest = &body[self.insertions.last().map_or(0, |last| last.0)..];
        let before_rest = self.insertions.iter().flat_map(move |(offset, inserted)| {
            [&body[std::mem::replace(&mut written, *offset)..*offset], inserted.as_bytes()]
        });
        before_rest.chain([rest])
    }

    pub fn join(self) -> String {
        self.into_buffer().into_string()
    }

    pub(super) fn into_buffer(mut self) -> Buffer {
        self.body.insert_all(&self.insertions);
        self.body
    }
}
