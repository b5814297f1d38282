//! Where each part of a value lies in memory.

use serde::{Deserialize, Serialize};

use crate::grammar::spv::{AddressingModel, Decoration};
use crate::ir::{FloatFormat, Id, Module, Scalar, Type};

/// Types nested deeper than this are described as opaque.
const DEPTH: u32 = 64;
/// So are the parts of one type past this many. Without it, shared member types could multiply without end.
const PARTS: u32 = 1 << 16;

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

/// A type as it lies in memory: by its `Offset` and stride decorations, or else by OpenCL C's rules.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Layout {
    /// In bytes, with a runtime array counted as empty. Sizes stop growing at `u32::MAX`.
    pub size: u32,
    #[serde(skip)]
    pub alignment: u32,
    #[serde(flatten)]
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Shape {
    Scalar {
        scalar: ScalarType,
    },
    Vector {
        scalar: ScalarType,
        count: u32,
    },
    /// `stride` parts the columns, or the rows if `row_major`.
    Matrix {
        scalar: ScalarType,
        columns: u32,
        rows: u32,
        stride: u32,
        row_major: bool,
    },
    /// A runtime array has no length.
    Array {
        element: Box<Layout>,
        length: Option<u32>,
        stride: u32,
    },
    Struct {
        name: String,
        members: Vec<Member>,
    },
    /// An address, which is an integer of this type.
    Pointer {
        scalar: ScalarType,
    },
    /// A type with no bytes to show, by the name of its opcode.
    Opaque {
        name: &'static str,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Member {
    /// Empty if the module gives none.
    pub name: String,
    pub offset: u32,
    pub layout: Layout,
}

/// What a struct member's decorations say of the matrices in it.
#[derive(Clone, Copy, Default)]
struct MatrixOrder {
    stride: Option<u32>,
    row_major: bool,
}

impl Layout {
    pub fn of(module: &Module, ty: Id) -> Layout {
        Builder { module, parts_left: PARTS }.layout(ty, MatrixOrder::default(), 0)
    }

    pub fn scalar(scalar: ScalarType) -> Layout {
        Layout { size: scalar.bytes(), alignment: scalar.bytes(), shape: Shape::Scalar { scalar } }
    }

    /// An array whose stride is the element's aligned size unless one is given.
    pub fn array(element: Layout, length: Option<u32>, stride: Option<u32>) -> Layout {
        let stride = stride.unwrap_or(align(element.size, element.alignment));
        let (size, alignment) = (stride.saturating_mul(length.unwrap_or(0)), element.alignment);
        Layout { size, alignment, shape: Shape::Array { element: Box::new(element), length, stride } }
    }

    /// The runtime array that ends this type: its offset, its stride and its element.
    pub fn runtime_array(&self) -> Option<(u32, u32, &Layout)> {
        match &self.shape {
            Shape::Array { element, length: None, stride } => Some((0, *stride, element)),
            Shape::Struct { members, .. } => {
                let last = members.last()?;
                let (offset, stride, element) = last.layout.runtime_array()?;
                Some((last.offset.saturating_add(offset), stride, element))
            }
            _ => None,
        }
    }

    /// The type that all scalars in this one have, if they agree.
    pub fn only_scalar(&self) -> Option<ScalarType> {
        match &self.shape {
            Shape::Scalar { scalar }
            | Shape::Vector { scalar, .. }
            | Shape::Matrix { scalar, .. }
            | Shape::Pointer { scalar } => Some(*scalar),
            Shape::Array { element, .. } => element.only_scalar(),
            Shape::Struct { members, .. } => {
                let first = members.first()?.layout.only_scalar()?;
                members[1..].iter().all(|member| member.layout.only_scalar() == Some(first)).then_some(first)
            }
            Shape::Opaque { .. } => None,
        }
    }
}

fn align(size: u32, alignment: u32) -> u32 {
    size.checked_next_multiple_of(alignment).unwrap_or(u32::MAX)
}

struct Builder<'m> {
    module: &'m Module,
    parts_left: u32,
}

impl Builder<'_> {
    fn layout(&mut self, ty: Id, order: MatrixOrder, depth: u32) -> Layout {
        let known = if depth < DEPTH && self.parts_left > 0 { self.known_layout(ty, order, depth) } else { None };
        known.unwrap_or(Layout { size: 0, alignment: 1, shape: Shape::Opaque { name: self.module.opcode(ty).name() } })
    }

    fn known_layout(&mut self, ty: Id, order: MatrixOrder, depth: u32) -> Option<Layout> {
        self.parts_left -= 1;
        let module = self.module;
        let scalar_in = |ty| ScalarType::of(module.scalar(module.lanes(ty).0)?);
        let room = |scalar: ScalarType, count: u32| scalar.bytes().saturating_mul(if count == 3 { 4 } else { count });
        let array_stride = module.decoration_value(ty, Decoration::ArrayStride);
        Some(match module.ty(ty) {
            Type::Vector { count, .. } => {
                let scalar = scalar_in(ty)?;
                let size = scalar.bytes().saturating_mul(count);
                Layout { size, alignment: room(scalar, count).max(1), shape: Shape::Vector { scalar, count } }
            }
            Type::Matrix { column, count: columns } => {
                let (scalar, rows, row_major) = (scalar_in(column)?, module.lanes(column).1, order.row_major);
                let (lines, line_length) = if row_major { (rows, columns) } else { (columns, rows) };
                let alignment = room(scalar, line_length).max(1);
                let stride = order.stride.unwrap_or(alignment);
                let shape = Shape::Matrix { scalar, columns, rows, stride, row_major };
                Layout { size: stride.saturating_mul(lines), alignment, shape }
            }
            Type::Array { element, length } => {
                let length = module.scalar_value(length).map_or(1, |(_, bits)| bits.try_into().unwrap_or(u32::MAX));
                Layout::array(self.layout(element, order, depth + 1), Some(length), array_stride)
            }
            Type::RuntimeArray { element } => Layout::array(self.layout(element, order, depth + 1), None, array_stride),
            Type::Struct { members } => self.structure(ty, members, depth),
            Type::Pointer { .. } => {
                let is_narrow = module.models().is_some_and(|models| models.0 == AddressingModel::Physical32);
                let scalar = if is_narrow { ScalarType::U32 } else { ScalarType::U64 };
                Layout { shape: Shape::Pointer { scalar }, ..Layout::scalar(scalar) }
            }
            _ => Layout::scalar(scalar_in(ty)?),
        })
    }

    fn structure(&mut self, ty: Id, types: &[Id], depth: u32) -> Layout {
        let module = self.module;
        let mut declared = vec![(String::new(), None, MatrixOrder::default()); types.len()];
        for (index, name) in module.member_names(ty) {
            if let Some(member) = declared.get_mut(index as usize) {
                member.0 = String::from_utf8_lossy(name).into();
            }
        }
        for (index, decoration, parameters) in module.member_decorations(ty) {
            let Some((_, offset, order)) = declared.get_mut(index as usize) else { continue };
            match decoration {
                Decoration::Offset => *offset = parameters.first().copied(),
                Decoration::MatrixStride => order.stride = parameters.first().copied(),
                Decoration::RowMajor => order.row_major = true,
                _ => {}
            }
        }
        let is_explicit = declared.iter().any(|(_, offset, _)| offset.is_some());
        let is_packed = module.decoration(ty, Decoration::CPacked).is_some();
        let (mut members, mut end, mut alignment) = (Vec::new(), 0, 1);
        for (&member, (name, offset, order)) in types.iter().zip(declared) {
            let layout = self.layout(member, order, depth + 1);
            let own_alignment = if is_packed { 1 } else { layout.alignment };
            let offset = offset.unwrap_or(align(end, own_alignment));
            // In OpenCL C a three-lane vector takes the room of four.
            let is_padded = !is_explicit && matches!(layout.shape, Shape::Vector { .. });
            end = end.max(offset.saturating_add(if is_padded { layout.alignment } else { layout.size }));
            alignment = alignment.max(own_alignment);
            members.push(Member { name, offset, layout });
        }
        let size = if is_explicit { end } else { align(end, alignment) };
        Layout { size, alignment, shape: Shape::Struct { name: super::name_of(module, ty), members } }
    }
}
