//! Identifiers that keep the module's names as far as WGSL allows, and never clash.

use foldhash::{HashMap, HashSet};

use super::library;
use super::tree::Label;

/// WGSL's keywords and reserved words; the types and functions that we use; and the locals of generated helpers.
const RESERVED: &str = include_str!("reserved.txt");
const LONGEST: usize = 48;

/// One scope for the whole shader, so that a name in any expression means one thing.
pub struct Names {
    taken: HashSet<String>,
    /// The last number put after each stem.
    counts: HashMap<String, u32>,
    labels: Label,
}

impl Names {
    pub fn new() -> Names {
        let taken = RESERVED.split_whitespace().chain(library::names()).map(str::to_owned).collect();
        Names { taken, counts: HashMap::default(), labels: 0 }
    }

    /// A new name like `hint`, which may be any text. An empty hint gives `v1`, `v2` and so on.
    pub fn fresh(&mut self, hint: &str) -> String {
        let stem = stem(hint);
        let count = self.counts.entry(stem.clone()).or_default();
        let mut name = stem.clone();
        while name.is_empty() || !self.taken.insert(name.clone()) {
            *count += 1;
            name = if stem.is_empty() { format!("v{count}") } else { format!("{stem}_{count}") };
        }
        name
    }

    pub fn label(&mut self) -> Label {
        self.labels += 1;
        self.labels
    }
}

/// The names of a struct's members, which are a scope of their own.
pub fn members(hints: &[String]) -> Vec<String> {
    let keywords = RESERVED.split("\n\n").next().unwrap_or_default();
    let mut taken: HashSet<String> = keywords.split_whitespace().map(str::to_owned).collect();
    let name = |(index, hint): (usize, &String)| {
        let mut name = Some(stem(hint)).filter(|stem| !stem.is_empty()).unwrap_or_else(|| format!("m{index}"));
        while !taken.insert(name.clone()) {
            name = format!("{name}_{index}");
        }
        name
    };
    hints.iter().enumerate().map(name).collect()
}

/// The letters and digits of a name, without the signature that glslang puts after a function's.
fn stem(hint: &str) -> String {
    let words = hint.split('(').next().unwrap_or_default().split(|letter: char| !letter.is_ascii_alphanumeric());
    let mut stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    stem.truncate(LONGEST);
    if stem.starts_with(|first: char| first.is_ascii_digit()) {
        stem.insert(0, 'v');
    }
    stem
}
