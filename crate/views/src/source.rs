//! The source text that a module carries, and which of its lines each op came from.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};
use serde::Serialize;
use spvlab_ir::grammar::{ExtSet, Kind, Opcode, spv::Debug};
use spvlab_ir::ir::{Id, Module};

use crate::subject::{Subject, lossy, sorted};

#[derive(Debug, Default, Serialize)]
pub struct Sources {
    pub language: Option<&'static str>,
    pub files: Vec<File>,
    /// In the order of the IR.
    pub runs: Vec<Run>,
}

#[derive(Debug, Serialize)]
pub struct File {
    pub name: String,
    /// A file that the module only names has an empty row for each line that is referred to.
    pub text: String,
    pub is_embedded: bool,
    /// What the compiler calls each row, which `#line` directives change.
    pub numbers: Vec<u32>,
}

/// Lines of IR that came from one row of a file. Rows count from 1.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Run {
    pub first_line: u32,
    pub last_line: u32,
    pub file: u32,
    pub row: u32,
    pub ops: u32,
}

/// A line of a file, which is known by the index of its name.
type Location = (u32, u32);

#[derive(Default)]
struct Finder {
    names: Vec<String>,
    by_name: HashMap<String, u32>,
    /// The name behind each string that has been looked at.
    by_string: HashMap<Id, Id>,
    /// The file and the row that show each location.
    rows: HashMap<Location, (u32, u32)>,
    /// A hash of each file's name and text, since several debug instruction sets may embed the same.
    embedded: HashSet<u64>,
    sources: Sources,
}

fn debug_instruction(module: &Module, op: Id) -> Option<(u32, &[Id])> {
    let (set, instruction) = module.extended_instruction(op)?;
    matches!(set, ExtSet::Debug | ExtSet::CLDebug).then(|| (instruction.number.into(), &module.ids(op)[2..]))
}

fn string(module: &Module, id: Id) -> &[u8] {
    if module.opcode(id) == Opcode::String { module.string_at(id, 0).0 } else { &[] }
}

pub fn sources(subject: &Subject) -> Sources {
    let module = subject.module;
    let mut finder = Finder::default();
    for (name, text) in embedded(module) {
        finder.add_file(lossy(string(module, name)), &lossy(&text));
    }
    let located = finder.located_ops(subject);
    finder.add_absent_files(&located);

    let mut sources = finder.sources;
    let mut previous = None;
    for (line, location) in located {
        let place = location.and_then(|location| finder.rows.get(&location)).copied();
        match (place, sources.runs.last_mut()) {
            (Some(_), Some(run)) if place == previous => (run.last_line, run.ops) = (line, run.ops + 1),
            (Some((file, row)), _) => sources.runs.push(Run { first_line: line, last_line: line, file, row, ops: 1 }),
            (None, _) => {}
        }
        previous = place;
    }
    let declared = module.debug.iter().find(|&&op| module.opcode(op) == Opcode::Source);
    sources.language = declared.map(|&op| Kind::SourceLanguage.name_of(module.words(op)[0]));
    sources
}

/// The string that names each text, and the text with its continuations.
fn embedded(module: &Module) -> Vec<(Id, Vec<u8>)> {
    let mut texts: Vec<(Id, Vec<u8>)> = Vec::new();
    for &op in module.debug.iter().chain(&module.declarations) {
        let (name, text) = match (module.opcode(op), debug_instruction(module, op)) {
            (Opcode::Source, _) if module.words(op).len() > 3 => (Some(module.ids(op)[2]), module.string_at(op, 3).0),
            (Opcode::SourceContinued, _) => (None, module.string_at(op, 0).0),
            (_, Some((Debug::DebugSource, &[name, text, ..]))) => (Some(name), string(module, text)),
            (_, Some((Debug::DebugSourceContinued, &[text, ..]))) => (None, string(module, text)),
            _ => continue,
        };
        match (name, texts.last_mut()) {
            (None, Some(last)) => last.1.extend_from_slice(text),
            _ => texts.push((name.unwrap_or_default(), text.to_vec())),
        }
    }
    texts
}

/// The number that a `#line` directive gives the next line, and the file that it names.
fn line_directive(line: &str) -> Option<(u32, Option<&str>)> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("line")?;
    Some((rest.split_ascii_whitespace().next()?.parse().ok()?, rest.split('"').nth(1)))
}

impl Finder {
    fn name(&mut self, name: String) -> u32 {
        *self.by_name.entry(name).or_insert_with_key(|name| {
            self.names.push(name.clone());
            self.names.len() as u32 - 1
        })
    }

    fn name_in(&mut self, module: &Module, id: Id) -> u32 {
        if !self.by_string.contains_key(&id) {
            let name = self.name(lossy(string(module, id)));
            self.by_string.insert(id, Id(name));
        }
        self.by_string[&id].0
    }

    fn add_file(&mut self, name: String, text: &str) {
        let lines: Vec<&str> = text.trim_start_matches('\u{feff}').lines().collect();
        let text = lines.join("\n");
        if text.is_empty() || !self.embedded.insert(FixedState::default().hash_one((&name, &text))) {
            return;
        }
        let (file, mut numbers) = (self.sources.files.len() as u32, Vec::new());
        let mut location = (self.name(name.clone()), 1);
        // DXC embeds the output of its preprocessor, which starts by naming the file, and then counts plain rows.
        let is_preprocessed = line_directive(lines[0]).is_some_and(|(number, named)| {
            number == 1 && named.is_some_and(|named| named.replace("\\\\", "\\") == name)
        });
        for line in lines {
            numbers.push(location.1);
            // A later row wins: glslang puts comments first, and then `#line 1`.
            self.rows.insert(location, (file, numbers.len() as u32));
            location = match line_directive(line).filter(|_| !is_preprocessed) {
                Some((number, Some(name))) => (self.name(name.replace("\\\\", "\\")), number),
                Some((number, None)) => (location.0, number),
                None => (location.0, location.1.saturating_add(1)),
            };
        }
        self.sources.files.push(File { name, text, is_embedded: true, numbers });
    }

    /// The line of each op in a function, in order, with where it came from.
    fn located_ops(&mut self, subject: &Subject) -> Vec<(u32, Option<Location>)> {
        let module = subject.module;
        let (mut lines, mut locations) = (Vec::new(), Vec::new());
        for block in module.functions.iter().flat_map(|function| &function.blocks) {
            // A debug line reaches to the end of its block.
            let mut in_force = None;
            for &op in &block.ops {
                match debug_instruction(module, op) {
                    Some((Debug::DebugLine, &[source, line, ..])) => {
                        let source = debug_instruction(module, source).filter(|it| it.0 == Debug::DebugSource);
                        let name = source.and_then(|(_, operands)| operands.first());
                        in_force = name.copied().zip(module.integer_constant(line).map(|line| line as u32));
                    }
                    Some((Debug::DebugNoLine, _)) => in_force = None,
                    Some(_) => {}
                    // A merge stands where its region opens, which for a loop is in the block before.
                    None if module.opcode(op).is_merge() => {}
                    None => {
                        let own = module.words(module.line(op)).first_chunk().map(|&[file, line]| (Id(file), line));
                        let location = own.or(in_force).filter(|&(_, line)| line > 0);
                        lines.push((subject.line_of(op), locations.len() as u32));
                        locations.push(location.map(|(file, line)| (self.name_in(module, file), line)));
                    }
                }
            }
        }
        sorted(lines).into_iter().map(|(line, at)| (line, locations[at as usize])).collect()
    }

    fn add_absent_files(&mut self, located: &[(u32, Option<Location>)]) {
        let is_absent =
            |location: &Location| !self.rows.contains_key(location) && !self.rows.contains_key(&(location.0, 1));
        let mut absent = sorted(located.iter().filter_map(|&(_, location)| location).filter(is_absent).collect());
        absent.dedup();
        for locations in absent.chunk_by(|a, b| a.0 == b.0) {
            let file = self.sources.files.len() as u32;
            locations.iter().zip(1..).for_each(|(&location, row)| _ = self.rows.insert(location, (file, row)));
            self.sources.files.push(File {
                name: self.names[locations[0].0 as usize].clone(),
                text: "\n".repeat(locations.len() - 1),
                is_embedded: false,
                numbers: locations.iter().map(|location| location.1).collect(),
            });
        }
    }
}
