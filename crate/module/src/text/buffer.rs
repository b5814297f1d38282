//! The text being printed, made for appending many short pieces.
//!
//! A copy of fixed size is two moves, where one of any size is a call. So a short piece is copied with what follows
//! it, and the excess lies past the end, where the next piece overwrites it.

use std::fmt;
use std::ops::{Index, Range};

use crate::room::make_room;

const WIDTH: usize = 32;

/// Zeroing only this much at a time leaves the rest of the capacity untouched, and so not resident.
const STEP: usize = 4096;

/// Holds UTF-8 as long as it is only cut between the pieces that were pushed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Buffer {
    /// The text, then room.
    bytes: Vec<u8>,
    len: usize,
}

impl Buffer {
    /// An empty text that takes the page faults for this many bytes now.
    pub fn with_room(size: usize) -> Buffer {
        Buffer { bytes: vec![b' '; size + STEP], len: 0 }
    }

    /// Makes room for this many more bytes.
    pub fn reserve_exact(&mut self, more: usize) {
        self.bytes.reserve_exact((self.len + more + STEP).saturating_sub(self.bytes.len()));
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = len;
    }

    #[inline(always)]
    pub fn push_str(&mut self, text: &str) {
        self.push_bytes(text.as_bytes());
    }

    #[inline(always)]
    fn push_bytes(&mut self, bytes: &[u8]) {
        match self.bytes.get_mut(self.len..).and_then(|room| room.get_mut(..bytes.len())) {
            Some(room) => {
                room.copy_from_slice(bytes);
                self.len += bytes.len();
            }
            None => self.grow_by(bytes),
        }
    }

    #[cold]
    #[inline(never)]
    fn grow_by(&mut self, bytes: &[u8]) {
        self.bytes.truncate(self.len);
        self.len += bytes.len();
        let size = self.len + STEP.min(WIDTH + self.len);
        let more = size - self.bytes.len();
        make_room(&mut self.bytes, more);
        self.bytes.extend_from_slice(bytes);
        self.bytes.resize(size, 0);
    }

    #[inline(always)]
    pub fn push_from(&mut self, source: &Buffer, range: Range<usize>) {
        self.push_likely_within::<WIDTH>(source, range);
    }

    /// For a name or a mark. Reading far past a name that was just spelled would stall.
    #[inline(always)]
    pub fn push_short_from(&mut self, source: &Buffer, range: Range<usize>) {
        self.push_likely_within::<{ WIDTH / 2 }>(source, range);
    }

    #[inline(always)]
    fn push_likely_within<const N: usize>(&mut self, source: &Buffer, range: Range<usize>) {
        let count = range.end - range.start;
        let room = self.bytes.get_mut(self.len..).and_then(<[u8]>::first_chunk_mut::<N>);
        match (room, source.bytes.get(range.start..range.start + N)) {
            (Some(room), Some(wide)) if count <= N => {
                room.copy_from_slice(wide);
                self.len += count;
            }
            _ => self.push_exactly(source, range),
        }
    }

    #[inline(never)]
    fn push_exactly(&mut self, source: &Buffer, range: Range<usize>) {
        self.push_bytes(&source.bytes[range]);
    }

    #[inline(always)]
    pub fn append(&mut self, other: &Buffer) {
        self.push_short_from(other, 0..other.len);
    }

    #[inline]
    pub fn push_number(&mut self, number: impl Integer) {
        let Ok(short @ ..100_000_000) = number.try_into() else {
            return self.push_str(itoa::Buffer::new().format(number));
        };
        let digits = eight_digits(short);
        let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
        self.push_bytes(&(digits >> (8 * zeros) | u64::from_le_bytes([b'0'; 8])).to_le_bytes());
        self.len -= zeros;
    }

    pub fn insert(&mut self, offset: usize, other: &Buffer) {
        let end = self.len;
        self.append(other);
        self.bytes.copy_within(offset..end, offset + other.len);
        self.bytes[offset..][..other.len].copy_from_slice(other.as_bytes());
    }

    pub fn split_off(&mut self, offset: usize) -> Buffer {
        let rest = Buffer { bytes: self.bytes.split_off(offset), len: self.len - offset };
        self.bytes.shrink_to_fit();
        self.len = offset;
        rest
    }

    pub fn into_string(mut self) -> String {
        self.bytes.truncate(self.len);
        String::from_utf8(self.bytes).expect("whole pieces of text")
    }
}

pub trait Integer: itoa::Integer + TryInto<u32> {}

impl<T: itoa::Integer + TryInto<u32>> Integer for T {}

/// A digit in each byte, the first in the lowest. Each step halves all the groups of digits at once.
#[inline]
fn eight_digits(number: u32) -> u64 {
    let fours = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x0000_007f_0000_007f;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = (twos * 103) >> 10 & 0x000f_000f_000f_000f;
    tens | (twos - 10 * tens) << 8
}

impl From<&str> for Buffer {
    fn from(text: &str) -> Buffer {
        let mut bytes = vec![0; text.len().max(WIDTH)];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Buffer { bytes, len: text.len() }
    }
}

impl Index<Range<usize>> for Buffer {
    type Output = str;

    fn index(&self, range: Range<usize>) -> &str {
        str::from_utf8(&self.as_bytes()[range]).expect("whole pieces of text")
    }
}

impl fmt::Write for Buffer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_length_are_spelled_in_decimal() {
        let around_powers = (0..18).flat_map(|power| [-1, 0, 1].map(|step| 10i64.pow(power) + step));
        for number in around_powers.chain((-2..20_000).flat_map(|small| [small, small * 9_999])) {
            let mut buffer = Buffer::from("%");
            buffer.push_number(number);
            assert_eq!(buffer.into_string(), format!("%{number}"));
        }
    }

    #[test]
    fn every_range_of_a_text_is_appended_and_inserted_exactly() {
        let text = "größe 😀 and enough plain text after it to pass the width: é";
        let bounds = || (0..=text.len()).filter(|&at| text.is_char_boundary(at));
        let (mut all, mut expected) = (Buffer::from("é"), String::from("é"));
        for (start, end) in bounds().flat_map(|start| bounds().map(move |end| (start, end.max(start)))) {
            all.push_from(&text.into(), start..end);
            all.insert(2, &text[start..end].into());
            expected.push_str(&text[start..end]);
            expected.insert_str(2, &text[start..end]);
        }
        assert_eq!(all.into_string(), expected);
    }
}
