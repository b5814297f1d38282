//! Identities of integers, truth values and pointers. Floats have none that hold for every value and mode.

use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::{Id, Module, Operands, Scalar, Type};

use super::Simpler;
use crate::rewrite::effects::is_access_chain;

/// A constant with the same bits in every lane.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Splat {
    Zero,
    One,
    AllBits,
}

/// What an op gives when its two operands are the same.
#[derive(Clone, Copy)]
enum Twice {
    Unknown,
    Itself,
    Zero,
}

/// The right operand that changes nothing, the one that decides alone, and whether they do so on the left too.
fn laws(opcode: Opcode) -> Option<(Splat, Option<Splat>, bool, Twice)> {
    use {Opcode as O, Splat::*};
    Some(match opcode {
        O::IAdd => (Zero, None, true, Twice::Unknown),
        O::ISub => (Zero, None, false, Twice::Zero),
        O::IMul => (One, Some(Zero), true, Twice::Unknown),
        O::UDiv | O::SDiv => (One, None, false, Twice::Unknown),
        O::ShiftLeftLogical | O::ShiftRightLogical | O::ShiftRightArithmetic => (Zero, None, false, Twice::Unknown),
        O::BitwiseOr | O::LogicalOr => (Zero, Some(AllBits), true, Twice::Itself),
        O::BitwiseAnd | O::LogicalAnd => (AllBits, Some(Zero), true, Twice::Itself),
        O::BitwiseXor | O::LogicalNotEqual => (Zero, None, true, Twice::Zero),
        O::LogicalEqual => (AllBits, None, true, Twice::Unknown),
        _ => return None,
    })
}

/// Pairs of comparisons of which exactly one holds.
const OPPOSITES: [(Opcode, Opcode); 6] = [
    (Opcode::IEqual, Opcode::INotEqual),
    (Opcode::LogicalEqual, Opcode::LogicalNotEqual),
    (Opcode::SLessThan, Opcode::SGreaterThanEqual),
    (Opcode::SGreaterThan, Opcode::SLessThanEqual),
    (Opcode::ULessThan, Opcode::UGreaterThanEqual),
    (Opcode::UGreaterThan, Opcode::ULessThanEqual),
];

/// Longer access chains are not joined, so that a chain of chains does not grow with each link.
const LONGEST_CHAIN: usize = 16;

fn splat(module: &Module, value: Id) -> Option<Splat> {
    let lane = match (module.opcode(value), module.ids(value)) {
        (Opcode::ConstantNull, _) => return Some(Splat::Zero),
        (Opcode::ConstantComposite, [first, rest @ ..]) if matches!(module.value_type(value), Type::Vector { .. }) => {
            rest.iter().all(|lane| lane == first).then_some(*first)?
        }
        _ => value,
    };
    match module.scalar_value(lane).filter(|_| !module.opcode(lane).is_spec_constant())? {
        (Scalar::Float(_), _) => None,
        (_, 0) => Some(Splat::Zero),
        (scalar, bits) if bits == scalar.truncate(u64::MAX) => Some(Splat::AllBits),
        (_, bits) => (bits == 1).then_some(Splat::One),
    }
}

pub fn simplify(module: &mut Module, op: Id) -> Option<Simpler> {
    let (opcode, ty) = (module.opcode(op), module.type_of(op));
    let equal = match (opcode, module.ids(op)) {
        (Opcode::CopyObject | Opcode::AccessChain | Opcode::InBoundsAccessChain, &[value]) => value,
        (Opcode::Bitcast, &[value]) if module.type_of(value) == ty => value,
        (Opcode::Bitcast | Opcode::LogicalNot | Opcode::Not | Opcode::SNegate, &[value])
            if module.opcode(value) == opcode =>
        {
            module.ids(value)[0]
        }
        (Opcode::LogicalNot, &[value]) => return negate(module, op, value),
        (Opcode::Select, &[condition, yes, no]) => match [condition, yes, no].map(|it| splat(module, it)) {
            _ if yes == no => yes,
            [Some(Splat::Zero), ..] => no,
            [Some(_), ..] => yes,
            [_, Some(Splat::AllBits), Some(Splat::Zero)] => condition,
            _ => return None,
        },
        (_, &[base, ..]) if is_access_chain(opcode) => return join_chains(module, op, base),
        (_, &[left, right]) => binary(module, op, left, right)?,
        _ => return None,
    };
    // Integer ops may mix signed and unsigned types.
    (module.type_of(equal) == ty).then_some(Simpler::Value(equal))
}

fn binary(module: &mut Module, op: Id, left: Id, right: Id) -> Option<Id> {
    let (neutral, absorbing, commutes, twice) = laws(module.opcode(op))?;
    for (value, other) in [(left, right), (right, left)].into_iter().take(1 + usize::from(commutes)) {
        match splat(module, other) {
            Some(found) if found == neutral => return Some(value),
            found if found.is_some() && found == absorbing => return Some(other),
            _ => {}
        }
    }
    match twice {
        Twice::Itself if left == right => Some(left),
        Twice::Zero if left == right => Some(match module.scalar(module.type_of(op)) {
            Some(scalar) => module.scalar_constant(scalar, 0),
            None => module.intern(Opcode::ConstantNull, module.type_of(op), &Operands::new()),
        }),
        _ => None,
    }
}

fn negate(module: &mut Module, op: Id, comparison: Id) -> Option<Simpler> {
    let mut pairs = OPPOSITES.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
    let (_, opposite) = pairs.find(|&(opcode, _)| opcode == module.opcode(comparison))?;
    module.define(op, opposite, module.type_of(op), &module.copy_operands(comparison));
    Some(Simpler::Op)
}

fn join_chains(module: &mut Module, op: Id, base: Id) -> Option<Simpler> {
    let is_joinable = module.opcode(base) == module.opcode(op)
        && module.words(base).len() + module.words(op).len() <= LONGEST_CHAIN
        && module.decorations(base).eq(module.decorations(op));
    is_joinable.then(|| {
        let operands = Operands::of_ids(module.uses(base).chain(module.uses(op).skip(1)));
        module.define(op, module.opcode(op), module.type_of(op), &operands);
        Simpler::Op
    })
}
