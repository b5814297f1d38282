//! Where each part of a value lies in memory.
//!
//! Layouts share their parts as types do, so a copy costs little. Walking one visits each part as often as it occurs,
//! which is why a layout with too many parts, or too deep ones, keeps only its size.

use std::sync::Arc;

use serde::Serialize;

use super::ScalarType;

/// A type as it lies in memory: by its `Offset` and stride decorations, or else by OpenCL C's rules.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Layout {
    /// In bytes, with a runtime array counted as empty. Sizes stop growing at `u32::MAX`.
    pub size: u32,
    #[serde(skip)]
    pub alignment: u32,
    #[serde(flatten)]
    pub shape: Shape,
    #[serde(skip)]
    contents: Contents,
}

/// What a walk over a layout would find.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Contents {
    /// An array's element counts once.
    parts: u32,
    depth: u32,
    only_scalar: Option<ScalarType>,
    data_bytes: u32,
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
        element: Arc<Layout>,
        length: Option<u32>,
        stride: u32,
    },
    Struct {
        name: String,
        members: Arc<[Member]>,
    },
    /// An address, which is an integer of this type.
    Pointer {
        scalar: ScalarType,
    },
    /// A type with no bytes to show, by the name of its opcode.
    Opaque {
        name: &'static str,
    },
    /// A type past [`Layout::PARTS`] or [`Layout::DEPTH`].
    TooLarge,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Member {
    /// Empty if the module gives none.
    pub name: String,
    pub offset: u32,
    pub layout: Layout,
}

/// The bytes from one column of a [`Shape::Matrix`] to the next, and from one row to the next.
pub fn matrix_steps(scalar: ScalarType, stride: u32, row_major: bool) -> (u32, u32) {
    if row_major { (scalar.bytes(), stride) } else { (stride, scalar.bytes()) }
}

impl Layout {
    /// The most members that a type may have at all depths together.
    pub const PARTS: u32 = 1 << 17;
    /// How deep it may nest: the specification's 255 structs, with an array around each.
    pub const DEPTH: u32 = 512;

    pub fn new(size: u32, alignment: u32, shape: Shape) -> Layout {
        let contents = Contents::of(&shape, size);
        if contents.parts > Layout::PARTS || contents.depth > Layout::DEPTH {
            let contents = Contents { parts: 1, depth: 0, ..contents };
            return Layout { size, alignment, shape: Shape::TooLarge, contents };
        }
        Layout { size, alignment, shape, contents }
    }

    pub fn scalar(scalar: ScalarType) -> Layout {
        Layout::new(scalar.bytes(), scalar.bytes(), Shape::Scalar { scalar })
    }

    /// Three lanes align as four do.
    pub fn vector(scalar: ScalarType, count: u32) -> Layout {
        let alignment = scalar.bytes().saturating_mul(if count == 3 { 4 } else { count }).max(1);
        Layout::new(scalar.bytes().saturating_mul(count), alignment, Shape::Vector { scalar, count })
    }

    /// An array whose stride is the element's aligned size unless one is given.
    pub fn array(element: Layout, length: Option<u32>, stride: Option<u32>) -> Layout {
        let stride = stride.unwrap_or(align(element.size, element.alignment));
        let (size, alignment) = (stride.saturating_mul(length.unwrap_or(0)), element.alignment);
        Layout::new(size, alignment, Shape::Array { element: Arc::new(element), length, stride })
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
        self.contents.only_scalar
    }

    /// The bytes of all its scalars: its size less its padding, or more if members overlap.
    pub fn data_bytes(&self) -> u32 {
        self.contents.data_bytes
    }

    /// Why a layout is [`Shape::TooLarge`], as the end of a message.
    pub fn limits() -> String {
        format!("types that nest over {} deep or have over {} members in all", Layout::DEPTH, Layout::PARTS)
    }
}

impl Contents {
    fn of(shape: &Shape, size: u32) -> Contents {
        let leaf = |only_scalar, data_bytes| Contents { parts: 1, depth: 0, only_scalar, data_bytes };
        match *shape {
            Shape::Scalar { scalar } | Shape::Vector { scalar, .. } | Shape::Pointer { scalar } => {
                leaf(Some(scalar), size)
            }
            Shape::Matrix { scalar, columns, rows, .. } => {
                leaf(Some(scalar), scalar.bytes().saturating_mul(columns).saturating_mul(rows))
            }
            Shape::Array { ref element, length, .. } => {
                let Contents { parts, depth, only_scalar, data_bytes } = element.contents;
                let data_bytes = data_bytes.saturating_mul(length.unwrap_or(0));
                Contents { parts: parts + 1, depth: depth + 1, only_scalar, data_bytes }
            }
            Shape::Struct { ref members, .. } => {
                let empty = leaf(members.first().and_then(|first| first.layout.only_scalar()), 0);
                members.iter().map(|member| member.layout.contents).fold(empty, |all, next| Contents {
                    parts: all.parts.saturating_add(next.parts),
                    depth: all.depth.max(next.depth + 1),
                    only_scalar: all.only_scalar.filter(|&scalar| next.only_scalar == Some(scalar)),
                    data_bytes: all.data_bytes.saturating_add(next.data_bytes),
                })
            }
            Shape::Opaque { .. } | Shape::TooLarge => leaf(None, size),
        }
    }
}

pub(super) fn align(size: u32, alignment: u32) -> u32 {
    size.checked_next_multiple_of(alignment).unwrap_or(u32::MAX)
}
