//! One text of a diff, as the shape of each line and the names on it.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::Mark;
use crate::tokens::{Token, TokenKind, tokens};

#[derive(Default)]
pub struct Side<'t> {
    lines: Vec<&'t str>,
    /// A hash of each line's tokens, without the counters in names.
    pub shapes: Vec<u64>,
    /// Every mention of a name, in order. Names are numbered, and each function has its own values and labels.
    mentions: Vec<u32>,
    /// Each line's part of `mentions`, and whether it defines the first.
    parts: Vec<(Range<usize>, bool)>,
    names: Vec<Name>,
}

struct Name {
    stem: u64,
    /// The shape of the line that defines it.
    origin: Option<u64>,
}

fn hash(text: &str) -> u64 {
    FixedState::default().hash_one(text)
}

fn mix(first: u64, second: u64) -> u64 {
    FixedState::default().hash_one((first, second))
}

/// Whether the printer may count in a name. A label's role and depth mean something, as does a builtin type.
fn is_counted(token: &Token) -> bool {
    match token.sigil() {
        Some(b'^') => token.text.starts_with("^bb"),
        Some(b'!' | b'#') => !token.text.contains('.'),
        sigil => sigil.is_some(),
    }
}

/// A name without its counter. The digits at the end of an `OpName` are no counter.
fn stem<'t>(name: &'t str, line: &str) -> &'t str {
    let bare = name.trim_end_matches(|it: char| it.is_ascii_digit());
    let is_invented =
        || !name.starts_with(['%', '@']) || name[1..].starts_with('.') || line.contains("= spirv.mlir.addressof");
    match bare.strip_suffix('$') {
        Some(real) => real,
        None if bare == "%" || is_invented() => bare.trim_end_matches('_'),
        None => name,
    }
}

impl<'t> Side<'t> {
    pub fn new(text: &'t str) -> Side<'t> {
        let mut side = Side { lines: text.split('\n').collect(), ..Side::default() };
        let (mut globals, mut locals) = (HashMap::<&str, u32>::default(), HashMap::<&str, u32>::default());
        for &line in &side.lines {
            let (first, mut shape, mut defines) = (side.mentions.len(), 0, false);
            for (at, token) in tokens(line, 0).enumerate() {
                if token.kind == TokenKind::Word && token.text == "spirv.func" {
                    locals = HashMap::default();
                }
                if !is_counted(&token) {
                    shape = mix(shape, hash(token.text));
                    continue;
                }
                let is_definition =
                    at == 0 && line[token.span.end as usize..].trim_start().starts_with(['=', ':', '(']);
                let scope = if token.text.starts_with(['%', '^']) { &mut locals } else { &mut globals };
                let unused = side.names.len() as u32;
                let name = scope.entry(token.text).or_insert(unused);
                // MLIR uses a name again once its region has closed.
                if *name == unused || is_definition && side.names[*name as usize].origin.is_some() {
                    *name = unused;
                    side.names.push(Name { stem: hash(stem(token.text, line)), origin: None });
                }
                defines |= is_definition;
                side.mentions.push(*name);
                shape = mix(shape, side.names[*name as usize].stem);
            }
            if defines {
                side.names[side.mentions[first] as usize].origin = Some(shape);
            }
            side.shapes.push(shape);
            side.parts.push((first..side.mentions.len(), defines));
        }
        side
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn name_count(&self) -> usize {
        self.names.len()
    }

    pub fn names_on(&self, line: usize) -> &[u32] {
        &self.mentions[self.parts[line].0.clone()]
    }

    pub fn defined_on(&self, line: usize) -> Option<u32> {
        self.parts[line].1.then(|| self.names_on(line)[0])
    }

    /// Each line's shape, together with those of the lines that define its operands.
    pub fn shapes_with_operands(&self) -> Vec<u64> {
        let with_origin = |shape, &name: &u32| mix(shape, self.names[name as usize].origin.unwrap_or(0));
        (0..self.len()).map(|line| self.names_on(line).iter().fold(self.shapes[line], with_origin)).collect()
    }

    /// A key for each token of some lines, and its place. `identity` tells apart names of one stem.
    pub fn words(&self, lines: Range<usize>, identity: &dyn Fn(u32) -> Option<u32>) -> (Vec<u64>, Vec<Mark>) {
        let (mut keys, mut places) = (Vec::new(), Vec::new());
        for line in lines {
            let (text, mut names) = (self.lines[line], self.names_on(line).iter());
            let (mut end, mut column) = (0, 0);
            for token in tokens(text, 0) {
                keys.push(match is_counted(&token).then(|| names.next()).flatten() {
                    Some(&name) => mix(self.names[name as usize].stem, identity(name).map_or(u64::MAX, u64::from)),
                    None => hash(token.text),
                });
                let from = column + token.span.start - end;
                (end, column) = (token.span.end, from + token.text.encode_utf16().count() as u32);
                places.push([line as u32, from, column]);
            }
        }
        (keys, places)
    }
}
