//! Tells what sort of word belongs at a place, from the tokens before it on its line.

use spvlab_ir::diagnostic::Span;
use spvlab_ir::grammar::{Class, Kind};
use spvlab_ir::text::mnemonic_named;
use spvlab_ir::text::spelling::{IMAGE_WORDS, is_word_byte};

use crate::subject::Subject;
use crate::tokens::{Token, TokenKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Op,
    Type,
    Enumerant(Kind),
    /// A decoration, in snake case.
    Attribute,
    Extension,
    OneOf(&'static [&'static str]),
    Nothing,
}

/// A bracket that is still open.
struct Open<'t> {
    bracket: &'t str,
    /// The token before it.
    owner: &'t str,
    commas: usize,
}

impl Subject<'_> {
    /// The run of word characters around an offset, which may be inside a string.
    pub(super) fn word_around(&self, offset: u32) -> Span {
        let (before, after) = self.text.as_bytes().split_at((offset as usize).min(self.text.len()));
        let back = before.iter().rev().take_while(|&&byte| is_word_byte(byte)).count();
        Span::new(before.len() - back, before.len() + after.iter().take_while(|&&byte| is_word_byte(byte)).count())
    }

    /// What belongs in the word that starts at an offset.
    pub(super) fn expected_at(&self, start: u32) -> Expected {
        let mut before: Vec<Token> = self.tokens(Span { end: start, ..self.line_around(start) }).collect();
        let is_open = |it: &mut Token| it.kind == TokenKind::String && (it.text.len() == 1 || !it.text.ends_with('"'));
        let is_quoted = before.pop_if(is_open).is_some();
        let (mut open, mut op, mut previous) = (Vec::<Open>::new(), "", "");
        let (mut enumerants, mut has_types) = (0usize, false);
        for token in &before {
            match (token.text, token.nesting()) {
                _ if token.kind == TokenKind::Comment => return Expected::Nothing,
                (bracket, 1) => open.push(Open { bracket, owner: previous, commas: 0 }),
                (_, -1) => enumerants += usize::from(open.pop().is_some_and(|it| it.bracket == "<")),
                (",", _) => open.last_mut().into_iter().for_each(|it| it.commas += 1),
                (":" | "->", _) if open.is_empty() => has_types = true,
                (word, _) if op.is_empty() && word.starts_with("spirv.") => op = word,
                _ => enumerants += usize::from(token.kind == TokenKind::String),
            }
            previous = token.text;
        }
        match open.as_slice() {
            [.., Open { owner: "#spirv.vce", commas: 1, .. }, _] => Expected::Enumerant(Kind::Capability),
            [.., Open { owner: "#spirv.vce", commas: 2, .. }, _] => Expected::Extension,
            [.., Open { owner: "!spirv.ptr", commas: 1, .. }] => Expected::Enumerant(Kind::StorageClass),
            [.., Open { owner: "!spirv.image", commas: at @ 2..=5, .. }] => Expected::OneOf(IMAGE_WORDS[at - 2]),
            [.., Open { owner: "!spirv.image", commas: 1, .. }] => Expected::OneOf(DIMS),
            [.., Open { owner: "!spirv.image", commas: 6, .. }] => Expected::Enumerant(Kind::ImageFormat),
            [.., Open { owner: "built_in", .. }] => Expected::Enumerant(Kind::BuiltIn),
            [.., Open { owner, bracket: "<", .. }] if owner.starts_with(['!', 'v']) => Expected::Type,
            [.., Open { bracket: "{", .. }] if !is_quoted && matches!(previous, "{" | ",") => Expected::Attribute,
            [.., Open { bracket: "{", .. }] => Expected::Nothing,
            [.., Open { bracket: "[", .. }] if op.is_empty() => Expected::Enumerant(Kind::Decoration),
            _ if is_quoted || open.last().is_some_and(|it| it.bracket == "<") => {
                operand(op, enumerants, open.is_empty())
            }
            _ if has_types || previous == ":" || previous == "=" && before[0].sigil() == Some(b'!') => Expected::Type,
            [] if op.is_empty() && matches!(previous, "" | "=") => Expected::Op,
            _ if previous == "spirv.module" => Expected::Enumerant(Kind::AddressingModel),
            _ if op == "spirv.module" && before.len() == 2 => Expected::Enumerant(Kind::MemoryModel),
            _ => Expected::Nothing,
        }
    }
}

const DIMS: &[&str] = &["Dim1D", "Dim2D", "Dim3D", "Cube", "Rect", "Buffer", "SubpassData"];

/// The enumeration of an op's next enumerant, after `count` of them.
fn operand(op: &str, count: usize, is_outside_brackets: bool) -> Expected {
    let Some(mnemonic) = mnemonic_named(op) else {
        return if op == "spirv.func" { Expected::Enumerant(Kind::FunctionControl) } else { Expected::Nothing };
    };
    if mnemonic.instruction.class == Class::Memory && is_outside_brackets {
        return Expected::Enumerant(Kind::StorageClass);
    }
    let kinds = mnemonic.instruction.operands().iter().map(|it| it.kind.enumeration_behind_id().unwrap_or(it.kind));
    kinds.filter(|kind| kind.is_enum()).take(count + 1).last().map_or(Expected::Nothing, Expected::Enumerant)
}
