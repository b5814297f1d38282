//! A summary of each type, made once and from the summaries of its parts, so that no check has to walk a type.

use super::context::Context;
use super::inventory::Inventory;
use crate::diagnostic::Requirement;
use crate::grammar::Opcode;
use crate::grammar::spv::{Capability, Decoration, StorageClass};
use crate::ir::{Id, Type};

/// What a type's components are. These are bits, so that a rule can allow several.
pub mod class {
    pub const BOOL: u8 = 1;
    pub const SIGNED: u8 = 2;
    pub const UNSIGNED: u8 = 4;
    pub const IEEE: u8 = 8;
    /// bfloat16 and the 8-bit floats.
    pub const ENCODED: u8 = 16;
    pub const POINTER: u8 = 32;
    pub const INT: u8 = SIGNED | UNSIGNED;
    pub const FLOAT: u8 = IEEE | ENCODED;
}

/// How a type's components are arranged.
pub mod form {
    pub const SCALAR: u8 = 1;
    pub const VECTOR: u8 = 2;
    pub const MATRIX: u8 = 4;
    pub const COOPERATIVE: u8 = 8;
}

/// What a type is or has among its parts, not counting what it points to.
pub mod holds {
    /// Booleans in a struct of built-ins don't count.
    pub const BOOL: u16 = 1;
    pub const INT8: u16 = 2;
    pub const INT16: u16 = 4;
    pub const HALF: u16 = 8;
    pub const RUNTIME_ARRAY: u16 = 16;
    pub const COOPERATIVE_MATRIX: u16 = 32;
    pub const NO_NULL: u16 = 64;
    pub const BLOCK: u16 = 128;
    pub const BUFFER_POINTER: u16 = 256;
    pub const WORKGROUP_POINTER: u16 = 512;
    /// Any other pointer but one into PhysicalStorageBuffer.
    pub const OTHER_POINTER: u16 = 1024;
}

#[derive(Clone, Copy, Default)]
pub struct Shape {
    pub class: u8,
    pub form: u8,
    pub holds: u16,
    /// The scalar type of the components, and its width.
    pub component: Id,
    pub width: u32,
    /// A vector's components or a matrix's columns; 1 for a scalar; 0 if a specialization constant decides.
    pub count: u32,
    pub rows: u32,
    /// Of a pointer type, its storage class and pointee.
    pub pointer: Option<(u32, Id)>,
    /// How many structs deep it is.
    pub depth: u32,
    pub is_block: bool,
    pub is_buffer_block: bool,
    pub has_built_ins: bool,
    pub has_stride: bool,
}

impl Shape {
    pub fn of(inventory: &Inventory, id: Id) -> Shape {
        let module = inventory.module;
        let scalar = |class, width, holds| Shape {
            class,
            form: form::SCALAR,
            holds,
            component: id,
            width,
            count: 1,
            ..Shape::default()
        };
        let opaque = |holds| Shape { holds, ..Shape::default() };
        let first = || *inventory.shape(module.ids(id)[0]);
        let mut shape = match module.ty(id) {
            Type::Bool => scalar(class::BOOL, 1, holds::BOOL),
            Type::Int { width, signed } => {
                let holds = if width == 8 { holds::INT8 } else { holds::INT16 * u16::from(width == 16) };
                scalar(if signed { class::SIGNED } else { class::UNSIGNED }, width, holds)
            }
            Type::Float { width, encoding: None } => scalar(class::IEEE, width, holds::HALF * u16::from(width == 16)),
            Type::Float { width, .. } => scalar(class::ENCODED, width, 0),
            Type::Pointer { storage, .. } => {
                let holds = match storage {
                    StorageClass::PhysicalStorageBuffer => holds::NO_NULL,
                    StorageClass::StorageBuffer => holds::BUFFER_POINTER,
                    StorageClass::Workgroup => holds::WORKGROUP_POINTER,
                    _ => holds::OTHER_POINTER,
                };
                scalar(class::POINTER, 0, holds)
            }
            Type::Vector { count, .. } => Shape { form: form::VECTOR, count, ..first() },
            Type::Other(Opcode::TypeVectorIdEXT) => {
                Shape { form: form::VECTOR, count: module.part_count(id).unwrap_or(0) as u32, ..first() }
            }
            Type::Matrix { count, .. } => Shape { form: form::MATRIX, count, rows: first().count, ..first() },
            Type::Other(opcodes!(TypeCooperativeMatrixKHR | TypeCooperativeMatrixNV)) => {
                Shape { form: form::COOPERATIVE, count: 0, holds: first().holds | holds::COOPERATIVE_MATRIX, ..first() }
            }
            Type::Array { .. } => opaque(first().holds),
            Type::RuntimeArray { .. } => opaque(first().holds | holds::RUNTIME_ARRAY | holds::NO_NULL),
            Type::Struct { members } => {
                let members = members.iter().map(|&member| inventory.shape(member));
                let depth = 1 + members.clone().map(|member| member.depth).max().unwrap_or(0);
                Shape { depth, ..opaque(members.fold(0, |holds, member| holds | member.holds)) }
            }
            Type::Other(opcodes!(TypeEvent | TypeDeviceEvent | TypeReserveId | TypeQueue | TypeTensorARM)) => opaque(0),
            _ => opaque(holds::NO_NULL),
        };
        shape.pointer = module.pointer(id);
        for (decoration, _) in module.decorations(id) {
            shape.is_block |= decoration == Decoration::Block;
            shape.is_buffer_block |= decoration == Decoration::BufferBlock;
            shape.has_stride |= matches!(decoration, Decoration::ArrayStride | Decoration::ArrayStrideIdEXT);
        }
        shape.has_built_ins = module.member_decorations(id).any(|(_, decoration, _)| decoration == Decoration::BuiltIn);
        if shape.has_built_ins {
            shape.holds &= !holds::BOOL;
        }
        if shape.is_any_block() {
            shape.holds |= holds::BLOCK;
        }
        shape
    }

    #[inline]
    pub fn is(&self, classes: u8, forms: u8) -> bool {
        self.class & classes != 0 && self.form & forms != 0
    }

    #[inline]
    pub fn holds(&self, any_of: u16) -> bool {
        self.holds & any_of != 0
    }

    pub fn is_any_block(&self) -> bool {
        self.is_block || self.is_buffer_block
    }
}

/// A narrow number that a shader may store without being able to compute with it.
pub struct Narrow {
    holds: u16,
    pub width: u32,
    /// The capability that allows computing with it.
    pub capability: u32,
    pub usage: &'static str,
}

static NARROW: [Narrow; 3] = [
    Narrow { holds: holds::INT8, width: 8, capability: Capability::Int8, usage: "on 8-bit integers" },
    Narrow { holds: holds::INT16, width: 16, capability: Capability::Int16, usage: "on 16-bit integers" },
    Narrow { holds: holds::HALF, width: 16, capability: Capability::Float16, usage: "on 16-bit floats" },
];

impl Context<'_> {
    /// The narrow numbers in a type that the module lacks the capability to compute with.
    pub fn storage_only(&self, shape: &Shape) -> impl Iterator<Item = &'static Narrow> {
        NARROW.iter().filter(|narrow| {
            shape.holds(narrow.holds) && !self.ledger.grants(Requirement::Capability(narrow.capability))
        })
    }

    /// Whether two types have as many components, as far as can be told before specialization.
    #[inline]
    pub fn lanes_agree(&self, a: Id, b: Id) -> bool {
        let (first, second) = (self.shape(a), self.shape(b));
        match (first.form, second.form) {
            (form::COOPERATIVE, form::COOPERATIVE) => self.cooperative_shapes_agree(a, b),
            (form::VECTOR, form::VECTOR) if first.count == 0 || second.count == 0 => true,
            _ => first.count == second.count && first.count != 0,
        }
    }

    /// Whether two types are one, or may turn out so once specialization constants have their values.
    #[inline]
    pub fn types_agree(&self, a: Id, b: Id) -> bool {
        a == b
            || matches!(
                self.module.opcode(a),
                opcodes!(TypeCooperativeMatrixKHR | TypeCooperativeMatrixNV | TypeVectorIdEXT)
            ) && self.module.opcode(a) == self.module.opcode(b)
                && self.shape(a).component == self.shape(b).component
                && self.lanes_agree(a, b)
    }

    /// The element type of an array of either kind, or else the type itself.
    pub fn without_array(&self, ty: Id) -> Id {
        match self.module.ty(ty) {
            Type::Array { element, .. } | Type::RuntimeArray { element } => element,
            _ => ty,
        }
    }
}
