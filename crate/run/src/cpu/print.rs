//! `debugPrintfEXT` and OpenCL's `printf`. Both are C's, with `vN` for vectors.
//!
//! A value's own type says how wide it is, so length modifiers are read and ignored.

use spvlab_ir::ir::{Id, Scalar};

use super::InvocationId;
use super::execute::Executor;
use super::program::{Cell, Format, Print};

/// The most calls that are kept, and the most bytes of a string, a width or a precision.
const CALLS: usize = 10_000;
const LONGEST: usize = 1000;

#[derive(Clone, Debug)]
pub struct Printed {
    pub op: Id,
    pub invocation: InvocationId,
    /// As formatted, with any line ends that it has.
    pub text: String,
}

#[derive(Default)]
struct Conversion<'f> {
    flags: &'f str,
    width: usize,
    precision: Option<usize>,
    letter: char,
}

impl<'f> Conversion<'f> {
    /// Reads what follows a `%`, and returns the rest of the format.
    fn parse(mut rest: &'f str) -> Option<(Conversion<'f>, &'f str)> {
        let mut take = |allowed: &str| {
            let (taken, after) = rest.split_at(rest.len() - rest.trim_start_matches(|c| allowed.contains(c)).len());
            rest = after;
            taken
        };
        let number = |digits: &str| digits.parse().unwrap_or(0).min(LONGEST);
        let (flags, width) = (take("-+ #0"), number(take("0123456789")));
        let precision = (!take(".").is_empty()).then(|| number(take("0123456789")));
        take("v0123456789hl");
        let letter = rest.chars().next().filter(|&letter| "diuoxXfFeEgGaAcsp%".contains(letter))?;
        // GLSL also writes `%ul` for a 64-bit integer.
        Some((Conversion { flags, width, precision, letter }, rest.strip_prefix("ul").unwrap_or(&rest[1..])))
    }

    fn padded(&self, prefix: &str, body: &str, may_use_zeros: bool) -> String {
        let (width, fill) = (self.width, self.width.saturating_sub(prefix.len()));
        match (self.flags.contains('-'), self.flags.contains('0') && may_use_zeros) {
            (true, _) => format!("{prefix}{body:<fill$}"),
            (_, true) => format!("{prefix}{body:0>fill$}"),
            _ => format!("{:>width$}", [prefix, body].concat()),
        }
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        if is_negative { "-" } else { ["+", " "].into_iter().find(|flag| self.flags.contains(flag)).unwrap_or("") }
    }

    fn number(&self, bits: u64, scalar: Scalar) -> String {
        let signed = if scalar == Scalar::Bool { bits as i64 } else { scalar.sign_extend(bits) };
        let marked = |prefix| if self.flags.contains('#') && bits != 0 { prefix } else { "" };
        let (prefix, digits) = match self.letter.to_ascii_lowercase() {
            'd' | 'i' => (self.sign(signed < 0), signed.unsigned_abs().to_string()),
            'u' => ("", bits.to_string()),
            'o' => (marked("0"), format!("{bits:o}")),
            'x' => (marked("0x"), format!("{bits:x}")),
            'p' => ("0x", format!("{bits:x}")),
            'c' | 's' => return self.padded("", &char::from(bits as u8).to_string(), false),
            _ => {
                let value = if let Scalar::Float(format) = scalar { format.decode(bits) } else { signed as f64 };
                return self.padded(self.sign(value.is_sign_negative()), &self.float(value.abs()), value.is_finite());
            }
        };
        self.padded(
            prefix,
            &format!("{digits:0>least$}", least = self.precision.unwrap_or(0)),
            self.precision.is_none(),
        )
    }

    fn float(&self, value: f64) -> String {
        let precision = self.precision.unwrap_or(6);
        let scientific = |decimals: usize| {
            let text = format!("{value:.decimals$e}");
            let (digits, power) = text.split_once('e').unwrap_or((&text, "0"));
            (digits.to_owned(), power.parse().unwrap_or(0i32))
        };
        let trimmed = |digits: String| match digits.contains('.') && !self.flags.contains('#') {
            true => digits.trim_end_matches('0').trim_end_matches('.').to_owned(),
            false => digits,
        };
        match self.letter.to_ascii_lowercase() {
            _ if !value.is_finite() => value.to_string().to_lowercase(),
            'f' => format!("{value:.precision$}"),
            'e' => {
                let (digits, power) = scientific(precision);
                format!("{digits}e{power:+03}")
            }
            'g' => match scientific(precision.max(1) - 1) {
                (digits, power) if power < -4 || power >= precision.max(1) as i32 => {
                    format!("{}e{power:+03}", trimmed(digits))
                }
                (_, power) => trimmed(format!("{value:.*}", (precision.max(1) as i32 - 1 - power) as usize)),
            },
            _ => {
                let (biased, fraction) = ((value.to_bits() >> 52) as i32, value.to_bits() & ((1 << 52) - 1));
                let power = if value == 0.0 { 0 } else { biased.max(1) - 1023 };
                format!("0x{}p{power:+}", trimmed(format!("{}.{fraction:013x}", biased.min(1))))
            }
        }
    }
}

impl Executor<'_> {
    fn string_at(&mut self, pointer: Cell) -> String {
        let bytes = (0..LONGEST as u64).map(|offset| self.load(pointer, offset, 1).bits as u8);
        String::from_utf8_lossy(&bytes.take_while(|&byte| byte != 0).collect::<Vec<_>>()).into_owned()
    }

    pub fn print(&mut self, print: &Print) {
        if self.world.printed.len() >= CALLS {
            self.world.unprinted += 1;
            return;
        }
        let format = match &print.format {
            Format::Given(bytes) => String::from_utf8_lossy(bytes).into_owned(),
            Format::At(pointer) => self.string_at(self.cell(*pointer)),
        };
        let (mut text, mut rest, mut arguments) = (String::new(), &format[..], print.arguments.iter());
        while let Some((before, after)) = rest.split_once('%') {
            text += before;
            let conversion;
            (conversion, rest) =
                Conversion::parse(after).unwrap_or((Conversion { letter: '%', ..Conversion::default() }, after));
            let Some(&(value, scalar)) = (conversion.letter != '%').then(|| arguments.next()).flatten() else {
                text.push('%');
                continue;
            };
            if conversion.letter == 's' && scalar.is_none() {
                let string: String = self
                    .string_at(self.cell(value.slot))
                    .chars()
                    .take(conversion.precision.unwrap_or(LONGEST))
                    .collect();
                text += &conversion.padded("", &string, false);
                continue;
            }
            let scalar = scalar.unwrap_or(Scalar::Int { width: 64, signed: false });
            let lanes =
                value.range().map(|slot| conversion.number(self.rely_on(self.cells[slot], "is printed"), scalar));
            let lanes = lanes.collect::<Vec<_>>().join(if self.program.is_kernel { "," } else { ", " });
            text += &if conversion.letter.is_ascii_uppercase() { lanes.to_uppercase() } else { lanes };
        }
        let site = self.site();
        self.world.printed.push(Printed {
            op: site.op,
            invocation: self.program.grid.id_of(site.invocation),
            text: text + rest,
        });
    }
}

#[cfg(test)]
mod tests {
    use spvlab_ir::ir::FloatFormat;

    use super::*;

    #[test]
    fn numbers_are_formatted_as_in_c() {
        let float = |value: f64| (value.to_bits(), Scalar::Float(FloatFormat::Double));
        let int = |value: i32| (u64::from(value as u32), Scalar::U32);
        for (format, (bits, scalar), expected) in [
            ("d", int(-5), "-5"),
            ("u", int(-1), "4294967295"),
            ("+05d", int(42), "+0042"),
            ("-4d", int(7), "7   "),
            ("#6.3x", int(26), " 0x01a"),
            ("c", int(65), "A"),
            ("f", float(1.5), "1.500000"),
            ("08.2f", float(-0.125), "-0000.12"),
            (".1e", float(12345.0), "1.2e+04"),
            ("g", float(0.0001), "0.0001"),
            ("g", float(1e6), "1e+06"),
            ("g", float(100.0), "100"),
            ("a", float(3.0), "0x1.8p+1"),
            ("5f", float(f64::NEG_INFINITY), " -inf"),
        ] {
            assert_eq!(Conversion::parse(format).unwrap().0.number(bits, scalar), expected, "%{format}");
        }
    }
}
