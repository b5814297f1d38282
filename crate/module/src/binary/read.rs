//! Builds the IR from a binary, as far as it decodes. Meaning is left to the verifier.

use super::decode::{Decoded, Decoder, HEADER_WORDS, Header, error_at, instructions};
use super::{ByNumber, Numbers, groups};
use crate::diagnostic::{Diagnostic, Place};
use crate::grammar::{Kind, Opcode};
use crate::ir::{Block, Function, Id, Module, Ops, Section};
use crate::limits;

// The first word of any `OpFunction`, and of any `OpLabel`.
const FUNCTION_WORD: u32 = 5 << 16 | Opcode::Function.0 as u32;
const LABEL_WORD: u32 = 2 << 16 | Opcode::Label.0 as u32;

pub struct Binary {
    /// Positions are word offsets.
    pub module: Module,
    pub numbers: Numbers,
    /// Faults in the encoding. If there are any, the module may be only a part of the binary.
    pub errors: Vec<Diagnostic>,
    /// Instructions in the wrong place. The IR has them in the right one, so the verifier cannot see these.
    pub misplaced: Vec<Diagnostic>,
}

/// Fails only if the header is unusable.
pub fn read(words: &[u32]) -> Result<Binary, Diagnostic> {
    let header = Header::read(words)?;
    let mut reader = Reader::new(header, words);
    let mut decoder = Decoder::new();
    for instruction in instructions(words) {
        match instruction {
            Ok((offset, words)) => {
                reader.offset = offset;
                reader.instruction(&mut decoder.decode(offset, words), words);
            }
            Err(error) => reader.errors.push(error),
        }
    }
    Ok(reader.finish(words.len()))
}

struct Reader {
    module: Module,
    bound: u32,
    /// An id gets its op when it is first mentioned.
    ids: ByNumber<Id>,
    /// The ids that were used before any definition.
    mentioned_early: Vec<u32>,
    offset: usize,
    /// Where the operands of the instruction being read start in the module's pool.
    first_operand: usize,
    section: Section,
    line: Id,
    function: Option<Function>,
    /// How many blocks each function that is still to come has.
    block_counts: std::vec::IntoIter<u32>,
    /// The ops of the function's last block.
    block: Vec<Id>,
    /// `OpGroupDecorate` and `OpGroupMemberDecorate`, to be expanded at the end.
    group_uses: Vec<Id>,
    errors: Vec<Diagnostic>,
    misplaced: Vec<Diagnostic>,
}

impl Reader {
    fn new(header: Header, words: &[u32]) -> Reader {
        let mut module = Module::new(header.version);
        // Growing by doubling would touch twice the memory.
        let next = |&offset: &usize| Some(offset + (words.get(offset)? >> 16).max(1) as usize);
        let (mut count, mut block_counts) = (0, Vec::new());
        for offset in std::iter::successors(Some(HEADER_WORDS), next) {
            count += 1;
            let first = words.get(offset).copied().unwrap_or(0);
            if first == FUNCTION_WORD {
                block_counts.push(0);
            } else if let Some(blocks) = block_counts.last_mut() {
                *blocks += u32::from(first == LABEL_WORD);
            }
        }
        module.functions.reserve_exact(block_counts.len());
        module.expect(count, words.len().saturating_sub(count));
        let reserved_word = (header.schema != 0).then(|| error_at(4, "the header's last word must be zero"));
        Reader {
            module,
            bound: header.bound,
            ids: ByNumber::default(),
            mentioned_early: Vec::new(),
            offset: 0,
            first_operand: 0,
            section: Section::Capabilities,
            line: Id::NONE,
            function: None,
            block_counts: block_counts.into_iter(),
            block: Vec::new(),
            group_uses: Vec::new(),
            errors: Vec::new(),
            misplaced: reserved_word.into_iter().collect(),
        }
    }

    #[cold]
    fn error(&mut self, error: Diagnostic) {
        if self.errors.len() < limits::DIAGNOSTICS {
            self.errors.push(error);
        }
    }

    #[cold]
    fn misplace(&mut self, opcode: Opcode, why: &str) {
        if self.misplaced.len() < limits::DIAGNOSTICS {
            self.misplaced.push(error_at(self.offset, format!("{opcode:?} {why}")));
        }
    }

    #[inline]
    fn id(&mut self, number: u32) -> Id {
        self.ids.of(number).some().unwrap_or_else(|| self.first_mention(number))
    }

    #[inline(never)]
    fn first_mention(&mut self, number: u32) -> Id {
        let id = self.module.reserve();
        self.module.set_position(id, self.offset as u32);
        if number == 0 || number >= self.bound {
            let last = self.bound.saturating_sub(1);
            self.error(error_at(self.offset, format!("%{number} is not an id: the header's bound allows 1 to {last}")));
        }
        self.ids.set(number, id);
        self.mentioned_early.push(number);
        id
    }

    /// Adds the op whose operands were pooled last.
    #[inline(always)]
    fn define(&mut self, opcode: Opcode, ty: Option<u32>, result: Option<u32>) -> Id {
        let ty = ty.map_or(Id::NONE, |ty| self.id(ty));
        let (start, position) = (self.first_operand, self.offset as u32);
        let Some(number) = result else { return self.module.add_pooled(opcode, ty, start, position) };
        if let Some(unmentioned @ &mut Id::NONE) =
            self.ids.get_mut(number).filter(|_| (1..self.bound).contains(&number))
        {
            *unmentioned = self.module.add_pooled(opcode, ty, start, position);
            return *unmentioned;
        }
        let id = self.mentioned_result(number);
        self.module.define_pooled(id, opcode, ty, start);
        self.module.set_position(id, position);
        id
    }

    fn mentioned_result(&mut self, number: u32) -> Id {
        let id = self.id(number);
        if self.module.opcode(id) == Opcode::MISSING {
            return id;
        }
        let first = Place::Word(self.module.position(id));
        self.error(error_at(self.offset, format!("%{number} is defined twice")).related_to(first, "first here"));
        self.module.reserve()
    }

    #[inline]
    fn instruction(&mut self, decoded: &mut Decoded, words: &[u32]) {
        if let Some(problem) = decoded.problem.take() {
            self.error(*problem);
        }
        self.first_operand = self.module.pool().len();
        let Some(kinds) = decoded.kinds else { return self.undecoded(decoded, words) };
        for (&kind, &word) in kinds.iter().zip(decoded.operands) {
            let word = if kind.is_id() { self.id(word).0 } else { word };
            self.module.pool().push(kind, word);
        }
        match decoded.opcode {
            Opcode::Line => self.line = self.define(Opcode::Line, None, None),
            Opcode::NoLine => self.line = Id::NONE,
            Opcode::FunctionEnd | Opcode::GraphEndARM => self.end_function(decoded.opcode),
            opcode if opcode.is_annotation() => {
                self.enter_section_of(opcode);
                let annotation = self.define(opcode, None, None);
                self.module.attach(annotation);
            }
            opcode if opcode.is_continuation() && self.continue_declaration(opcode) => {}
            opcode => {
                let id = self.define(opcode, decoded.ty, decoded.result);
                self.place(opcode, id);
            }
        }
    }

    /// Returns whether there was a declaration for this to continue.
    #[cold]
    fn continue_declaration(&mut self, opcode: Opcode) -> bool {
        let last = self.module.declarations.last().copied().unwrap_or_default();
        self.module.opcode(last).continuation() == Some(opcode)
            && self.module.has_long_composites()
            && self.module.extend_pooled(last, self.first_operand)
    }

    #[cold]
    fn undecoded(&mut self, decoded: &Decoded, words: &[u32]) {
        // Nearly every instruction that starts with a type has its result next. Guessing so links its uses to it.
        let is_type = |number: u32| self.module.opcode(self.ids.of(number)).is_type();
        let (ty, result) = match *words {
            [_, ty, result, ..] if decoded.opcode.lookup().is_none() && is_type(ty) && result < self.bound => {
                (Some(ty), Some(result))
            }
            _ => (decoded.ty, decoded.result),
        };
        for &word in [decoded.opcode.0.into()].iter().chain(&words[1..]) {
            self.module.pool().push(Kind::Raw, word);
        }
        let id = self.define(Opcode::RAW, ty, result);
        match self.function {
            Some(_) => self.place_in_body(Opcode::RAW, id),
            None => self.module.declarations.push(id),
        }
    }

    fn enter_section_of(&mut self, opcode: Opcode) {
        if self.function.is_some() {
            self.misplace(opcode, "cannot stand inside a function");
        } else {
            self.enter(Section::of(opcode).unwrap_or(Section::Declarations), opcode);
        }
    }

    fn enter(&mut self, section: Section, opcode: Opcode) {
        if section < self.section {
            self.misplace(opcode, &format!("is out of order: it must come before the {:?} section", self.section));
        }
        self.section = self.section.max(section);
    }

    fn place(&mut self, opcode: Opcode, id: Id) {
        if opcode == Opcode::Label {
            self.line = Id::NONE;
        }
        if self.line != Id::NONE {
            self.module.set_line(id, self.line);
        }
        match opcode {
            Opcode::Function | Opcode::GraphARM => self.begin_function(opcode, id),
            // Where an undefined value is declared makes no difference, so all of them are constants.
            Opcode::Undef if self.function.is_some() => self.module.declarations.push(id),
            _ if self.function.is_some() && Section::of(opcode).is_none() => self.place_in_body(opcode, id),
            _ if opcode.is_ext_inst() && !self.module.functions.is_empty() => self.module.trailing.push(id),
            _ => {
                self.enter_section_of(opcode);
                match opcode {
                    Opcode::DecorationGroup => {}
                    Opcode::GroupDecorate | Opcode::GroupMemberDecorate => self.group_uses.push(id),
                    _ => self.module.section_for(opcode).push(id),
                }
            }
        }
    }

    fn begin_function(&mut self, opcode: Opcode, id: Id) {
        if self.function.is_some() {
            self.misplace(opcode, "cannot start before the previous function has ended");
            self.close_function();
        }
        self.enter(if opcode == Opcode::Function { Section::Functions } else { Section::Graphs }, opcode);
        let blocks = if opcode == Opcode::Function { self.block_counts.next().unwrap_or(0) } else { 1 };
        self.function = Some(Function { id, blocks: Vec::with_capacity(blocks as usize), ..Function::default() });
        if opcode == Opcode::GraphARM {
            self.begin_unlabelled_block();
        }
    }

    #[inline(always)]
    fn place_in_body(&mut self, opcode: Opcode, id: Id) {
        match &self.function {
            Some(function) if opcode != Opcode::Label && !function.blocks.is_empty() => self.block.push(id),
            _ => self.place_outside_block(opcode, id),
        }
    }

    fn place_outside_block(&mut self, opcode: Opcode, id: Id) {
        let function = self.function.as_mut().expect("inside a function");
        match opcode {
            Opcode::Label => self.begin_block(id),
            Opcode::FunctionParameter => function.parameters.push(id),
            // spirv-opt opens a debug scope before the first label.
            _ if self.module.extended_instruction(id).is_some_and(|(set, _)| set.is_debug_info()) => {
                function.preamble.push(id)
            }
            _ => {
                self.misplace(opcode, "must be in a block, but no OpLabel comes before it");
                self.begin_unlabelled_block();
                self.block.push(id);
            }
        }
    }

    fn begin_unlabelled_block(&mut self) {
        self.first_operand = self.module.pool().len();
        let label = self.define(Opcode::Label, None, None);
        self.begin_block(label);
    }

    fn begin_block(&mut self, label: Id) {
        self.close_block();
        self.function.as_mut().expect("inside a function").blocks.push(Block::empty(label));
    }

    fn close_block(&mut self) {
        if let Some(block) = self.function.as_mut().and_then(|function| function.blocks.last_mut()) {
            block.ops = Ops::from_slice(&self.block);
            self.block.clear();
        }
    }

    fn end_function(&mut self, opcode: Opcode) {
        let begun_by = if opcode == Opcode::FunctionEnd { Opcode::Function } else { Opcode::GraphARM };
        if self.function.as_ref().is_none_or(|function| self.module.opcode(function.id) != begun_by) {
            self.misplace(opcode, &format!("has no {begun_by:?} before it"));
        }
        self.close_function();
    }

    fn close_function(&mut self) {
        self.close_block();
        self.module.functions.extend(self.function.take());
        self.line = Id::NONE;
    }

    fn finish(mut self, words: usize) -> Binary {
        if self.function.is_some() && self.errors.is_empty() {
            self.errors.push(error_at(words, "the file is cut short: its last function has no OpFunctionEnd"));
        }
        self.close_function();
        if let Err(error) = groups::expand(&mut self.module, &self.group_uses) {
            self.errors.push(error);
        }
        for &number in &self.mentioned_early {
            let Some(id) = self.ids.of(number).some() else { continue };
            // Its annotations are reached only through the target, so nothing else would notice.
            if self.module.opcode(id) == Opcode::MISSING
                && self.misplaced.len() < limits::DIAGNOSTICS
                && let Some(annotation) = self.module.annotations(id).next()
            {
                let message =
                    format!("{:?} applies to %{number}, which is never defined", self.module.opcode(annotation));
                self.misplaced.push(error_at(self.module.position(annotation) as usize, message));
            }
        }
        self.module.shrink_to_fit();
        Binary { module: self.module, numbers: Numbers::new(self.ids), errors: self.errors, misplaced: self.misplaced }
    }
}
