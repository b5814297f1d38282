//! Finds or makes a type, constant, string or import, so that asking twice gives one id.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::{Id, Module, Operands, Scalar};
use crate::grammar::{Kind, Opcode};

/// Filled on first use, so that a module which is only read and printed never pays for it.
#[derive(Clone, Default)]
pub(super) struct Table {
    entries: HashTable<(u64, Id)>,
    hasher: RandomState,
    is_filled: bool,
}

impl Opcode {
    /// Whether two ops of this opcode with the same type and operands can stand for each other.
    pub fn is_internable(self) -> bool {
        matches!(self, Opcode::String | Opcode::ExtInstImport | Opcode::Undef)
            || self.is_type()
            || self.is_constant() && !self.is_spec_constant()
    }

    /// SPIR-V allows only one such type, so a name or a decoration cannot set it apart.
    fn is_unique_type(self) -> bool {
        self.is_type() && !self.may_repeat_as_type()
    }
}

impl Module {
    /// The annotations that tell a declaration from others like it, without their target.
    fn telling_annotations(&self, id: Id) -> impl Iterator<Item = (Opcode, &[u32])> {
        let tells = self.is_annotated(id) && !self.opcode(id).is_unique_type();
        self.annotations(if tells { id } else { Id::NONE }).map(|id| (self.opcode(id), &self.words(id)[1..]))
    }

    fn hash_of(&self, opcode: Opcode, ty: Id, words: &[u32], annotated_like: Id) -> u64 {
        let mut hasher = self.interned.hasher.build_hasher();
        (opcode, ty, words).hash(&mut hasher);
        self.telling_annotations(annotated_like).for_each(|annotation| annotation.hash(&mut hasher));
        hasher.finish()
    }

    /// The declaration with these parts, or else their hash.
    fn look_up(&self, opcode: Opcode, ty: Id, words: &[u32], annotated_like: Id) -> Result<Id, u64> {
        let hash = self.hash_of(opcode, ty, words, annotated_like);
        let matches = |&(_, id): &(u64, Id)| {
            (self.opcode(id), self.type_of(id), self.words(id)) == (opcode, ty, words)
                && self.telling_annotations(id).eq(self.telling_annotations(annotated_like))
        };
        self.interned.entries.find(hash, matches).map(|&(_, id)| id).ok_or(hash)
    }

    fn twin_of(&mut self, id: Id) -> Result<Id, u64> {
        self.fill_table();
        self.look_up(self.opcode(id), self.type_of(id), self.words(id), id)
    }

    fn remember(&mut self, hash: u64, id: Id) {
        self.interned.entries.insert_unique(hash, (hash, id), |&(hash, _)| hash);
    }

    /// What is pushed on a list after this is left out of interning.
    pub fn fill_table(&mut self) {
        if !std::mem::replace(&mut self.interned.is_filled, true) {
            for id in self.module_level_ops().filter(|&id| self.opcode(id).is_internable()).collect::<Vec<_>>() {
                if let Err(hash) = self.twin_of(id) {
                    self.remember(hash, id);
                }
            }
        }
    }

    /// Call this after removing, changing or annotating declarations, so that interning sees them as they now are.
    pub fn forget_interned(&mut self) {
        self.interned = Table::default();
    }

    /// The declaration with these parts and no annotations. If there is none, it is added at the end of its section.
    pub fn intern(&mut self, opcode: Opcode, ty: Id, operands: &Operands) -> Id {
        self.fill_table();
        self.look_up(opcode, ty, operands.words(), Id::NONE).unwrap_or_else(|hash| {
            let id = self.add(opcode, ty, operands);
            self.remember(hash, id);
            self.section_for(opcode).push(id);
            id
        })
    }

    /// Given an annotated op that is in no list, returns its equal if the module has one, or else declares it.
    pub fn intern_op(&mut self, id: Id) -> Id {
        match self.twin_of(id) {
            Ok(twin) => {
                if self.opcode(id).is_unique_type() {
                    self.copy_annotations(id, twin);
                }
                twin
            }
            Err(hash) => {
                self.remember(hash, id);
                self.section_for(self.opcode(id)).push(id);
                id
            }
        }
    }

    pub fn void_type(&mut self) -> Id {
        self.intern(Opcode::TypeVoid, Id::NONE, &Operands::new())
    }

    pub fn scalar_type(&mut self, scalar: Scalar) -> Id {
        let mut operands = Operands::new();
        let opcode = match scalar {
            Scalar::Bool => Opcode::TypeBool,
            Scalar::Int { width, signed } => {
                operands.literal(width).literal(signed.into());
                Opcode::TypeInt
            }
            Scalar::Float(format) => {
                let (width, encoding) = format.width_and_encoding();
                operands.literal(width);
                if let Some(encoding) = encoding {
                    operands.push(Kind::FPEncoding, encoding);
                }
                Opcode::TypeFloat
            }
        };
        self.intern(opcode, Id::NONE, &operands)
    }

    /// A vector, or the element itself for a count of 1.
    pub fn vector_type(&mut self, element: Id, count: u32) -> Id {
        match count {
            1 => element,
            _ => self.intern(Opcode::TypeVector, Id::NONE, Operands::new().id(element).literal(count)),
        }
    }

    pub fn pointer_type(&mut self, storage: u32, pointee: Id) -> Id {
        self.intern(Opcode::TypePointer, Id::NONE, Operands::new().push(Kind::StorageClass, storage).id(pointee))
    }

    pub fn function_type(&mut self, result: Id, parameters: impl IntoIterator<Item = Id>) -> Id {
        self.intern(Opcode::TypeFunction, Id::NONE, &Operands::of_ids([result].into_iter().chain(parameters)))
    }

    pub fn scalar_constant(&mut self, scalar: Scalar, bits: u64) -> Id {
        let (ty, mut operands) = (self.scalar_type(scalar), Operands::new());
        let opcode = match scalar {
            Scalar::Bool if bits == 0 => Opcode::ConstantFalse,
            Scalar::Bool => Opcode::ConstantTrue,
            _ => {
                operands.number(scalar.literal_bits(bits), scalar.width());
                Opcode::Constant
            }
        };
        self.intern(opcode, ty, &operands)
    }

    pub fn u32_constant(&mut self, value: u32) -> Id {
        self.scalar_constant(Scalar::U32, value.into())
    }

    pub fn import(&mut self, name: &[u8]) -> Id {
        self.intern(Opcode::ExtInstImport, Id::NONE, Operands::new().string(name))
    }

    pub fn string(&mut self, text: &[u8]) -> Id {
        self.intern(Opcode::String, Id::NONE, Operands::new().string(text))
    }
}
