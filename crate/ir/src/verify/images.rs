//! Sampling, reading, writing and querying images.

use super::image_operands;
use super::op::{Check, Op, Place, one_of};
use super::rule::words::*;
use super::signatures::{IMAGE, SAMPLED_IMAGE};
use crate::grammar::spv::{Capability, Dim, StorageClass};
use crate::grammar::{Class, Kind, Opcode};
use crate::ir::{Id, Image, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    SampleImplicit,
    SampleExplicit,
    Gather,
    Fetch,
    Read,
    Write,
}

/// What an instruction that touches texels does.
#[derive(Clone, Copy)]
pub struct Access {
    pub action: Action,
    is_sparse: bool,
    is_projective: bool,
    compares_depth: bool,
}

impl Access {
    pub fn of(opcode: Opcode) -> Option<Access> {
        let action = match opcode {
            opcodes!(ImageSampleImplicitLod | ImageSampleDrefImplicitLod | ImageSampleProjImplicitLod)
            | opcodes!(
                ImageSampleProjDrefImplicitLod | ImageSparseSampleImplicitLod | ImageSparseSampleDrefImplicitLod
            ) => Action::SampleImplicit,
            opcodes!(ImageSampleExplicitLod | ImageSampleDrefExplicitLod | ImageSampleProjExplicitLod)
            | opcodes!(
                ImageSampleProjDrefExplicitLod | ImageSparseSampleExplicitLod | ImageSparseSampleDrefExplicitLod
            ) => Action::SampleExplicit,
            opcodes!(ImageGather | ImageDrefGather | ImageSparseGather | ImageSparseDrefGather) => Action::Gather,
            opcodes!(ImageFetch | ImageSparseFetch) => Action::Fetch,
            opcodes!(ImageRead | ImageSparseRead) => Action::Read,
            Opcode::ImageWrite => Action::Write,
            _ => return None,
        };
        // The variants are spelt out in the names.
        let has = |word: &str| opcode.name().contains(word);
        Some(Access { action, is_sparse: has("Sparse"), is_projective: has("Proj"), compares_depth: has("Dref") })
    }

    fn has_sampler(self) -> bool {
        matches!(self.action, Action::SampleImplicit | Action::SampleExplicit | Action::Gather)
    }
}

pub const MIPMAPPED: &[u32] = &[Dim::_1D, Dim::_2D, Dim::_3D, Dim::Cube];

/// How many coordinates find a texel within one layer.
pub fn plane_size(image: &Image) -> u32 {
    match image.dim {
        Dim::_1D | Dim::Buffer => 1,
        Dim::_3D | Dim::Cube => 3,
        _ => 2,
    }
}

/// The image type of an image or a sampled image.
pub fn image_in(op: &Op, ty: Id) -> Option<Image> {
    let ty = if let Type::SampledImage { image } = op.module.ty(ty) { image } else { ty };
    if let Type::Image(image) = op.module.ty(ty) { Some(image) } else { None }
}

fn image_at(op: &Op, place: Place) -> Check<Image> {
    image_in(op, op.type_at(place)).ok_or_else(|| op.unexpected(place, "an image"))
}

pub fn expect_dim(op: &Op, image: &Image, allowed: &[u32], usage: &str) -> Check {
    let found = Kind::Dim.name_of(image.dim);
    ensure!(op, allowed.contains(&image.dim), blame op.at(0), "{usage}needs an image of Dim {}, but this one is {found}", one_of(Kind::Dim, allowed));
    Ok(())
}

pub fn check(op: &Op) -> Check {
    if let Some(access) = Access::of(op.opcode) {
        return check_access(op, access);
    }
    match op.opcode {
        Opcode::SampledImage => {
            let (result, image) = (image_at(op, RESULT)?, image_at(op, 0)?);
            op.expect_that(0, Image { depth: result.depth, ..image } == result, "the image type of its result")
        }
        Opcode::Image => op.expect_type(RESULT, op.module.ids(op.type_at(0))[0], "the image type of its operand"),
        opcodes!(ImageQuerySize | ImageQuerySizeLod) => check_size_query(op, &image_at(op, 0)?),
        Opcode::ImageQueryLevels => expect_dim(op, &image_at(op, 0)?, MIPMAPPED, ""),
        Opcode::ImageQuerySamples => {
            let image = image_at(op, 0)?;
            op.expect_that(0, image.dim == Dim::_2D && image.multisampled == 1, "a multisampled 2D image")
        }
        Opcode::ImageQueryLod => {
            let image = image_at(op, 0)?;
            expect_dim(op, &image, MIPMAPPED, "")?;
            let classes = if op.declares(Capability::Kernel) { NUMBERS } else { FLOATS };
            expect_coordinate(op, 1, classes, plane_size(&image))
        }
        opcodes!(ImageSparseSampleProjImplicitLod | ImageSparseSampleProjExplicitLod)
        | opcodes!(ImageSparseSampleProjDrefImplicitLod | ImageSparseSampleProjDrefExplicitLod) => {
            Err(op.fault(None, "is reserved and cannot be used"))
        }
        _ => Ok(()),
    }
}

fn check_size_query(op: &Op, image: &Image) -> Check {
    if op.opcode == Opcode::ImageQuerySizeLod {
        expect_dim(op, image, MIPMAPPED, "")?;
        op.expect_that(0, image.multisampled == 0, "an image that is not multisampled")?;
    } else if !matches!(image.dim, Dim::Buffer | Dim::Rect) {
        expect_dim(op, image, MIPMAPPED, "")?;
        op.expect_that(
            0,
            image.multisampled == 1 || image.sampled != 1,
            "an image without levels of detail (or use ImageQuerySizeLod)",
        )?;
    }
    let extents = if image.dim == Dim::Cube { 2 } else { plane_size(image) };
    op.expect(RESULT, &INTS.counts(&[extents + image.arrayed]))
}

fn expect_coordinate(op: &Op, place: Place, rule: Rule, least: u32) -> Check {
    op.expect(place, &rule.bits(32))?;
    if op.shape_at(place).count < least {
        return Err(op.unexpected(place, format_args!("at least {least} components long for this image")));
    }
    Ok(())
}

fn check_access(op: &Op, access: Access) -> Check {
    op.expect(0, if access.has_sampler() { &SAMPLED_IMAGE } else { &IMAGE })?;
    let image = image_at(op, 0)?;
    check_texel(op, access, &image)?;
    check_image(op, access, &image)?;

    let coordinate = match access.action {
        Action::SampleExplicit if !access.compares_depth => NUMBERS,
        Action::Read | Action::Write => NUMBERS,
        _ if access.has_sampler() => FLOATS,
        _ => INTS,
    };
    let is_cube_face = image.dim == Dim::Cube && matches!(access.action, Action::Read | Action::Write);
    let least = if is_cube_face { 3 } else { plane_size(&image) + image.arrayed + u32::from(access.is_projective) };
    expect_coordinate(op, 1, coordinate, least)?;
    if image.dim == Dim::SubpassData && access.action == Action::Read {
        let at_origin = match op.module.opcode(op.at(1)) {
            Opcode::ConstantComposite => {
                op.module.uses(op.at(1)).all(|part| op.module.integer_constant(part) == Some(0))
            }
            opcode => matches!(opcode, opcodes!(ConstantNull | ConstantCompositeReplicateEXT)),
        };
        op.expect_that(1, at_origin, "the constant (0, 0), since SubpassData is read at the fragment's own place")?;
    }
    if access.compares_depth {
        op.expect(2, &F32)?;
    } else if access.action == Action::Gather {
        op.expect(2, &I32)?;
    }
    image_operands::check(op, access.action, &image)
}

fn check_texel(op: &Op, access: Access, image: &Image) -> Check {
    let place = if access.action == Action::Write { 2 } else { RESULT };
    let rule = match access.action {
        Action::Read | Action::Write => &NUMBERS,
        Action::SampleImplicit | Action::SampleExplicit if access.compares_depth => &NUMBER,
        _ => const { &NUMBER.vector(4) },
    };
    let texel = if access.is_sparse {
        op.expect(RESULT, &Pair(&INT, rule))?;
        op.module.ids(op.ty)[1]
    } else {
        op.expect(place, rule)?;
        op.type_at(place)
    };
    let is_open = op.module.ty(image.sampled_type) == Type::Void && !access.compares_depth;
    if !is_open && op.shape(texel).component != image.sampled_type {
        return Err(
            op.unexpected(place, format_args!("made of {}, the image's sampled type", op.name(image.sampled_type)))
        );
    }
    Ok(())
}

fn check_image(op: &Op, access: Access, image: &Image) -> Check {
    op.expect_that(0, !access.has_sampler() || image.multisampled == 0, "an image that is not multisampled")?;
    if access.is_projective {
        expect_dim(op, image, &[Dim::_1D, Dim::_2D, Dim::_3D, Dim::Rect], "")?;
        op.expect_that(0, image.arrayed == 0, "an image that is not arrayed")?;
    }
    match access.action {
        Action::Gather => expect_dim(op, image, &[Dim::_2D, Dim::Cube, Dim::Rect], ""),
        Action::Fetch => {
            op.expect_that(0, image.dim != Dim::Cube, "other than a Cube image")?;
            op.expect_that(0, image.sampled == 1, "an image that is used with a sampler (or use ImageRead)")
        }
        Action::Read | Action::Write => {
            op.expect_that(0, image.sampled != 1, "a storage image")?;
            let may_be_subpass = access.action == Action::Read && !access.is_sparse;
            op.expect_that(
                0,
                image.dim != Dim::SubpassData || may_be_subpass,
                "other than SubpassData, which only ImageRead takes",
            )?;
            op.expect_that(0, image.dim != Dim::TileImageDataEXT, "other than TileImageDataEXT")?;
            note_storage_needs(op, image);
            Ok(())
        }
        _ => Ok(()),
    }
}

fn note_storage_needs(op: &Op, image: &Image) {
    let capability = match (image.dim, image.arrayed, image.multisampled) {
        _ if image.sampled != 2 => return,
        (Dim::_1D, ..) => Capability::Image1D,
        (Dim::Rect, ..) => Capability::ImageRect,
        (Dim::Buffer, ..) => Capability::ImageBuffer,
        (Dim::Cube, 1, _) => Capability::ImageCubeArray,
        (_, 1, 1) => Capability::ImageMSArray,
        _ => return,
    };
    op.needs_capability("on this kind of storage image", &[capability]);
}

pub fn check_texel_pointer(op: &Op) -> Check {
    op.expect(RESULT, &Pointer(&Any, &[StorageClass::Image]))?;
    let first = usize::from(op.opcode == Opcode::UntypedImageTexelPointerEXT);
    let (pointee, texel) = (op.pointer_at(first)?.1, op.pointer_at(RESULT)?.1);
    let Type::Image(image) = op.module.ty(if first == 1 { op.at(0) } else { pointee }) else {
        return Err(op.unexpected(0, "a pointer to an image"));
    };
    let is_half_vector = op.shape(texel).form == form::VECTOR && op.declares(Capability::AtomicFloat16VectorNV);
    if texel != Id::NONE && texel != image.sampled_type && !is_half_vector {
        return Err(op.unexpected(
            RESULT,
            format_args!("a pointer to {}, the image's sampled type", op.name(image.sampled_type)),
        ));
    }
    op.expect_that(first, !matches!(image.dim, Dim::SubpassData | Dim::TileImageDataEXT), "a storage image")?;
    op.expect_that(
        first,
        image.arrayed == 0 || matches!(image.dim, Dim::_1D | Dim::_2D | Dim::Cube),
        "1D, 2D or Cube if it is arrayed",
    )?;
    let count = if image.dim == Dim::Cube { 3 } else { plane_size(&image) + image.arrayed.min(1) };
    op.expect(first + 1, &INTS.counts(&[count]))?;
    op.expect(first + 2, &INT)?;
    op.expect_that(
        first + 2,
        image.multisampled == 1 || op.integer_at(first + 2) == Some(0),
        "the constant 0, as the image is not multisampled",
    )
}

/// A sampled image that an op has put together must be consumed in the same block, and cannot be passed on.
pub fn check_sampled_image_use(op: &Op, used: Id, is_in_block: bool) -> Check {
    if op.is_descriptive(op.id) {
        return Ok(());
    }
    ensure!(op, is_in_block, blame used, "uses {}, a sampled image from another block: combine it again in this one", op.name(used));
    let takes_it = op.info.class == Class::Image
        || op.opcode == Opcode::CopyObject
        || op.declares(Capability::BindlessTextureNV) && !matches!(op.opcode, opcodes!(Phi | Select))
        || op.info.availability().since.is_none();
    ensure!(op, takes_it, blame used, "cannot take {}, a sampled image that was combined in the function", op.name(used));
    Ok(())
}
