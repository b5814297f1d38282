//! Spells out the struct members that an op reaches by number.

use spvlab_ir::diagnostic::Span;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::{Id, Type};

use super::Located;
use crate::subject::{Subject, shortened};

const LONGEST_PATH: usize = 60;

/// As in `.lights[%i].color.x`, if a member on the way has a name.
pub(super) fn path(subject: &Subject, op: Id) -> Option<String> {
    let module = subject.module;
    let type_at = |at: usize| module.ids(op).get(at).map(|&id| module.type_of(id));
    let pointee = || module.pointer(type_at(0)?).map(|(_, pointee)| pointee);
    let (mut ty, first) = match module.opcode(op) {
        Opcode::AccessChain | Opcode::InBoundsAccessChain | Opcode::ArrayLength => (pointee()?, 1),
        Opcode::PtrAccessChain | Opcode::InBoundsPtrAccessChain => (pointee()?, 2),
        Opcode::UntypedAccessChainKHR | Opcode::UntypedInBoundsAccessChainKHR => (module.ids(op)[0], 2),
        Opcode::UntypedPtrAccessChainKHR | Opcode::UntypedInBoundsPtrAccessChainKHR => (module.ids(op)[0], 3),
        Opcode::CompositeExtract => (type_at(0)?, 1),
        Opcode::CompositeInsert => (type_at(1)?, 2),
        _ => return None,
    };
    let (mut path, mut is_named) = (String::new(), false);
    for (kind, word) in module.operands(op).skip(first) {
        let index = if kind.is_id() { module.integer_constant(Id(word)) } else { Some(word.into()) };
        let index = index.and_then(|index| u32::try_from(index).ok());
        path += &match (module.ty(ty), index) {
            (Type::Struct { .. }, _) => {
                let name = subject.member_name(ty, index?);
                is_named |= name.is_some();
                format!(".{}", name.map_or(index?.to_string(), String::from))
            }
            (Type::Vector { count: ..=4, .. }, Some(lane @ ..4)) => [".x", ".y", ".z", ".w"][lane as usize].into(),
            (_, Some(index)) => format!("[{index}]"),
            (_, None) => format!("[{}]", subject.slice(subject.map.mention_in(subject.statement_of(op)?, Id(word))?)),
        };
        ty = module.part_type(ty, index.unwrap_or(0))?;
    }
    is_named.then_some(path)
}

/// The paths of the ops in a part of the text, each at the end of its op's indices.
pub fn member_hints(subject: &Subject, part: Span) -> Vec<Located<String>> {
    let module = subject.module;
    let reach = Span { start: subject.scope_at(part.start).start, end: part.end };
    let is_in = |span: Span, op: Id| (span.start..span.end).contains(&module.position(op));
    let hint = |op: Id| {
        let path = path(subject, op)?;
        let mut tokens = subject.tokens(subject.statement_of(op)?).take_while(|token| token.text != ":");
        let mut end = 0;
        tokens.find(|token| {
            end = token.span.end;
            token.text == "]"
        });
        Some((Span { start: end, end }, shortened(&path, LONGEST_PATH)))
    };
    let functions = module.functions.iter().filter(|function| is_in(reach, function.id));
    functions.flat_map(|function| function.all_ops()).filter(|&op| is_in(part, op)).filter_map(hint).collect()
}
