//! Scalars as JSON, as bits and as bytes.

use serde_json::Value;
use spvlab_ir::ir::Scalar;
use spvlab_ir::reflect::ScalarType;

/// The bits of the scalar that starts these bytes. Bytes past the end read as zero.
pub fn read(ty: ScalarType, bytes: &[u8]) -> u64 {
    bytes.iter().take(ty.bytes() as usize).rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

/// Writes a scalar at an offset, as far as it fits.
pub fn write(ty: ScalarType, bits: u64, bytes: &mut [u8], offset: u64) {
    let place = bytes.iter_mut().skip(offset.try_into().unwrap_or(usize::MAX)).take(ty.bytes() as usize);
    place.zip(bits.to_le_bytes()).for_each(|(byte, value)| *byte = value);
}

pub fn to_f64(ty: ScalarType, bits: u64) -> f64 {
    match ty.scalar() {
        Scalar::Float(format) => format.decode(bits),
        scalar @ Scalar::Int { signed: true, .. } => scalar.sign_extend(bits) as f64,
        _ => bits as f64,
    }
}

/// The nearest float, or the integer below, wrapped to the type's width.
pub fn from_f64(ty: ScalarType, value: f64) -> u64 {
    match ty.scalar() {
        Scalar::Float(format) => format.encode(value),
        scalar => scalar.truncate(value.floor() as i128 as u64),
    }
}

/// A number, or a string for what JSON has no number for.
pub fn to_json(ty: ScalarType, bits: u64) -> Value {
    let text = ty.text(bits);
    serde_json::from_str(&text).unwrap_or(Value::String(text))
}

pub fn from_json(ty: ScalarType, value: &Value) -> Result<u64, String> {
    match value {
        Value::Bool(truth) => Ok(from_f64(ty, f64::from(u8::from(*truth)))),
        Value::Number(number) => match number.as_i128() {
            Some(integer) if !ty.is_float() => from_integer(ty, integer),
            _ => from_real(ty, number.as_f64().unwrap_or(f64::NAN)),
        },
        Value::String(text) => from_text(ty, text),
        _ => Err(format!("expected a number of type {}", ty.name())),
    }
}

/// Reads decimal digits, `NaN`, `Infinity`, `true`, `false`, or the bits themselves as `0x…`.
pub fn from_text(ty: ScalarType, text: &str) -> Result<u64, String> {
    let not_a_number = || format!("`{}` is not a number", text.chars().take(40).collect::<String>());
    if let Some(digits) = text.strip_prefix("0x") {
        let bits = u64::from_str_radix(digits, 16).map_err(|_| not_a_number())?;
        let fits = ty.scalar().truncate(bits) == bits;
        return if fits { Ok(bits) } else { Err(format!("{text} has more bits than {}", ty.name())) };
    }
    // Numbers copied from a page or a paper often have a typeset minus.
    if let Some(magnitude) = text.strip_prefix('−') {
        return from_text(ty, &format!("-{magnitude}"));
    }
    match (text.parse(), text.parse()) {
        (Ok(integer), _) if !ty.is_float() => from_integer(ty, integer),
        (_, Ok(real)) => from_real(ty, real),
        _ => from_json(ty, &Value::Bool(text.to_lowercase().parse().map_err(|_| not_a_number())?)),
    }
}

/// OpenCL's and MLIR's integers have no sign, so an unsigned type takes negative numbers as two's complement.
fn from_integer(ty: ScalarType, integer: i128) -> Result<u64, String> {
    let (scalar, width) = (ty.scalar(), ty.scalar().width());
    let range = match scalar {
        Scalar::Bool => 0..2,
        Scalar::Int { signed: true, .. } => -(1 << (width - 1))..1 << (width - 1),
        _ => -(1 << (width - 1))..1 << width,
    };
    if !range.contains(&integer) {
        return Err(format!("{integer} does not fit in {}", ty.name()));
    }
    Ok(scalar.truncate(integer as u64))
}

fn from_real(ty: ScalarType, real: f64) -> Result<u64, String> {
    match ty.scalar() {
        Scalar::Float(format) if real.is_finite() && !format.decode(format.encode(real)).is_finite() => {
            Err(format!("{real:?} does not fit in {}", ty.name()))
        }
        Scalar::Float(format) => Ok(format.encode(real)),
        _ if real.fract() == 0.0 && real.abs() < 1e30 => from_integer(ty, real as i128),
        _ => Err(format!("{real:?} is not a whole number that {} can hold", ty.name())),
    }
}

/// The tolerance is relative, or absolute for numbers below 1. Any NaN matches any other.
pub fn is_close(ty: ScalarType, found: u64, wanted: u64, tolerance: f64) -> bool {
    let (a, b) = (to_f64(ty, found), to_f64(ty, wanted));
    let is_near = (a - b).is_finite() && (a - b).abs() <= tolerance * a.abs().max(b.abs()).max(1.0);
    found == wanted || a.is_nan() && b.is_nan() || is_near && (ty.is_float() || tolerance > 0.0)
}
