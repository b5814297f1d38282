//! Words to assembly. What has no spelling, such as a string that is not UTF-8, is written as raw words.

use super::friendly::FriendlyNames;
use super::ids::Known;
use super::{Line, number};
use crate::binary::{ByNumber, Decoded, Decoder, Header, instructions};
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{Category, ExtSet, ImportedSet, Instruction, Kind, Opcode, Quantifier};
use crate::ir::{FloatFormat, Scalar, string_in};

/// The column at which opcodes line up.
const INDENT: &str = "               ";

/// Assembly that `spirv-as` reads back to the same module.
pub fn disassemble(words: &[u32]) -> Result<String, Diagnostic> {
    let listing = Listing::of(words)?;
    listing.error.map_or(Ok(listing.text), Err)
}

/// A binary as assembly, with the place of each instruction in both.
pub struct Listing {
    pub text: String,
    pub lines: Vec<Line>,
    /// Why the listing stops before the binary does.
    pub error: Option<Diagnostic>,
}

impl Listing {
    /// Fails only if the header is unusable.
    pub fn of(words: &[u32]) -> Result<Listing, Diagnostic> {
        let header = Header::read(words)?;
        let (listing, hides_ids) = Printer::list(header, words, FriendlyNames::of(words));
        // Raw words may hold ids, so then every id must keep its number.
        Ok(if hides_ids { Printer::list(header, words, FriendlyNames::default()).0 } else { listing })
    }
}

struct Printer {
    out: String,
    names: FriendlyNames,
    /// By number.
    known: ByNumber<Known>,
    scratch: String,
}

impl Printer {
    fn list(header: Header, words: &[u32], names: FriendlyNames) -> (Listing, bool) {
        let Header { version, generator, bound, schema } = header;
        let (tool, tool_version) = (generator >> 16, generator & 0xffff);
        let mut out = String::with_capacity(words.len() * 12);
        out += &format!("; SPIR-V\n; Version: {version}\n; Generator: {tool}; {tool_version}\n");
        out += &format!("; Bound: {bound}\n; Schema: {schema}\n");
        let mut printer = Printer { out, names, known: ByNumber::default(), scratch: String::new() };
        let (mut lines, mut error, mut hides_ids, mut decoder) = (Vec::new(), None, false, Decoder::new());
        for instruction in instructions(words) {
            let Ok((offset, words)) = instruction.map_err(|problem| error = Some(problem)) else { break };
            let decoded = decoder.decode(offset, words);
            if matches!(decoded.opcode, Opcode::Function | Opcode::GraphARM) {
                printer.out.push('\n');
            }
            let start = match decoded.kinds {
                Some(kinds) => printer.instruction(&decoded, kinds),
                None => printer.undecoded(words),
            };
            hides_ids |= decoded.kinds.is_none();
            lines.push(Line { offset: offset as u32, span: Span::new(start, printer.out.len()) });
            printer.out.push('\n');
        }
        (Listing { text: printer.out, lines, error }, hides_ids)
    }

    fn undecoded(&mut self, words: &[u32]) -> usize {
        self.out.push_str(INDENT);
        let start = self.out.len();
        self.out += &format!("OpUnknown({}, {})", words[0] as u16, words.len());
        words[1..].iter().for_each(|word| self.out += &format!(" {word}"));
        start
    }

    /// Returns where its text starts, after the indentation.
    fn instruction(&mut self, decoded: &Decoded, kinds: &[Kind]) -> usize {
        self.scratch.clear();
        if let Some(result) = decoded.result {
            self.scratch.push('%');
            self.names.write(&mut self.scratch, result);
            self.scratch.push_str(" = ");
            self.learn(result, decoded);
        }
        self.out.push_str(INDENT.get(self.scratch.len()..).unwrap_or_default());
        let start = self.out.len();
        self.out.extend([&self.scratch, "Op", decoded.opcode.name()]);
        decoded.ty.into_iter().for_each(|ty| self.id(ty));

        let (mut at, mut follows_grammar) = (0, true);
        while let Some(&kind) = kinds.get(at) {
            let (word, end) = (decoded.operands[at], self.out.len());
            if kind.is_id() {
                self.id(word);
                at += 1;
                continue;
            }
            self.out.push(' ');
            let count = if follows_grammar { self.literal(decoded, kinds, at) } else { None };
            if count.is_none() {
                follows_grammar = false;
                self.out.truncate(end);
                self.out += &format!(" !{word:#x}");
            }
            at += count.unwrap_or(1);
        }
        start
    }

    fn learn(&mut self, result: u32, decoded: &Decoded) {
        let known = match (decoded.opcode, decoded.ty.map(|ty| self.known.of(ty))) {
            (Opcode::ExtInstImport, _) => Some(Known::Import(ImportedSet::named(string_in(decoded.operands).0))),
            (_, Some(known @ Known::Scalar(_))) => Some(known),
            (opcode, _) => number::declared_scalar(opcode, decoded.operands).map(Known::Scalar),
        };
        if let Some(known) = known {
            self.known.set(result, known);
        }
    }

    #[inline]
    fn id(&mut self, id: u32) {
        self.out.push_str(" %");
        self.names.write(&mut self.out, id);
    }

    /// Writes the operand that starts at word `at`, and returns how many words it takes, if it has a spelling.
    fn literal(&mut self, decoded: &Decoded, kinds: &[Kind], at: usize) -> Option<usize> {
        let (kind, words) = (kinds[at], &decoded.operands[at..]);
        match kind {
            Kind::LiteralString => return self.string(words),
            Kind::LiteralContextDependentNumber => {
                let Known::Scalar(scalar) = self.known.of(decoded.ty.unwrap_or(decoded.operands[0])) else {
                    return None;
                };
                let words = words.get(..scalar.width().div_ceil(32) as usize)?;
                let bits = scalar.bits_in(words);
                number::write(&mut self.out, scalar, bits);
                let spelt = scalar.literal_bits(bits);
                return words.iter().zip([spelt, spelt >> 32]).all(|(&a, b)| a == b as u32).then_some(words.len());
            }
            Kind::LiteralFloat => number::write(&mut self.out, Scalar::Float(FloatFormat::Single), words[0].into()),
            Kind::LiteralSpecConstantOpInteger => self.out.push_str(Opcode(words[0] as u16).name()),
            Kind::LiteralExtInstInteger if let Some(name) = self.extended_name(decoded.operands) => {
                self.out.push_str(name)
            }
            _ if kind.category() == Category::BitEnum && words[0] != 0 => {
                for bit in kind.selected(words[0]) {
                    self.out.extend([kind.enumerant(bit)?.name(), "|"]);
                }
                self.out.pop();
            }
            _ if kind.is_enum() => self.out.push_str(kind.enumerant(words[0])?.name()),
            _ => self.out.push_str(itoa::Buffer::new().format(words[0])),
        }
        Some(1)
    }

    /// `spirv-as` takes any non-semantic instruction by number, but by name only one that it knows, operands and all.
    fn extended_name(&self, operands: &[u32]) -> Option<&'static str> {
        let Known::Import(set) = self.known.of(operands[0]) else { return None };
        let instruction = set.known?.instruction(operands[1])?;
        let is_named = !set.is_non_semantic
            || matches!(set.known?, ExtSet::Debug | ExtSet::Clspv | ExtSet::Vksp)
                && takes(instruction, operands.len() - 2);
        is_named.then_some(instruction.name())
    }

    fn string(&mut self, words: &[u32]) -> Option<usize> {
        let (bytes, count) = string_in(words);
        let is_padded_with_zeros = words[count - 1] >> (bytes.len() % 4 * 8) == 0;
        let mut rest = str::from_utf8(bytes).ok().filter(|_| is_padded_with_zeros)?;
        self.out.push('"');
        // A leading escape byte could be taken for a colour code.
        if rest.starts_with('\x1b') {
            self.out.push('\\');
        }
        while let Some(at) = memchr::memchr2(b'"', b'\\', rest.as_bytes()) {
            self.out.extend([&rest[..at], "\\", &rest[at..=at]]);
            rest = &rest[at + 1..];
        }
        self.out.extend([rest, "\""]);
        Some(count)
    }
}

fn takes(instruction: &Instruction, operands: usize) -> bool {
    let required = instruction.operands().iter().filter(|operand| operand.is_required()).count();
    let repeats = instruction.operands().iter().any(|operand| operand.quantifier == Quantifier::Many);
    required <= operands && (repeats || operands <= instruction.operands().len())
}
