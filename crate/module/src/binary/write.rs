//! Writes the IR as words. Ids are numbered in the order of their definitions.

use std::ops::Range;

use foldhash::HashMap;

use super::decode::{HEADER_WORDS, MAGIC};
use crate::finding::Finding;
use crate::grammar::Opcode;
use crate::ir::{Function, Id, IdMap, Module, Section};
use crate::limits;

/// Fails only for what no binary can hold: undecoded words, or an instruction that is too long.
pub fn write(module: &Module) -> Result<Vec<u32>, Finding> {
    written(module, None).map(|writer| writer.out)
}

pub struct Traced {
    pub words: Vec<u32>,
    /// The op behind each instruction, or [`Id::NONE`] for one that only ends a function or a line's reach.
    pub origins: Vec<Id>,
}

/// Writes the same words as [`write`], and says where each instruction came from.
pub fn write_traced(module: &Module) -> Result<Traced, Finding> {
    let writer = written(module, Some(Vec::new()))?;
    Ok(Traced { words: writer.out, origins: writer.origins.unwrap_or_default() })
}

fn written(module: &Module, origins: Option<Vec<Id>>) -> Result<Writer<'_>, Finding> {
    let numbers = IdMap::new(module, 0);
    let mut writer = Writer { module, numbers, bound: 1, line: Id::NONE, out: Vec::new(), origins };
    let mut annotations = Vec::new();
    // Room for the header, all operands, each op's first word and each function's end. Results and lines add to it.
    let (mut size, mut line) =
        (HEADER_WORDS + module.word_count() + module.op_count() + module.functions.len(), Id::NONE);
    module.all_ops().for_each(|id| {
        let info = module.opcode(id).info();
        if info.has_result {
            writer.number(id);
            size += 1 + usize::from(info.has_type);
        }
        if module.line(id) != line {
            line = module.line(id);
            size += 1 + module.words(line).len();
        }
        if module.is_annotated(id) {
            annotations.extend(module.annotations(id));
        }
    });
    writer.out.reserve_exact(size);
    writer.out.extend([MAGIC, module.version.0, 0, 0, 0]);
    writer.sections(&annotations)?;
    writer.out[3] = writer.bound;
    Ok(writer)
}

struct Writer<'m> {
    module: &'m Module,
    numbers: IdMap<u32>,
    bound: u32,
    /// The `OpLine` in force.
    line: Id,
    out: Vec<u32>,
    origins: Option<Vec<Id>>,
}

impl Writer<'_> {
    #[inline]
    fn number(&mut self, id: Id) -> u32 {
        if self.numbers[id] == 0 {
            self.numbers[id] = self.bound;
            self.bound += 1;
        }
        self.numbers[id]
    }

    fn sections(&mut self, annotations: &[Id]) -> Result<(), Finding> {
        let module = self.module;
        for ops in [&module.capabilities, &module.extensions, &module.imports, &module.memory_model] {
            self.each(ops, |_| true)?;
        }
        let belongs_in = |section| move |opcode| Section::of(opcode) == Some(section);
        self.each(&module.entry_points, belongs_in(Section::EntryPoints))?;
        self.each(&module.execution_modes, |_| true)?;
        self.each(&module.debug, |opcode| opcode == Opcode::String)?;
        self.each(&module.debug, |opcode| opcode != Opcode::String && opcode != Opcode::ModuleProcessed)?;
        self.each(annotations, belongs_in(Section::Names))?;
        self.each(&module.debug, belongs_in(Section::Processes))?;
        self.each(&module.declarations, belongs_in(Section::Decorations))?;
        self.decorations(annotations)?;
        let is_left = |&&id: &&Id| !belongs_in(Section::Decorations)(module.opcode(id));
        module.declarations.iter().filter(is_left).try_for_each(|&id| self.located(id))?;
        let of_opcode = |opcode| module.functions.iter().filter(move |function| module.opcode(function.id) == opcode);
        of_opcode(Opcode::Function).try_for_each(|function| self.function(function))?;
        self.each(&module.trailing, |_| true)?;
        self.each(&module.entry_points, belongs_in(Section::Graphs))?;
        of_opcode(Opcode::GraphARM).try_for_each(|graph| self.graph(graph))
    }

    fn each(&mut self, ops: &[Id], wanted: impl Fn(Opcode) -> bool) -> Result<(), Finding> {
        let module = self.module;
        ops.iter().filter(|&&id| wanted(module.opcode(id))).try_for_each(|&id| self.op(id))
    }

    fn decorations(&mut self, annotations: &[Id]) -> Result<(), Finding> {
        let module = self.module;
        let mut groups: HashMap<&[u32], u32> = HashMap::default();
        for &id in annotations.iter().filter(|&&id| Section::of(module.opcode(id)) == Some(Section::Decorations)) {
            let (applying, target_words) = match module.opcode(id) {
                Opcode::GROUPED_DECORATE => (Opcode::GroupDecorate, 1),
                Opcode::GROUPED_MEMBER_DECORATE => (Opcode::GroupMemberDecorate, 2),
                _ => {
                    self.op(id)?;
                    continue;
                }
            };
            let unused_number = self.bound;
            let group = *groups.entry(&module.words(id)[target_words..]).or_insert(unused_number);
            if group == unused_number {
                self.bound += 1;
                self.instruction(Opcode::Decorate, &[group], id, target_words..module.words(id).len())?;
                self.instruction(Opcode::DecorationGroup, &[group], id, 0..0)?;
            }
            self.instruction(applying, &[group], id, 0..target_words)?;
        }
        Ok(())
    }

    fn function(&mut self, function: &Function) -> Result<(), Finding> {
        self.located(function.id)?;
        self.each(&function.parameters, |_| true)?;
        function.preamble.iter().try_for_each(|&id| self.located(id))?;
        for block in &function.blocks {
            self.op(block.label)?;
            // Tools disagree on whether a line given before the entry block reaches into it, so none is left to.
            let inherits_line = std::mem::take(&mut self.line) != Id::NONE && block.label == function.blocks[0].label;
            if inherits_line && block.ops.first().is_some_and(|&first| self.module.line(first) == Id::NONE) {
                self.bare(Opcode::NoLine);
            }
            for (at, &id) in block.ops.iter().enumerate() {
                // Nothing may come between a merge instruction and its branch, so the branch's line goes first.
                let next = block.ops.get(at + 1).filter(|_| self.module.opcode(id).is_merge());
                self.set_line(self.module.line(*next.unwrap_or(&id)))?;
                self.op(id)?;
            }
        }
        self.line = Id::NONE;
        self.bare(Opcode::FunctionEnd);
        Ok(())
    }

    fn graph(&mut self, graph: &Function) -> Result<(), Finding> {
        self.op(graph.id)?;
        graph.blocks.iter().try_for_each(|block| self.each(&block.ops, |_| true))?;
        self.bare(Opcode::GraphEndARM);
        Ok(())
    }

    #[inline]
    fn set_line(&mut self, line: Id) -> Result<(), Finding> {
        if line == self.line || self.module.words(line) == self.module.words(self.line) {
            return Ok(());
        }
        self.line = line;
        match line.some() {
            Some(line) => self.op(line)?,
            None => self.bare(Opcode::NoLine),
        }
        Ok(())
    }

    #[inline]
    fn located(&mut self, id: Id) -> Result<(), Finding> {
        self.set_line(self.module.line(id))?;
        self.op(id)
    }

    #[inline]
    fn trace(&mut self, id: Id) {
        if let Some(origins) = &mut self.origins {
            origins.push(id);
        }
    }

    fn bare(&mut self, opcode: Opcode) {
        self.trace(Id::NONE);
        self.out.push(1 << 16 | u32::from(opcode.0));
    }

    fn op(&mut self, id: Id) -> Result<(), Finding> {
        let (opcode, operands) = (self.module.opcode(id), 0..self.module.words(id).len());
        let info = opcode.info();
        match (info.has_type, info.has_result) {
            (true, _) => {
                let leading = [self.number(self.module.type_of(id)), self.number(id)];
                self.instruction(opcode, &leading, id, operands)
            }
            (false, true) => {
                let result = self.number(id);
                self.instruction(opcode, &[result], id, operands)
            }
            _ if opcode == Opcode::RAW => self.undecoded(id),
            _ => self.instruction(opcode, &[], id, operands),
        }
    }

    /// Writes the `leading` words, then a range of the operands of `id`.
    #[inline(always)]
    fn instruction(&mut self, opcode: Opcode, leading: &[u32], id: Id, operands: Range<usize>) -> Result<(), Finding> {
        let (module, start) = (self.module, self.out.len());
        self.trace(id);
        self.out.push(0);
        leading.iter().for_each(|&word| self.out.push(word));
        for (kind, &word) in module.kinds(id)[operands.clone()].iter().zip(&module.words(id)[operands]) {
            let word = if kind.is_id() { self.number(Id(word)) } else { word };
            self.out.push(word);
        }
        let count = self.out.len() - start;
        if count > limits::INSTRUCTION_WORDS {
            return self.split(opcode, id, start);
        }
        self.out[start] = (count as u32) << 16 | u32::from(opcode.0);
        Ok(())
    }

    /// Cuts the instruction that was just written from `start` on, which is too long, into several.
    #[cold]
    fn split(&mut self, opcode: Opcode, id: Id, start: usize) -> Result<(), Finding> {
        let (words, limit) = (self.out.split_off(start), limits::INSTRUCTION_WORDS);
        let Some(continuation) = opcode.continuation().filter(|_| self.module.has_long_composites()) else {
            return Err(Finding::new(id, format!("{opcode:?} takes {} words, and SPIR-V allows {limit}", words.len())));
        };
        for (at, part) in words[1..].chunks(limit - 1).enumerate() {
            if at > 0 {
                self.trace(id);
            }
            self.out.push((1 + part.len() as u32) << 16 | u32::from(if at == 0 { opcode.0 } else { continuation.0 }));
            self.out.extend_from_slice(part);
        }
        Ok(())
    }

    #[cold]
    fn undecoded(&mut self, id: Id) -> Result<(), Finding> {
        match *self.module.words(id) {
            [opcode] => self.bare(Opcode(opcode as u16)),
            _ => {
                let why = "its ids cannot be told from its literals, so they cannot be renumbered with the rest";
                return Err(Finding::new(id, format!("an instruction that was not decoded cannot be written: {why}")));
            }
        }
        Ok(())
    }
}
