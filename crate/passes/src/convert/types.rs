//! MLIR's types, and the SPIR-V types that stand for them.

use std::fmt;
use std::rc::Rc;

use spvlab_ir::grammar::spv::StorageClass;
use spvlab_ir::grammar::{Kind, Opcode};
use spvlab_ir::ir::{Id, Operands, Scalar};
use spvlab_ir::text::tokens::{Outcome, error, float_keyword, scalar_named};

use super::Converter;
use crate::attributes::{read_enumerant, read_u32};
use crate::layout::holds_blocks;

/// A scalar, or a vector of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Number {
    pub scalar: Scalar,
    /// An `index` has 32 bits, as it does in MLIR unless asked otherwise.
    pub is_index: bool,
    /// A vector of one lane becomes a scalar.
    pub lanes: Option<u32>,
}

impl Number {
    pub const BOOL: Number = Number { scalar: Scalar::Bool, is_index: false, lanes: None };
    pub const I32: Number = Number { scalar: Scalar::U32, ..Number::BOOL };
    pub const INDEX: Number = Number { is_index: true, ..Number::I32 };

    pub fn count(self) -> u32 {
        self.lanes.unwrap_or(1)
    }

    pub fn element(self) -> Number {
        Number { lanes: None, ..self }
    }

    /// The same shape, of another scalar.
    pub fn of(self, scalar: Scalar) -> Number {
        Number { scalar, is_index: false, ..self }
    }

    pub fn is_float(self) -> bool {
        matches!(self.scalar, Scalar::Float(_))
    }
}

#[derive(PartialEq, Eq)]
pub struct MemRef {
    pub shape: Vec<u32>,
    pub element: Number,
    pub strides: Vec<u32>,
    pub offset: u32,
    /// How many elements it spans.
    pub length: u32,
    /// Whether the first size is `?`, and the host's to choose. It counts as 1 in `shape` and `length`.
    pub is_dynamic: bool,
    pub storage: u32,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Type {
    Number(Number),
    MemRef(Rc<MemRef>),
}

impl From<Number> for Type {
    fn from(number: Number) -> Type {
        Type::Number(number)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.lanes, self.scalar) {
            (Some(lanes), _) => write!(f, "vector<{lanes}x{}>", self.element()),
            _ if self.is_index => f.write_str("index"),
            (_, Scalar::Float(format)) => f.write_str(float_keyword(format)),
            (_, scalar) => write!(f, "i{}", scalar.width()),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Type::Number(number) => number.fmt(f),
            Type::MemRef(memref) => {
                let sizes = memref.shape.iter().skip(memref.is_dynamic.into()).map(|size| format!("{size}x"));
                let shape: String = memref.is_dynamic.then(|| "?x".into()).into_iter().chain(sizes).collect();
                write!(f, "memref<{shape}{}> in {}", memref.element, Kind::StorageClass.name_of(memref.storage))
            }
        }
    }
}

impl Converter<'_> {
    pub(super) fn ty(&mut self) -> Outcome<Type> {
        match self.lex.peek_word() {
            _ if self.lex.peek() == b'!' && self.aliases.contains_key({ self.lex }.name()?) => {
                self.through_alias(Self::ty)
            }
            "memref" => self.memref_type().map(Type::MemRef),
            _ => self.number_type().map(Type::Number),
        }
    }

    /// One type, or any number in parentheses.
    pub(super) fn types(&mut self) -> Outcome<Vec<Type>> {
        if self.lex.peek() == b'(' { self.enclosed(*b"()", Self::ty) } else { Ok(vec![self.ty()?]) }
    }

    /// `(i32, f32) -> i32`
    pub(super) fn signature(&mut self) -> Outcome<(Vec<Type>, Vec<Type>)> {
        Ok((self.enclosed(*b"()", Self::ty)?, self.lex.expect_text("->").and_then(|()| self.types())?))
    }

    /// The type after an op's operands and its colon.
    pub(super) fn trailing_type(&mut self) -> Outcome<Number> {
        self.skip_hints()?;
        self.lex.expect(b':').and_then(|()| self.number_type())
    }

    pub(super) fn number_type(&mut self) -> Outcome<Number> {
        let start = self.lex.at;
        if self.lex.peek() == b'!' && !{ self.lex }.name()?.contains('.') {
            return self.through_alias(Self::number_type);
        }
        if !self.lex.eat_text("vector") {
            return self.scalar_type();
        }
        self.lex.expect(b'<')?;
        let (shape, element) = (self.shape()?, self.scalar_type()?);
        self.lex.expect(b'>')?;
        match shape[..] {
            [lanes @ (1..=4 | 8 | 16)] => Ok(Number { lanes: Some(lanes), ..element }),
            _ => Err(error(
                self.lex.since(start),
                "a vector in SPIR-V has one dimension, of 2, 3 or 4 lanes, or of 8 or 16 in OpenCL",
            )),
        }
    }

    fn scalar_type(&mut self) -> Outcome<Number> {
        if self.lex.eat_text("index") {
            return Ok(Number::INDEX);
        }
        let word = self.lex.peek_word();
        let scalar = scalar_named(word)
            .filter(|scalar| !word.starts_with(['s', 'u']) && [1, 8, 16, 32, 64].contains(&scalar.width()));
        let scalar = scalar
            .ok_or_else(|| self.lex.unexpected("a type that SPIR-V has: `index`, `i1`, `i8` to `i64`, or a float"))?;
        self.lex.word("a type").map(|_| Number::BOOL.of(scalar))
    }

    fn shape(&mut self) -> Outcome<Vec<u32>> {
        let mut shape = Vec::new();
        while self.lex.peek().is_ascii_digit() {
            shape.push(self.lex.dimension()?);
        }
        match self.lex.peek() {
            b'?' | b'*' | b'[' => Err(self.lex.unexpected("a number, since only a memref's first size can be dynamic")),
            _ => Ok(shape),
        }
    }

    pub(super) fn memref_type(&mut self) -> Outcome<Rc<MemRef>> {
        if self.lex.peek() == b'!' && !{ self.lex }.name()?.contains('.') {
            return self.through_alias(Self::memref_type);
        }
        let start = self.lex.at;
        self.lex.expect_text("memref<")?;
        let is_dynamic = self.lex.eat(b'?');
        let first = is_dynamic.then(|| self.lex.expect(b'x').map(|()| 1)).transpose()?;
        let (shape, element) = ([first.as_slice(), &self.shape()?].concat(), self.number_type()?);
        let mut strides: Vec<u32> = shape
            .iter()
            .rev()
            .scan(1u32, |next, &size| Some(std::mem::replace(next, next.saturating_mul(size))))
            .collect();
        strides.reverse();
        let (mut offset, mut storage) = (0, self.numbered_space(0).expect("the default"));
        while self.lex.eat(b',') {
            if self.lex.eat_text("strided") {
                self.lex.expect(b'<')?;
                strides = self.enclosed(*b"[]", |c| read_u32(&mut c.lex))?;
                offset = if self.lex.eat(b',') {
                    self.lex.expect_text("offset:").and_then(|()| read_u32(&mut self.lex))?
                } else {
                    0
                };
                self.lex.expect(b'>')?;
            } else {
                storage = self.through_alias(Self::memory_space)?;
            }
        }
        self.lex.expect(b'>')?;
        let reach =
            |length: u32, (&size, &stride): (&u32, &u32)| length.checked_add(size.checked_sub(1)?.checked_mul(stride)?);
        let length = offset.checked_add(1).and_then(|first| shape.iter().zip(&strides).try_fold(first, reach));
        let lacking = spvlab_ir::verify::narrow_buffer_capability(storage, element.scalar.width())
            .filter(|&capability| !self.allows(capability));
        let why = match (length.filter(|&length| length <= i32::MAX as u32), lacking) {
            _ if strides.len() != shape.len() => "a memref needs one stride for each dimension".into(),
            _ if element.scalar == Scalar::Bool
                && (holds_blocks(storage) || storage == StorageClass::CrossWorkgroup) =>
            {
                "a buffer cannot hold `i1`, which has no size: use `i32`".into()
            }
            _ if is_dynamic && !matches!(storage, StorageClass::StorageBuffer | StorageClass::CrossWorkgroup) => {
                "only a memref in a storage buffer or in global memory can have a dynamic size".into()
            }
            (None, _) => "a memref must have at least one element, and fewer than 2^31".into(),
            (_, Some(capability)) => {
                format!(
                    "a buffer of {element} needs capability {}, which the `spirv.target_env` does not have",
                    Kind::Capability.name_of(capability)
                )
            }
            (Some(length), None) => {
                return Ok(Rc::new(MemRef { shape, element, strides, offset, length, is_dynamic, storage }));
            }
        };
        Err(error(self.lex.since(start), why))
    }

    fn memory_space(&mut self) -> Outcome<u32> {
        let start = self.lex.at;
        let storage = if self.lex.eat_text("#spirv.storage_class") {
            self.lex.expect(b'<').and_then(|()| read_enumerant(&mut self.lex, Kind::StorageClass))?
        } else if self.lex.eat_text("#gpu.address_space") {
            self.lex.expect(b'<')?;
            let number = self.keyword("an address space", &[("global", 0), ("workgroup", 3), ("private", 6)])?;
            self.numbered_space(number).expect("listed")
        } else {
            let number = read_u32(&mut self.lex).map_err(|_| self.lex.unexpected("a memory space or `strided<…>`"))?;
            self.lex.eat(b':').then(|| self.scalar_type()).transpose()?;
            return self
                .numbered_space(number)
                .ok_or_else(|| error(self.lex.since(start), "this memory space has no storage class for the target"));
        };
        self.lex.expect(b'>').map(|()| storage)
    }

    /// The storage classes that MLIR's `--map-memref-spirv-storage-class` gives.
    fn numbered_space(&self, number: u32) -> Option<u32> {
        Some(match (number, self.is_kernel) {
            (0, false) => StorageClass::StorageBuffer,
            (0, true) => StorageClass::CrossWorkgroup,
            (1, true) => StorageClass::Generic,
            (3, _) => StorageClass::Workgroup,
            (4, false) => StorageClass::Uniform,
            (4, true) => StorageClass::UniformConstant,
            (5, false) => StorageClass::Private,
            (6, _) => StorageClass::Function,
            (7, false) => StorageClass::PushConstant,
            _ => return None,
        })
    }

    /// Gives a shared type or constant the place of its first use.
    pub(super) fn first_seen(&mut self, id: Id) -> Id {
        if self.b.module.position(id) == 0 {
            self.b.module.set_position(id, self.b.position);
        }
        id
    }

    pub(super) fn lower_number(&mut self, number: Number) -> Id {
        let scalar = self.b.module.scalar_type(number.scalar);
        self.first_seen(scalar);
        let ty = self.b.module.vector_type(scalar, number.count());
        self.first_seen(ty)
    }

    pub(super) fn lower_type(&mut self, ty: &Type) -> Id {
        match ty {
            Type::Number(number) => self.lower_number(*number),
            Type::MemRef(memref) => {
                let pointee = self.pointee(memref, memref.storage);
                let pointer = self.b.module.pointer_type(memref.storage, pointee);
                self.first_seen(pointer)
            }
        }
    }

    /// A memref is a flat array, which in a shader's buffer lies in a struct. OpenCL has no runtime arrays, so there a
    /// dynamic one is a pointer to its first element.
    pub(super) fn pointee(&mut self, memref: &MemRef, storage: u32) -> Id {
        let element = self.lower_number(memref.element);
        let (opcode, length) = match memref.is_dynamic {
            true if !holds_blocks(storage) => return element,
            true => (Opcode::TypeRuntimeArray, None),
            false => (Opcode::TypeArray, Some(self.b.module.u32_constant(memref.length))),
        };
        let mut ty = self.b.module.intern(opcode, Id::NONE, &Operands::of_ids([element].into_iter().chain(length)));
        self.first_seen(ty);
        if holds_blocks(storage) {
            ty = self.b.module.intern(Opcode::TypeStruct, Id::NONE, &Operands::of_ids([ty]));
        }
        self.first_seen(ty)
    }

    /// The constant with these bits in its lanes; in every lane, if there is one value.
    pub(super) fn lanes_constant(&mut self, ty: Number, bits: &[u64]) -> Id {
        let lowered = self.lower_number(ty);
        let lanes =
            bits.iter().cycle().take(ty.count() as usize).map(|&bits| self.b.module.scalar_constant(ty.scalar, bits));
        match lanes.collect::<Vec<_>>() {
            lanes if lanes.len() == 1 => lanes[0],
            lanes => self.b.module.intern(Opcode::ConstantComposite, lowered, &Operands::of_ids(lanes)),
        }
    }

    /// A constant of any type with this value in every lane.
    pub(super) fn splat(&mut self, ty: Number, value: impl Into<f64>) -> Id {
        let bits = if let Scalar::Float(format) = ty.scalar {
            format.encode(value.into())
        } else {
            value.into() as i64 as u64
        };
        self.lanes_constant(ty, &[ty.scalar.truncate(bits)])
    }

    pub(super) fn emit(&mut self, opcode: Opcode, ty: Number, operands: &[Id]) -> Id {
        let ty = self.lower_number(ty);
        self.b.op(opcode, ty, operands)
    }

    /// An op that gives a truth value for each lane of `ty`.
    pub(super) fn test(&mut self, opcode: Opcode, ty: Number, operands: &[Id]) -> Id {
        self.emit(opcode, ty.of(Scalar::Bool), operands)
    }
}
