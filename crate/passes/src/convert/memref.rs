//! The `memref` dialect, and the loads and stores of `vector`. A memref is a pointer to a flat array.

use std::rc::Rc;

use spvlab_ir::diagnostic::Span;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::{MemorySemantics, Scope, StorageClass};
use spvlab_ir::ir::Id;
use spvlab_ir::reflect::data_type;
use spvlab_ir::text::tokens::{Outcome, error};

use super::Converter;
use super::types::{MemRef, Number, Type};
use super::values::{Name, Operand, Value};
use crate::attributes::read_u32;
use crate::layout::holds_blocks;
use crate::rewrite::indexed;

/// The kinds of `memref.atomic_rmw` that SPIR-V has, and whether each is on floats.
#[rustfmt::skip]
const ATOMICS: [(&str, (Opcode, Option<bool>)); 12] = [
    ("addi", (Opcode::AtomicIAdd, Some(false))), ("assign", (Opcode::AtomicExchange, None)),
    ("andi", (Opcode::AtomicAnd, Some(false))), ("ori", (Opcode::AtomicOr, Some(false))),
    ("xori", (Opcode::AtomicXor, Some(false))), ("addf", (Opcode::AtomicFAddEXT, Some(true))),
    ("maxs", (Opcode::AtomicSMax, Some(false))), ("maxu", (Opcode::AtomicUMax, Some(false))),
    ("mins", (Opcode::AtomicSMin, Some(false))), ("minu", (Opcode::AtomicUMin, Some(false))),
    ("maxnumf", (Opcode::AtomicFMaxEXT, Some(true))), ("minnumf", (Opcode::AtomicFMinEXT, Some(true))),
];

/// `%memref[%i, %j]`
struct Subscript {
    memref: Operand,
    indices: Vec<Operand>,
    span: Span,
}

/// An element of a memref.
#[derive(Clone, Copy)]
struct Element {
    base: Id,
    index: Id,
    ty: Number,
}

impl Converter<'_> {
    fn subscript(&mut self) -> Outcome<Subscript> {
        let start = self.lex.at;
        let subscript = Subscript {
            memref: self.operand()?,
            indices: self.enclosed(*b"[]", Self::operand)?,
            span: self.lex.since(start),
        };
        self.skip_hints()?;
        self.lex.expect(b':').map(|()| subscript)
    }

    fn element(&mut self, subscript: &Subscript, memref: &Rc<MemRef>) -> Element {
        let base = self.typed(&subscript.memref, Type::MemRef(memref.clone()));
        let indices =
            self.all_typed(&subscript.indices, &vec![Number::INDEX.into(); memref.shape.len()], subscript.span);
        let mut index = (memref.offset > 0).then(|| self.b.module.u32_constant(memref.offset));
        for (Value { id, .. }, &stride) in indices.into_iter().zip(&memref.strides) {
            let stride = (stride != 1).then(|| self.b.module.u32_constant(stride));
            let term = stride.map_or(id, |stride| self.emit(Opcode::IMul, Number::INDEX, &[id, stride]));
            index = Some(index.map_or(term, |sum| self.emit(Opcode::IAdd, Number::INDEX, &[sum, term])));
        }
        Element { base, index: index.unwrap_or_else(|| self.b.module.u32_constant(0)), ty: memref.element }
    }

    fn storage_of(&self, pointer: Id) -> u32 {
        self.b.module.pointer(self.b.module.type_of(pointer)).map_or(StorageClass::Function, |(storage, _)| storage)
    }

    /// The address of the element that lies `further` past this one.
    fn address(&mut self, Element { base, mut index, ty }: Element, further: u32) -> Id {
        if further > 0 {
            let further = self.b.module.u32_constant(further);
            index = self.emit(Opcode::IAdd, Number::INDEX, &[index, further]);
        }
        let (storage, pointee) = (self.storage_of(base), self.lower_number(ty));
        let member = holds_blocks(storage).then(|| self.b.module.u32_constant(0));
        let pointer = self.b.module.pointer_type(storage, pointee);
        self.first_seen(pointer);
        let is_bare = data_type(&self.b.module, base) == pointee;
        self.b.op(
            if is_bare { Opcode::PtrAccessChain } else { Opcode::AccessChain },
            pointer,
            &[Some(base), member, Some(index)].into_iter().flatten().collect::<Vec<_>>(),
        )
    }

    /// The first element that a load or a store touches, and the type that it moves.
    fn access(&mut self, op: Name) -> Outcome<(Element, Number)> {
        let (subscript, memref) = (self.subscript()?, self.memref_type()?);
        let is_vector = op.text.starts_with("vector.");
        let ty = if is_vector { self.lex.expect(b',').and_then(|()| self.vector_type())? } else { memref.element };
        if ty != memref.element
            && (ty.element() != memref.element || memref.strides.last().is_some_and(|&stride| stride != 1))
        {
            return Err(error(
                op.span,
                format!("`{}` of {ty} needs a memref with adjacent {} elements", op.text, ty.element()),
            ));
        }
        Ok((self.element(&subscript, &memref), ty))
    }

    pub(super) fn load(&mut self, op: Name) -> Outcome<Vec<Value>> {
        let (first, ty) = self.access(op)?;
        let load = |at| {
            let address = self.address(first, at);
            self.b.load(address)
        };
        let parts: Vec<Id> = (0..ty.count() / first.ty.count()).map(load).collect();
        Ok(vec![Value::new(self.gather(&parts, ty), ty)])
    }

    pub(super) fn store(&mut self, op: Name) -> Outcome<Vec<Value>> {
        let operand = self.operand()?;
        let (first, ty) = self.lex.expect(b',').and_then(|()| self.access(op))?;
        let value = self.typed(&operand, ty);
        if matches!(
            self.storage_of(first.base),
            StorageClass::Uniform | StorageClass::PushConstant | StorageClass::UniformConstant
        ) {
            return Err(error(op.span, "this memref is in storage that a kernel can only read"));
        }
        for at in 0..ty.count() / first.ty.count() {
            let (part, address) =
                (if ty == first.ty { value } else { self.lane(value, at, ty) }, self.address(first, at));
            self.b.store(address, part);
        }
        Ok(Vec::new())
    }

    pub(super) fn atomic(&mut self, op: Name) -> Outcome<Vec<Value>> {
        let ((opcode, on_floats), operand) = (self.keyword("an atomic operation", &ATOMICS)?, self.operand()?);
        let subscript = self.lex.expect(b',').and_then(|()| self.subscript())?;
        self.lex.expect(b'(').and_then(|()| self.number_type())?;
        let memref = self.lex.expect(b',').and_then(|()| self.memref_type())?;
        self.lex.expect_text(") ->").and_then(|()| self.number_type())?;
        on_floats.map(|on_floats| self.expect_kind(op, memref.element, on_floats)).transpose()?;
        let (element, value) = (self.element(&subscript, &memref), self.typed(&operand, memref.element));
        let (scope, memory) = match self.storage_of(element.base) {
            StorageClass::Workgroup => (Scope::Workgroup, MemorySemantics::WorkgroupMemory),
            StorageClass::StorageBuffer => (Scope::Device, MemorySemantics::UniformMemory),
            StorageClass::CrossWorkgroup => (Scope::Device, MemorySemantics::CrossWorkgroupMemory),
            _ => return Err(error(subscript.span, "an atomic operation needs a buffer or workgroup memory")),
        };
        let [scope, semantics] =
            [scope, MemorySemantics::AcquireRelease | memory].map(|it| self.b.module.u32_constant(it));
        let address = self.address(element, 0);
        Ok(vec![Value::new(self.emit(opcode, element.ty, &[address, scope, semantics, value]), element.ty)])
    }

    pub(super) fn allocate(&mut self, op: Name) -> Outcome<Vec<Value>> {
        self.lex.expect_text("()")?;
        self.skip_hints()?;
        let memref = self.lex.expect(b':').and_then(|()| self.static_memref_type())?;
        let storage = match memref.storage {
            StorageClass::Workgroup | StorageClass::Private => memref.storage,
            StorageClass::Function | StorageClass::StorageBuffer | StorageClass::CrossWorkgroup
                if op.text == "memref.alloca" =>
            {
                StorageClass::Function
            }
            _ => {
                return Err(error(
                    op.span,
                    "a kernel can allocate only workgroup memory, or its own with `memref.alloca`",
                ));
            }
        };
        Ok(vec![self.memory(memref, storage)])
    }

    pub(super) fn static_memref_type(&mut self) -> Outcome<Rc<MemRef>> {
        let (start, memref) = (self.lex.at, self.memref_type()?);
        if memref.is_dynamic {
            return Err(error(self.lex.since(start), "the sizes must be known here, before the kernel runs"));
        }
        Ok(memref)
    }

    /// The same memory, seen through another shape.
    pub(super) fn reinterpret(&mut self, op: Name) -> Outcome<Vec<Value>> {
        let operand = self.operand()?;
        let mut list =
            |before| self.lex.expect_text(before).and_then(|()| self.enclosed(*b"[]", |c| read_u32(&mut c.lex)));
        let given = [list("to offset:")?, list(", sizes:")?, list(", strides:")?];
        self.skip_hints()?;
        let from = self.lex.expect(b':').and_then(|()| self.memref_type())?;
        let to = self.lex.expect_text("to").and_then(|()| self.static_memref_type())?;
        if (from.element, from.storage) != (to.element, to.storage)
            || given != [&[to.offset][..], &to.shape, &to.strides]
        {
            return Err(error(
                op.span,
                "the result must have this offset, these sizes and strides, and the source's elements and space",
            ));
        }
        Ok(vec![Value { id: self.typed(&operand, Type::MemRef(from)), ty: Type::MemRef(to) }])
    }

    /// A new variable for a memref.
    pub(super) fn memory(&mut self, memref: Rc<MemRef>, storage: u32) -> Value {
        let pointee = self.pointee(&memref, storage);
        let id = self.b.variable(storage, pointee);
        self.user_variables.insert(id);
        Value { id, ty: Type::MemRef(memref) }
    }

    /// Workgroup memory lasts as long as its workgroup.
    pub(super) fn deallocate(&mut self) -> Outcome<Vec<Value>> {
        let (operand, memref) = (self.operand()?, self.lex.expect(b':').and_then(|()| self.memref_type())?);
        self.typed(&operand, Type::MemRef(memref));
        Ok(Vec::new())
    }

    pub(super) fn dimension(&mut self) -> Outcome<Vec<Value>> {
        let ([operand, axis], memref) = (self.operands()?, self.lex.expect(b':').and_then(|()| self.memref_type())?);
        let (base, index) = (self.typed(&operand, Type::MemRef(memref.clone())), self.typed(&axis, Number::INDEX));
        if memref.is_dynamic && self.b.module.integer_constant(index) == Some(0) {
            return self.rows(base, &memref, operand.span);
        }
        let size = self.b.module.integer_constant(index).and_then(|index| memref.shape.get(index as usize));
        let size = size.ok_or_else(|| {
            error(axis.span, format!("expected a constant below the memref's rank, {}", memref.shape.len()))
        })?;
        Ok(vec![Value::new(self.splat(Number::INDEX, *size), Number::INDEX)])
    }

    /// A dynamic size: as many rows as the buffer has room for.
    fn rows(&mut self, base: Id, memref: &MemRef, span: Span) -> Outcome<Vec<Value>> {
        if !holds_blocks(memref.storage) {
            return Err(error(span, "an OpenCL kernel cannot ask how long a buffer is: pass that as an argument"));
        }
        if memref.offset > 0 || memref.length != memref.strides[0] {
            return Err(error(
                span,
                "a dynamic size is known only of a memref whose rows follow one another from its start",
            ));
        }
        let (ty, row) = (self.lower_number(Number::INDEX), self.b.module.u32_constant(memref.length));
        let all = self.b.op_with(Opcode::ArrayLength, ty, &indexed(&[base], &[0]));
        let rows = if memref.length == 1 { all } else { self.emit(Opcode::UDiv, Number::INDEX, &[all, row]) };
        Ok(vec![Value::new(rows, Number::INDEX)])
    }
}
