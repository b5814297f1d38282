//! Access chains, loads, stores and casts of pointers.

use spvlab_ir::eval::{Computation, Context, Lane, Rounding};
use spvlab_ir::finding::Finding;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::{CL, Decoration, StorageClass};
use spvlab_ir::ir::{FloatFormat, Id, Scalar, Type};
use spvlab_ir::reflect::{Layout, ScalarType, Shape, matrix_steps};

use super::{Compiled, Compiler, U64};
use crate::cpu::memory::{REGION_STRIDE, scalars_in};
use crate::cpu::program::{Extent, Format, Home, Instruction, Print, Rare, Slot, Stride, Value};

fn bytes_of(scalar: Scalar) -> u8 {
    scalar.width().div_ceil(8) as u8
}

/// An access chain under way. Constant steps add up, and are applied once at the end.
struct Chain {
    to: Slot,
    base: Slot,
    bytes: u64,
}

impl<'p> Compiler<'p> {
    fn lacking_in(&self, shape: &Shape) -> Finding {
        match shape {
            Shape::Opaque { name } => self.lacking_with(&format!("on Op{name}")),
            _ => self.lacking_with(&format!("on {}", Layout::limits())),
        }
    }

    /// The room that a value takes in an array of its like.
    pub(super) fn stride_of(&self, ty: Id) -> u64 {
        let layout = self.prepared.layout(ty);
        u64::from(layout.size).next_multiple_of(if self.program.is_kernel { layout.alignment.into() } else { 1 })
    }

    fn layout_behind(&self, pointer: Id, ty: Id) -> Layout {
        self.program.pointees.get(&pointer).cloned().unwrap_or_else(|| self.prepared.layout(ty))
    }

    pub(super) fn pointee(&self, pointer: Id) -> Id {
        self.module.pointer(self.module.type_of(pointer)).map_or(Id::NONE, |(_, pointee)| pointee)
    }

    /// The distance between what a pointer points to and its neighbours.
    fn element_stride(&self, pointer: Id, ty: Id) -> u64 {
        let declared = self.module.decoration_value(self.module.type_of(pointer), Decoration::ArrayStride);
        declared.map_or_else(|| self.stride_of(ty), u64::from)
    }

    pub(super) fn pointer_op(&mut self, computation: Computation<'p>) -> Compiled<bool> {
        use Opcode as Op;
        let (module, op) = (self.module, self.op);
        match (computation.opcode, computation.operands) {
            (Op::Load, &[pointer, ..]) => self.result().and_then(|to| self.load(to, pointer, module.type_of(op)))?,
            (Op::Store, &[pointer, value, ..]) => {
                self.value(value).and_then(|from| self.store(pointer, from, module.type_of(value)))?
            }
            (Op::CopyMemory, &[to, from, ..]) => {
                let ty = self.pointee(to).some().unwrap_or(self.pointee(from));
                let value = self.temporary(self.program.cell_counts[ty])?;
                self.load(value, from, ty)?;
                self.store(to, value, ty)?;
            }
            (Op::CopyMemorySized, &[to, from, size, ..]) => {
                let (to, from, count, one) =
                    (self.slot(to)?, self.slot(from)?, self.slot(size)?, self.constant(1).slot);
                self.emit_rare(Rare::CopyMemory { to, from, count, bytes: 1, strides: [one; 2], once_per_group: None });
            }
            (Op::AccessChain | Op::InBoundsAccessChain, [base, indices @ ..]) => {
                self.chain(*base, self.pointee(*base), None, indices)?
            }
            (Op::PtrAccessChain | Op::InBoundsPtrAccessChain, [base, element, indices @ ..]) => {
                self.chain(*base, self.pointee(*base), Some(*element), indices)?;
            }
            (Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR, [ty, base, indices @ ..]) => {
                self.chain(*base, *ty, None, indices)?
            }
            (
                Op::UntypedPtrAccessChainKHR | Op::UntypedInBoundsPtrAccessChainKHR,
                [ty, base, element, indices @ ..],
            ) => {
                self.chain(*base, *ty, Some(*element), indices)?;
            }
            (Op::ArrayLength, &[pointer]) => self.array_length(pointer, self.pointee(pointer))?,
            (Op::UntypedArrayLengthKHR, &[ty, pointer]) => self.array_length(pointer, ty)?,
            (Op::SizeOf, &[measured]) => {
                let size = self.stride_of(self.pointee(measured));
                let (to, size) = (self.result()?, self.constant(size));
                self.copy(to.slot, size);
            }
            _ => return self.address_op(computation),
        }
        Ok(true)
    }

    /// Ops that treat pointers as numbers.
    fn address_op(&mut self, computation: Computation<'p>) -> Compiled<bool> {
        let is_pointer = |value: Id| self.module.pointer(self.module.type_of(value)).is_some();
        match (computation.opcode, computation.operands) {
            (Opcode::PtrEqual | Opcode::PtrNotEqual, operands) => {
                let opcode = if computation.opcode == Opcode::PtrEqual { Opcode::IEqual } else { Opcode::INotEqual };
                let (to, operands) = (self.result()?, self.values(operands)?);
                self.compute_core(opcode, U64, to, &operands);
            }
            (Opcode::PtrDiff, operands @ &[first, _]) => {
                let stride = self.element_stride(first, self.pointee(first)).max(1);
                let (to, operands, stride) = (self.result()?, self.values(operands)?, self.constant(stride));
                self.compute_core(Opcode::ISub, U64, to, &operands);
                self.compute_core(Opcode::SDiv, U64, to, &[to, stride]);
                self.compute_core(Opcode::UConvert, self.scalar_of(self.op)?, to, &[to]);
            }
            (Opcode::GenericCastToPtr | Opcode::GenericCastToPtrExplicit, &[from]) => {
                let storage = self.module.pointer(self.module.type_of(self.op)).map_or(0, |(storage, _)| storage);
                let cast = Rare::CastFromGeneric { to: self.result()?.slot, from: self.slot(from)?, storage };
                self.emit_rare(cast);
            }
            (Opcode::Bitcast | Opcode::PtrCastToGeneric | Opcode::ConvertPtrToU | Opcode::ConvertUToPtr, &[from])
                if is_pointer(from) || is_pointer(self.op) =>
            {
                let (gives_pointer, takes_pointer) = (is_pointer(self.op), is_pointer(from));
                match (self.result()?, self.value(from)?) {
                    (to, pointer) if gives_pointer && takes_pointer => self.copy(to.slot, pointer),
                    (to, lanes) if gives_pointer => self.integer_to_pointer(to, lanes, self.scalar_of(from)?),
                    (to, pointer) => self.pointer_to_integer(to, pointer, self.scalar_of(self.op)?)?,
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// A vector holds an address with its lowest bits first.
    fn integer_to_pointer(&mut self, to: Value, lanes: Value, scalar: Scalar) {
        let width = self.constant(scalar.width().into());
        self.copy(to.slot, Value { slot: lanes.slot + lanes.count - 1, count: 1 });
        for slot in (lanes.slot..lanes.slot + lanes.count - 1).rev() {
            self.compute_core(Opcode::ShiftLeftLogical, U64, to, &[to, width]);
            self.compute_core(Opcode::BitwiseOr, U64, to, &[to, Value { slot, count: 1 }]);
        }
        if self.has_narrow_pointers {
            self.emit_rare(Rare::Widen { to: to.slot, from: to.slot });
        }
    }

    fn pointer_to_integer(&mut self, to: Value, pointer: Value, scalar: Scalar) -> Compiled {
        let address = Value { slot: self.address_of(pointer.slot)?, count: 1 };
        for at in 0..to.count {
            let (lane, shift) = (Value { slot: to.slot + at, count: 1 }, self.constant((at * scalar.width()).into()));
            self.compute_core(Opcode::ShiftRightLogical, U64, lane, &[address, shift]);
        }
        self.compute_core(Opcode::UConvert, scalar, to, &[to]);
        Ok(())
    }

    fn address_of(&mut self, pointer: Slot) -> Compiled<Slot> {
        if !self.has_narrow_pointers {
            return Ok(pointer);
        }
        let to = self.temporary(1)?.slot;
        self.emit_rare(Rare::Narrow { to, from: pointer });
        Ok(to)
    }

    fn array_length(&mut self, pointer: Id, structure: Id) -> Compiled {
        let layout = self.prepared.layout(structure);
        let (offset, stride, _) = layout.runtime_array().ok_or_else(|| self.lacking())?;
        let length = Rare::ArrayLength { to: self.result()?.slot, pointer: self.slot(pointer)?, offset, stride };
        self.emit_rare(length);
        Ok(())
    }

    fn step(&mut self, chain: &mut Chain, index: Id, bytes: u64, extent: Extent) -> Compiled {
        let index_type = self.scalar_of(index)?;
        // OpenCL's compilers index past the end of a type on purpose, so there only the whole object has bounds.
        let extent = if self.program.is_kernel { Extent::Any } else { extent };
        let surely_inside = if let Extent::Length(length) = extent { length.into() } else { 1 << 16 };
        match self.module.integer_constant(index).map(|bits| index_type.sign_extend(bits)) {
            Some(known) if (0..surely_inside).contains(&known) => {
                chain.bytes = chain.bytes.wrapping_add(bytes.wrapping_mul(known as u64));
            }
            _ => {
                let (index, stride) = (self.slot(index)?, self.program.strides.len() as u32);
                self.program.strides.push(Stride { bytes, unused_bits: 64 - index_type.width(), extent });
                self.emit(Instruction::Index { to: chain.to, base: chain.base, index, stride });
                chain.base = chain.to;
            }
        }
        Ok(())
    }

    /// How many descriptors one element has, if this is an array of descriptors.
    fn descriptors_in_element(&self, base: Id, array: Id) -> Option<u64> {
        let module = self.module;
        let (mut ty, mut count) =
            (module.part_type(array, 0).filter(|_| module.opcode(array) != Opcode::TypeStruct)?, 1);
        while let Type::Array { element, .. } = module.ty(ty) {
            (ty, count) = (element, module.part_count(ty)?.checked_mul(count)?);
        }
        let is_descriptor = match module.pointer(module.type_of(base))?.0 {
            StorageClass::UniformConstant => {
                matches!(module.ty(ty), Type::Image(_) | Type::Sampler | Type::SampledImage { .. } | Type::Other(_))
            }
            StorageClass::Uniform | StorageClass::StorageBuffer => self.prepared.is_block(ty),
            _ => false,
        };
        is_descriptor.then_some(count)
    }

    fn chain(&mut self, base: Id, mut ty: Id, element: Option<Id>, mut indices: &[Id]) -> Compiled {
        let module = self.module;
        if let Home::Points(slot) = self.program.homes[base] {
            let indices: Vec<u32> = indices.iter().map(|&index| self.number(index)).collect::<Compiled<_>>()?;
            self.program.homes[self.op] = Home::Points(slot + self.cells_before(ty, indices)?);
            return Ok(());
        }
        let mut chain = Chain { to: self.result()?.slot, base: self.slot(base)?, bytes: 0 };
        if let Some(element) = element {
            let stride = self.element_stride(base, ty);
            self.step(&mut chain, element, stride, Extent::Any)?;
        }
        while let (Some(count), [index, rest @ ..]) = (self.descriptors_in_element(base, ty), indices) {
            let length =
                module.part_count(ty).unwrap_or_else(|| self.prepared.bindings_of(base).count() as u64 / count);
            self.step(&mut chain, *index, count * REGION_STRIDE, Extent::Length(length as u32))?;
            (ty, indices) = (module.ids(ty)[0], rest);
        }
        let whole = if ty == self.pointee(base) { self.layout_behind(base, ty) } else { self.prepared.layout(ty) };
        self.walk(&mut chain, &whole, indices)?;
        if chain.bytes != 0 || chain.base != chain.to {
            self.emit(Instruction::Offset { to: chain.to, base: chain.base, bytes: chain.bytes });
        }
        Ok(())
    }

    fn walk(&mut self, chain: &mut Chain, mut layout: &Layout, indices: &[Id]) -> Compiled {
        for (at, &index) in indices.iter().enumerate() {
            layout = match layout.shape {
                Shape::Struct { ref members, .. } => {
                    let member = members.get(self.number(index)? as usize).ok_or_else(|| self.lacking())?;
                    chain.bytes = chain.bytes.wrapping_add(member.offset.into());
                    &member.layout
                }
                Shape::Array { ref element, length, stride } => {
                    self.step(chain, index, stride.into(), length.map_or(Extent::FromZero, Extent::Length))?;
                    element
                }
                Shape::Vector { scalar, count } => {
                    return self.step(chain, index, scalar.bytes().into(), Extent::Length(count));
                }
                Shape::Matrix { scalar, columns, rows, stride, row_major } => {
                    let (across, down) = matrix_steps(scalar, stride, row_major);
                    self.step(chain, index, across.into(), Extent::Length(columns))?;
                    let column = Layout::array(Layout::scalar(scalar), Some(rows), Some(down));
                    return self.walk(chain, &column, &indices[at + 1..]);
                }
                Shape::Opaque { .. } | Shape::TooLarge => return Err(self.lacking_in(&layout.shape)),
                Shape::Scalar { .. } | Shape::Pointer { .. } => return Err(self.lacking()),
            };
        }
        if self.pointee(self.op) != Id::NONE && matches!(layout.shape, Shape::Array { .. } | Shape::Matrix { .. }) {
            self.program.pointees.insert(self.op, layout.clone());
        }
        Ok(())
    }

    /// Each scalar of a value in memory: its cell, its offset, its size, and whether it is a pointer.
    fn parts(&self, value: Value, layout: &Layout) -> Compiled<Vec<(Slot, u32, u8, bool)>> {
        self.check_size(value.count)?;
        let mut parts = Vec::new();
        let mut add = |offset, scalar: ScalarType, is_pointer| {
            parts.push((value.slot + parts.len() as u32, offset, scalar.bytes() as u8, is_pointer))
        };
        scalars_in(layout, 0, &mut add).map_err(|shape| self.lacking_in(shape))?;
        Ok(parts)
    }

    pub(super) fn load(&mut self, to: Value, pointer: Id, ty: Id) -> Compiled {
        let storage = self.module.pointer(self.module.type_of(pointer)).map(|(storage, _)| storage);
        match (self.program.homes[pointer], self.module.ty(ty)) {
            (Home::Points(from), _) => {
                (0..to.count).for_each(|at| self.emit(Instruction::Read { to: to.slot + at, from: from + at }))
            }
            (_, Type::Image(_) | Type::Sampler | Type::SampledImage { .. } | Type::Other(_))
                if storage == Some(StorageClass::UniformConstant) =>
            {
                let from = self.slot(pointer)?;
                (0..to.count).for_each(|at| self.emit(Instruction::Copy { to: to.slot + at, from }));
            }
            _ => {
                let (layout, pointer) = (self.layout_behind(pointer, ty), self.slot(pointer)?);
                self.load_parts(to, pointer, &layout)?;
            }
        }
        Ok(())
    }

    pub(super) fn load_parts(&mut self, to: Value, pointer: Slot, layout: &Layout) -> Compiled {
        for (to, offset, bytes, is_pointer) in self.parts(to, layout)? {
            self.emit(Instruction::Load { to, pointer, offset, bytes });
            if is_pointer && self.has_narrow_pointers {
                self.emit_rare(Rare::Widen { to, from: to });
            }
        }
        Ok(())
    }

    pub(super) fn store(&mut self, pointer: Id, from: Value, ty: Id) -> Compiled {
        if let Home::Points(to) = self.program.homes[pointer] {
            self.copy(to, from);
            return Ok(());
        }
        let (layout, pointer) = (self.layout_behind(pointer, ty), self.slot(pointer)?);
        for (from, offset, bytes, is_pointer) in self.parts(from, &layout)? {
            let from = if is_pointer { self.address_of(from)? } else { from };
            self.emit(Instruction::Store { from, pointer, offset, bytes });
        }
        Ok(())
    }

    /// Stores lanes side by side.
    pub(super) fn store_lanes(&mut self, pointer: Slot, from: Value, scalar: Scalar) {
        let bytes = bytes_of(scalar);
        for at in 0..from.count {
            self.emit(Instruction::Store { from: from.slot + at, pointer, offset: at * u32::from(bytes), bytes });
        }
    }

    pub(super) fn opencl_memory_op(&mut self, number: u32, operands: &[Id], words: &[u32]) -> Compiled<bool> {
        let (data, offset, pointer) = match (number, operands) {
            (CL::prefetch, _) => return Ok(true),
            (CL::printf, [format, arguments @ ..]) => return self.print(*format, arguments).map(|()| true),
            (CL::vloadn | CL::vload_half | CL::vload_halfn | CL::vloada_halfn, &[offset, pointer]) => {
                (self.op, offset, pointer)
            }
            (
                CL::vstoren | CL::vstore_half..=CL::vstore_halfn_r | CL::vstorea_halfn | CL::vstorea_halfn_r,
                &[data, offset, pointer],
            ) => (data, offset, pointer),
            _ => return Ok(false),
        };
        let (value, scalar) = (self.value(data)?, self.scalar_of(data)?);
        let stored = if matches!(number, CL::vloadn | CL::vstoren) { scalar } else { Scalar::Float(FloatFormat::Half) };
        let is_aligned = matches!(number, CL::vloada_halfn | CL::vstorea_halfn | CL::vstorea_halfn_r);
        let (bytes, room) = (bytes_of(stored), if is_aligned { value.count.next_power_of_two() } else { value.count });

        let mut chain = Chain { to: self.temporary(1)?.slot, base: self.slot(pointer)?, bytes: 0 };
        self.step(&mut chain, offset, u64::from(bytes) * u64::from(room), Extent::Any)?;
        self.emit(Instruction::Offset { to: chain.to, base: chain.base, bytes: chain.bytes });
        let lanes = if stored == scalar { value } else { self.temporary(value.count)? };
        let convert = |compiler: &mut Self, to: (Value, Scalar), from: (Value, Scalar), rounding| {
            if let Some(mut lane) = Lane::core(Opcode::FConvert, scalar).filter(|_| stored != scalar) {
                lane.context = Context::new(from.1, from.1, to.1);
                lane.context.rounding = rounding;
                compiler.compute(lane, to.0, &[from.0]);
            }
        };
        if data == self.op {
            for at in 0..lanes.count {
                self.emit(Instruction::Load {
                    to: lanes.slot + at,
                    pointer: chain.to,
                    offset: at * u32::from(bytes),
                    bytes,
                });
            }
            convert(self, (value, scalar), (lanes, stored), None);
        } else {
            convert(self, (lanes, stored), (value, scalar), words.get(3).and_then(|&mode| Rounding::of(mode)));
            self.store_lanes(chain.to, lanes, stored);
        }
        Ok(true)
    }

    pub(super) fn print(&mut self, format: Id, arguments: &[Id]) -> Compiled {
        let format = match self.module.opcode(format) {
            Opcode::String => Format::Given(self.module.string_at(format, 0).0.to_vec()),
            _ => Format::At(self.slot(format)?),
        };
        let arguments =
            arguments.iter().map(|&id| Ok((self.value(id)?, self.scalar_of(id).ok()))).collect::<Compiled<_>>()?;
        self.emit_rare(Rare::Print(Print { format, arguments }));
        self.result().map(drop)
    }
}
