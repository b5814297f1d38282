//! Finds what two sequences have in common, in time that is in line with their length.
//!
//! Myers's algorithm takes the length times the number of changes. So long sequences are first cut at the keys that
//! each has just once, and what lies between those is compared a window at a time.

use foldhash::HashMap;
use imara_diff::{Algorithm, Diff, InternedInput};

const WINDOW: usize = 512;

/// An index into the sequence before, and one into the sequence after.
type Match = (usize, usize);
/// A key, and its index in the whole sequence.
type Item = (u64, usize);

/// The indices of equal keys that keep their order.
pub fn common(before: &[u64], after: &[u64]) -> Vec<Match> {
    if before.len().max(after.len()) <= WINDOW {
        return myers(before.iter().copied(), after.iter().copied());
    }
    let mut counts = HashMap::<u64, [u32; 2]>::default();
    for (side, keys) in [before, after].into_iter().enumerate() {
        keys.iter().for_each(|&key| counts.entry(key).or_default()[side] += 1);
    }
    let shared = |keys: &[u64]| keys.iter().copied().zip(0..).filter(|(key, _)| !counts[key].contains(&0)).collect();
    let [before, after]: [Vec<Item>; 2] = [before, after].map(shared);

    let is_unique = |&(_, item): &(usize, &Item)| counts[&item.0] == [1, 1];
    let places: HashMap<u64, usize> = after.iter().enumerate().filter(is_unique).map(|(at, it)| (it.0, at)).collect();
    let unique: Vec<Match> = before.iter().enumerate().filter(is_unique).map(|(at, it)| (at, places[&it.0])).collect();
    let (mut matches, mut next) = (Vec::new(), (0, 0));
    for (old, new) in longest_in_order(&unique).into_iter().chain([(before.len(), after.len())]) {
        match_stretch(&before[next.0..old], &after[next.1..new], &mut matches);
        next = (old, new);
    }
    matches
}

fn myers(before: impl Iterator<Item = u64>, after: impl Iterator<Item = u64>) -> Vec<Match> {
    let mut input = InternedInput::default();
    input.update_before(before);
    input.update_after(after);
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_no_heuristic(&input);
    let kept = (0..input.before.len()).filter(|&at| !diff.is_removed(at as u32));
    kept.zip((0..input.after.len()).filter(|&at| !diff.is_added(at as u32))).collect()
}

/// Of matches that ascend on the first side, the most that ascend on the second too.
fn longest_in_order(matches: &[Match]) -> Vec<Match> {
    // For each length, the run that ends lowest; for each match, the one before it in its run.
    let (mut ends, mut previous) = (Vec::<usize>::new(), Vec::new());
    for (at, &(_, new)) in matches.iter().enumerate() {
        let length = ends.partition_point(|&end| matches[end].1 < new);
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = at,
            None => ends.push(at),
        }
    }
    let run = std::iter::successors(ends.last().copied(), |&at| previous[at]);
    let mut run: Vec<Match> = run.map(|at| matches[at]).collect();
    run.reverse();
    run
}

/// Equal ends match as they are, so one change of any size is found exactly.
fn match_stretch(before: &[Item], after: &[Item], matches: &mut Vec<Match>) {
    let is_equal = |(old, new): &(&Item, &Item)| old.0 == new.0;
    let indices = |(old, new): (&Item, &Item)| (old.1, new.1);
    let head = before.iter().zip(after).take_while(is_equal).count();
    let tail = before[head..].iter().rev().zip(after[head..].iter().rev()).take_while(is_equal).count();
    let (old_end, new_end) = (before.len() - tail, after.len() - tail);
    matches.extend(before.iter().zip(after).take(head).map(indices));
    match_windows(&before[head..old_end], &after[head..new_end], matches);
    matches.extend(before[old_end..].iter().zip(&after[new_end..]).map(indices));
}

fn match_windows(mut before: &[Item], mut after: &[Item], matches: &mut Vec<Match>) {
    while !before.is_empty() && !after.is_empty() {
        let [old_keys, new_keys] = [before, after].map(|items| items.iter().take(WINDOW).map(|item| item.0));
        let mut found = myers(old_keys, new_keys);
        let is_last = before.len().max(after.len()) <= WINDOW;
        // The second half of a window is matched again with what follows it.
        let sure = found.iter().position(|&(old, new)| !is_last && old.max(new) >= WINDOW / 2);
        found.truncate(sure.map_or(found.len(), |at| at + 1));
        matches.extend(found.iter().map(|&(old, new)| (before[old].1, after[new].1)));
        let (old, new) = match found.last().filter(|_| sure.is_some()) {
            Some(&(old, new)) => (old + 1, new + 1),
            None if is_last => return,
            // Nothing more matches here. The longer side is the likelier to have something of its own.
            None => {
                let (old, new) = found.last().map_or((0, 0), |&(old, new)| (old + 1, new + 1));
                if before.len() > after.len() { (WINDOW / 2, new) } else { (old, WINDOW / 2) }
            }
        };
        (before, after) = (&before[old..], &after[new..]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_sequences_lose_only_what_was_removed() {
        // Keys that are all different, that repeat, and that are nearly all alike.
        for kinds in [u64::MAX, 1000, 7] {
            let before: Vec<u64> = (0..5000u64).map(|at| (at * at * at + at / 3) % kinds).collect();
            let scattered: Vec<u64> = before.iter().zip(0..).filter(|(_, at)| at % 50 > 0).map(|it| *it.0).collect();
            for after in [scattered, [&before[..1000], &before[3000..]].concat()] {
                let matches = common(&before, &after);
                assert!(matches.iter().all(|&(old, new)| before[old] == after[new]));
                assert!(matches.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1));
                assert_eq!(matches.len(), after.len(), "with {kinds} kinds of key");
            }
        }
    }
}
