//! Type declarations, read as values to match on.

use super::{Id, Module};
use crate::grammar::Opcode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type<'m> {
    Void,
    Bool,
    Int {
        width: u32,
        signed: bool,
    },
    Float {
        width: u32,
        encoding: Option<u32>,
    },
    Vector {
        element: Id,
        count: u32,
    },
    Matrix {
        column: Id,
        count: u32,
    },
    /// `length` is a constant or a specialization constant.
    Array {
        element: Id,
        length: Id,
    },
    RuntimeArray {
        element: Id,
    },
    Struct {
        members: &'m [Id],
    },
    /// An untyped pointer has [`Id::NONE`] for its pointee.
    Pointer {
        storage: u32,
        pointee: Id,
    },
    Function {
        result: Id,
        parameters: &'m [Id],
    },
    Image(Image),
    Sampler,
    SampledImage {
        image: Id,
    },
    /// Any other type: read its operands from the op.
    Other(Opcode),
    NotAType,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Image {
    pub sampled_type: Id,
    pub dim: u32,
    pub depth: u32,
    pub arrayed: u32,
    pub multisampled: u32,
    pub sampled: u32,
    pub format: u32,
    pub access: Option<u32>,
}

impl Module {
    /// What type an id declares.
    #[inline]
    pub fn ty(&self, id: Id) -> Type<'_> {
        let (words, ids) = (self.words(id), self.ids(id));
        match self.opcode(id) {
            Opcode::TypeVoid => Type::Void,
            Opcode::TypeBool => Type::Bool,
            Opcode::TypeInt => Type::Int { width: words[0], signed: words[1] != 0 },
            Opcode::TypeFloat => Type::Float { width: words[0], encoding: words.get(1).copied() },
            Opcode::TypeVector => Type::Vector { element: ids[0], count: words[1] },
            Opcode::TypeMatrix => Type::Matrix { column: ids[0], count: words[1] },
            Opcode::TypeArray => Type::Array { element: ids[0], length: ids[1] },
            Opcode::TypeRuntimeArray => Type::RuntimeArray { element: ids[0] },
            Opcode::TypeStruct => Type::Struct { members: ids },
            Opcode::TypePointer => Type::Pointer { storage: words[0], pointee: ids[1] },
            Opcode::TypeUntypedPointerKHR => Type::Pointer { storage: words[0], pointee: Id::NONE },
            Opcode::TypeFunction => Type::Function { result: ids[0], parameters: &ids[1..] },
            Opcode::TypeImage => Type::Image(Image {
                sampled_type: ids[0],
                dim: words[1],
                depth: words[2],
                arrayed: words[3],
                multisampled: words[4],
                sampled: words[5],
                format: words[6],
                access: words.get(7).copied(),
            }),
            Opcode::TypeSampler => Type::Sampler,
            Opcode::TypeSampledImage => Type::SampledImage { image: ids[0] },
            opcode if opcode.is_type() => Type::Other(opcode),
            _ => Type::NotAType,
        }
    }

    /// The type of a value.
    #[inline]
    pub fn value_type(&self, value: Id) -> Type<'_> {
        self.ty(self.type_of(value))
    }

    /// A vector's element type and count; any other type, and 1.
    #[inline]
    pub fn lanes(&self, ty: Id) -> (Id, u32) {
        match self.ty(ty) {
            Type::Vector { element, count } => (element, count),
            _ => (ty, 1),
        }
    }

    /// The storage class and the pointee of a pointer type.
    #[inline]
    pub fn pointer(&self, ty: Id) -> Option<(u32, Id)> {
        match (self.opcode(ty), self.words(ty)) {
            (Opcode::TypePointer, &[storage, pointee]) => Some((storage, Id(pointee))),
            (Opcode::TypeUntypedPointerKHR, &[storage]) => Some((storage, Id::NONE)),
            _ => None,
        }
    }

    /// The type of a composite's part. Only a struct's index is checked against its size.
    pub fn part_type(&self, composite: Id, index: u32) -> Option<Id> {
        match self.ty(composite) {
            Type::Vector { element, .. } | Type::Array { element, .. } | Type::RuntimeArray { element } => {
                Some(element)
            }
            Type::Matrix { column, .. } => Some(column),
            Type::Struct { members } => members.get(index as usize).copied(),
            Type::Other(
                Opcode::TypeCooperativeMatrixKHR
                | Opcode::TypeCooperativeMatrixNV
                | Opcode::TypeVectorIdEXT
                | Opcode::TypeNodePayloadArrayAMDX,
            ) => Some(self.ids(composite)[0]),
            _ => None,
        }
    }

    /// How many parts a composite has, where no specialization can change that.
    pub fn part_count(&self, composite: Id) -> Option<u64> {
        match self.ty(composite) {
            Type::Vector { count, .. } | Type::Matrix { count, .. } => Some(count.into()),
            Type::Array { length, .. } => self.integer_constant(length),
            Type::Struct { members } => Some(members.len() as u64),
            Type::Other(Opcode::TypeVectorIdEXT) => self.integer_constant(self.ids(composite)[1]),
            _ => None,
        }
    }
}

impl Opcode {
    /// Whether a module may declare two types of this opcode with the same operands.
    pub fn may_repeat_as_type(self) -> bool {
        matches!(
            self,
            Opcode::TypeStruct
                | Opcode::TypeArray
                | Opcode::TypeRuntimeArray
                | Opcode::TypePointer
                | Opcode::TypeUntypedPointerKHR
                | Opcode::TypeNodePayloadArrayAMDX
        )
    }
}
