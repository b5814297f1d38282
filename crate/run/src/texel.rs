//! Image formats: how a texel's bytes stand for four channels.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use spvlab_ir::ir::FloatFormat;
use spvlab_ir::reflect::ScalarType;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    Float,
    Unorm,
    Snorm,
    Uint,
    Sint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Format {
    /// SPIR-V's name, in lower case.
    pub name: &'static str,
    /// The width of each channel, from the lowest bit up.
    pub bits: &'static [u32],
    pub encoding: Encoding,
}

const fn format(name: &'static str, bits: &'static [u32], encoding: Encoding) -> Format {
    Format { name, bits, encoding }
}

macro_rules! formats {
    ($($width:literal $suffix:literal $encoding:ident),*; $($other:expr),*) => {
        &[$(
            format(concat!("r", $width, $suffix), &[$width], Encoding::$encoding),
            format(concat!("rg", $width, $suffix), &[$width; 2], Encoding::$encoding),
            format(concat!("rgba", $width, $suffix), &[$width; 4], Encoding::$encoding),
        )* $($other),*]
    };
}

pub const FORMATS: &[Format] = formats![
    8 "" Unorm, 8 "snorm" Snorm, 8 "ui" Uint, 8 "i" Sint,
    16 "" Unorm, 16 "snorm" Snorm, 16 "ui" Uint, 16 "i" Sint, 16 "f" Float,
    32 "ui" Uint, 32 "i" Sint, 32 "f" Float;
    format("r11fg11fb10f", &[11, 11, 10], Encoding::Float),
    format("rgb10a2", &[10, 10, 10, 2], Encoding::Unorm),
    format("rgb10a2ui", &[10, 10, 10, 2], Encoding::Uint),
    format("r64ui", &[64], Encoding::Uint),
    format("r64i", &[64], Encoding::Sint)
];

impl Format {
    pub const RGBA8: Format = format("rgba8", &[8; 4], Encoding::Unorm);

    pub fn named(name: &str) -> Option<Format> {
        FORMATS.iter().copied().find(|format| format.name.eq_ignore_ascii_case(name))
    }

    pub fn bytes(self) -> u32 {
        self.bits.iter().sum::<u32>() / 8
    }

    pub fn is_integer(self) -> bool {
        matches!(self.encoding, Encoding::Uint | Encoding::Sint)
    }

    /// The type that shows the channels as they are stored. Packed formats show as words.
    pub fn view(self) -> ScalarType {
        let is_signed = matches!(self.encoding, Encoding::Snorm | Encoding::Sint);
        match (self.bits[0], self.encoding) {
            (16, Encoding::Float) => ScalarType::F16,
            (32, Encoding::Float) => ScalarType::F32,
            (8, _) => [ScalarType::U8, ScalarType::I8][usize::from(is_signed)],
            (16, _) => [ScalarType::U16, ScalarType::I16][usize::from(is_signed)],
            (64, _) => [ScalarType::U64, ScalarType::I64][usize::from(is_signed)],
            _ => [ScalarType::U32, ScalarType::I32][usize::from(is_signed)],
        }
    }

    /// The first bit and the width of each channel.
    pub fn channels(self) -> impl Iterator<Item = (u32, u32)> {
        self.bits.iter().scan(0, |next, &width| Some((std::mem::replace(next, *next + width), width)))
    }

    /// The channels of the texel that starts these bytes. Those that the format lacks read as 0, 0, 0, 1.
    pub fn decode(self, bytes: &[u8]) -> [f64; 4] {
        let all = bytes.iter().take(self.bytes() as usize).rev().fold(0, |all, &byte| all << 8 | u128::from(byte));
        let mut texel = [0.0, 0.0, 0.0, 1.0];
        for (channel, (first, width)) in texel.iter_mut().zip(self.channels()) {
            let largest = u64::MAX >> (64 - width);
            let bits = (all >> first) as u64 & largest;
            let signed = (bits << (64 - width)) as i64 >> (64 - width);
            *channel = match self.encoding {
                Encoding::Float if width == 32 => FloatFormat::Single.decode(bits),
                // The 10- and 11-bit floats are halves without the sign and the lowest bits.
                Encoding::Float => FloatFormat::Half.decode(bits << 15u32.saturating_sub(width)),
                Encoding::Unorm => bits as f64 / largest as f64,
                Encoding::Snorm => (signed as f64 / (largest / 2) as f64).max(-1.0),
                Encoding::Uint => bits as f64,
                Encoding::Sint => signed as f64,
            };
        }
        texel
    }

    /// Writes a texel at the start of these bytes. Each channel is clamped to the format's range.
    pub fn encode(self, texel: [f64; 4], bytes: &mut [u8]) {
        let mut all = 0u128;
        for (value, (first, width)) in texel.into_iter().zip(self.channels()) {
            let largest = u64::MAX >> (64 - width);
            let half = (largest / 2) as i64;
            let bits = match self.encoding {
                Encoding::Float if width == 32 => FloatFormat::Single.encode(value),
                Encoding::Float if width == 16 => FloatFormat::Half.encode(value),
                Encoding::Float if value < 0.0 => 0,
                Encoding::Float => FloatFormat::Half.encode(value) >> (15 - width),
                Encoding::Unorm => (value.clamp(0.0, 1.0) * largest as f64).round_ties_even() as u64,
                Encoding::Snorm => (value.clamp(-1.0, 1.0) * half as f64).round_ties_even() as i64 as u64,
                Encoding::Uint => (value as u64).min(largest),
                Encoding::Sint => (value as i64).clamp(-half - 1, half) as u64,
            };
            all |= u128::from(bits & largest) << first;
        }
        bytes.iter_mut().zip(all.to_le_bytes()).take(self.bytes() as usize).for_each(|(byte, value)| *byte = value);
    }

    /// Converts texels as a picture: an integer format's 255 is as bright as another's 1.
    pub fn convert(self, bytes: &[u8], to: Format) -> Vec<u8> {
        if self == to {
            return bytes.to_vec();
        }
        let white = |format: Format| if format.is_integer() { 255.0 } else { 1.0 };
        let mut converted = vec![0; bytes.len() / self.bytes() as usize * to.bytes() as usize];
        for (source, target) in bytes.chunks(self.bytes() as usize).zip(converted.chunks_mut(to.bytes() as usize)) {
            let mut texel = self.decode(source).map(|channel| channel * white(to) / white(self));
            if self.bits.len() == 1 {
                texel = [texel[0]; 4];
            }
            if self.bits.len() < 4 {
                texel[3] = white(to);
            }
            to.encode(if to.is_integer() { texel.map(f64::round) } else { texel }, target);
        }
        converted
    }
}

impl Serialize for Format {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Format, D::Error> {
        let name = String::deserialize(deserializer)?;
        Format::named(&name).ok_or_else(|| {
            let known: Vec<&str> = FORMATS.iter().map(|format| format.name).collect();
            serde::de::Error::custom(format!("`{name}` is not an image format; these are: {}", known.join(", ")))
        })
    }
}
