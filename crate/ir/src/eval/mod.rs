//! What the pure operations compute. The interpreter, specialization and folding all take it from here.
//!
//! A value is a list of lanes, and a lane is the zero-extended bits of one scalar: a vector has one for each
//! component, and a matrix those of each column in turn. [`Operation::of`] looks at an op's types once and gives a
//! plain function of bits. Floats are computed in 64 bits with `libm` and rounded once, so every host agrees.

mod context;
mod fold;
mod glsl;
mod opencl;
mod rounding;
mod scalar;
mod specialize;
mod vector;

pub use context::{Context, Outcome, Undefined};
pub use fold::fold;
pub use rounding::Rounding;
pub use specialize::specialize;

use crate::grammar::spv::{CL, Decoration, GL, MemoryModel};
use crate::grammar::{ExtSet, Opcode};
use crate::ir::{Id, Module, Scalar, Type};

type LaneFunction = fn(&Context, u64, u64, u64) -> Outcome;
type WholeFunction = fn(&Context, &[&[u64]], &mut [u64]) -> Option<Undefined>;

/// An entry in the tables of semantics.
#[derive(Clone, Copy)]
enum Semantics {
    Each(LaneFunction),
    Both(LaneFunction, LaneFunction),
    All(WholeFunction),
}

/// A function of up to three scalars.
#[derive(Clone, Copy)]
pub struct Lane {
    function: LaneFunction,
    pub context: Context,
}

impl Lane {
    /// A core operation whose operands and result are all of one type, as atomics and reductions need.
    pub fn core(opcode: Opcode, scalar: Scalar) -> Option<Lane> {
        Lane::uniform(scalar::semantics(opcode)?, scalar)
    }

    /// Likewise for GLSL.std.450.
    pub fn glsl(number: u32, scalar: Scalar) -> Option<Lane> {
        Lane::uniform(glsl::semantics(number)?, scalar)
    }

    fn uniform(semantics: Semantics, scalar: Scalar) -> Option<Lane> {
        let Semantics::Each(function) = semantics else { return None };
        Some(Lane { function, context: Context::new(scalar, scalar, scalar) })
    }

    /// Operands that it does not have are ignored.
    #[inline]
    pub fn apply(&self, a: u64, b: u64, c: u64) -> Outcome {
        (self.function)(&self.context, a, b, c)
    }
}

/// A function of whole vectors or matrices.
#[derive(Clone, Copy)]
pub struct Whole {
    function: WholeFunction,
    pub context: Context,
}

impl Whole {
    pub fn apply(&self, operands: &[&[u64]], result: &mut [u64]) -> Option<Undefined> {
        (self.function)(&self.context, operands, result)
    }
}

#[derive(Clone, Copy)]
pub enum Operation {
    /// Each lane of the result comes from that lane of each operand. An operand of one lane serves for all.
    Lanes(Lane),
    /// Two such results: the members of a struct, or else the result and what is stored through the last operand.
    Pair(Lane, Lane),
    Whole(Whole),
}

/// An op seen as a computation. An `OpSpecConstantOp` is seen as the op that it wraps.
#[derive(Clone, Copy)]
pub struct Computation<'m> {
    pub opcode: Opcode,
    /// The set and the number of an extended instruction.
    pub extended: Option<(ExtSet, u32)>,
    /// The operand words that follow those.
    pub words: &'m [u32],
    /// The leading ids among `words`.
    pub operands: &'m [Id],
}

impl Computation<'_> {
    pub fn of(module: &Module, op: Id) -> Computation<'_> {
        let extended = module.extended_instruction(op).map(|(set, instruction)| (set, instruction.number.into()));
        let (opcode, skipped) = match module.opcode(op) {
            Opcode::SpecConstantOp => (Opcode(module.words(op)[0] as u16), 1),
            opcode => (opcode, if extended.is_some() { 2 } else { 0 }),
        };
        let ids = module.kinds(op)[skipped..].iter().take_while(|kind| kind.is_id()).count();
        Computation {
            opcode,
            extended,
            words: &module.words(op)[skipped..],
            operands: &module.ids(op)[skipped..][..ids],
        }
    }

    /// Whether its last operand is a pointer to where a second result goes.
    pub fn stores_second_result(&self) -> bool {
        matches!(
            self.extended,
            Some(
                (ExtSet::GL, GL::Modf | GL::Frexp)
                    | (ExtSet::CL, CL::fract | CL::frexp | CL::lgamma_r | CL::modf | CL::remquo | CL::sincos)
            )
        )
    }
}

/// The scalar that a scalar, vector or matrix type is made of, and its rows and columns.
pub fn shape(module: &Module, ty: Id) -> Option<(Scalar, u32, u32)> {
    let (column, columns) = match module.ty(ty) {
        Type::Matrix { column, count } => (column, count),
        _ => (ty, 1),
    };
    let (element, rows) = module.lanes(column);
    Some((module.scalar(element)?, rows, columns))
}

impl Operation {
    /// What an op of a verified module computes, if it is a pure function of numbers.
    pub fn of(module: &Module, op: Id) -> Option<Operation> {
        let computation = Computation::of(module, op);
        let ty = module.type_of(op);
        let operand_shape = |at: usize| shape(module, module.type_of(*computation.operands.get(at)?));
        let (first, rows, _) = operand_shape(0)?;
        let second = operand_shape(1).map_or(first, |(scalar, ..)| scalar);
        let decorated = |decoration| module.decoration(op, decoration).is_some();
        let context = |result: Id| {
            let mut context = Context::new(first, second, shape(module, result)?.0);
            context.rows = rows as usize;
            context.rounding = module.decoration_value(op, Decoration::FPRoundingMode).and_then(Rounding::of);
            context.saturates = decorated(Decoration::SaturatedConversion)
                || decorated(Decoration::SaturatedToLargestFloat8NormalConversionEXT);
            context.is_vulkan = module.models().is_some_and(|(_, model)| model != MemoryModel::OpenCL);
            Some(context)
        };
        let semantics = match computation.extended {
            Some((ExtSet::GL, number)) => glsl::semantics(number),
            Some((ExtSet::CL, CL::select)) if rows > 1 => Some(opencl::SELECT_BY_TOP_BIT),
            Some((ExtSet::CL, number)) => opencl::semantics(number),
            Some((ExtSet::AMDMinMax, number)) => glsl::trinary(number),
            Some(_) => None,
            None if computation.opcode == Opcode::Bitcast && shape(module, ty)?.1 != rows => Some(vector::BITCAST),
            None => scalar::without_wrap(
                computation.opcode,
                decorated(Decoration::NoSignedWrap),
                decorated(Decoration::NoUnsignedWrap),
            )
            .or_else(|| scalar::semantics(computation.opcode))
            .or_else(|| vector::semantics(computation.opcode))
            .or_else(|| opencl::for_shaders(computation.opcode)),
        };
        Some(match semantics? {
            Semantics::Each(function) => Operation::Lanes(Lane { function, context: context(ty)? }),
            Semantics::All(function) => Operation::Whole(Whole { function, context: context(ty)? }),
            Semantics::Both(first, second) => {
                let (first_type, second_type) = match module.ty(ty) {
                    Type::Struct { members: &[first, second] } => (first, second),
                    // An untyped pointer does not say what it points to; the other operands do.
                    _ => match module.pointer(module.type_of(*computation.operands.last()?))?.1.some() {
                        Some(pointee) => (ty, pointee),
                        None if matches!(
                            computation.extended?,
                            (ExtSet::GL, GL::Modf) | (ExtSet::CL, CL::fract | CL::modf | CL::sincos)
                        ) =>
                        {
                            (ty, ty)
                        }
                        None => return None,
                    },
                };
                Operation::Pair(
                    Lane { function: first, context: context(first_type)? },
                    Lane { function: second, context: context(second_type)? },
                )
            }
        })
    }
}

/// Semantics given as a function of floats, with the condition under which it has no defined result.
macro_rules! float {
    (|$x:ident| $($rest:tt)*) => { $crate::eval::float!(|$x, _y, _z| $($rest)*) };
    (|$x:ident, $y:ident| $($rest:tt)*) => { $crate::eval::float!(|$x, $y, _z| $($rest)*) };
    (|$x:ident, $y:ident, $z:ident| $value:expr $(, $why:ident if $condition:expr)?) => {
        $crate::eval::Semantics::Each(|cx, a, b, c| {
            let ($x, $y, $z) = (cx.f(a), cx.f(b), cx.f(c));
            cx.float($value)$(.undefined_if($condition, $crate::eval::Undefined::$why))?
        })
    };
    ($function:path) => { $crate::eval::float!(|x| $function(x)) };
}
use float;
