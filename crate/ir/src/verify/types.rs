//! Type declarations, and the limits on types that a shader can store but not compute with.

use foldhash::HashMap;

use super::availability::declaring;
use super::context::Context;
use super::inventory::Sort;
use super::op::{Check, Op, Place};
use super::rule::words::*;
use super::shape::holds;
use super::tensors;
use crate::diagnostic::Requirement;
use crate::grammar::spv::{Capability, Decoration, Dim, ImageFormat, Scope, StorageClass};
use crate::grammar::{Class, Kind, Opcode, Version};
use crate::ir::{FloatFormat, Id, Image, Type};

// The specification's universal limits.
const MAX_MEMBERS: usize = 16383;
const MAX_STRUCT_DEPTH: u32 = 255;
const MAX_PARAMETERS: usize = 255;

pub fn check(op: &Op) -> Check {
    match op.module.ty(op.id) {
        Type::Int { width, .. } => check_int(op, width),
        Type::Float { width, encoding } => check_float(op, width, encoding),
        Type::Vector { element, count } => check_vector(op, element, count),
        Type::Matrix { count, .. } => {
            expect_declared(op, 0, &FLOAT_VECTOR)?;
            ensure!(op, (2..=4).contains(&count), "must have 2, 3 or 4 columns, but has {count}");
            Ok(())
        }
        Type::Array { .. } => check_element(op).and_then(|()| expect_count(op, 1)),
        Type::RuntimeArray { .. } => check_element(op),
        Type::Struct { members } => check_struct(op, members),
        Type::Pointer { pointee: Id::NONE, .. } => Ok(()),
        Type::Pointer { pointee, .. } if op.module.opcode(pointee) == Opcode::TypeFunction => {
            op.needs_capability("to a function", &[Capability::FunctionPointersINTEL]);
            Ok(())
        }
        Type::Pointer { .. } => expect_declared(op, 1, &Any),
        Type::Function { parameters, .. } => {
            let count = parameters.len();
            ensure!(op, count <= MAX_PARAMETERS, "has {count} parameters, and the limit is {MAX_PARAMETERS}");
            expect_declared(op, 0, &Any)?;
            (1..op.len()).try_for_each(|place| expect_part(op, place))
        }
        Type::Image(image) => check_image(op, image),
        Type::SampledImage { image } => check_sampled_image(op, image),
        Type::Other(Opcode::TypeVectorIdEXT) => {
            expect_declared(op, 0, &PLAIN.forms(form::SCALAR))?;
            op.expect(1, &I32).and_then(|()| expect_count(op, 1))
        }
        Type::Other(opcodes!(TypeCooperativeMatrixKHR | TypeCooperativeMatrixNV)) => {
            expect_declared(op, 0, &NUMBER)?;
            match (op.shape(op.at(0)).class, op.shape(op.at(0)).width) {
                (class::ENCODED, 16) => op.needs_capability("of bfloat16", &[Capability::BFloat16CooperativeMatrixKHR]),
                (class::ENCODED, 8) => {
                    op.needs_capability("of 8-bit floats", &[Capability::Float8CooperativeMatrixEXT])
                }
                _ => {}
            }
            let is_group = |scope: u64| scope == Scope::Subgroup.into() || scope == Scope::Workgroup.into();

            ensure!(
                op,
                !op.is_shader || op.integer_at(1).is_none_or(is_group),
                "must have scope Subgroup or Workgroup"
            );
            (1..op.len()).try_for_each(|place| op.expect(place, &Constant(&INT)))
        }
        Type::Other(Opcode::TypeTensorARM) => {
            expect_declared(op, 0, &PLAIN.forms(form::SCALAR))?;
            tensors::check_type(op)
        }
        Type::Other(opcodes!(TypeTensorLayoutNV | TypeTensorViewNV)) => op.expect(0, &Constant(&I32)),
        Type::Other(Opcode::TypeBufferEXT) => {
            ensure!(
                op,
                matches!(op.words[0], StorageClass::Uniform | StorageClass::StorageBuffer),
                "must be in Uniform or StorageBuffer"
            );
            Ok(())
        }
        Type::Other(Opcode::TypeNodePayloadArrayAMDX) => expect_part(op, 0),
        _ if op.opcode == Opcode::TypeForwardPointer => check_forward_pointer(op),
        _ => Ok(()),
    }
}

/// Expects an operand to be a type, not a value of it.
fn expect_declared(op: &Op, place: Place, rule: &Rule) -> Check {
    let ty = op.at(place);
    op.expect_that(place, op.sort(ty) == Sort::Type, "a type")?;
    op.expect_that(place, op.module.opcode(ty) != Opcode::TypeFunction, "a type other than a function")?;
    if rule.admits(op, Id::NONE, ty) { Ok(()) } else { Err(op.breach(place, rule)) }
}

fn expect_part(op: &Op, place: Place) -> Check {
    expect_declared(op, place, &Any)?;
    op.expect_that(place, op.module.opcode(op.at(place)) != Opcode::TypeVoid, "the type of a value")
}

pub fn expect_count(op: &Op, place: Place) -> Check {
    op.expect(place, &Constant(&INT))?;
    // The default of a specialization constant may be anything.
    if let (Some(_), Some((scalar, bits))) = (op.integer_at(place), op.module.scalar_value(op.at(place))) {
        let count =
            if op.shape_at(place).class == class::SIGNED { scalar.sign_extend(bits).into() } else { i128::from(bits) };
        ensure!(op, count > 0, "expects {} to be at least 1, but it is {count}", op.title(place));
    }
    Ok(())
}

fn check_int(op: &Op, width: u32) -> Check {
    let any_width = op.declares(Capability::ArbitraryPrecisionIntegersALTERA);
    match width {
        32 => {}
        1.. if any_width => op.needs_capability("of any width", &[Capability::ArbitraryPrecisionIntegersALTERA]),
        4 => op.needs_capability("of 4 bits", &[Capability::Int4TypeINTEL]),
        8 => op.needs_capability("of 8 bits", declaring::INT8),
        16 => op.needs_capability("of 16 bits", &[&[Capability::Int16][..], &declaring::SIXTEEN_BITS].concat()),
        64 => op.needs_capability("of 64 bits", &[Capability::Int64]),
        _ => return Err(op.fault(None, format_args!("must have 8, 16, 32 or 64 bits, but has {width}"))),
    }
    let signedness = op.words[1];
    ensure!(op, signedness <= 1, "must have a signedness of 0 or 1, but has {signedness}");
    ensure!(
        op,
        signedness == 0 || !op.declares(Capability::Kernel),
        "cannot be signed in a module with capability Kernel"
    );
    Ok(())
}

fn check_float(op: &Op, width: u32, encoding: Option<u32>) -> Check {
    match (FloatFormat::of(width, encoding), encoding) {
        (Some(FloatFormat::Half), _) => {
            let capabilities =
                [Capability::Float16, Capability::Float16Buffer].into_iter().chain(declaring::SIXTEEN_BITS);
            let extensions = ["SPV_AMD_gpu_shader_half_float", "SPV_AMD_gpu_shader_half_float_fetch"];
            let options = capabilities.map(Requirement::Capability).chain(extensions.map(Requirement::Extension));
            op.ledger.note(op.id, "of 16 bits", options);
        }
        (Some(FloatFormat::Double), _) => op.needs_capability("of 64 bits", &[Capability::Float64]),
        (Some(_), _) => {}
        (None, None) => return Err(op.fault(None, format_args!("must have 16, 32 or 64 bits, but has {width}"))),
        (None, Some(encoding)) => {
            let encoding = Kind::FPEncoding.name_of(encoding);
            return Err(op.fault(None, format_args!("cannot have {width} bits in encoding {encoding}")));
        }
    }
    Ok(())
}

fn check_vector(op: &Op, element: Id, count: u32) -> Check {
    if op.module.pointer(element).is_some() {
        op.needs_capability("of pointers", &[Capability::MaskedGatherScatterINTEL]);
    } else {
        expect_declared(op, 0, &PLAIN.forms(form::SCALAR))?;
    }
    let any_count = [Capability::Vector16, Capability::LongVectorEXT, Capability::VectorAnyINTEL];
    match count {
        0 => return Err(op.fault(None, "must have at least one component")),
        2..=4 => {}
        8 | 16 => op.needs_capability("of 8 or 16 components", &any_count),
        _ => op.needs_capability("of other than 2, 3, 4, 8 or 16 components", &any_count[1..]),
    }
    Ok(())
}

fn check_element(op: &Op) -> Check {
    expect_part(op, 0)?;
    let is_strided_blocks = op.is_shader && op.shape(op.at(0)).is_any_block() && op.shape(op.id).has_stride;
    ensure!(op, !is_strided_blocks, "of blocks cannot have an ArrayStride: each element is a buffer of its own");
    Ok(())
}

fn check_struct(op: &Op, members: &[Id]) -> Check {
    let (shape, count) = (op.shape(op.id), members.len());
    if count > MAX_MEMBERS {
        op.needs_capability(&format!("with more than {MAX_MEMBERS} members"), &[Capability::LongCompositesINTEL]);
    }
    ensure!(
        op,
        shape.depth <= MAX_STRUCT_DEPTH,
        "nests structs {} deep, and the limit is {MAX_STRUCT_DEPTH}",
        shape.depth
    );
    for (place, &member) in members.iter().enumerate() {
        expect_part(op, place)?;
        ensure!(op, !op.shape(member).has_built_ins, blame member, "cannot hold {}, a struct of built-ins", op.name(member));
        let nests = shape.is_any_block() && op.shape(member).holds(holds::BLOCK);
        ensure!(op, !nests, blame member, "is a block, so it cannot hold the block in {}", op.name(member));
    }
    if shape.has_built_ins {
        let mut is_built_in = vec![false; count];
        for (member, ..) in op.module.member_decorations(op.id).filter(|found| found.1 == Decoration::BuiltIn) {
            is_built_in.get_mut(member as usize).into_iter().for_each(|flag| *flag = true);
        }
        if let Some(plain) = is_built_in.iter().position(|flag| !flag) {
            return Err(op.fault(None, format_args!("has built-in members, so member {plain} must be a built-in too")));
        }
    }
    Ok(())
}

fn check_forward_pointer(op: &Op) -> Check {
    let Type::Pointer { storage, pointee } = op.module.ty(op.at(0)) else {
        return Err(op.unexpected(0, "a pointer type"));
    };
    if storage != op.words[1] {
        return Err(op.unexpected(0, format_args!("a pointer into {}", Kind::StorageClass.name_of(op.words[1]))));
    }
    op.expect_that(0, op.module.opcode(pointee) == Opcode::TypeStruct, "a pointer to a struct")
}

fn check_image(op: &Op, image: Image) -> Check {
    expect_declared(op, 0, &Either(&NUMBER, &VOID))?;
    let sampled_type = op.shape(image.sampled_type);
    if sampled_type.is(class::INT, form::SCALAR) && sampled_type.width == 64 {
        op.needs_capability("of 64-bit integers", &[Capability::Int64ImageEXT]);
    }
    for (place, most) in [(2, 2), (3, 1), (4, 1), (5, 2)] {
        ensure!(
            op,
            op.words[place] <= most,
            "expects {} to be at most {most}, but it is {}",
            op.title(place),
            op.words[place]
        );
    }
    if matches!(image.dim, Dim::SubpassData | Dim::TileImageDataEXT) {
        let dim = Kind::Dim.name_of(image.dim);
        ensure!(
            op,
            image.sampled == 2,
            "with Dim {dim} is read without a sampler, so its Sampled must be 2 (NoSampler)"
        );
        let format = Kind::ImageFormat.name_of(image.format);
        ensure!(op, image.format == ImageFormat::Unknown, "with Dim {dim} must have format Unknown, but has {format}");
        let is_plain = image.depth == 0 && image.arrayed == 0 && sampled_type.class != 0;
        ensure!(
            op,
            image.dim == Dim::SubpassData || is_plain,
            "with Dim {dim} cannot be void, arrayed or a depth image"
        );
    } else if image.multisampled == 1 && image.sampled == 2 {
        op.needs_capability("for multisampled storage", &[Capability::StorageImageMultisample]);
    }
    Ok(())
}

fn check_sampled_image(op: &Op, image: Id) -> Check {
    let Type::Image(image) = op.module.ty(image) else { return Err(op.unexpected(0, "an image type")) };
    op.expect_that(0, image.sampled != 2, "an image that can be used with a sampler")?;
    let is_allowed = image.dim != Dim::Buffer || op.module.version < Version::new(1, 6);
    op.expect_that(0, is_allowed, "other than a Buffer image, from SPIR-V 1.6 on")
}

/// Only arrays, structs and pointers may be declared twice.
pub fn check_unique(context: &Context) {
    let (module, mut first) = (context.module, HashMap::default());
    for &id in module
        .declarations
        .iter()
        .filter(|&&id| context.sort(id) == Sort::Type || module.opcode(id) == Opcode::TypeForwardPointer)
    {
        let opcode = module.opcode(id);
        if !opcode.may_repeat_as_type()
            && let Some(earlier) = first.insert((opcode, module.words(id)), id)
            && !context.features.has(Requirement::Extension("SPV_VALIDATOR_ignore_type_decl_unique"))
        {
            context.passes(|| {
                let fault = Op::new(context, id).fault(None, "repeats a type; only arrays, structs and pointers may");
                Err(Box::new(fault.related_to(earlier, "declared here before")))
            });
            context.mark_broken(id);
        }
    }
}

/// Without `Int8`, `Int16` or `Float16`, a shader may only load, store, copy and widen or narrow such numbers.
#[inline]
pub fn note_narrow_uses(op: &Op) {
    if !op.has_storage_only_types || op.is_descriptive(op.id) {
        return;
    }
    let note = |ty: Id| {
        op.storage_only(op.shape(ty)).for_each(|narrow| op.needs_capability(narrow.usage, &[narrow.capability]))
    };
    match op.opcode {
        opcodes!(CopyObject | FConvert | UConvert | SConvert) => {}
        opcodes!(Load | Store) => {
            let ty = op.type_at(if op.opcode == Opcode::Load { RESULT } else { 1 });
            if op.shape(ty).form == 0 {
                note(ty);
            }
        }
        Opcode::CopyMemory => note(op.module.pointer(op.type_at(0)).unwrap_or_default().1),
        _ => {
            let values = (0..op.len()).filter(|&place| op.sort(op.at(place)) == Sort::Value);
            values.for_each(|place| note(op.type_at(place)));
            if !matches!(op.info.class, Class::Function | Class::Image | Class::Memory) {
                note(op.ty);
            }
        }
    }
}

/// The capabilities that let a storage class hold numbers of this width.
pub fn narrow_storage_capability(storage: u32, is_buffer_block: bool, width: u32) -> Option<u32> {
    use Capability::*;
    let (eight, sixteen) = match storage {
        StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer => {
            (StorageBuffer8BitAccess, StorageBuffer16BitAccess)
        }
        StorageClass::Uniform if is_buffer_block => (StorageBuffer8BitAccess, StorageBuffer16BitAccess),
        StorageClass::Uniform => (UniformAndStorageBuffer8BitAccess, UniformAndStorageBuffer16BitAccess),
        StorageClass::PushConstant => (StoragePushConstant8, StoragePushConstant16),
        StorageClass::Workgroup => {
            (WorkgroupMemoryExplicitLayout8BitAccessKHR, WorkgroupMemoryExplicitLayout16BitAccessKHR)
        }
        StorageClass::Input | StorageClass::Output => return (width == 16).then_some(StorageInputOutput16),
        _ => return None,
    };
    Some(if width == 8 { eight } else { sixteen })
}
