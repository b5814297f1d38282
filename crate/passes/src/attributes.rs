//! Reads and sets the MLIR attributes that a module keeps as text.

use spvlab_ir::finding::Finding;
use spvlab_ir::grammar::{Kind, Opcode};
use spvlab_ir::ir::{Id, Module};
use spvlab_ir::text::tokens::{Cursor, Outcome, error};

/// Items with commas between them, then `close`.
pub fn read_list<'t, T>(
    lex: &mut Cursor<'t>,
    close: u8,
    mut item: impl FnMut(&mut Cursor<'t>) -> Outcome<T>,
) -> Outcome<Vec<T>> {
    let mut items = Vec::new();
    while !lex.eat(close) {
        if !items.is_empty() && !lex.eat(b',') {
            return Err(lex.unexpected(&format!("`,` or `{}`", char::from(close))));
        }
        items.push(item(lex)?);
    }
    Ok(items)
}

pub fn read_enumerant(lex: &mut Cursor, kind: Kind) -> Outcome<u32> {
    let (start, name) = (lex.at, lex.word(&format!("a {}", kind.name()))?);
    kind.enumerant_named(name).map(|enumerant| enumerant.value).ok_or_else(|| {
        let unknown = error(lex.since(start), format!("`{name}` is not a {}", kind.name()));
        Box::new(unknown.suggest(name, kind.enumerants().iter().map(|enumerant| enumerant.name())))
    })
}

pub fn read_u32(lex: &mut Cursor) -> Outcome<u32> {
    let number = lex.peek_word().parse().map_err(|_| lex.unexpected("a number from 0 to 4294967295"))?;
    lex.word("a number").map(|_| number)
}

fn attribute_op(module: &Module, target: Id, name: &str) -> Option<Id> {
    let is_it = |&id: &Id| module.opcode(id) == Opcode::ATTRIBUTE && module.string_at(id, 1).0 == name.as_bytes();
    module.annotations(target).find(is_it)
}

pub fn read_attribute<T>(
    module: &Module,
    target: Id,
    name: &str,
    read: impl FnOnce(&mut Cursor) -> Outcome<T>,
) -> Result<Option<T>, Finding> {
    let Some(text) = module.attribute(target, name).map(String::from_utf8_lossy) else { return Ok(None) };
    let at = if target == Module::ITSELF { Id::NONE } else { target };
    read(&mut Cursor::new(&text, 0))
        .map(Some)
        .map_err(|error| Finding::new(at, format!("in `{name}`: {}", error.message)))
}

pub fn remove_attribute(module: &mut Module, target: Id, name: &str) {
    let removed = attribute_op(module, target, name);
    module.retain_annotations(target, |_, annotation| Some(annotation) != removed);
}

pub fn set_attribute(module: &mut Module, target: Id, name: &str, value: &str) {
    remove_attribute(module, target, name);
    module.set_attribute(target, name, value);
}
