//! The core counts UTF-8 bytes and JavaScript counts UTF-16 units. This is the one place that converts.

/// The characters outside ASCII, which are the only places where the two counts drift apart.
pub struct Offsets {
    /// The end of each such character, in bytes and in units.
    ends: Vec<(u32, u32)>,
}

impl Offsets {
    pub fn new(text: &str) -> Offsets {
        let mut ends = Vec::new();
        if !text.is_ascii() {
            let mut drift = 0;
            for (start, character) in text.char_indices().filter(|(_, character)| !character.is_ascii()) {
                drift += character.len_utf8() - character.len_utf16();
                let end = start + character.len_utf8();
                ends.push((end as u32, (end - drift) as u32));
            }
        }
        Offsets { ends }
    }

    pub fn to_utf16(&self, byte: u32) -> u32 {
        let passed = &self.ends[..self.ends.partition_point(|&(end, _)| end <= byte)];
        passed.last().map_or(byte, |&(bytes, units)| units + (byte - bytes))
    }

    pub fn to_utf8(&self, unit: u32) -> u32 {
        let passed = &self.ends[..self.ends.partition_point(|&(_, end)| end <= unit)];
        passed.last().map_or(unit, |&(bytes, units)| bytes + (unit - units))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_boundary_converts_both_ways() {
        for text in ["", "plain", "é", "a→b😀😀 c\n// größe"] {
            let offsets = Offsets::new(text);
            for byte in (0..=text.len()).filter(|&byte| text.is_char_boundary(byte)) {
                let unit = text[..byte].encode_utf16().count() as u32;
                assert_eq!(offsets.to_utf16(byte as u32), unit, "byte {byte} of {text:?}");
                assert_eq!(offsets.to_utf8(unit), byte as u32, "unit {unit} of {text:?}");
            }
        }
    }
}
