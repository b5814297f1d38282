//! The scalar types of buffers, by the names that job files give them.

use serde::{Deserialize, Serialize};

use crate::ir::{FloatFormat, Scalar};

/// The scalar types that memory can hold. A `Bool` takes four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ScalarType {
    Bool,
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
    U64,
    I64,
    F16,
    F32,
    F64,
    BF16,
    E4M3,
    E5M2,
}

const SCALARS: [(ScalarType, &str, Scalar); 15] = [
    (ScalarType::Bool, "bool", Scalar::Bool),
    (ScalarType::U8, "u8", Scalar::Int { width: 8, signed: false }),
    (ScalarType::I8, "i8", Scalar::Int { width: 8, signed: true }),
    (ScalarType::U16, "u16", Scalar::Int { width: 16, signed: false }),
    (ScalarType::I16, "i16", Scalar::Int { width: 16, signed: true }),
    (ScalarType::U32, "u32", Scalar::U32),
    (ScalarType::I32, "i32", Scalar::Int { width: 32, signed: true }),
    (ScalarType::U64, "u64", Scalar::Int { width: 64, signed: false }),
    (ScalarType::I64, "i64", Scalar::Int { width: 64, signed: true }),
    (ScalarType::F16, "f16", Scalar::Float(FloatFormat::Half)),
    (ScalarType::F32, "f32", Scalar::Float(FloatFormat::Single)),
    (ScalarType::F64, "f64", Scalar::Float(FloatFormat::Double)),
    (ScalarType::BF16, "bf16", Scalar::Float(FloatFormat::BFloat16)),
    (ScalarType::E4M3, "e4m3", Scalar::Float(FloatFormat::E4M3)),
    (ScalarType::E5M2, "e5m2", Scalar::Float(FloatFormat::E5M2)),
];

impl ScalarType {
    pub fn of(scalar: Scalar) -> Option<ScalarType> {
        SCALARS.iter().find(|row| row.2 == scalar).map(|row| row.0)
    }

    pub fn name(self) -> &'static str {
        SCALARS[self as usize].1
    }

    pub fn scalar(self) -> Scalar {
        SCALARS[self as usize].2
    }

    pub fn bytes(self) -> u32 {
        if self == ScalarType::Bool { 4 } else { self.scalar().width() / 8 }
    }

    /// A value as a job file writes it: the shortest digits that give these bits back, `NaN` or `Infinity`.
    pub fn text(self, bits: u64) -> String {
        match self.scalar() {
            Scalar::Bool => (bits != 0).to_string(),
            Scalar::Int { signed: true, .. } => self.scalar().sign_extend(bits).to_string(),
            Scalar::Int { .. } => bits.to_string(),
            Scalar::Float(format) => match format.decode(bits) {
                f64::INFINITY => "Infinity".into(),
                f64::NEG_INFINITY => "-Infinity".into(),
                value if format == FloatFormat::Double => format!("{value:?}"),
                value => format!("{:?}", value as f32),
            },
        }
    }

    pub fn is_float(self) -> bool {
        matches!(self.scalar(), Scalar::Float(_))
    }
}
