//! Compares and reads short texts in place. `==` calls `memcmp`, which for a name or a type costs more than the work.

use std::hash::{Hash, Hasher};

#[inline]
pub fn is_same(one: &[u8], other: &[u8]) -> bool {
    #[inline]
    fn ends_match<const N: usize>(one: &[u8], other: &[u8]) -> bool {
        one.first_chunk::<N>() == other.first_chunk() && one.last_chunk::<N>() == other.last_chunk()
    }
    one.len() == other.len()
        && match one.len() {
            2..4 => ends_match::<2>(one, other),
            4..8 => ends_match::<4>(one, other),
            8..=16 => ends_match::<8>(one, other),
            17..=32 => ends_match::<16>(one, other),
            _ => one == other,
        }
}

/// The number that a chunk starts with and how many digits it has, if those are one to seven.
#[inline(always)]
pub fn leading_number(chunk: [u8; 8]) -> Option<(u32, usize)> {
    let each = |byte: u8| u64::from_le_bytes([byte; 8]);
    let values = u64::from_le_bytes(chunk) ^ each(b'0');
    let length = ((values | values.wrapping_add(each(6))) & each(0xf0)).trailing_zeros() as usize / 8;
    if !(1..8).contains(&length) {
        return None;
    }
    // Each step joins all neighbouring groups of digits at once.
    let ones = values << (64 - 8 * length);
    let twos = (ones * 10 + (ones >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos * 100 + (twos >> 16)) & 0x0000_ffff_0000_ffff;
    Some((fours as u32 * 10_000 + (fours >> 32) as u32, length))
}

/// A key for a table that is asked at nearly every line.
#[derive(Clone, Copy, Eq)]
pub struct Token<'t>(pub &'t str);

impl PartialEq for Token<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        is_same(self.0.as_bytes(), other.0.as_bytes())
    }
}

impl Hash for Token<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(self.0.as_bytes());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_ends_at_any_byte_that_is_no_digit() {
        for digits in ["0", "9", "10", "099", "4096", "65535", "100001", "9999999"] {
            for end in (0..=u8::MAX).filter(|end| !end.is_ascii_digit()) {
                let chunk = [digits.as_bytes(), &[end], b"1234567"].concat()[..8].try_into().unwrap();
                assert_eq!(leading_number(chunk), Some((digits.parse().unwrap(), digits.len())));
            }
        }
        assert_eq!([*b"12345678", *b"x1234567"].map(leading_number), [None; 2]);
    }

    #[test]
    fn a_difference_in_any_byte_or_in_length_is_seen() {
        for text in (0..40).map(|length| vec![b'a'; length]) {
            assert!(is_same(&text, &text));
            assert!(!is_same(&text, &[&text[..], b"a"].concat()));
            assert!((0..text.len()).all(|at| !is_same(&text, &[&text[..at], b"b", &text[at + 1..]].concat())));
        }
    }
}
