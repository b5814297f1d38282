//! Rules of spelling that the printer and the parser share.

use std::fmt::Write;
use std::sync::LazyLock;

use foldhash::HashMap;

use crate::grammar::{Enumerant, Kind, Opcode};
use crate::ir::{FloatFormat, Scalar};

/// Letters, digits and these marks.
const fn byte_set(marks: &[u8]) -> [bool; 256] {
    let (mut set, mut at) = ([false; 256], 0);
    while at < 128 {
        set[at] = (at as u8).is_ascii_alphanumeric();
        at += 1;
    }
    at = 0;
    while at < marks.len() {
        set[marks[at] as usize] = true;
        at += 1;
    }
    set
}

/// The characters of a value's or a label's name.
#[inline]
pub fn is_name_byte(byte: u8) -> bool {
    static IS_NAME: [bool; 256] = byte_set(b"_$.-");
    IS_NAME[byte as usize]
}

/// The characters of a keyword, a mnemonic, an alias or a symbol.
#[inline]
pub fn is_word_byte(byte: u8) -> bool {
    static IS_WORD: [bool; 256] = byte_set(b"_$.");
    IS_WORD[byte as usize]
}

pub fn is_identifier(name: &[u8]) -> bool {
    name.first().is_some_and(|&first| first.is_ascii_alphabetic() || first == b'_')
        && name.iter().all(|&byte| is_word_byte(byte))
}

/// The `OpName` that a spelling stands for.
///
/// Numbers, MLIR's `argN` and names that start with a dot are invented, and stand for none. A final `$N` sets apart
/// things of one name, and also marks a name as real, so that every `OpName` has a spelling.
pub fn name_behind(spelling: &[u8]) -> Option<&[u8]> {
    let stem = &spelling[..spelling.iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |last| last + 1)];
    let has_digits = stem.len() < spelling.len();
    match stem {
        [name @ .., b'$'] if has_digits => Some(name),
        [] | [b'.', ..] => None,
        b"arg" if has_digits => None,
        _ => Some(spelling),
    }
}

/// The name of an entry point that gives none of its own: that of its function, invented or not.
pub fn entry_name_behind(spelling: &[u8]) -> &[u8] {
    name_behind(spelling).unwrap_or_else(|| spelling.strip_prefix(b".").unwrap_or(spelling))
}

/// The ways to apply a decoration: the word after `via`, and the opcodes for a target and for a member.
pub const ENCODINGS: [(&str, [Opcode; 2]); 4] = [
    ("Decorate", [Opcode::Decorate, Opcode::MemberDecorate]),
    ("DecorateId", [Opcode::DecorateId, Opcode::MemberDecorateIdEXT]),
    ("DecorateString", [Opcode::DecorateString, Opcode::MemberDecorateString]),
    ("Group", [Opcode::GROUPED_DECORATE, Opcode::GROUPED_MEMBER_DECORATE]),
];

/// The opcodes that a decoration with these parameters takes if it has no `via`.
pub fn usual_encoding(parameters: &[Kind]) -> [Opcode; 2] {
    let index = match parameters {
        _ if parameters.iter().any(|kind| kind.is_id()) => 1,
        [_, ..] if parameters.iter().all(|&kind| kind == Kind::LiteralString) => 2,
        _ => 0,
    };
    ENCODINGS[index].1
}

/// Appends a string literal. What is not UTF-8, or would not show, is written as MLIR's `\XX`.
pub fn push_quoted(out: &mut String, bytes: &[u8]) {
    let escape = |out: &mut String, bytes: &[u8]| bytes.iter().for_each(|byte| _ = write!(out, "\\{byte:02X}"));
    out.push('"');
    for chunk in bytes.utf8_chunks() {
        let is_plain = |byte: u8| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\';
        let (plain, rest) = chunk.valid().split_at(chunk.valid().bytes().take_while(|&byte| is_plain(byte)).count());
        out.push_str(plain);
        for character in rest.chars() {
            match character {
                '"' => out.push_str("\\\""),
                '\\' => out.push_str("\\\\"),
                '\n' => out.push_str("\\n"),
                '\t' => out.push_str("\\t"),
                // Controls, line separators, marks that reorder text, and the byte order mark.
                ..' ' | '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' => {
                    escape(out, character.encode_utf8(&mut [0; 4]).as_bytes());
                }
                _ => out.push(character),
            }
        }
        escape(out, chunk.invalid());
    }
    out.push('"');
}

/// Appends `FPFastMathMode` as `fp_fast_math_mode`, as MLIR names decorations.
pub fn push_snake_case(out: &mut String, name: &str) {
    let bytes = name.as_bytes();
    for (at, &byte) in bytes.iter().enumerate() {
        let ends_acronym = bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
        if at > 0 && byte.is_ascii_uppercase() && (!bytes[at - 1].is_ascii_uppercase() || ends_acronym) {
            out.push('_');
        }
        out.push(byte.to_ascii_lowercase().into());
    }
}

pub fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    push_snake_case(&mut snake, name);
    snake
}

/// Each decoration's value, with its name as an attribute. Its own name comes before its aliases.
static ATTRIBUTE_NAMES: LazyLock<Vec<(u32, String)>> = LazyLock::new(|| {
    let names = |known: &'static Enumerant| {
        [known.name()].into_iter().chain(known.aliases()).map(|name| (known.value, snake_case(name)))
    };
    Kind::Decoration.enumerants().iter().flat_map(names).collect()
});

/// The name of a decoration that the grammar has.
pub fn attribute_name(decoration: u32) -> &'static str {
    &ATTRIBUTE_NAMES[ATTRIBUTE_NAMES.partition_point(|known| known.0 < decoration)].1
}

pub fn decoration_named(attribute: &str) -> Option<u32> {
    static BY_NAME: LazyLock<HashMap<&str, u32>> =
        LazyLock::new(|| ATTRIBUTE_NAMES.iter().map(|(value, name)| (name.as_str(), *value)).collect());
    let loosely = || Kind::Decoration.enumerants().iter().find(|known| spells(attribute, known.name()));
    BY_NAME.get(attribute).copied().or_else(|| loosely().map(|known| known.value))
}

/// Whether `snake` spells `name`, wherever its underscores are.
pub fn spells(snake: &str, name: &str) -> bool {
    snake.bytes().filter(|&byte| byte != b'_').eq(name.bytes().map(|byte| byte.to_ascii_lowercase()))
}

pub fn float_keyword(format: FloatFormat) -> &'static str {
    match format {
        FloatFormat::Half => "f16",
        FloatFormat::Single => "f32",
        FloatFormat::Double => "f64",
        FloatFormat::BFloat16 => "bf16",
        FloatFormat::E4M3 => "f8E4M3FN",
        FloatFormat::E5M2 => "f8E5M2",
    }
}

/// The scalar type that a keyword names. SPIR-V has one type for MLIR's `i32` and `ui32`.
pub fn scalar_named(word: &str) -> Option<Scalar> {
    let signed = word.starts_with('s');
    match word.strip_prefix(['s', 'u']).unwrap_or(word).strip_prefix('i').and_then(|width| width.parse().ok()) {
        Some(1) if word == "i1" => Some(Scalar::Bool),
        Some(width) => Some(Scalar::Int { width, signed }),
        None => FloatFormat::ALL.into_iter().find(|&format| float_keyword(format) == word).map(Scalar::Float),
    }
}

/// MLIR's words for the depth, arrayed, multisampled and sampled operands of an image type, by value.
pub const IMAGE_WORDS: [&[&str]; 4] = [
    &["NoDepth", "IsDepth", "DepthUnknown"],
    &["NonArrayed", "Arrayed"],
    &["SingleSampled", "MultiSampled"],
    &["SamplerUnknown", "NeedSampler", "NoSampler"],
];

/// MLIR's words for the use of a cooperative matrix, by value.
pub const MATRIX_USES: [&str; 3] = ["MatrixA", "MatrixB", "MatrixAcc"];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_real_names_become_op_names() {
        for (spelling, name) in [
            ("color", Some("color")),
            ("i$2", Some("i")),
            ("$Globals", Some("$Globals")),
            ("arg", Some("arg")),
            ("arg0$1", Some("arg0")),
            (".str$1", Some(".str")),
            ("a$1$1", Some("a$1")),
            ("17", None),
            ("arg0", None),
            (".main", None),
        ] {
            assert_eq!(name_behind(spelling.as_bytes()), name.map(str::as_bytes), "{spelling}");
        }
    }

    #[test]
    fn decorations_take_the_names_that_mlir_gives_them() {
        assert_eq!(snake_case("FPFastMathMode"), "fp_fast_math_mode");
        assert_eq!(snake_case("CacheControlLoadINTEL"), "cache_control_load_intel");
        assert_eq!(snake_case("NonWritable"), "non_writable");
    }
}
