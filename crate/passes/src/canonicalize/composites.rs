//! Sees through the ops that take composites apart and put them together.

use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::{Id, Module, Operands, Type};

use super::Simpler;
use crate::rewrite::indexed;

/// How many ops back a part is traced, which keeps the pass linear.
const REACH: usize = 64;

pub fn simplify(module: &mut Module, op: Id) -> Option<Simpler> {
    match module.opcode(op) {
        Opcode::CompositeExtract => extract(module, op),
        Opcode::CompositeInsert => insert(module, op),
        Opcode::CompositeConstruct => construct(module, op).map(Simpler::Value),
        Opcode::VectorShuffle => {
            let (first, lanes) = (module.ids(op)[0], &module.words(op)[2..]);
            let is_same =
                module.type_of(first) == module.type_of(op) && lanes.iter().zip(0..).all(|(&lane, at)| lane == at);
            is_same.then_some(Simpler::Value(first))
        }
        _ => None,
    }
}

fn extract(module: &mut Module, op: Id) -> Option<Simpler> {
    let (mut whole, mut path) = (module.ids(op)[0], module.words(op)[1..].to_vec());
    for _ in 0..REACH {
        let Some(source) = trace(module, whole, &mut path) else { break };
        whole = source;
    }
    if path.is_empty() {
        return Some(Simpler::Value(whole));
    }
    (whole != module.ids(op)[0]).then(|| {
        module.define(op, Opcode::CompositeExtract, module.type_of(op), &indexed(&[whole], &path));
        Simpler::Op
    })
}

/// The value that `whole` has its part at `path` from. The path becomes the part's place in that value.
fn trace(module: &Module, whole: Id, path: &mut Vec<u32>) -> Option<Id> {
    let (&first, ids, words) = (path.first()?, module.ids(whole), module.words(whole));
    match (module.opcode(whole), module.value_type(whole)) {
        (Opcode::CompositeInsert, _) if path.starts_with(&words[2..]) => {
            path.drain(..words.len() - 2);
            Some(ids[0])
        }
        (Opcode::CompositeInsert, _) => (!words[2..].starts_with(path)).then_some(ids[1]),
        (Opcode::CompositeConstruct, Type::Vector { .. }) => lane_among(module, ids, first, path),
        (Opcode::VectorShuffle, _) => lane_among(module, &ids[..2], words[2 + first as usize], path),
        (Opcode::CompositeConstruct, Type::Matrix { .. } | Type::Array { .. } | Type::Struct { .. }) => {
            ids.get(first as usize).copied().inspect(|_| _ = path.remove(0))
        }
        _ => None,
    }
}

/// The scalar or vector that holds a lane of all of `values` in a row.
fn lane_among(module: &Module, values: &[Id], mut lane: u32, path: &mut Vec<u32>) -> Option<Id> {
    for &value in values {
        let count = match module.value_type(value) {
            Type::Other(_) => return None,
            _ => module.lanes(module.type_of(value)).1,
        };
        if lane < count {
            *path = if count > 1 { vec![lane] } else { Vec::new() };
            return Some(value);
        }
        lane -= count;
    }
    None
}

/// Insertions that together set every part are a construction.
fn insert(module: &mut Module, op: Id) -> Option<Simpler> {
    let ty = module.type_of(op);
    let mut parts = vec![Id::NONE; module.part_count(ty).filter(|&count| count <= REACH as u64)? as usize];
    let is_shallow = |&id: &Id| module.opcode(id) == Opcode::CompositeInsert && module.words(id).len() == 3;
    let chain = std::iter::successors(Some(op).filter(is_shallow), |&id| Some(module.ids(id)[1]).filter(is_shallow));
    for insertion in chain.take(parts.len()) {
        let part = parts.get_mut(module.words(insertion)[2] as usize)?;
        *part = part.some().unwrap_or(module.ids(insertion)[0]);
    }
    (!parts.contains(&Id::NONE)).then(|| {
        module.define(op, Opcode::CompositeConstruct, ty, &Operands::of_ids(parts));
        Simpler::Op
    })
}

/// A construction from each part of one value, in order, is that value.
fn construct(module: &Module, op: Id) -> Option<Id> {
    let (ty, parts) = (module.type_of(op), module.ids(op));
    let whole = module.uses(*parts.first()?).next().filter(|&whole| module.type_of(whole) == ty)?;
    let is_its_part =
        |(&part, at)| module.opcode(part) == Opcode::CompositeExtract && module.words(part) == [whole.0, at];
    (module.part_count(ty) == Some(parts.len() as u64) && parts.iter().zip(0..).all(is_its_part)).then_some(whole)
}
