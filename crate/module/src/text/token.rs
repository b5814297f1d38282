//! Compares short texts in place. `==` calls `memcmp`, and for a name or a type the call costs more than the work.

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
            _ => one == other,
        }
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
    fn a_difference_in_any_byte_or_in_length_is_seen() {
        for text in (0..40).map(|length| vec![b'a'; length]) {
            assert!(is_same(&text, &text));
            assert!(!is_same(&text, &[&text[..], b"a"].concat()));
            assert!((0..text.len()).all(|at| !is_same(&text, &[&text[..at], b"b", &text[at + 1..]].concat())));
        }
    }
}
