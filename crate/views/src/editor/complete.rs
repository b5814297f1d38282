//! What may be typed at a place. The editor narrows the list as more is typed.

use serde::Serialize;
use spvlab_ir::diagnostic::Span;
use spvlab_ir::finding::Names;
use spvlab_ir::grammar::{Kind, Opcode};
use spvlab_ir::ir::Id;
use spvlab_ir::text::mnemonics;
use spvlab_ir::text::spelling::{is_name_byte, snake_case};

use super::context::Expected;
use super::{Located, reference};
use crate::subject::{Subject, within};
use crate::tokens::TokenKind;

/// Of more names than this, those nearest to the cursor are offered.
const MOST_NAMES: usize = 5000;

const PLAIN_TYPES: &str = "f32 i32 si32 i1 f16 f64 i8 i16 i64 si8 si16 si64 vector<2xf32> vector<3xf32> vector<4xf32> \
    vector<2xi32> vector<3xi32> vector<4xi32> !spirv.ptr !spirv.rtarray !spirv.coopmatrix";

#[derive(Debug, Serialize)]
pub struct Completion {
    pub label: String,
    /// One of `op`, `value`, `label`, `symbol`, `type` and `enumerant`.
    pub kind: &'static str,
    pub detail: String,
}

fn offer(kind: &'static str, label: &str, detail: String) -> Completion {
    Completion { label: label.into(), kind, detail }
}

/// The part of a word that has been typed, and what it may become. The likeliest come first.
pub fn complete(subject: &Subject, offset: u32) -> Located<Vec<Completion>> {
    let line = Span { end: offset, ..subject.line_around(offset) };
    let typed = subject.tokens(line).last().filter(|token| token.span.end == offset);
    if let Some(name) = typed.filter(|token| token.kind == TokenKind::Name && token.text[1..].bytes().all(is_name_byte))
    {
        let is_first = subject.tokens(line).count() == 1;
        let completions = match name.sigil() {
            // A name that starts a statement is being defined.
            _ if is_first => Vec::new(),
            Some(b'!') => types(subject),
            Some(b'%') => names(subject, "value", '%', Span { end: name.span.start, ..subject.scope_at(offset) }),
            Some(b'^') => names(subject, "label", '^', subject.scope_at(offset)),
            Some(b'@') => names(subject, "symbol", '@', Span::new(0, subject.text.len())),
            _ => Vec::new(),
        };
        return (name.span, completions);
    }
    let start = subject.word_around(offset).start;
    let words = |words: &mut dyn Iterator<Item = &str>| words.map(|it| offer("enumerant", it, String::new())).collect();
    let completions = match subject.expected_at(start) {
        Expected::Op => ops(),
        Expected::Type => types(subject),
        Expected::Enumerant(kind) => enumerants(kind, str::to_string),
        Expected::Attribute => enumerants(Kind::Decoration, snake_case),
        Expected::Extension => words(&mut extensions().into_iter()),
        Expected::OneOf(choices) => words(&mut choices.iter().copied()),
        Expected::Nothing => Vec::new(),
    };
    (Span { start, end: offset }, completions)
}

fn names(subject: &Subject, kind: &'static str, sigil: char, scope: Span) -> Vec<Completion> {
    let (module, spelled) = (subject.module, subject.document.names());
    let mut seen = foldhash::HashSet::default();
    let (mut completions, line) = (Vec::new(), subject.line_around(scope.end));
    for definition in within(&subject.map.definitions, scope).iter().rev() {
        let (label, id) = (subject.slice(definition.span), definition.id);
        // A statement that failed defines its name as nothing, and that includes the one being typed.
        let is_being_typed = sigil == '%' && line.contains(definition.span);
        if label.starts_with(sigil) && !is_being_typed && completions.len() < MOST_NAMES && seen.insert(label) {
            let detail = match module.type_of(id) {
                Id::NONE => String::new(),
                _ if module.opcode(id) == Opcode::Function => "function".into(),
                ty => spelled.of(ty, id),
            };
            completions.push(offer(kind, label, detail));
        }
    }
    completions
}

fn ops() -> Vec<Completion> {
    let structural = reference::STRUCTURAL.iter().map(|(name, ..)| offer("op", name, String::new()));
    let spelled = mnemonics().iter().filter(|it| !reference::has_other_syntax(it.opcode));
    structural
        .chain(spelled.map(|it| offer("op", &it.name, reference::operand_list(it.instruction.operands()))))
        .collect()
}

fn types(subject: &Subject) -> Vec<Completion> {
    let has_own_spelling = |opcode| {
        use Opcode as O;
        matches!(opcode, O::TypeBool | O::TypeInt | O::TypeFloat | O::TypeVector | O::TypePointer | O::TypeRuntimeArray)
    };
    let mut types = names(subject, "type", '!', Span::new(0, subject.text.len()));
    types.extend(PLAIN_TYPES.split_ascii_whitespace().map(|name| offer("type", name, String::new())));
    for opcode in Opcode::all().filter(|&opcode| opcode.is_type() && !has_own_spelling(opcode)) {
        types.push(offer("type", &["!spirv.", &snake_case(&opcode.name()["Type".len()..])].concat(), String::new()));
    }
    types
}

fn enumerants(kind: Kind, spell: fn(&str) -> String) -> Vec<Completion> {
    kind.enumerants()
        .iter()
        .map(|it| offer("enumerant", &spell(it.name()), reference::operand_list(it.parameters())))
        .collect()
}

fn extensions() -> Vec<&'static str> {
    let of_enumerants = Kind::all().flat_map(Kind::enumerants).map(|it| it.availability());
    let all =
        of_enumerants.chain(mnemonics().iter().map(|it| it.instruction.availability())).flat_map(|it| it.extensions);
    let mut seen = foldhash::HashSet::default();
    all.copied().chain(["SPV_KHR_non_semantic_info"]).filter(|&name| seen.insert(name)).collect()
}
