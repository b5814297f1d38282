//! Gives the types in buffers the offsets and strides that Vulkan asks for.
//!
//! A type may also be used where it must have no layout, so one that lacks decorations is copied. The pointer types
//! into buffers are redefined to point to the copies, which takes every variable and access chain along. Only a load
//! or a store of a whole composite sees both types; it is converted part by part.

mod accesses;

use foldhash::{HashMap, HashSet};
use spvlab_ir::finding::Finding;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::{Decoration, MemoryModel, StorageClass};
use spvlab_ir::ir::{Id, IdMap, Module, Type};
use spvlab_ir::reflect::without_arrays;

use crate::rewrite::{duplicate, sweep};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Rules {
    /// GLSL's std430.
    Base,
    /// GLSL's std140, for uniform blocks: arrays, structs and matrix columns align to 16 bytes.
    Extended,
}

impl Rules {
    fn aggregate(self, alignment: u64) -> u64 {
        if self == Rules::Extended { alignment.max(16) } else { alignment }
    }
}

/// A type with its layout.
#[derive(Clone, Copy)]
struct Laid {
    ty: Id,
    /// Nothing for a type that cannot be in a buffer, such as a truth value.
    extent: Option<Extent>,
}

#[derive(Clone, Copy)]
struct Extent {
    size: u64,
    alignment: u64,
}

/// Adds the `Offset`, `ArrayStride`, `MatrixStride`, `ColMajor` and `Block` decorations that the types in
/// StorageBuffer, PhysicalStorageBuffer, Uniform and PushConstant storage lack. Those that they have stay.
pub fn decorate_layout(module: &mut Module) -> Result<(), Finding> {
    if module.models().is_none_or(|(_, model)| model == MemoryModel::OpenCL) {
        return Ok(());
    }
    let declarations = module.declarations.clone();
    let is_descriptor_array = mark_blocks(module);
    let has_uniform_block = declarations.iter().any(|&id| {
        let Some((StorageClass::Uniform, pointee)) = module.pointer(id) else { return false };
        module.decoration(without_arrays(module, pointee), Decoration::Block).is_some()
    });
    let rules_of = |storage| match storage {
        StorageClass::Uniform if has_uniform_block => Some(Rules::Extended),
        StorageClass::Uniform | StorageClass::StorageBuffer => Some(Rules::Base),
        StorageClass::PushConstant | StorageClass::PhysicalStorageBuffer => Some(Rules::Base),
        _ => None,
    };
    let mut redefined = Vec::new();
    for rules in [Rules::Base, Rules::Extended] {
        let pointers = declarations.iter().filter_map(|&id| Some((id, module.pointer(id)?)));
        let pointers =
            pointers.filter(|&(_, (storage, pointee))| rules_of(storage) == Some(rules) && pointee != Id::NONE);
        let pointers: Vec<(Id, Id)> = pointers.map(|(id, (_, pointee))| (id, pointee)).collect();
        // Parts come before the types that hold them: one sweep down marks them, and one sweep up lays them out.
        let mut is_needed = IdMap::new(module, false);
        pointers.iter().for_each(|&(_, pointee)| is_needed[pointee] = true);
        for &id in declarations.iter().rev() {
            if is_needed[id] && module.opcode(id).is_type() && module.pointer(id).is_none() {
                module.uses(id).for_each(|part| is_needed[part] = true);
            }
        }
        let mut layouter = Layouter { module, rules, laid: HashMap::default(), widest: HashMap::default() };
        let types = declarations.iter().copied().filter(|&id| is_needed[id]);
        types.clone().for_each(|id| layouter.note_matrices(id));
        types.into_iter().try_for_each(|id| layouter.lay_out(id, is_descriptor_array[id]))?;
        redefined.extend(pointers.iter().map(|&(id, pointee)| (id, layouter.part(pointee).ty)));
    }
    redefined.retain(|&(pointer, pointee)| module.ids(pointer)[1] != pointee);
    if redefined.is_empty() {
        return Ok(());
    }
    redefined.into_iter().for_each(|(pointer, pointee)| module.set_word(pointer, 1, pointee.0));
    module.forget_interned();
    module.order_declarations();
    accesses::convert_accesses(module)?;
    sweep::tidy(module);
    Ok(())
}

/// Whether the variables of a storage class are buffers that a shader's host binds.
pub(crate) fn holds_blocks(storage: u32) -> bool {
    matches!(storage, StorageClass::StorageBuffer | StorageClass::Uniform | StorageClass::PushConstant)
}

/// Makes the struct of each buffer variable a block. Returns the arrays of blocks, which have no stride.
fn mark_blocks(module: &mut Module) -> IdMap<bool> {
    let (mut is_member, mut is_descriptor_array) = (IdMap::new(module, false), IdMap::new(module, false));
    for &id in module.declarations.iter().filter(|&&id| module.opcode(id) == Opcode::TypeStruct) {
        module.uses(id).for_each(|member| is_member[without_arrays(module, member)] = true);
    }
    let is_declared_block =
        |&ty: &Id| module.decorations(ty).any(|it| matches!(it.0, Decoration::Block | Decoration::BufferBlock));
    let mut blocks: HashSet<Id> = module.declarations.iter().copied().filter(is_declared_block).collect();
    for id in module.declarations.clone() {
        let (Opcode::Variable, Some((storage, pointee))) = (module.opcode(id), module.pointer(module.type_of(id)))
        else {
            continue;
        };
        let held = without_arrays(module, pointee);
        if holds_blocks(storage) && module.opcode(held) == Opcode::TypeStruct && !is_member[held] && blocks.insert(held)
        {
            module.decorate(held, None, Decoration::Block, &[]);
            module.forget_interned();
        }
    }
    for &id in &module.declarations {
        if let Type::Array { element, .. } | Type::RuntimeArray { element } = module.ty(id) {
            is_descriptor_array[id] = is_descriptor_array[element] || blocks.contains(&element);
        }
    }
    is_descriptor_array
}

/// The layout decorations that a member has.
#[derive(Clone, Copy, Default)]
struct Member {
    offset: Option<u64>,
    matrix_stride: Option<u64>,
    is_row_major: Option<bool>,
}

/// A decoration to add: the member, if any, the decoration and its parameter.
type Addition = (Option<u32>, u32, Option<u64>);

struct Layouter<'m> {
    module: &'m mut Module,
    rules: Rules,
    laid: HashMap<Id, Laid>,
    /// The most room that a matrix takes in any array: the array's stride must do for every member of its type.
    widest: HashMap<Id, Extent>,
}

fn members(module: &Module, structure: Id) -> Vec<Member> {
    let mut members = vec![Member::default(); module.words(structure).len()];
    for (index, decoration, parameters) in module.member_decorations(structure) {
        let (member, bytes) = (&mut members[index as usize], parameters.first().map(|&word| word.into()));
        match decoration {
            Decoration::Offset => member.offset = bytes,
            Decoration::OffsetIdEXT => member.offset = Some(0),
            Decoration::MatrixStride => member.matrix_stride = bytes,
            Decoration::RowMajor | Decoration::ColMajor => {
                member.is_row_major = Some(decoration == Decoration::RowMajor)
            }
            _ => {}
        }
    }
    members
}

impl Layouter<'_> {
    fn part(&self, ty: Id) -> Laid {
        // A pointer may be declared after the struct that holds it.
        self.laid.get(&ty).copied().unwrap_or(Laid { ty, extent: self.vector(ty, 1) })
    }

    /// The extent of `count` scalars or pointers.
    fn vector(&self, element: Id, count: u32) -> Option<Extent> {
        let bytes = match self.module.ty(element) {
            Type::Int { width, .. } | Type::Float { width, .. } => u64::from(width.div_ceil(8)),
            Type::Pointer { .. } => 8,
            _ => return None,
        };
        Some(Extent { size: bytes * u64::from(count), alignment: bytes * u64::from(count.next_power_of_two().min(4)) })
    }

    /// The stride of a matrix within a member, and its extent.
    fn matrix(&self, matrix: Id, member: Member) -> Option<(u64, Extent)> {
        let Type::Matrix { column, count: columns } = self.module.ty(matrix) else { return None };
        let (element, rows) = self.module.lanes(column);
        let (lines, length) = if member.is_row_major == Some(true) { (rows, columns) } else { (columns, rows) };
        let alignment = self.rules.aggregate(self.vector(element, length)?.alignment);
        let stride = member.matrix_stride.unwrap_or(alignment);
        Some((stride, Extent { size: stride * u64::from(lines), alignment }))
    }

    fn note_matrices(&mut self, id: Id) {
        let Type::Struct { members: types } = self.module.ty(id) else { return };
        for (&ty, member) in types.iter().zip(members(self.module, id)) {
            let matrix = without_arrays(self.module, ty);
            if let Some((_, extent)) = self.matrix(matrix, member).filter(|_| matrix != ty) {
                let widest = self.widest.entry(matrix).or_insert(extent);
                *widest =
                    Extent { size: widest.size.max(extent.size), alignment: widest.alignment.max(extent.alignment) };
            }
        }
    }

    fn lay_out(&mut self, id: Id, is_descriptor_array: bool) -> Result<(), Finding> {
        let mut additions = Vec::new();
        let extent = match self.module.ty(id) {
            Type::Vector { element, count } => self.vector(element, count),
            Type::Matrix { .. } => self.widest.get(&id).copied().or(self.matrix(id, Member::default()).map(|it| it.1)),
            Type::Array { .. } | Type::RuntimeArray { .. } if is_descriptor_array => None,
            Type::Array { element, .. } | Type::RuntimeArray { element } => self.array(id, element, &mut additions),
            Type::Struct { members } => self.structure(id, members, &mut additions)?,
            _ => return Ok(()),
        };
        let (module, laid) = (&mut *self.module, &self.laid);
        let with_layout = |part: Id| laid.get(&part).map_or(part, |laid| laid.ty);
        let mut ty = id;
        if !additions.is_empty() || module.uses(id).any(|part| with_layout(part) != part) {
            ty = duplicate(module, id);
            module.replace_uses(ty, with_layout);
            for (member, decoration, bytes) in additions {
                let too_large =
                    |_| Finding::new(id, "this type is too large for a buffer: offsets and strides have 32 bits");
                module.decorate(
                    ty,
                    member,
                    decoration,
                    bytes.map(u32::try_from).transpose().map_err(too_large)?.as_slice(),
                );
            }
            ty = module.intern_op(ty);
        }
        self.laid.insert(id, Laid { ty, extent });
        Ok(())
    }

    fn array(&self, id: Id, element: Id, additions: &mut Vec<Addition>) -> Option<Extent> {
        let element = self.part(element).extent?;
        let alignment = self.rules.aggregate(element.alignment);
        let stride = self.module.decoration_value(id, Decoration::ArrayStride).map(u64::from).unwrap_or_else(|| {
            let stride = element.size.max(1).next_multiple_of(alignment);
            additions.extend(self.module.decoration(id, Decoration::ArrayStrideIdEXT).is_none().then_some((
                None,
                Decoration::ArrayStride,
                Some(stride),
            )));
            stride
        });
        // A length that is a specialization constant counts at its default, as it does in glslang.
        let length =
            self.module.ids(id).get(1).and_then(|&length| self.module.scalar_value(length)).map_or(1, |it| it.1);
        Some(Extent { size: stride.saturating_mul(length).min(1 << 32), alignment })
    }

    fn structure(&self, id: Id, types: &[Id], additions: &mut Vec<Addition>) -> Result<Option<Extent>, Finding> {
        let mut whole = Extent { size: 0, alignment: self.rules.aggregate(1) };
        for ((&ty, member), index) in types.iter().zip(members(self.module, id)).zip(0..) {
            let matrix = self.matrix(without_arrays(self.module, ty), member);
            let is_matrix = self.module.opcode(ty) == Opcode::TypeMatrix;
            let extent = match (matrix.filter(|_| is_matrix).map(|it| it.1).or(self.part(ty).extent), member.offset) {
                (Some(extent), _) => extent,
                (None, Some(_)) => continue,
                (None, None) => {
                    let why = "only numbers, pointers and composites of them have one";
                    return Err(Finding::new(
                        id,
                        format!("member {index} of this struct has no size in a buffer: {why}"),
                    ));
                }
            };
            let offset = member.offset.unwrap_or(whole.size.next_multiple_of(extent.alignment));
            additions.extend(member.offset.is_none().then_some((Some(index), Decoration::Offset, Some(offset))));
            if let Some((stride, _)) = matrix {
                additions.extend(member.is_row_major.is_none().then_some((Some(index), Decoration::ColMajor, None)));
                additions.extend(member.matrix_stride.is_none().then_some((
                    Some(index),
                    Decoration::MatrixStride,
                    Some(stride),
                )));
            }
            whole =
                Extent { size: whole.size.max(offset + extent.size), alignment: whole.alignment.max(extent.alignment) };
        }
        Ok(Some(Extent { size: whole.size.next_multiple_of(whole.alignment), ..whole }))
    }
}
