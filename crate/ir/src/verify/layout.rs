//! The explicit layout of buffers, by the scalar rules, which are the loosest that any API accepts.
//!
//! SPIR-V leaves layout to the client API: OpenGL computes offsets itself, and a kernel has none. So these findings
//! don't make a module invalid, only unfit for Vulkan.

use foldhash::HashMap;

use super::context::Context;
use super::inventory::{Inventory, Sort};
use super::op::{Check, Op};
use super::shape::{class, form};
use crate::finding::{Finding, Names};
use crate::grammar::spv::{Decoration, StorageClass};
use crate::ir::{Id, IdMap, Module, Type};
use crate::sort::sort_by_number;

/// What is wrong with the offsets and strides of the types in a valid shader's buffers and push constants.
pub fn block_layout(module: &Module, names: &dyn Names) -> Vec<Finding> {
    let inventory = Inventory::of_declarations(module);
    let context = Context::new(&inventory, names);
    let types =
        || module.declarations.iter().copied().filter(|&id| context.is_shader && context.sort(id) == Sort::Type);
    let mut is_laid_out = IdMap::new(module, false);
    for &id in &module.declarations {
        let pointer = if module.opcode(id).is_variable() { module.type_of(id) } else { id };
        match module.pointer(pointer) {
            Some((StorageClass::PhysicalStorageBuffer, pointee)) => is_laid_out[pointee] = true,
            Some((StorageClass::Uniform | StorageClass::StorageBuffer | StorageClass::PushConstant, pointee))
                if pointer != id =>
            {
                is_laid_out[context.without_array(pointee)] = true;
            }
            Some((StorageClass::Workgroup, pointee)) => is_laid_out[pointee] |= context.shape(pointee).is_block,
            _ => {}
        }
    }
    // Parts are declared before the types that hold them: one sweep down marks them, and one sweep up measures them.
    for id in types().rev() {
        if is_laid_out[id] && module.pointer(id).is_none() {
            module.uses(id).for_each(|part| is_laid_out[part] = true);
        }
    }
    let mut extents = HashMap::default();
    for id in types().filter(|&id| is_laid_out[id]) {
        context.passes(|| measure(&Op::new(&context, id), &extents).map(|extent| _ = extents.insert(id, extent)));
    }
    context.finish().0
}

/// All zero for a type that could not be measured.
#[derive(Clone, Copy, Default)]
struct Extent {
    alignment: u64,
    /// Up to the last byte that is used. The last matrix of an array is left out: its size depends on the member.
    size: u64,
    matrix: Id,
}

impl Extent {
    fn aligns(&self, bytes: u64) -> bool {
        self.alignment == 0 || bytes.is_multiple_of(self.alignment)
    }
}

fn extent_of(ty: Id, extents: &HashMap<Id, Extent>) -> Extent {
    extents.get(&ty).copied().unwrap_or_default()
}

fn measure(op: &Op, extents: &HashMap<Id, Extent>) -> Check<Extent> {
    let shape = op.shape(op.id);
    let alignment = if shape.class == class::POINTER { 8 } else { u64::from(shape.width / 8) };
    match op.module.ty(op.id) {
        Type::Array { element, .. } | Type::RuntimeArray { element } => measure_array(op, extent_of(element, extents)),
        Type::Struct { members } => measure_struct(op, members, extents),
        _ if shape.form == form::MATRIX => Ok(Extent { alignment, size: 0, matrix: op.id }),
        _ => Ok(Extent { alignment, size: alignment * u64::from(shape.count), matrix: Id::NONE }),
    }
}

fn measure_array(op: &Op, element: Extent) -> Check<Extent> {
    ensure!(op, op.shape(op.id).has_stride, "in a buffer needs an ArrayStride");
    let Some(stride) = op.module.decoration_value(op.id, Decoration::ArrayStride).map(u64::from) else {
        return Ok(element);
    };
    let Extent { size, alignment, .. } = element;
    ensure!(op, stride >= size.max(1), "has stride {stride}, but its elements take {size} bytes");
    ensure!(op, element.aligns(stride), "has stride {stride}, but its elements must be aligned to {alignment} bytes");
    let before_last = op.module.part_count(op.id).unwrap_or(1).saturating_sub(1);
    Ok(Extent { size: before_last.saturating_mul(stride).saturating_add(size), ..element })
}

#[derive(Clone, Copy, Default)]
struct Member {
    offset: Option<u64>,
    matrix_stride: Option<u64>,
    is_row_major: Option<bool>,
}

fn measure_struct(op: &Op, types: &[Id], extents: &HashMap<Id, Extent>) -> Check<Extent> {
    let mut members = vec![Member::default(); types.len()];
    for (index, decoration, parameters) in op.module.member_decorations(op.id) {
        let (Some(member), bytes) = (members.get_mut(index as usize), parameters.first().map(|&word| word.into()))
        else {
            continue;
        };
        match decoration {
            Decoration::Offset => member.offset = bytes,
            Decoration::OffsetIdEXT => return Ok(Extent::default()),
            Decoration::MatrixStride => member.matrix_stride = bytes,
            Decoration::RowMajor | Decoration::ColMajor => {
                member.is_row_major = Some(decoration == Decoration::RowMajor)
            }
            _ => {}
        }
    }
    let mut order: Vec<usize> = (0..types.len()).collect();
    sort_by_number(&mut order, |&index| members[index].offset.map_or(0, |offset| offset + 1));
    let (mut whole, mut previous) = (Extent::default(), 0);
    for index in order {
        let (member, extent) = (members[index], extent_of(types[index], extents));
        let Some(offset) = member.offset else {
            return Err(op.fault(None, format_args!("in a buffer needs an Offset on member {index}")));
        };
        ensure!(
            op,
            extent.aligns(offset),
            "has member {index} at offset {offset}, but it must be aligned to {} bytes",
            extent.alignment
        );
        ensure!(op, offset >= whole.size, "has member {index} at offset {offset}, which overlaps member {previous}");
        let size = match op.module.ty(types[index]) {
            Type::RuntimeArray { .. } => u64::MAX,
            _ => extent.size,
        };
        whole.size = offset.saturating_add(size).saturating_add(matrix_size(op, index, member, extent)?);
        (whole.alignment, previous) = (whole.alignment.max(extent.alignment), index);
    }
    Ok(whole)
}

fn matrix_size(op: &Op, index: usize, member: Member, extent: Extent) -> Check<u64> {
    let Some(matrix) = extent.matrix.some().map(|matrix| op.shape(matrix)) else { return Ok(0) };
    let Some((stride, is_row_major)) = member.matrix_stride.zip(member.is_row_major) else {
        return Err(op.fault(None, format_args!("needs a MatrixStride, and RowMajor or ColMajor, on member {index}")));
    };
    let (lines, length) = if is_row_major { (matrix.rows, matrix.count) } else { (matrix.count, matrix.rows) };
    let line = u64::from(length) * extent.alignment;
    ensure!(
        op,
        stride >= line && extent.aligns(stride),
        "has MatrixStride {stride} on member {index}, which needs a multiple of {} from {line} up",
        extent.alignment
    );
    Ok(u64::from(lines.saturating_sub(1)) * stride + line)
}
