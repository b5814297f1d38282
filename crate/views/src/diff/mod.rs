//! Compares two IR texts by line, blind to spacing and to the counters in names.
//!
//! ```text
//! %0 = Load %a             %0 = Load %a
//!                        + %1 = Load %c
//! %1 = Load %b             %2 = Load %b         the same line, so %1 is now %2
//! %2 = FAdd %0, %1         %3 = FAdd %0, %2     the same line
//! %3 = FSub %2, %1       ≠ %4 = FSub %2, %3     the same shape, but the operands have changed places
//! ```
//!
//! Lines are first aligned by their shape, which leaves the counters out. Aligned definitions then say which name
//! became which, and a line that uses any other name is a change after all.

mod matching;
mod side;

use std::ops::Range;

use serde::Serialize;

use matching::common;
use side::Side;

/// A hunk with more lines than this is a rewrite, in which marked words would not help.
const LONGEST_MARKED_HUNK: usize = 40;
const MOST_MARKS: usize = 20_000;

#[derive(Debug, Default, Serialize)]
pub struct Diff {
    pub hunks: Vec<Hunk>,
    /// The words that differ within changed lines, for the text before and the text after.
    pub marks: [Vec<Mark>; 2],
}

/// Lines that were replaced by others, counted from 0. Either range may be empty.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Hunk {
    pub before: Range<usize>,
    pub after: Range<usize>,
}

/// A line, and two columns in UTF-16 units.
pub type Mark = [u32; 3];

pub fn diff(before: &str, after: &str) -> Diff {
    if before == after {
        return Diff::default();
    }
    let sides = [Side::new(before), Side::new(after)];
    let mut aligned = align(&sides);
    let mut pairing = Pairing(sides.each_ref().map(|side| vec![None; side.name_count()]));
    for &(old, new) in &aligned {
        if let (Some(old), Some(new)) = (sides[0].defined_on(old), sides[1].defined_on(new)) {
            pairing.agree(old, new);
        }
    }
    aligned.retain(|&(old, new)| {
        sides[0].names_on(old).iter().zip(sides[1].names_on(new)).all(|(&old, &new)| pairing.agree(old, new))
    });

    let mut diff = Diff { hunks: gaps(&aligned, sides[0].len(), sides[1].len()), ..Diff::default() };
    for hunk in &diff.hunks {
        let is_short = |lines: &Range<usize>| (1..=LONGEST_MARKED_HUNK).contains(&lines.len());
        if is_short(&hunk.before) && is_short(&hunk.after) && diff.marks[0].len() + diff.marks[1].len() < MOST_MARKS {
            mark_words(&sides, &pairing, hunk, &mut diff.marks);
        }
    }
    diff
}

/// For each side, the name on the other that each of its own stands for.
struct Pairing([Vec<Option<u32>>; 2]);

impl Pairing {
    /// Two names that are both still free become a pair, so a changed definition does not spread to its uses.
    fn agree(&mut self, old: u32, new: u32) -> bool {
        let [forth, back] = &mut self.0;
        if forth[old as usize].is_none() && back[new as usize].is_none() {
            (forth[old as usize], back[new as usize]) = (Some(new), Some(old));
        }
        forth[old as usize] == Some(new)
    }
}

fn gaps(aligned: &[(usize, usize)], before: usize, after: usize) -> Vec<Hunk> {
    let (mut hunks, mut next) = (Vec::new(), (0, 0));
    for &(old, new) in aligned.iter().chain(&[(before, after)]) {
        if (old, new) != next {
            hunks.push(Hunk { before: next.0..old, after: next.1..new });
        }
        next = (old + 1, new + 1);
    }
    hunks
}

/// Many lines have one shape, so those whose operands are alike too get the first pick.
fn align([before, after]: &[Side; 2]) -> Vec<(usize, usize)> {
    let certain = common(&before.shapes_with_operands(), &after.shapes_with_operands());
    let (mut aligned, mut next) = (Vec::with_capacity(before.len()), (0, 0));
    for &(old, new) in certain.iter().chain(&[(before.len(), after.len())]) {
        if old > next.0 && new > next.1 {
            let between = common(&before.shapes[next.0..old], &after.shapes[next.1..new]);
            aligned.extend(between.into_iter().map(|(old, new)| (next.0 + old, next.1 + new)));
        }
        aligned.push((old, new));
        next = (old + 1, new + 1);
    }
    aligned.pop();
    aligned
}

fn mark_words(sides: &[Side; 2], pairing: &Pairing, hunk: &Hunk, marks: &mut [Vec<Mark>; 2]) {
    let before = sides[0].words(hunk.before.clone(), &|name| pairing.0[0][name as usize]);
    let after = sides[1].words(hunk.after.clone(), &|name| pairing.0[1][name as usize].map(|_| name));
    let shared = common(&before.0, &after.0);
    if shared.len() * 2 < before.0.len().min(after.0.len()) {
        return;
    }
    for gap in gaps(&shared, before.0.len(), after.0.len()) {
        for (marks, words) in marks.iter_mut().zip([&before.1[gap.before], &after.1[gap.after]]) {
            let runs = words.chunk_by(|a, b| a[0] == b[0]);
            marks.extend(runs.map(|run| [run[0][0], run[0][1], run[run.len() - 1][2]]));
        }
    }
}
