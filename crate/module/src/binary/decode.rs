//! Splits a binary into instructions, and says what each word is. This knows the encoding and nothing of the IR.

use std::borrow::Cow;

use super::ByNumber;
use crate::diagnostic::{Diagnostic, Place};
use crate::grammar::{ImportedSet, Kind, Opcode, Version, Walker};
use crate::ir::string_in;
use crate::limits;

pub const MAGIC: u32 = 0x0723_0203;
pub const HEADER_WORDS: usize = 5;

/// Whether the bytes start with the magic number, in either byte order.
pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC.to_le_bytes()) || bytes.starts_with(&MAGIC.to_be_bytes())
}

/// The whole words of a binary, in this machine's byte order.
pub fn words_of(bytes: &[u8]) -> Cow<'_, [u32]> {
    let (words, _) = bytes.as_chunks();
    if bytes.starts_with(&MAGIC.to_be_bytes()) {
        return words.iter().map(|&word| u32::from_be_bytes(word)).collect();
    }
    match bytemuck::try_cast_slice(words) {
        Ok(aligned) => Cow::Borrowed(aligned),
        Err(_) => words.iter().map(|&word| u32::from_le_bytes(word)).collect(),
    }
}

pub(super) fn error_at(word: usize, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Place::Word(word as u32), message)
}

#[derive(Clone, Copy, Debug)]
pub struct Header {
    pub version: Version,
    pub generator: u32,
    pub bound: u32,
    pub schema: u32,
}

impl Header {
    pub fn read(words: &[u32]) -> Result<Header, Diagnostic> {
        if let Some(&first) = words.first().filter(|&&first| first != MAGIC) {
            return Err(error_at(0, format!("this is not SPIR-V: it starts with {first:#010x}, not {MAGIC:#010x}")));
        }
        let &[_, version, generator, bound, schema, ..] = words else {
            return Err(error_at(words.len(), "the file ends inside its five-word header"));
        };
        if !Version(version).is_known() {
            let latest = Version::LATEST;
            return Err(error_at(
                1,
                format!("the version word is {version:#010x}, which is not SPIR-V 1.0 to {latest}"),
            ));
        }
        if bound > limits::ID_BOUND {
            return Err(error_at(3, format!("the id bound is {bound}, and the limit is {}", limits::ID_BOUND)));
        }
        Ok(Header { version: Version(version), generator, bound, schema })
    }
}

/// Each instruction after the header, with its offset. An error is the last item.
pub fn instructions(words: &[u32]) -> impl Iterator<Item = Result<(usize, &[u32]), Diagnostic>> {
    let mut next = HEADER_WORDS;
    std::iter::from_fn(move || {
        let offset = next;
        let count = (words.get(offset)? >> 16) as usize;
        let instruction = words.get(offset..offset + count).filter(|_| count > 0);
        next = instruction.map_or(words.len(), |_| offset + count);
        Some(instruction.map(|instruction| (offset, instruction)).ok_or_else(|| bad_word_count(words, offset)))
    })
}

#[cold]
fn bad_word_count(words: &[u32], offset: usize) -> Diagnostic {
    let (opcode, left) = (Opcode(words[offset] as u16), words.len() - offset);
    match words[offset] >> 16 {
        0 => error_at(offset, format!("{opcode:?} has a word count of zero, so nothing after it can be read")),
        count => {
            error_at(offset, format!("the file is cut short: {opcode:?} has {count} words, but only {left} remain"))
        }
    }
}

/// One instruction. Ids are the binary's own numbers.
pub struct Decoded<'a> {
    pub opcode: Opcode,
    pub ty: Option<u32>,
    pub result: Option<u32>,
    /// The words after the result type and the result.
    pub operands: &'a [u32],
    /// What each of `operands` is, or nothing if that could not be told.
    pub kinds: Option<&'a [Kind]>,
    pub problem: Option<Box<Diagnostic>>,
}

/// What later instructions need to know of an id in order to be decoded.
#[derive(Clone, Copy, Default)]
enum Known {
    #[default]
    Nothing,
    /// A scalar type whose literals take this many words, or a value of one if that is several.
    Literal(u16),
    Import(ImportedSet),
}

/// The kinds of most instructions' operands.
static ONLY_IDS: [Kind; 16] = [Kind::IdRef; _];

/// Decodes the instructions of one module, which must be given in order.
#[derive(Default)]
pub struct Decoder {
    known: ByNumber<Known>,
    walker: Walker,
    kinds: Vec<Kind>,
}

impl Decoder {
    pub fn new() -> Decoder {
        Decoder::default()
    }

    #[inline(always)]
    pub fn decode<'a>(&'a mut self, offset: usize, instruction: &'a [u32]) -> Decoded<'a> {
        let opcode = Opcode(instruction[0] as u16);
        let mut decoded =
            Decoded { opcode, ty: None, result: None, operands: &instruction[1..], kinds: None, problem: None };
        let Some(info) = opcode.lookup() else {
            decoded.problem =
                Some(error_at(offset, format!("opcode {} is not in the SPIR-V grammar", opcode.0)).into());
            return decoded;
        };
        let leading = usize::from(info.has_type) + usize::from(info.has_result);
        let Some((ids, operands)) = decoded.operands.split_at_checked(leading) else {
            decoded.problem = Some(error_at(offset, format!("{opcode:?} ends before its result id")).into());
            return decoded;
        };
        (decoded.ty, decoded.result) = (info.has_type.then(|| ids[0]), ids.last().copied());
        decoded.operands = operands;
        self.walker.start(info.operands());
        let plain = self.walker.skip_ids(operands.len());
        if plain == operands.len() && plain <= ONLY_IDS.len() && self.walker.may_end() {
            self.learn(&decoded);
            decoded.kinds = Some(&ONLY_IDS[..plain]);
            return decoded;
        }
        match self.classify(&mut decoded, plain, offset + 1 + leading) {
            Ok(()) => {
                self.learn(&decoded);
                decoded.kinds = Some(&self.kinds);
            }
            Err(problem) => decoded.problem = decoded.problem.or(Some(problem)),
        }
        decoded
    }

    /// Fills `self.kinds`, of which the first `plain` are ids. An unknown enumerant is noted in `decoded`, and is fatal
    /// only if it may have parameters.
    #[inline(never)]
    fn classify(&mut self, decoded: &mut Decoded, plain: usize, offset: usize) -> Result<(), Box<Diagnostic>> {
        let (opcode, words) = (decoded.opcode, decoded.operands);
        self.kinds.clear();
        // A copy of fixed size needs no call.
        self.kinds.extend_from_slice(&ONLY_IDS);
        self.kinds.resize(plain, Kind::IdRef);
        while let Some(operand) = self.walker.expect() {
            let (at, kind) = (self.kinds.len(), operand.kind);
            let problem = move |what: String| Box::new(error_at(offset + at, format!("{opcode:?} {what}")));
            let Some(&word) = words.get(at) else {
                if operand.is_required() {
                    return Err(problem(format!("ends before its {} operand", operand.title())));
                }
                return Ok(());
            };
            self.kinds.push(kind);
            match kind {
                Kind::IdRef | Kind::LiteralInteger => {}
                Kind::LiteralString => {
                    let (bytes, count) = string_in(&words[at..]);
                    if bytes.len() == count * 4 {
                        return Err(problem("has a string with no terminating zero".into()));
                    }
                    self.kinds.resize(at + count, kind);
                }
                Kind::LiteralContextDependentNumber => {
                    let count = match self.known.of(decoded.ty.unwrap_or(words[0])) {
                        Known::Literal(count) => count.into(),
                        _ if opcode == Opcode::Switch => 1,
                        _ => words.len(),
                    };
                    if at + count > words.len() {
                        return Err(problem(format!("ends inside a number of {count} words")));
                    }
                    self.kinds.resize(at + count, kind);
                }
                Kind::LiteralExtInstInteger => {
                    let Known::Import(set) = self.known.of(words[0]) else {
                        return Err(problem(format!("takes its set from %{}, which is not an import", words[0])));
                    };
                    if !self.walker.extended_instruction(set, word) {
                        return Err(problem(format!(
                            "uses instruction {word} of set %{}, which is not known",
                            words[0]
                        )));
                    }
                }
                Kind::LiteralSpecConstantOpInteger if !self.walker.wrapped_opcode(word) => {
                    return Err(problem(format!("wraps opcode {word}, which computes no value")));
                }
                _ if kind.is_enum() && !self.walker.enumerants(kind, word) => {
                    let unknown = problem(format!("has {word} for its {}, which is not a known value", kind.name()));
                    if at + 1 < words.len() && kind.enumerants().iter().any(|known| !known.parameters().is_empty()) {
                        return Err(unknown);
                    }
                    decoded.problem = Some(unknown);
                }
                _ => {}
            }
        }
        match words.len() - self.kinds.len() {
            0 => Ok(()),
            extra => {
                Err(error_at(offset + self.kinds.len(), format!("{opcode:?} has {extra} more words than operands"))
                    .into())
            }
        }
    }

    #[inline(always)]
    fn learn(&mut self, decoded: &Decoded) {
        let Some(result) = decoded.result else { return };
        let known = match decoded.opcode {
            Opcode::TypeInt | Opcode::TypeFloat => {
                Known::Literal(decoded.operands[0].div_ceil(32).clamp(1, 0xffff) as u16)
            }
            Opcode::ExtInstImport => Known::Import(ImportedSet::named(string_in(decoded.operands).0)),
            _ => match decoded.ty.map(|ty| self.known.of(ty)) {
                Some(literal @ Known::Literal(2..)) => literal,
                _ => return,
            },
        };
        // Of an id that is defined twice, the IR keeps the first definition.
        if let Some(unset @ Known::Nothing) = self.known.get_mut(result) {
            *unset = known;
        }
    }
}
