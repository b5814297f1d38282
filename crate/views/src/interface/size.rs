//! Where the bytes of a module's binary go.

use serde::Serialize;
use spvlab_ir::binary::{self, HEADER_WORDS};
use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::{Id, Module, Section};

use crate::subject::{Subject, sorted};

const FUNCTIONS_LISTED: usize = 8;

#[derive(Debug, Serialize)]
pub struct Size {
    pub bytes: u32,
    /// The bytes that only describe the program.
    pub debug_bytes: u32,
    /// They add up to `bytes`. The largest comes first.
    pub parts: Vec<Share>,
    /// The largest few.
    pub functions: Vec<Share>,
}

#[derive(Debug, Serialize)]
pub struct Share {
    pub name: String,
    pub bytes: u32,
    pub line: u32,
}

#[derive(Clone, Copy)]
enum Part {
    Preamble,
    Decorations,
    Types,
    Constants,
    Variables,
    Code,
    Names,
    Strings,
    Lines,
    DebugInstructions,
}

const PART_NAMES: [&str; 10] = [
    "Header and entry points",
    "Decorations",
    "Types",
    "Constants",
    "Global variables",
    "Code",
    "Names",
    "Source text and strings",
    "Line numbers",
    "Debug instructions",
];

fn part_of(module: &Module, opcode: Opcode, op: Id, is_in_function: bool) -> Part {
    match Section::of(opcode) {
        _ if matches!(opcode, Opcode::Line | Opcode::NoLine) => Part::Lines,
        _ if module.extended_instruction(op).is_some_and(|(set, _)| set.is_debug_info()) => Part::DebugInstructions,
        _ if is_in_function => Part::Code,
        Some(Section::Sources | Section::Processes) => Part::Strings,
        Some(Section::Names) => Part::Names,
        Some(Section::Decorations) => Part::Decorations,
        Some(Section::Declarations) if opcode.info().has_type => Part::Constants,
        Some(Section::Declarations) => Part::Types,
        Some(_) => Part::Preamble,
        None if opcode.is_variable() => Part::Variables,
        None if opcode == Opcode::Undef => Part::Constants,
        None => Part::Code,
    }
}

/// Nothing if the module can't be written.
pub fn size(subject: &Subject) -> Option<Size> {
    let module = subject.module;
    let traced = binary::write_traced(module).ok()?;
    let (mut parts, mut functions, mut is_in_function) = ([0; PART_NAMES.len()], Vec::new(), false);
    parts[Part::Preamble as usize] = HEADER_WORDS as u32 * 4;
    for ((_, words), &op) in binary::instructions(&traced.words).map_while(Result::ok).zip(&traced.origins) {
        let (opcode, bytes) = (Opcode(words[0] as u16), words.len() as u32 * 4);
        if matches!(opcode, Opcode::Function | Opcode::GraphARM) {
            is_in_function = true;
            functions.push((0, op.0));
        }
        parts[part_of(module, opcode, op, is_in_function) as usize] += bytes;
        if let Some(function) = functions.last_mut().filter(|_| is_in_function) {
            function.0 += bytes;
        }
        is_in_function &= !matches!(opcode, Opcode::FunctionEnd | Opcode::GraphEndARM);
    }
    let part = |(bytes, at): (u32, u32)| Share { name: PART_NAMES[at as usize].into(), bytes, line: 0 };
    let function = |(bytes, op): (u32, u32)| {
        let name = subject.name_of(Id(op)).map(|span| subject.slice(span)).unwrap_or_default();
        Share { name: name.into(), bytes, line: subject.line_of(Id(op)) }
    };
    let by_size = sorted(parts.into_iter().zip(0..).filter(|&(bytes, _)| bytes > 0).collect());
    Some(Size {
        bytes: traced.words.len() as u32 * 4,
        debug_bytes: parts[Part::Names as usize..].iter().sum(),
        parts: by_size.into_iter().rev().map(part).collect(),
        functions: sorted(functions).into_iter().rev().take(FUNCTIONS_LISTED).map(function).collect(),
    })
}
