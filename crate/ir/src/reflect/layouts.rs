//! Lays out all of a module's types, each once and after its parts.

use foldhash::HashMap;

use super::layout::align;
use super::{Layout, Member, ScalarType, Shape};
use crate::grammar::spv::{AddressingModel, Decoration};
use crate::ir::{Id, Module, Type};

/// The layouts of one module's types.
#[derive(Clone, Default)]
pub struct Layouts {
    aggregates: HashMap<Id, Layout>,
    blocks: HashMap<Id, u32>,
}

/// What a struct member's decorations say of the matrices in it.
#[derive(Clone, Copy, Default, PartialEq)]
struct MatrixOrder {
    stride: Option<u32>,
    row_major: bool,
}

impl Layouts {
    pub fn new(module: &Module) -> Layouts {
        let mut layouts = Layouts::default();
        for &ty in &module.declarations {
            let layout = match module.ty(ty) {
                Type::Array { element, .. } | Type::RuntimeArray { element } => {
                    array(module, ty, layouts.of(module, element))
                }
                Type::Struct { members } => layouts.structure(module, ty, members),
                _ => continue,
            };
            layouts.aggregates.insert(ty, layout);
            let block = module.decorations(ty).find(|it| matches!(it.0, Decoration::Block | Decoration::BufferBlock));
            layouts.blocks.extend(block.map(|(decoration, _)| (ty, decoration)));
        }
        layouts
    }

    pub fn of(&self, module: &Module, ty: Id) -> Layout {
        let known = self.aggregates.get(&ty).cloned().or_else(|| numbers(module, ty, MatrixOrder::default()));
        known.unwrap_or_else(|| Layout::new(0, 1, Shape::Opaque { name: module.opcode(ty).name() }))
    }

    /// A struct's `Block` or `BufferBlock` decoration, without a search through those of its members.
    pub fn block_decoration(&self, ty: Id) -> Option<u32> {
        self.blocks.get(&ty).copied()
    }

    fn structure(&self, module: &Module, ty: Id, types: &[Id]) -> Layout {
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
            let mut layout = self.of(module, member);
            if order != MatrixOrder::default() {
                layout = reordered(module, member, &layout, order).unwrap_or(layout);
            }
            let own_alignment = if is_packed { 1 } else { layout.alignment };
            let offset = offset.unwrap_or(align(end, own_alignment));
            // In OpenCL C a three-lane vector takes the room of four.
            let is_padded = !is_explicit && matches!(layout.shape, Shape::Vector { .. });
            end = end.max(offset.saturating_add(if is_padded { layout.alignment } else { layout.size }));
            alignment = alignment.max(own_alignment);
            members.push(Member { name, offset, layout });
        }
        let size = if is_explicit { end } else { align(end, alignment) };
        Layout::new(size, alignment, Shape::Struct { name: super::name_of(module, ty), members: members.into() })
    }
}

fn array(module: &Module, ty: Id, element: Layout) -> Layout {
    let length = module.ids(ty).get(1).map(|&length| module.scalar_value(length).map_or(1, |(_, bits)| bits));
    let length = length.map(|length| length.try_into().unwrap_or(u32::MAX));
    Layout::array(element, length, module.decoration_value(ty, Decoration::ArrayStride))
}

/// The layout of a matrix, or of arrays around one, in a member that has its own order.
fn reordered(module: &Module, ty: Id, layout: &Layout, order: MatrixOrder) -> Option<Layout> {
    match &layout.shape {
        Shape::Matrix { .. } => numbers(module, ty, order),
        Shape::Array { element, .. } => Some(array(module, ty, reordered(module, module.ids(ty)[0], element, order)?)),
        _ => None,
    }
}

/// The layout of a scalar, a vector, a matrix or a pointer.
fn numbers(module: &Module, ty: Id, MatrixOrder { stride, row_major }: MatrixOrder) -> Option<Layout> {
    let scalar_in = |ty| ScalarType::of(module.scalar(module.lanes(ty).0)?);
    Some(match module.ty(ty) {
        Type::Vector { count, .. } => Layout::vector(scalar_in(ty)?, count),
        Type::Matrix { column, count: columns } => {
            let (scalar, rows) = (scalar_in(column)?, module.lanes(column).1);
            let (lines, line_length) = if row_major { (rows, columns) } else { (columns, rows) };
            let alignment = Layout::vector(scalar, line_length).alignment;
            let stride = stride.unwrap_or(alignment);
            Layout::new(
                stride.saturating_mul(lines),
                alignment,
                Shape::Matrix { scalar, columns, rows, stride, row_major },
            )
        }
        Type::Pointer { .. } => {
            let is_narrow = module.models().is_some_and(|models| models.0 == AddressingModel::Physical32);
            let scalar = if is_narrow { ScalarType::U32 } else { ScalarType::U64 };
            Layout::new(scalar.bytes(), scalar.bytes(), Shape::Pointer { scalar })
        }
        _ => Layout::scalar(scalar_in(ty)?),
    })
}
