//! Operations in which a lane of the result depends on several lanes of an operand.

use super::Semantics::{self, All};
use super::{Context, Undefined, scalar};
use crate::grammar::Opcode;
use crate::grammar::spv::GL;
use crate::ir::Scalar;

/// Between types with different numbers of lanes. The first lane holds the lowest bits.
pub const BITCAST: Semantics = All(|cx, operands, out| {
    let (from, to) = (cx.width as usize, cx.result.width() as usize);
    fill(out, |at| {
        let parts = operands[0].iter().skip(at * to / from).take(to.div_ceil(from));
        cx.int(parts.rev().fold(0u64, |bits, &part| bits.unbounded_shl(from as u32) | part) >> (at * to % from)).bits
    })
});

fn fill(out: &mut [u64], lane: impl Fn(usize) -> u64) -> Option<Undefined> {
    out.iter_mut().enumerate().for_each(|(at, bits)| *bits = lane(at));
    None
}

fn fill_floats(cx: &Context, out: &mut [u64], lane: impl Fn(usize) -> f64) -> Option<Undefined> {
    fill(out, |at| cx.float(lane(at)).bits)
}

/// Each product and each sum is rounded, as on a device.
fn dot<'l>(cx: &Context, a: impl IntoIterator<Item = &'l u64>, b: &[u64]) -> f64 {
    let products = a.into_iter().zip(b).map(|(&a, &b)| cx.rounded(cx.f(a) * cx.f(b)));
    products.reduce(|sum, product| cx.rounded(sum + product)).unwrap_or(0.0)
}

pub fn semantics(opcode: Opcode) -> Option<Semantics> {
    Some(All(match opcode {
        Opcode::Any => |_, operands, out| fill(out, |_| operands[0].contains(&1).into()),
        Opcode::All => |_, operands, out| fill(out, |_| (!operands[0].contains(&0)).into()),
        // A vector on the left is a row, and a vector on the right a matrix of one column.
        Opcode::Dot | Opcode::VectorTimesMatrix => {
            |cx, operands, out| fill_floats(cx, out, |at| dot(cx, operands[0], &operands[1][at * cx.rows..]))
        }
        Opcode::MatrixTimesVector | Opcode::MatrixTimesMatrix | Opcode::OuterProduct => |cx, operands, out| {
            let inner = operands[0].len() / cx.rows;
            let row = |at: usize| operands[0][at % cx.rows..].iter().step_by(cx.rows);
            fill_floats(cx, out, |at| dot(cx, row(at), &operands[1][at / cx.rows * inner..]))
        },
        Opcode::Transpose => |cx, operands, out| {
            let columns = out.len() / cx.rows;
            fill(out, |at| operands[0][at % columns * cx.rows + at / columns])
        },
        Opcode::BitFieldInsert => |cx, operands, out| {
            let field = |at: usize| {
                let (base, insert) = (operands[0][at], operands[1][at]);
                scalar::bit_field(cx, operands[2][0], operands[3][0], |mask, offset| {
                    base & !mask | insert << offset & mask
                })
            };
            fill(out, |at| field(at).bits).or(field(0).undefined)
        },
        Opcode::SDot | Opcode::SDotAccSat => integer_dot::<true, true>,
        Opcode::UDot | Opcode::UDotAccSat => integer_dot::<false, false>,
        Opcode::SUDot | Opcode::SUDotAccSat => integer_dot::<true, false>,
        _ => return None,
    }))
}

/// A scalar operand is four packed bytes. A third operand is added with saturation.
fn integer_dot<const FIRST_SIGNED: bool, const SECOND_SIGNED: bool>(
    cx: &Context,
    operands: &[&[u64]],
    out: &mut [u64],
) -> Option<Undefined> {
    let is_packed = cx.rows == 1;
    let scalar = if is_packed { Scalar::Int { width: 8, signed: false } } else { cx.operand };
    let component = |lanes: &[u64], at: usize, is_signed: bool| {
        let bits = if is_packed { lanes[0] >> (8 * at) & 0xff } else { lanes[at] };
        if is_signed { i128::from(scalar.sign_extend(bits)) } else { bits.into() }
    };
    let product = |at| component(operands[0], at, FIRST_SIGNED).wrapping_mul(component(operands[1], at, SECOND_SIGNED));
    let sum = (0..if is_packed { 4 } else { cx.rows }).map(product).fold(0, i128::wrapping_add);
    fill(out, |_| match operands.get(2) {
        Some(&&[total]) if FIRST_SIGNED => {
            cx.saturated(sum.saturating_add(cx.result.sign_extend(total).into()), true).bits
        }
        Some(&&[total]) => cx.saturated(sum.saturating_add(total.into()), false).bits,
        _ => cx.signed(sum).bits,
    })
}

/// The geometric and matrix functions of GLSL.std.450.
pub fn geometry(number: u32) -> Option<Semantics> {
    fn length(components: impl Iterator<Item = f64> + Clone) -> f64 {
        let squared: f64 = components.clone().map(|x| x * x).sum();
        // The slow way is needed only where the squares of doubles leave the range.
        if squared.is_normal() { squared.sqrt() } else { components.fold(0.0, libm::hypot) }
    }
    Some(All(match number {
        GL::Length => |cx, operands, out| fill_floats(cx, out, |_| length(operands[0].iter().map(|&a| cx.f(a)))),
        GL::Distance => |cx, operands, out| {
            fill_floats(cx, out, |_| length(operands[0].iter().zip(operands[1]).map(|(&a, &b)| cx.f(a) - cx.f(b))))
        },
        GL::Normalize => |cx, operands, out| {
            let length = length(operands[0].iter().map(|&a| cx.f(a)));
            fill_floats(cx, out, |at| cx.f(operands[0][at]) / length)
        },
        // OpenCL allows a fourth component, which is zero.
        GL::Cross => |cx, operands, out| {
            let product = |i: usize, j: usize| cx.rounded(cx.f(operands[0][i % 3]) * cx.f(operands[1][j % 3]));
            fill_floats(cx, out, |at| if at < 3 { product(at + 1, at + 2) - product(at + 2, at + 1) } else { 0.0 })
        },
        GL::FaceForward => |cx, operands, out| {
            let flip = if dot(cx, operands[2], operands[1]) < 0.0 { 0 } else { cx.sign_bit() };
            fill(out, |at| operands[0][at] ^ flip)
        },
        GL::Reflect => |cx, operands, out| {
            let cosine = dot(cx, operands[1], operands[0]);
            fill_floats(cx, out, |at| cx.f(operands[0][at]) - 2.0 * cosine * cx.f(operands[1][at]))
        },
        GL::Refract => |cx, operands, out| {
            let (cosine, eta) = (dot(cx, operands[1], operands[0]), cx.f(operands[2][0]));
            let k = 1.0 - eta * eta * (1.0 - cosine * cosine);
            let bent = |at: usize| eta * cx.f(operands[0][at]) - (eta * cosine + k.sqrt()) * cx.f(operands[1][at]);
            fill_floats(cx, out, |at| if k < 0.0 { 0.0 } else { bent(at) })
        },
        GL::Determinant => |cx, operands, out| fill_floats(cx, out, |_| minor(cx, operands[0], 0, 0)),
        GL::MatrixInverse => |cx, operands, out| {
            let determinant = minor(cx, operands[0], 0, 0);
            fill_floats(cx, out, |at| {
                let (row, column) = (at % cx.rows, at / cx.rows);
                let sign = if (row + column) % 2 == 0 { 1.0 } else { -1.0 };
                sign * minor(cx, operands[0], 1 << column, 1 << row) / determinant
            })
            .or((determinant == 0.0).then_some(Undefined::SingularMatrix))
        },
        _ => return None,
    }))
}

/// The determinant of a square matrix, of at most four columns, without the rows and the columns in two masks.
fn minor(cx: &Context, matrix: &[u64], without_rows: u32, without_columns: u32) -> f64 {
    let Some(column) = (0..cx.rows).find(|column| without_columns >> column & 1 == 0) else { return 1.0 };
    let rows = (0..cx.rows).filter(|row| without_rows >> row & 1 == 0);
    let term = |(row, sign): (usize, f64)| {
        sign * cx.f(matrix[column * cx.rows + row])
            * minor(cx, matrix, without_rows | 1 << row, without_columns | 1 << column)
    };
    rows.zip([1.0, -1.0].into_iter().cycle()).map(term).sum()
}
