//! Explains the name, op or enumerant under the pointer.

use serde::Serialize;
use spvlab_ir::diagnostic::Span;
use spvlab_ir::finding::Names;
use spvlab_ir::grammar::{Enumerant, Kind, Opcode};
use spvlab_ir::ir::{Id, Scalar};
use spvlab_ir::text::spelling::{scalar_named, spells};
use spvlab_ir::text::{Mnemonic, mnemonic_named, op_name};

use super::context::Expected;
use super::names::Name;
use super::{Located, members, reference};
use crate::subject::{Subject, lossy, shortened};
use crate::tokens::TokenKind;

const LONGEST_LINE: usize = 160;
const MOST_LINES: usize = 14;

#[derive(Debug, Default, Serialize)]
pub struct Hover {
    /// IR, of one line or several.
    pub code: String,
    /// Prose in which backticks mark code.
    pub summary: String,
    /// Each with its label.
    pub facts: Vec<(&'static str, String)>,
    pub link: Option<String>,
}

pub fn hover(subject: &Subject, offset: u32) -> Option<Located<Hover>> {
    let token = subject.token_at(offset).filter(|token| token.kind != TokenKind::Comment)?;
    if let Some(name) = subject.name_at(offset) {
        return Some((token.span, of_name(subject, &name)?));
    }
    let span = subject.word_around(offset);
    let word = subject.slice(span);
    let hover = of_op(word).or_else(|| of_scalar(word)).or_else(|| match subject.expected_at(span.start) {
        Expected::Enumerant(kind) => Some(of_enumerant(kind, kind.enumerant_named(word)?)),
        Expected::Attribute => {
            let decoration = Kind::Decoration.enumerants().iter().find(|it| spells(word, it.name()))?;
            Some(of_enumerant(Kind::Decoration, decoration))
        }
        _ => None,
    });
    Some((span, hover?))
}

fn excerpt(subject: &Subject, span: Span) -> String {
    let mut lines = subject.slice(span).lines();
    let mut shown: Vec<String> = lines.by_ref().take(MOST_LINES).map(|line| shortened(line, LONGEST_LINE)).collect();
    shown.extend(lines.next().map(|_| "  …".into()));
    shown.join("\n")
}

fn of_name(subject: &Subject, name: &Name) -> Option<Hover> {
    let (module, id, definition) = (subject.module, name.id, name.definition()?);
    let statement = subject.map.statement_at(definition.start).unwrap_or(subject.line_around(definition.start));
    let mut hover = Hover { code: excerpt(subject, statement), ..Hover::default() };
    let line = subject.line_at(definition.start);
    let uses = name.places.iter().filter(|(_, is_definition)| !is_definition).count();
    let times = match uses {
        0 => "never used".into(),
        1 => "used once".into(),
        _ => format!("used {uses} times"),
    };
    hover.summary = format!("Defined on line {line}, {times}.");
    if name.token.sigil() == Some(b'%') && module.type_of(id) != Id::NONE {
        let ty = subject.document.names().of(module.type_of(id), id);
        hover.code = format!("{} : {ty}", name.token.text);
        let from = subject.slice(statement).split_once("= ").filter(|_| statement.start == definition.start);
        let origin = from.and_then(|(_, op)| op.split(" : ").next()).unwrap_or(op_name(module, id));
        hover.facts.push(("From", shortened(origin, LONGEST_LINE)));
        hover.facts.extend(members::path(subject, id).map(|path| ("Reaches", path)));
    }
    if let Some((scalar @ (Scalar::Int { .. } | Scalar::Float(_)), bits)) = module.scalar_value(id) {
        hover.facts.push(("Bits", format!("0x{bits:0width$x}", width = scalar.width() as usize / 4)));
    }
    hover.facts.extend(module.name(id).map(|name| ("OpName", shortened(&lossy(name), LONGEST_LINE))));
    Some(hover)
}

fn of_op(word: &str) -> Option<Hover> {
    if let Some(&(name, instruction, summary)) = reference::STRUCTURAL.iter().find(|(name, ..)| *name == word) {
        let mut hover = Hover { code: name.into(), summary: summary.into(), ..Hover::default() };
        hover.link = Some(reference::DIALECT.into());
        if !instruction.is_empty() {
            hover.facts.push(("Instruction", instruction.into()));
            hover.link = Some(format!("{}#{instruction}", reference::CORE));
        }
        return Some(hover);
    }
    let mnemonic = mnemonic_named(word).or_else(|| type_named(word))?;
    let instruction = mnemonic.instruction;
    let encoding = match mnemonic.set {
        Some(set) => format!("{}, number {} of {}", instruction.name(), instruction.number, set.import()),
        None => format!("Op{}, opcode {}", instruction.name(), instruction.number),
    };
    let mut facts = vec![("Instruction", encoding)];
    facts.extend(
        (!instruction.operands().is_empty()).then(|| ("Operands", reference::operand_list(instruction.operands()))),
    );
    facts.extend(reference::requirements(instruction.availability(), false));
    let code = if mnemonic.opcode.is_type() && word != "vector" { format!("!{word}") } else { word.into() };
    Some(Hover { code, facts, link: reference::link(mnemonic), ..Hover::default() })
}

fn type_named(word: &str) -> Option<&'static Mnemonic> {
    let name = match word {
        "vector" => word,
        "spirv.ptr" => "pointer",
        "spirv.rtarray" => "runtime_array",
        "spirv.coopmatrix" => "cooperative_matrix_khr",
        _ => word.strip_prefix("spirv.")?,
    };
    let is_named = |opcode: Opcode| opcode.is_type() && spells(name, &opcode.name()["Type".len()..]);
    spvlab_ir::text::mnemonics().iter().find(|mnemonic| is_named(mnemonic.opcode))
}

fn of_scalar(word: &str) -> Option<Hover> {
    let scalar = scalar_named(word)?;
    let width = scalar.width();
    let (instruction, summary) = match scalar {
        Scalar::Bool => ("OpTypeBool", "A Boolean. It has no size in memory.".into()),
        Scalar::Float(_) => ("OpTypeFloat", format!("A float of {width} bits.")),
        Scalar::Int { signed, .. } => {
            let sign = if signed { "signed" } else { "unsigned, or with no sign" };
            ("OpTypeInt", format!("An integer of {width} bits, {sign}. The op decides how its bits are read."))
        }
    };
    let link = Some(format!("{}#{instruction}", reference::CORE));
    Some(Hover { code: word.into(), summary, facts: vec![("Instruction", instruction.into())], link })
}

fn of_enumerant(kind: Kind, enumerant: &Enumerant) -> Hover {
    let mut facts = vec![(kind.name(), enumerant.value.to_string())];
    facts.extend(
        (!enumerant.parameters().is_empty()).then(|| ("Operands", reference::operand_list(enumerant.parameters()))),
    );
    facts.extend(reference::requirements(enumerant.availability(), kind == Kind::Capability));
    Hover { code: enumerant.name().into(), facts, ..Hover::default() }
}
