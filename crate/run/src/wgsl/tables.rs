//! Lookup tables, as regions of one buffer.
//!
//! A compiler copies a constant array into a variable for each lookup. Drivers take seconds to compile that for a few
//! hundred elements, and fail for a few thousand.

use foldhash::HashMap;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::StorageClass;
use spvlab_ir::ir::{Id, Module};
use spvlab_ir::reflect::{Layout, Shape};

use super::names::Names;
use super::regions::{Buffer, Region};
use crate::Prepared;

/// A shorter table stays in the WGSL, where it can be read. A longer one is past the limit on values.
const WORDS: std::ops::RangeInclusive<u32> = 64..=1 << 20;
/// For all tables together. Shared parts let a small module have very many large ones.
const MOST_WORDS: usize = 1 << 22;

/// A region for each table, and the buffer that holds them if there are any.
pub fn of(prepared: &Prepared, names: &mut Names) -> (Vec<Region>, Option<Buffer>) {
    let (module, mut regions) = (&prepared.module, Vec::<Region>::new());
    let (mut words, mut name, mut budget) = (Vec::new(), None, MOST_WORDS);
    for copies in unchanging_variables(module).chunk_by(|one, other| one.0 == other.0) {
        let (constant, start) = (copies[0].0, words.len());
        let layout = prepared.layout(module.type_of(constant));
        let size = layout.size.div_ceil(4);
        if !WORDS.contains(&size) || size as usize > budget {
            continue;
        }
        budget -= size as usize;
        let mut table = Vec::new();
        if append(module, constant, &layout, 0, &mut table).is_some() {
            words.extend(table);
            words.resize(start + size as usize, 0);
            let array = name.get_or_insert_with(|| names.fresh("tables")).clone();
            let variables = copies.iter().map(|copy| copy.1).collect();
            regions.push(Region::of_table(names.fresh("table"), variables, array, start as u32, layout.size));
        }
    }
    let buffer = |name| Buffer { words: words.len() as u32, constants: words, ..Buffer::empty(name) };
    (regions, name.map(buffer))
}

/// Each constant, with the variables that are only ever set to it and only read by loads. Before it is set, a
/// variable may hold anything, so it may hold the constant too.
fn unchanging_variables(module: &Module) -> Vec<(Id, Id)> {
    let is_own = |id: Id| {
        module.opcode(id) == Opcode::Variable
            && matches!(module.words(id)[0], StorageClass::Function | StorageClass::Private)
    };
    let code = module.functions.iter().flat_map(|function| &function.blocks).flat_map(|block| &block.ops);
    // The variable that each pointer leads into; and all that each variable is set to, with none for the unknown.
    let (mut roots, mut values) = (HashMap::<Id, Id>::default(), Vec::new());
    for &op in module.declarations.iter().chain(code).filter(|&&op| !module.is_descriptive(op)) {
        if is_own(op) {
            roots.insert(op, op);
            values.extend(module.uses(op).map(|initializer| (op, initializer)));
        }
        for (at, used) in module.uses(op).enumerate() {
            let Some(&root) = roots.get(&used) else { continue };
            match module.opcode(op) {
                Opcode::Load => {}
                Opcode::AccessChain | Opcode::InBoundsAccessChain => _ = roots.insert(op, root),
                Opcode::Store if at == 0 && used == root => values.push((root, module.ids(op)[1])),
                _ => values.push((root, Id::NONE)),
            }
        }
    }
    values.sort_unstable();
    values.dedup();
    let only_value = |values: &[(Id, Id)]| match *values {
        [(variable, value)] if module.opcode(value).is_constant() => Some((value, variable)),
        _ => None,
    };
    let mut found: Vec<(Id, Id)> = values.chunk_by(|one, other| one.0 == other.0).filter_map(only_value).collect();
    found.sort_unstable();
    found
}

/// Appends a constant that starts at byte `offset`. Gives up on parts that overlap, and on anything but 32-bit numbers
/// in vectors, arrays and structs.
fn append(module: &Module, constant: Id, layout: &Layout, offset: u32, words: &mut Vec<u32>) -> Option<()> {
    let mut parts = (0..).zip(module.uses(constant));
    match (module.opcode(constant), &layout.shape) {
        _ if layout.size == 0 || !offset.is_multiple_of(4) || (offset as usize) < 4 * words.len() => None,
        (Opcode::Constant, Shape::Scalar { scalar }) if scalar.bytes() == 4 => {
            words.resize(offset as usize / 4, 0);
            words.push(module.words(constant)[0]);
            Some(())
        }
        (Opcode::ConstantComposite, &Shape::Vector { scalar, .. }) => {
            parts.try_for_each(|(at, part)| append(module, part, &Layout::scalar(scalar), offset + at * 4, words))
        }
        (Opcode::ConstantComposite, Shape::Array { element, stride, .. }) if *stride >= element.size => {
            parts.try_for_each(|(at, part)| append(module, part, element, offset + at * stride, words))
        }
        (Opcode::ConstantComposite, Shape::Struct { members, .. }) => {
            let mut members = members.iter().zip(module.uses(constant));
            members.try_for_each(|(member, part)| append(module, part, &member.layout, offset + member.offset, words))
        }
        _ => None,
    }
}
