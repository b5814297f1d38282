//! A binary as rows: one for each word of the header, then one for each instruction.

mod fields;
mod printed;

use std::ops::Range;

use serde::Serialize;
use spvlab_ir::Document;
use spvlab_ir::assembly::Listing;
use spvlab_ir::binary::{self, Decoder, HEADER_WORDS};
use spvlab_ir::diagnostic::Diagnostic;
use spvlab_ir::grammar::{Kind, Opcode};
use spvlab_ir::ir::Id;

use crate::subject::{Subject, shortened, sorted};
pub use fields::Word;

const LONGEST_ASSEMBLY: usize = 400;

#[derive(Debug, Serialize)]
pub struct Row {
    /// In words.
    pub offset: u32,
    pub length: u32,
    pub line: u32,
    pub assembly: String,
    /// Of a long instruction, only the first.
    pub words: Vec<Word>,
}

#[derive(Debug, Serialize)]
pub struct Summary {
    pub rows: usize,
    pub bytes: usize,
    pub bound: u32,
    /// Why the rows stop before the file does.
    pub damage: Option<String>,
}

/// Where the rows of some ops stand in a text.
#[derive(Default)]
struct Placement {
    /// The op behind each instruction.
    origins: Vec<Id>,
    /// Each op's own line.
    lines: Vec<u32>,
    /// More lines and the ops that they stand for: a constant has a line in each function that uses it.
    repeats: Vec<(u32, Id)>,
}

pub struct Binary {
    words: Vec<u32>,
    /// What each word is. Those of an instruction that could not be decoded are raw.
    kinds: Vec<Kind>,
    listing: Listing,
    /// The row that defines each id, or zero.
    definitions: Vec<u32>,
    /// Each row's line.
    lines: Vec<u32>,
    /// Each line with each row that it stands for, in order.
    by_line: Vec<(u32, u32)>,
}

impl Binary {
    /// The words that a document holds, placed in the text that it prints as; or those that its text is written as.
    pub fn of(document: &Document) -> Result<Binary, Diagnostic> {
        let module = &document.module;
        if let Some(words) = document.words() {
            let binary = Binary::decode(words.to_vec())?;
            let mut placement = printed::placement(module).map_err(|finding| document.diagnose(finding))?;
            placement.origins = vec![Id::NONE; binary.listing.lines.len()];
            for op in module.all_ops().flat_map(|op| module.annotations(op).chain([op])) {
                if let Ok(at) = binary.listing.lines.binary_search_by_key(&module.position(op), |line| line.offset) {
                    placement.origins[at] = op;
                }
            }
            return Ok(binary.placed(&placement));
        }
        if let Some(error) = document.errors.first() {
            return Err(error.clone());
        }
        document.expect_one_module()?;
        let subject = Subject::of(document).expect("a document that was read whole has words or text");
        let traced = binary::write_traced(module).map_err(|finding| document.diagnose(finding))?;
        let mut placement = Placement {
            origins: traced.origins,
            lines: (0..module.op_count() as u32).map(|op| subject.line_of(Id(op))).collect(),
            repeats: subject.map.definitions.iter().map(|it| (subject.line_at(it.span.start), it.id)).collect(),
        };
        // A type belongs to its alias, wherever it is first spelled.
        let aliases = placement.repeats.iter().rev().filter(|&&(_, op)| module.opcode(op).is_type());
        aliases.for_each(|&(line, op)| placement.lines[op.index()] = line);
        Ok(Binary::decode(traced.words)?.placed(&placement))
    }

    fn decode(words: Vec<u32>) -> Result<Binary, Diagnostic> {
        let listing = Listing::of(&words)?;
        let (mut kinds, mut definitions, mut decoder) = (vec![Kind::Raw; words.len()], Vec::new(), Decoder::new());
        for (at, (offset, instruction)) in binary::instructions(&words).map_while(Result::ok).enumerate() {
            let (decoded, end) = (decoder.decode(offset, instruction), offset + instruction.len());
            let operands = end - decoded.operands.len();
            if let Some(known) = decoded.kinds {
                kinds[operands..end].copy_from_slice(known);
            }
            if decoded.ty.is_some() {
                kinds[offset + 1] = Kind::IdResultType;
            }
            if let Some(result) = decoded.result.filter(|&result| result <= spvlab_ir::limits::ID_BOUND) {
                kinds[operands - 1] = Kind::IdResult;
                definitions.resize(definitions.len().max(result as usize + 1), 0);
                definitions[result as usize] = (HEADER_WORDS + at) as u32;
            }
        }
        Ok(Binary { words, kinds, listing, definitions, lines: Vec::new(), by_line: Vec::new() })
    }

    fn placed(mut self, Placement { origins, lines, repeats }: &Placement) -> Binary {
        self.lines = [0; HEADER_WORDS].into_iter().chain(origins.iter().map(|op| lines[op.index()])).collect();
        let mut row_of = vec![0; lines.len()];
        for row in (HEADER_WORDS..self.lines.len()).rev() {
            row_of[origins[row - HEADER_WORDS].index()] = row as u32;
            if matches!(self.opcode(row), Opcode::Line | Opcode::NoLine) {
                self.lines[row] = self.lines.get(row + 1).copied().unwrap_or(0);
            }
        }
        let own = self.lines.iter().copied().zip(0..);
        let repeated = repeats.iter().map(|&(line, op)| (line, row_of[op.index()]));
        self.by_line = sorted(own.chain(repeated).filter(|&(line, row)| line > 0 && row > 0).collect());
        self
    }

    fn offset(&self, row: usize) -> usize {
        row.checked_sub(HEADER_WORDS).map_or(row, |at| self.listing.lines[at].offset as usize)
    }

    fn opcode(&self, row: usize) -> Opcode {
        Opcode(self.words[self.offset(row)] as u16)
    }

    /// The words of a row past the header.
    fn instruction(&self, row: usize) -> &[u32] {
        let rest = &self.words[self.offset(row)..];
        &rest[..rest[0] as usize >> 16]
    }

    fn assembly(&self, row: usize) -> &str {
        &self.listing.text[self.listing.lines[row - HEADER_WORDS].span.range()]
    }

    pub fn summary(&self) -> Summary {
        let damage = self.listing.error.as_ref().map(Diagnostic::to_string);
        Summary { rows: self.lines.len(), bytes: self.words.len() * 4, bound: self.words[3], damage }
    }

    pub fn rows(&self, rows: Range<usize>) -> Vec<Row> {
        let row = |row: usize| {
            let (offset, line) = (self.offset(row) as u32, self.lines[row]);
            if row < HEADER_WORDS {
                let (assembly, word) = fields::header_word(row, self.words[row]);
                return Row { offset, length: 1, line, assembly, words: vec![word] };
            }
            let (length, assembly) = (self.instruction(row).len() as u32, self.assembly(row));
            Row { offset, length, line, assembly: shortened(assembly, LONGEST_ASSEMBLY), words: self.explain(row) }
        };
        (rows.start..rows.end.min(self.lines.len())).map(row).collect()
    }

    pub fn row_of_id(&self, id: u32) -> Option<usize> {
        self.definitions.get(id as usize).filter(|&&row| row > 0).map(|&row| row as usize)
    }

    /// The row that best stands for the first of these lines to have any. What a line's op needs, such as its type and
    /// its name, comes before it in a binary, and only what it opens comes after.
    pub fn row_of_lines(&self, first: u32, last: u32) -> Option<usize> {
        let rest = &self.by_line[self.by_line.partition_point(|&(line, _)| line < first)..];
        let rows = rest.chunk_by(|a, b| a.0 == b.0).next().filter(|rows| rows[0].0 <= last)?;
        let rank = |&row: &usize| match self.opcode(row) {
            Opcode::Function => 3,
            Opcode::Label if self.lines[row] == rows[0].0 && self.opcode(row - 1).is_terminator() => 2,
            Opcode::Label => 0,
            _ => 1,
        };
        rows.iter().map(|&(_, row)| row as usize).max_by_key(rank)
    }
}
