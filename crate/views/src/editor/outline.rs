//! The things that a module defines by name.

use serde::Serialize;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::Id;

use super::Located;
use crate::subject::Subject;

#[derive(Debug, Serialize)]
pub struct Symbol {
    pub name: String,
    pub kind: &'static str,
}

/// In the order of the text. Debug information is left out.
pub fn outline(subject: &Subject) -> Vec<Located<Symbol>> {
    let module = subject.module;
    let kind_of = |id: Id| match module.opcode(id) {
        Opcode::Function | Opcode::GraphARM => Some("function"),
        opcode if opcode.is_type() => Some("type"),
        opcode if opcode.is_variable() => Some("variable"),
        opcode if opcode.is_spec_constant() => Some("specialization constant"),
        opcode => opcode.is_constant().then_some("constant"),
    };
    let global = subject.map.definitions.iter().filter(|it| subject.slice(it.span).starts_with(['@', '!']));
    global
        .filter_map(|it| Some((it.span, Symbol { name: subject.slice(it.span).into(), kind: kind_of(it.id)? })))
        .collect()
}
