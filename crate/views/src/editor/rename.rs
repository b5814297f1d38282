//! Renames a value, a label, a symbol or an alias, and changes nothing in the binary but its `OpName`.

use spvlab_ir::grammar::Opcode;
use spvlab_ir::text::spelling::{entry_name_behind, is_identifier, is_name_byte, name_behind, push_quoted};

use super::Edit;
use super::names::Name;
use crate::subject::Subject;

/// The edits, or why there can be none. `wanted` is the name as it reads, with no quotes or escapes.
pub fn rename(subject: &Subject, offset: u32, wanted: &str) -> Result<Vec<Edit>, String> {
    if !subject.document.errors.is_empty() {
        return Err("Mend the text's syntax errors first: a use on a broken line would be missed.".into());
    }
    let name = subject.name_at(offset).ok_or("Only a value, a label, a symbol or an alias can be renamed.")?;
    if name.definition().is_none() {
        return Err(format!("`{}` is not defined by that name here.", name.token.text));
    }
    let wanted = wanted.trim();
    let wanted = wanted.strip_prefix(&name.token.text[..1]).unwrap_or(wanted);
    if wanted.is_empty() || wanted.contains('\0') {
        return Err("Type a name.".into());
    }
    let (bare, spelling) = free_spelling(subject, &name, wanted)?;
    let mut edits: Vec<Edit> = name.places.iter().map(|(span, _)| (*span, spelling.clone())).collect();
    keep_entry_names(subject, &name, &bare, &mut edits);
    Ok(edits)
}

fn spell(old: &str, name: &str) -> Result<String, String> {
    let (mut spelling, bytes) = (old[..1].to_string(), name.as_bytes());
    let is_local_name =
        bytes.iter().all(u8::is_ascii_digit) || !bytes[0].is_ascii_digit() && bytes.iter().all(|&it| is_name_byte(it));
    let is_plain = match old.as_bytes() {
        // Only a label in quotes is an `OpName`, and one that was stays one.
        [b'^', b'"', ..] => false,
        [b'%' | b'^', ..] => is_local_name,
        [b'@', ..] => is_identifier(bytes.strip_prefix(b".").unwrap_or(bytes)),
        _ if is_identifier(bytes) && !name.contains('.') => true,
        _ => return Err("An alias is made of letters, digits and `_`, and does not start with a digit.".into()),
    };
    if is_plain {
        spelling.push_str(name)
    } else {
        push_quoted(&mut spelling, bytes)
    }
    Ok(spelling)
}

/// Several things may have one `OpName`, so a name that is taken gets the first free `$N`.
fn free_spelling(subject: &Subject, name: &Name, wanted: &str) -> Result<(String, String), String> {
    let (old, at) = (name.token.text, name.token.span.start);
    let scope = if old.starts_with(['%', '^']) { subject.scope_at(at) } else { subject.part_around(at) };
    let is_other = |start: u32| name.places.binary_search_by_key(&start, |(span, _)| span.start).is_err();
    let others = subject.tokens(scope).filter(|it| it.sigil() == name.token.sigil() && is_other(it.span.start));
    let taken: foldhash::HashSet<&str> = others.map(|it| it.text[1..].trim_matches('"')).collect();

    let (mut bare, mut suffix) = (wanted.to_string(), 0);
    loop {
        let spelling = spell(old, &bare)?;
        if spelling == old || !taken.contains(spelling[1..].trim_matches('"')) {
            return Ok((bare, spelling));
        }
        let is_op_name = old.starts_with(['%', '@']) || spelling.starts_with("^\"");
        if !is_op_name || name_behind(wanted.as_bytes()) != Some(wanted.as_bytes()) {
            return Err(format!("`{spelling}` is taken."));
        }
        suffix += 1;
        bare = format!("{wanted}${suffix}");
    }
}

/// An entry point takes its name from its function unless it gives one, and the host must still find it.
fn keep_entry_names(subject: &Subject, name: &Name, bare: &str, edits: &mut [Edit]) {
    let module = subject.module;
    for &op in &module.entry_points {
        let at = usize::from(module.opcode(op) == Opcode::EntryPoint);
        let Some(statement) = subject.statement_of(op).filter(|_| module.ids(op)[at] == name.id) else { continue };
        let entry_name = module.string_at(op, at + 1).0;
        let is_implicit = subject.tokens(statement).all(|token| !matches!(token.text, "as" | "("));
        let edit = edits.iter_mut().find(|(span, _)| statement.contains(*span));
        if let Some((_, text)) = edit.filter(|_| is_implicit && entry_name != entry_name_behind(bare.as_bytes())) {
            text.push_str(" as ");
            push_quoted(text, entry_name);
        }
    }
}
