//! Numbers as Khronos assembly spells them. A literal gives the bits that `spirv-as` gives it.

use std::fmt::Write;

use crate::grammar::Opcode;
use crate::ir::{FloatFormat, Scalar};

/// The scalar type that an instruction declares, if its literals fit in 64 bits.
pub fn declared_scalar(opcode: Opcode, operands: &[u32]) -> Option<Scalar> {
    match (opcode, operands) {
        (Opcode::TypeInt, &[width @ 1..=64, signed]) => Some(Scalar::Int { width, signed: signed != 0 }),
        (Opcode::TypeFloat, &[width, ..]) => FloatFormat::of(width, operands.get(1).copied()).map(Scalar::Float),
        _ => None,
    }
}

/// The bits of a literal as its words hold them, or why there are none.
pub fn parse(text: &[u8], scalar: Scalar) -> Result<u64, String> {
    let (is_negative, digits) = match text {
        [b'-', digits @ ..] => (true, digits),
        [b'+', digits @ ..] | digits => (false, digits),
    };
    let hex_digits = digits.strip_prefix(b"0x").or_else(|| digits.strip_prefix(b"0X"));
    if let Scalar::Float(format) = scalar {
        let magnitude = match hex_digits {
            Some(digits) => parse_hex_float(digits, Fields::of(format)).ok_or("is not a hexadecimal float")?,
            None => parse_decimal_float(digits, format)?,
        };
        return Ok(magnitude | u64::from(is_negative) << (scalar.width() - 1));
    }
    let (radix, digits) = match (hex_digits, digits) {
        (Some(digits), _) => (16, digits),
        (None, [b'0', _, ..]) => (8, digits),
        (None, _) => (10, digits),
    };
    let is_signed = matches!(scalar, Scalar::Int { signed: true, .. });
    let magnitude = parse_digits(digits, radix).ok_or(match radix {
        8 if digits.iter().all(u8::is_ascii_digit) => "is not an integer: a leading 0 makes it octal",
        _ => "is not an integer",
    })?;
    // Hex spells the bits, so it may set the sign bit.
    let value_bits = scalar.width() - u32::from(is_signed && (is_negative || radix != 16));
    let largest = if is_negative { u128::from(is_signed) << value_bits } else { (1 << value_bits) - 1 };
    if magnitude > largest {
        let sign = if is_signed { "a signed" } else { "an unsigned" };
        return Err(format!("does not fit in {sign} {}-bit integer", scalar.width()));
    }
    Ok(scalar.literal_bits(if is_negative { (magnitude as u64).wrapping_neg() } else { magnitude as u64 }))
}

/// Saturates, so that a number too long for any type is still a number.
#[inline]
pub fn parse_digits(digits: &[u8], radix: u32) -> Option<u128> {
    let push = |value: u128, &digit: &u8| {
        Some((value * u128::from(radix) + u128::from(char::from(digit).to_digit(radix)?)).min(1 << 100))
    };
    digits.iter().try_fold(0, push).filter(|_| !digits.is_empty())
}

/// The widths of a float's exponent and fraction.
#[derive(Clone, Copy)]
struct Fields {
    exponent: u32,
    fraction: u32,
}

impl Fields {
    fn of(format: FloatFormat) -> Fields {
        let exponent = match format {
            FloatFormat::E4M3 => 4,
            FloatFormat::Half | FloatFormat::E5M2 => 5,
            FloatFormat::Single | FloatFormat::BFloat16 => 8,
            FloatFormat::Double => 11,
        };
        Fields { exponent, fraction: Scalar::Float(format).width() - 1 - exponent }
    }

    fn bias(self) -> i64 {
        (1 << (self.exponent - 1)) - 1
    }

    /// The bits of `significand` × 2^`power`, rounded toward zero. The top exponent is treated like any other, which
    /// is how infinities and NaN payloads are spelt.
    fn encode(self, significand: u64, power: i64) -> u64 {
        let Some(top_bit) = significand.checked_ilog2() else { return 0 };
        let (biased, highest) = (power + i64::from(top_bit) + self.bias(), 2 * self.bias() + 1);
        let with_leading_one = significand << (63 - top_bit) >> (63 - self.fraction);
        match biased {
            ..=0 => with_leading_one >> (1 - biased).min(63),
            _ if biased > highest => (highest as u64) << self.fraction,
            _ => ((biased as u64 - 1) << self.fraction) + with_leading_one,
        }
    }

    /// The inverse of `encode`, ignoring the sign.
    fn decode(self, bits: u64) -> (u64, i64) {
        let biased = (bits >> self.fraction & ((1 << self.exponent) - 1)) as i64;
        let significand = bits & ((1 << self.fraction) - 1) | u64::from(biased > 0) << self.fraction;
        (significand, biased.max(1) - self.bias() - i64::from(self.fraction))
    }
}

fn parse_hex_float(text: &[u8], fields: Fields) -> Option<u64> {
    let (digits, power) = str::from_utf8(text).ok()?.split_once(['p', 'P'])?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mut power = i64::from(power.parse::<i32>().ok()?) - 4 * fraction.len() as i64;
    let mut significand = 0u64;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(digit.to_digit(16)?);
        match significand >> 60 {
            0 => significand = significand << 4 | digit,
            _ => power += 4,
        }
    }
    (whole.len() + fraction.len() > 0).then(|| fields.encode(significand, power))
}

fn parse_decimal_float(digits: &[u8], format: FloatFormat) -> Result<u64, String> {
    let text = str::from_utf8(digits).ok().filter(|text| text.starts_with(|c: char| c.is_ascii_digit() || c == '.'));
    let Some(text) = text.filter(|text| text.parse::<f64>().is_ok()) else {
        let infinity = Fields::of(format).bias() + 1;
        return Err(format!("is not a float; infinity is written 0x1p+{infinity}, and a NaN 0x1.8p+{infinity}"));
    };
    let (value, bits) = if format == FloatFormat::Double {
        text.parse::<f64>().map_or((f64::NAN, 0), |value| (value, value.to_bits()))
    } else {
        let value = text.parse::<f32>().unwrap_or(f32::NAN);
        let (significand, power) = Fields::of(FloatFormat::Single).decode(value.to_bits().into());
        (value.into(), Fields::of(format).encode(significand, power))
    };
    let stored = format.decode(bits);
    if !stored.is_finite() || format == FloatFormat::E4M3 && value >= 512.0 {
        return Err(format!("is too large for a {}-bit float", Scalar::Float(format).width()));
    }
    Ok(bits)
}

/// Writes a literal that [`parse`] reads back to the same bits.
pub fn write(out: &mut String, scalar: Scalar, bits: u64) {
    match scalar {
        Scalar::Float(format) => write_float(out, format, bits),
        Scalar::Int { signed: true, .. } => out.push_str(itoa::Buffer::new().format(scalar.sign_extend(bits))),
        _ => out.push_str(itoa::Buffer::new().format(bits)),
    }
}

fn write_float(out: &mut String, format: FloatFormat, bits: u64) {
    let (value, width) = (format.decode(bits), Scalar::Float(format).width());
    let written = match width {
        64 if value.is_normal() || value == 0.0 => write!(out, "{value:?}"),
        16 | 32 if (value as f32).is_normal() || value == 0.0 => write!(out, "{:?}", value as f32),
        _ => {
            let sign = if bits >> (width - 1) == 1 { "-" } else { "" };
            let (significand, power) = Fields::of(format).decode(bits);
            match significand.checked_ilog2() {
                None => write!(out, "{sign}0"),
                Some(top_bit) => {
                    let fraction = format!(".{:016x}", significand << (63 - top_bit) << 1);
                    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
                    write!(out, "{sign}0x1{fraction}p{:+}", power + i64::from(top_bit))
                }
            }
        }
    };
    written.expect("a string takes any text");
    if out.ends_with(".0") {
        out.truncate(out.len() - 2);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_float_reads_back_to_its_own_bits() {
        for format in FloatFormat::ALL {
            let scalar = Scalar::Float(format);
            // Every value of the narrow formats; of the wide ones, every exponent with many fractions.
            let spread = |high: u64| high << scalar.width().saturating_sub(16);
            for bits in (0..1 << scalar.width().min(16)).flat_map(|high| [spread(high), spread(high) | 1]) {
                let mut text = String::new();
                write(&mut text, scalar, bits);
                assert_eq!(parse(text.as_bytes(), scalar), Ok(bits), "{format:?} {text}");
            }
        }
    }

    #[test]
    fn literals_have_the_bits_that_spirv_as_gives_them() {
        let short = Scalar::Int { width: 16, signed: true };
        let [single, half] = [FloatFormat::Single, FloatFormat::Half].map(Scalar::Float);
        for (text, scalar, bits) in [
            ("0xffff", short, Some(u64::MAX)),
            ("-32768", short, Some(-32768i64 as u64)),
            ("32768", short, None),
            ("010", Scalar::U32, Some(8)),
            ("-1", Scalar::U32, None),
            ("4294967296", Scalar::U32, None),
            ("0x1.fffffffp+0", single, Some(0x3fff_ffff)),
            ("0x1.8p+130", single, Some(0x7f80_0000)),
            ("-0x1.8p+128", single, Some(0xffc0_0000)),
            ("1e-45", single, Some(1)),
            ("1e39", single, None),
            ("nan", single, None),
            ("0.3", half, Some(0x34cc)),
            ("70000", half, None),
        ] {
            assert_eq!(parse(text.as_bytes(), scalar).ok(), bits, "{text}");
        }
    }
}
