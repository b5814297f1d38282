//! The functions of `library.wgsl`. A shader gets those that it mentions.

use foldhash::HashSet;

use super::tree::identifiers;

const SOURCE: &str = include_str!("library.wgsl");

/// The name and the text of each declaration. Blank lines part them.
fn entries() -> impl Iterator<Item = (&'static str, &'static str)> {
    SOURCE.split("\n\n").filter_map(|text| {
        let declaration = text.lines().find(|line| !line.starts_with("//"))?;
        Some((identifiers(declaration.split_once(' ')?.1).next()?, text.trim_end()))
    })
}

pub fn names() -> impl Iterator<Item = &'static str> {
    entries().map(|(name, _)| name)
}

/// The declarations that a shader needs. Each comes before those that it uses.
pub fn needed_by(shader: &str) -> Vec<&'static str> {
    let mut mentioned: HashSet<&str> = identifiers(shader).collect();
    let needed = entries().filter(|(name, text)| {
        let is_needed = mentioned.contains(name);
        if is_needed {
            mentioned.extend(text.lines().filter(|line| !line.starts_with("//")).flat_map(identifiers));
        }
        is_needed
    });
    needed.map(|(_, text)| text).collect()
}
