//! Says what each word of a row is for, and what its value means.

use serde::Serialize;
use spvlab_ir::grammar::{Category, ImportedSet, Instruction, Kind, Opcode, Version, Walker};
use spvlab_ir::ir::string_in;
use spvlab_ir::text::spelling::push_quoted;

use super::Binary;
use crate::subject::{shortened, title_of};

const MOST_WORDS: usize = 64;
const LONGEST_DEFINITION: usize = 100;

/// The common tools in Khronos's registry of generators.
const GENERATORS: [(u32, &str); 14] = [
    (0, "no registered tool"),
    (6, "LLVM/SPIR-V Translator"),
    (7, "spirv-as"),
    (8, "glslang"),
    (13, "shaderc"),
    (14, "DXC"),
    (17, "spirv-link"),
    (21, "clspv"),
    (22, "MLIR"),
    (23, "Tint"),
    (27, "rust-gpu"),
    (28, "naga"),
    (40, "Slang"),
    (43, "LLVM"),
];

#[derive(Debug, Serialize)]
pub struct Word {
    pub value: u32,
    /// One of `opcode`, `type`, `result`, `id`, `enumerant`, `string`, `literal` and `raw`.
    pub role: &'static str,
    /// The operand's name in the specification.
    pub field: &'static str,
    pub meaning: String,
    /// The row that defines the id.
    pub target: Option<usize>,
}

/// The comment that stands for a word of the header in assembly, and the word.
pub fn header_word(at: usize, value: u32) -> (String, Word) {
    let (field, short, note) = match at {
        0 => ("Magic number", "SPIR-V".into(), "its bytes also tell the file's byte order"),
        1 => ("Version", Version(value).to_string(), "the major and minor numbers are the middle bytes"),
        2 => {
            let known = GENERATORS.iter().find(|(tool, _)| *tool == value >> 16);
            let tool = known.map_or_else(|| format!("tool {}", value >> 16), |(_, name)| (*name).into());
            ("Generator", format!("{tool}, version {}", value & 0xffff), "the tool is the high half")
        }
        3 => ("Bound", value.to_string(), "every id is below this"),
        _ => ("Schema", value.to_string(), "reserved"),
    };
    let word = Word { value, role: "literal", field, meaning: format!("{short}: {note}"), target: None };
    (format!("; {field}: {short}"), word)
}

fn role_of(kind: Kind) -> &'static str {
    match kind {
        Kind::IdResultType => "type",
        Kind::IdResult => "result",
        Kind::LiteralString => "string",
        Kind::Raw => "raw",
        Kind::LiteralExtInstInteger | Kind::LiteralSpecConstantOpInteger => "opcode",
        _ if kind.is_id() => "id",
        _ if kind.is_enum() => "enumerant",
        _ => "literal",
    }
}

impl Binary {
    pub(super) fn explain(&self, row: usize) -> Vec<Word> {
        let (words, opcode) = (self.instruction(row), self.opcode(row));
        let kinds = &self.kinds[self.offset(row)..];
        let plural = if words.len() == 1 { "" } else { "s" };
        let meaning = format!("{} word{plural} (high half), opcode {} = {opcode:?} (low half)", words.len(), opcode.0);
        let mut explained = vec![Word { value: words[0], role: "opcode", field: "Opcode", meaning, target: None }];

        let (mut walker, mut field) = (Walker::default(), "");
        walker.start(opcode.info().operands());
        for at in 1..words.len().min(MOST_WORDS) {
            let (value, kind) = (words[at], kinds[at]);
            let continues = kind == kinds[at - 1]
                && (kind == Kind::LiteralContextDependentNumber
                    || kind == Kind::LiteralString && words[at - 1] >> 24 != 0);
            field = match kind {
                Kind::IdResultType => "Result type",
                Kind::IdResult => "Result",
                Kind::Raw => "Not decoded",
                _ if continues => field,
                _ => walker.expect().map_or("Operand", |operand| title_of(&operand)),
            };
            let meaning = match kind {
                Kind::LiteralExtInstInteger => {
                    let known = self.extended_instruction(words[at - 1], value);
                    walker.start(known.map_or(&[], |instruction| instruction.operands()));
                    known.map_or_else(|| value.to_string(), |instruction| instruction.name().into())
                }
                Kind::LiteralSpecConstantOpInteger => {
                    walker.wrapped_opcode(value);
                    format!("{:?}", Opcode(value as u16))
                }
                Kind::LiteralContextDependentNumber if opcode.is_constant() => {
                    let number = self.assembly(row).rsplit(' ').next().unwrap_or_default();
                    [number, if continues { ", high-order word" } else { "" }].concat()
                }
                _ => {
                    if kind.is_enum() {
                        walker.enumerants(kind, value);
                    }
                    self.meaning(kind, value)
                }
            };
            let target = self.row_of_id(value).filter(|&target| kind.is_id() && target != row);
            explained.push(Word { value, role: role_of(kind), field, meaning, target });
        }
        explained
    }

    fn extended_instruction(&self, import: u32, number: u32) -> Option<&'static Instruction> {
        let (name, _) = string_in(self.instruction(self.row_of_id(import)?).get(2..)?);
        ImportedSet::named(name).known?.instruction(number)
    }

    fn meaning(&self, kind: Kind, value: u32) -> String {
        match kind {
            Kind::IdResult => format!("%{value}"),
            Kind::LiteralString => {
                let (mut quoted, word) = (String::new(), [value]);
                let (bytes, _) = string_in(&word);
                push_quoted(&mut quoted, bytes);
                quoted + if bytes.len() < 4 { ", then the closing zero" } else { "" }
            }
            _ if kind.is_id() => match self.row_of_id(value).and_then(|row| self.assembly(row).split_once(" = ")) {
                Some((name, definition)) => {
                    let number = format!("%{value}");
                    let alias = if name == number { String::new() } else { format!(" ({name})") };
                    format!("{number}{alias} = {}", shortened(definition, LONGEST_DEFINITION))
                }
                None => format!("%{value}, which is never defined"),
            },
            _ if kind.category() == Category::BitEnum && value != 0 => {
                kind.selected(value).map(|bit| kind.name_of(bit)).collect::<Vec<_>>().join(" | ")
            }
            _ if kind.is_enum() => kind.name_of(value).into(),
            _ => value.to_string(),
        }
    }
}
