//! An input of any form, read into the IR, with what is needed to point back into it.

mod naming;
mod places;

use std::borrow::Cow;
use std::sync::OnceLock;

use crate::assembly::{self, Assembled, Hex};
use crate::diagnostic::{Diagnostic, Place};
use crate::finding::Finding;
use crate::grammar::{Class, Opcode, Version};
use crate::ir::{Id, Module};
use crate::sort::sort_by_number;
use crate::text::{self, SourceMap};
use crate::{binary, limits, verify};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Binary,
    /// Our text, or MLIR's.
    Ir,
    /// What `spirv-dis` writes and `spirv-as` reads.
    Assembly,
    /// Words in hexadecimal, bare or as a C array.
    Hex,
}

impl Form {
    pub fn of(input: &[u8]) -> Form {
        match input {
            _ if binary::is_binary(input) => Form::Binary,
            // UTF-16 with no mark, which is refused as such.
            [_, 0, ..] => Form::Ir,
            _ if assembly::looks_like_assembly(input) => Form::Assembly,
            _ if assembly::looks_like_hex(input) => Form::Hex,
            _ => Form::Ir,
        }
    }
}

enum Origin<'input> {
    /// Nothing could be read.
    Unreadable(Form),
    Text {
        text: &'input str,
        /// Made when it is first needed, by parsing again.
        map: OnceLock<SourceMap>,
        is_damaged: bool,
    },
    Words {
        spelling: Spelling<'input>,
        numbers: binary::Numbers,
        misplaced: Vec<Diagnostic>,
    },
}

/// How the words of a binary were written down.
enum Spelling<'input> {
    Binary(Cow<'input, [u32]>),
    Assembly(Assembled),
    Hex(Hex),
}

impl Spelling<'_> {
    fn words(&self) -> &[u32] {
        match self {
            Spelling::Binary(words) => words,
            Spelling::Assembly(assembled) => &assembled.words,
            Spelling::Hex(hex) => &hex.words,
        }
    }
}

pub struct Document<'input> {
    /// As much as could be read.
    pub module: Module,
    /// What kept the input from being read whole.
    pub errors: Vec<Diagnostic>,
    pub input: &'input [u8],
    origin: Origin<'input>,
    /// The other modules of a text that holds several. Their errors are among this one's.
    further: Vec<Document<'input>>,
}

impl<'input> Document<'input> {
    /// Reads an input, telling its form by its content.
    pub fn open(input: &'input [u8]) -> Document<'input> {
        Document::read(input, false)
    }

    /// Like [`open`](Self::open), and quicker for a caller that is sure to ask where things stand in a text.
    pub fn open_mapped(input: &'input [u8]) -> Document<'input> {
        Document::read(input, true)
    }

    fn read(input: &'input [u8], is_mapped: bool) -> Document<'input> {
        let form = Form::of(&input[..input.len().min(limits::INPUT_BYTES)]);
        let refuse = |place, message: String| Document::unreadable(input, form, vec![Diagnostic::new(place, message)]);
        match form {
            _ if input.len() > limits::INPUT_BYTES => {
                refuse(Place::File, format!("the file is larger than the limit of {} MiB", limits::INPUT_BYTES >> 20))
            }
            Form::Binary => {
                let mut document =
                    Document::of_words(input, form, Spelling::Binary(binary::words_of(input)), Vec::new());
                if !input.len().is_multiple_of(4) && document.errors.is_empty() {
                    let message =
                        format!("the file ends inside a word: its {} bytes are not a multiple of 4", input.len());
                    document.errors.push(Diagnostic::new(Place::Word((input.len() / 4) as u32), message));
                }
                document
            }
            Form::Assembly => {
                let mut assembled = assembly::assemble(input);
                let errors = std::mem::take(&mut assembled.errors);
                Document::of_words(input, form, Spelling::Assembly(assembled), errors)
            }
            Form::Hex => {
                let mut hex = assembly::read_hex(input);
                let errors = std::mem::take(&mut hex.errors);
                Document::of_words(input, form, Spelling::Hex(hex), errors)
            }
            Form::Ir => match why_not_ir(input) {
                Ok(text) => Document::of_text(text, is_mapped),
                Err((place, message)) => refuse(place, message),
            },
        }
    }

    /// A module that was lowered from a text in other dialects. Its positions are offsets into that text.
    pub fn lowered(text: &'input str, module: Module, map: SourceMap) -> Document<'input> {
        let origin = Origin::Text { text, map: map.into(), is_damaged: false };
        Document { module, errors: Vec::new(), input: text.as_bytes(), origin, further: Vec::new() }
    }

    /// An input that gave no module, and why.
    pub fn unreadable(input: &'input [u8], form: Form, errors: Vec<Diagnostic>) -> Document<'input> {
        Document {
            module: Module::new(Version::FIRST),
            errors,
            input,
            origin: Origin::Unreadable(form),
            further: Vec::new(),
        }
    }

    fn of_words(
        input: &'input [u8],
        form: Form,
        spelling: Spelling<'input>,
        errors: Vec<Diagnostic>,
    ) -> Document<'input> {
        match binary::read(spelling.words()) {
            Ok(binary::Binary { module, numbers, errors: encoding, misplaced }) => {
                let errors = if errors.is_empty() {
                    encoding.into_iter().map(|it| spelling.relocate(it)).collect()
                } else {
                    errors
                };
                Document {
                    module,
                    errors,
                    input,
                    origin: Origin::Words { spelling, numbers, misplaced },
                    further: Vec::new(),
                }
            }
            Err(_) if !errors.is_empty() => Document::unreadable(input, form, errors),
            Err(header) => Document::unreadable(input, form, vec![spelling.relocate(header)]),
        }
    }

    fn of_text(text: &'input str, is_mapped: bool) -> Document<'input> {
        let document = |text::Parsed { mut module, map, errors, is_damaged, lacks_triple }, has_map| {
            if lacks_triple {
                verify::declare_least_requirements(&mut module);
            }
            let origin = Origin::Text { text, map: if has_map { map.into() } else { OnceLock::new() }, is_damaged };
            Document { module, errors, input: text.as_bytes(), origin, further: Vec::new() }
        };
        if !is_mapped && let Some(only) = text::parse_unmapped(text) {
            return document(only, false);
        }
        let mut documents = text::parse(text).into_iter().map(|parsed| document(parsed, true));
        let mut first = documents.next().expect("a text has a module, if only an empty one");
        first.further = documents.collect();
        first
            .errors
            .extend(first.further.iter().flat_map(|document| document.errors.clone()).take(limits::DIAGNOSTICS));
        first
    }

    pub fn form(&self) -> Form {
        match &self.origin {
            Origin::Unreadable(form) => *form,
            Origin::Text { .. } => Form::Ir,
            Origin::Words { spelling: Spelling::Binary(_), .. } => Form::Binary,
            Origin::Words { spelling: Spelling::Assembly(_), .. } => Form::Assembly,
            Origin::Words { spelling: Spelling::Hex(_), .. } => Form::Hex,
        }
    }

    /// Whether the input is no module at all, and not just a broken one.
    pub fn is_unreadable(&self) -> bool {
        matches!(self.origin, Origin::Unreadable(_))
    }

    /// Where each part of the module stands, if the input is IR text.
    pub fn source_map(&self) -> Option<&SourceMap> {
        self.mapped_text().map(|(_, map)| map)
    }

    fn mapped_text(&self) -> Option<(&'input str, &SourceMap)> {
        let Origin::Text { text, map, .. } = &self.origin else { return None };
        Some((text, map.get_or_init(|| text::parse(text).swap_remove(0).map)))
    }

    /// The words that the input holds, unless it is IR text.
    pub fn words(&self) -> Option<&[u32]> {
        if let Origin::Words { spelling, .. } = &self.origin { Some(spelling.words()) } else { None }
    }

    fn modules(&self) -> impl Iterator<Item = &Document<'input>> {
        [self].into_iter().chain(&self.further)
    }

    /// One module of a text that holds several, counted from 1.
    pub fn select(mut self, number: usize) -> Result<Document<'input>, Diagnostic> {
        let count = 1 + self.further.len();
        let mut further = std::mem::take(&mut self.further);
        match number {
            1 => {
                self.errors.retain(|error| !further.iter().any(|other| other.errors.contains(error)));
                Ok(self)
            }
            _ if (2..=count).contains(&number) => Ok(further.swap_remove(number - 2)),
            _ => Err(Diagnostic::new(Place::File, format!("there is no module {number}: the file holds {count}"))),
        }
    }

    /// Every problem with the input, in order of place. If there is none, the module is valid.
    pub fn verify(&self) -> Vec<Diagnostic> {
        let mut all = self.errors.clone();
        for document in self.modules() {
            if let Origin::Words { spelling, misplaced, .. } = &document.origin {
                if let Spelling::Assembly(assembled) = spelling {
                    all.extend_from_slice(&assembled.undefined);
                }
                if !all.is_empty() {
                    break;
                }
                all.extend(misplaced.iter().map(|diagnostic| spelling.relocate(diagnostic.clone())));
            }
            if !document.is_unreadable() && all.len() < limits::DIAGNOSTICS {
                let findings = verify::verify(&document.module, &document.names());
                all.extend(findings.into_iter().filter(|it| document.stands_alone(it)).map(|it| document.diagnose(it)));
            }
        }
        sort_by_number(&mut all, |diagnostic| diagnostic.place.rank());
        all.truncate(limits::DIAGNOSTICS);
        all
    }

    /// For a valid module, what SPIR-V allows but Vulkan does not: buffers whose parts overlap, or lack a place.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let of_module = |document: &Document| {
            let findings = verify::block_layout(&document.module, &document.names());
            findings.into_iter().map(|finding| document.diagnose(finding)).collect::<Vec<_>>()
        };
        self.modules().flat_map(of_module).take(limits::DIAGNOSTICS).collect()
    }

    /// Whether a finding is a fault of its own, and not a result of an error in the text.
    fn stands_alone(&self, finding: &Finding) -> bool {
        let (Origin::Text { is_damaged, .. }, Some(map)) = (&self.origin, self.source_map()) else { return true };
        if self.errors.is_empty() {
            return true;
        }
        let (module, op) = (&self.module, finding.op);
        let statement = map.statement_at(module.position(op)).unwrap_or_default();
        let has_error = |error: &Diagnostic| matches!(error.place, Place::Text(span) if statement.contains(span));
        let lacks = |id: Id| id != Id::NONE && module.opcode(id) == Opcode::MISSING;
        let is_whole = |id: Id| !lacks(id) && !lacks(module.type_of(id)) && !module.uses(module.type_of(id)).any(lacks);
        // With a statement lost, only what an op says of its own operands can be trusted.
        let is_computation = module.opcode(op).info().has_type || module.opcode(op) == Opcode::Store;
        let is_trusted = !is_damaged
            || is_computation
                && !matches!(module.opcode(op).info().class, Class::ControlFlow | Class::Function)
                && finding.requirements.is_empty();
        is_trusted
            && module.opcode(op) != Opcode::Phi
            && !self.errors.iter().any(has_error)
            && is_whole(op)
            && module.uses(op).all(is_whole)
    }

    /// Refuses a text of several modules, for what can take only one.
    pub fn expect_one_module(&self) -> Result<(), Diagnostic> {
        let Some(second) = self.further.first() else { return Ok(()) };
        let message =
            format!("a binary holds one module, and this file has {}: the second starts here", 1 + self.further.len());
        Err(second.diagnose(Finding::new(second.module.memory_model.first().copied().unwrap_or_default(), message)))
    }

    /// The module as a binary. This does not verify it.
    pub fn to_binary(&self) -> Result<Vec<u32>, Diagnostic> {
        self.expect_one_module()?;
        binary::write(&self.module).map_err(|finding| self.diagnose(finding))
    }

    /// Fails only if the text would pass [`limits::PRINTED_BYTES`].
    pub fn to_text(&self) -> Result<String, Diagnostic> {
        self.printed_by(text::print_text)
    }

    /// Passes the UTF-8 of [`to_text`](Self::to_text) to `write` in pieces, which saves joining them.
    pub fn with_text<T>(&self, write: impl FnOnce(&[&[u8]]) -> T) -> Result<T, Diagnostic> {
        if !self.further.is_empty() {
            return self.to_text().map(|text| write(&[text.as_bytes()]));
        }
        let pieces = text::print_pieces(&self.module).map_err(|finding| self.diagnose(finding))?;
        Ok(write(&pieces.iter().collect::<Vec<_>>()))
    }

    /// The text as MLIR 22 reads it.
    pub fn to_upstream(&self) -> Result<String, Diagnostic> {
        self.printed_by(text::print_upstream)
    }

    fn printed_by(&self, print: fn(&Module) -> Result<String, Finding>) -> Result<String, Diagnostic> {
        let text_of = |document: &Document| print(&document.module).map_err(|finding| document.diagnose(finding));
        self.further.iter().try_fold(text_of(self)?, |all, next| {
            match all + "\n" + text::SEPARATOR + "\n\n" + &text_of(next)? {
                all if all.len() > limits::PRINTED_BYTES => Err(next.diagnose(text::too_large())),
                all => Ok(all),
            }
        })
    }

    /// Khronos assembly. An input that has words keeps their order and its ids.
    pub fn to_assembly(&self) -> Result<String, Diagnostic> {
        match &self.origin {
            Origin::Words { spelling, .. } => {
                assembly::disassemble(spelling.words()).map_err(|it| spelling.relocate(it))
            }
            _ => assembly::disassemble(&self.to_binary()?),
        }
    }
}

/// The text of an input that is none of the other forms, unless it is plainly not IR either.
fn why_not_ir(input: &[u8]) -> Result<&str, (Place, String)> {
    let mentions = |text: &str, word: &str| memchr::memmem::find(text.as_bytes(), word.as_bytes()).is_some();
    let text = simdutf8::compat::from_utf8(input);
    match text {
        Ok(text) if text.trim_start_matches('\u{feff}').trim().is_empty() => {
            Err((Place::File, "the file is empty".into()))
        }
        Ok(text) if !mentions(text, "\n") && mentions(text.trim(), "\r") => {
            Err((Place::File, "this text's lines end in CR alone: save it with LF or CRLF".into()))
        }
        Ok(text) if mentions(text, "spirv.") || mentions(text, "spv.") || mentions(text, "module") => Ok(text),
        Ok(text) if !text.contains('\0') => {
            let expected = "a binary, IR text with a `spirv.module`, Khronos assembly or words in hex";
            Err((Place::Text(Default::default()), format!("this text is not SPIR-V: expected {expected}")))
        }
        Err(error) if mentions(&String::from_utf8_lossy(input), "spirv.module") => {
            let at = error.valid_up_to();
            Err((
                Place::Text(crate::diagnostic::Span::new(at, at + 1)),
                "this text is not UTF-8: save it as UTF-8".into(),
            ))
        }
        _ => {
            let start: Vec<String> = input.iter().take(4).map(|byte| format!("{byte:02x}")).collect();
            let what = format!("the file starts with the bytes {}, not with SPIR-V's 03 02 23 07", start.join(" "));
            Err((
                Place::Word(0),
                format!("this is not SPIR-V: {what}. If it is text, such as UTF-16, save it as UTF-8"),
            ))
        }
    }
}
