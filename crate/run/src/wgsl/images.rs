//! The image instructions.

use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::{Dim, ImageOperands};
use spvlab_ir::ir::{self, Id, Type};
use spvlab_ir::reflect::{self, ImageType};

use super::expression::{Expression, Sum};
use super::pointers::{Place, RegionPlace};
use super::regions::Choice;
use super::texels::{Tap, texel_type};
use super::{Outcome, Statement, Translator, feature_of, lacks};
use crate::Image;

/// The image that an instruction works on.
struct Subject {
    choice: Choice,
    ty: ImageType,
    is_integer: bool,
    /// The coordinates within a layer. A cube has two here, and its faces are layers.
    axes: u32,
}

impl Subject {
    fn new(choice: Choice, ty: ImageType) -> Subject {
        Subject {
            choice,
            ty,
            is_integer: ty.scalar.is_some_and(|scalar| !scalar.is_float()),
            axes: Image::axes(ty.dim) as u32,
        }
    }
}

impl Translator<'_> {
    fn image_type(&self, ty: Id) -> Outcome<ImageType> {
        let ty = if let Type::SampledImage { image } = self.module.ty(ty) { image } else { ty };
        match self.module.ty(ty) {
            Type::Image(ir::Image { dim: Dim::SubpassData | Dim::TileImageDataEXT, .. }) => lacks("input attachments"),
            Type::Image(ir::Image { multisampled: 1, sampled: 2, .. }) => lacks("multisampled storage images"),
            Type::Image(image) => Ok(ImageType::of(self.module, image)),
            _ => Err("this operand is not an image".into()),
        }
    }

    /// The image of an operand that is an image or a sampled image.
    fn image_operand(&mut self, operand: Id) -> Outcome<Subject> {
        let (ty, value) = (self.image_type(self.module.type_of(operand))?, self.value(operand)?);
        let is_alike = |bound: ImageType| ImageType { depth: ty.depth, ..bound } == ty;
        let alike = || {
            (0..self.prepared.bindings.len())
                .filter(|&region| self.prepared.bindings[region].resource.image.is_some_and(is_alike))
                .collect()
        };
        let candidates = self.function.images.get(&operand).cloned().unwrap_or_else(alike);
        let is_pair = matches!(self.module.value_type(operand), Type::SampledImage { .. });
        Ok(Subject::new(Choice { candidates, number: if is_pair { value.lane(0) } else { value } }, ty))
    }

    /// The first id of an optional image operand. `mask_at` is the word of the operands' mask.
    fn image_option(&self, op: Id, mask_at: usize, wanted: u32) -> Option<Id> {
        let mask = *self.module.words(op).get(mask_at).filter(|&mask| mask & wanted != 0)?;
        let kind = spvlab_ir::grammar::Kind::ImageOperands;
        let earlier = kind.selected(mask).take_while(|bit| bit & wanted == 0);
        let skipped: usize =
            earlier.filter_map(|bit| kind.enumerant(bit)).map(|option| option.parameters().len()).sum();
        self.module.ids(op).get(mask_at + 1 + skipped).copied()
    }

    /// Integer coordinates as a `vec3i`.
    fn coordinates(&mut self, id: Id, axes: u32, layered: bool) -> Outcome<Expression> {
        let template = match (self.module.lanes(self.module.type_of(id)).1, axes + u32::from(layered), axes) {
            (1, _, _) => "vec3i($0, 0, 0)",
            (_, 1, _) => "vec3i($0.x, 0, 0)",
            (2, _, 1) | (_, 2, 1) => "vec3i($0.x, 0, $0.y)",
            (2, _, _) => "vec3i($0, 0)",
            (_, 2, _) => "vec3i($0.xy, 0)",
            (3, _, _) => "$0",
            _ => "$0.xyz",
        };
        Ok(self.value_with_sign(id, Some(true))?.apply(template))
    }

    fn offset(&mut self, op: Id, mask_at: usize, image: &Subject) -> Outcome<Option<Expression>> {
        let offset = self.image_option(op, mask_at, ImageOperands::ConstOffset | ImageOperands::Offset);
        offset.map(|offset| self.coordinates(offset, image.axes, false)).transpose()
    }

    /// The texel that a fetch, a read or a write names.
    fn texel_coordinates(&mut self, op: Id, mask_at: usize, image: &Subject) -> Outcome<Expression> {
        let mut place =
            self.coordinates(self.module.ids(op)[1], image.axes, image.ty.arrayed || image.ty.dim == "Cube")?;
        if let Some(offset) = self.offset(op, mask_at, image)? {
            place = Expression::fill("$0 + $1", &[self.at_run_time(place, "vec3i")?, offset]);
        }
        // An image has one level, so any other is out of bounds.
        match self
            .image_option(op, mask_at, ImageOperands::Lod)
            .filter(|&level| self.module.integer_constant(level) != Some(0))
        {
            Some(level) => Ok(Expression::fill("select(vec3i(-1), $0, $1 == 0u)", &[place, self.index(level)?])),
            None => Ok(place),
        }
    }

    pub fn write_image(&mut self, op: Id) -> Outcome<()> {
        let (module, ids) = (self.module, self.module.ids(op));
        let image = self.image_operand(ids[0])?;
        let (place, ty) = (self.texel_coordinates(op, 3, &image)?, texel_type(image.is_integer));
        let (texel, given) = (self.value(ids[2])?, module.type_of(ids[2]));
        let mut texel = if self.signedness(given) == Some(true) {
            Expression::build(&self.integers_like(given, false), &[texel])
        } else {
            texel
        };
        if let lanes @ 1..=3 = module.lanes(module.type_of(ids[2])).1 {
            texel = texel.apply(&format!("{ty}($0{})", ", 0".repeat(4 - lanes as usize)));
        }
        let write = self.write_texel(&image.choice, ty, place, texel)?;
        self.emit(Statement::Do(write.text));
        Ok(())
    }

    pub fn texel_pointer(&mut self, op: Id) -> Outcome<Place> {
        let (module, ids) = (self.module, self.module.ids(op));
        let ty = self.image_type(reflect::data_type(module, ids[0]))?;
        let choice = match self.place(ids[0])? {
            Place::Region(place) => place.choice(),
            Place::Variable(_) => return lacks("atomics on an image that is held in a variable"),
        };
        let image = Subject::new(choice, ty);
        let is_word =
            |&region: &usize| self.prepared.bindings[region].image.is_some_and(|image| image.format.bits == [32]);
        if !image.choice.candidates.iter().all(is_word) {
            return lacks("atomics on texels other than one channel of 32 bits");
        }
        let place = self.coordinates(ids[1], image.axes, ty.arrayed || ty.dim == "Cube")?;
        let offset = Sum::of(self.texel_index(&image.choice, place)?, 4);
        Ok(Place::Region(RegionPlace::new(image.choice, offset, self.prepared.layout(reflect::data_type(module, op)))))
    }

    pub fn image_expression(&mut self, op: Id) -> Outcome<Expression> {
        let (module, opcode, ty) = (self.module, self.module.opcode(op), self.module.type_of(op));
        let name = opcode.name();
        if name.contains("Sparse") || name.ends_with("NV") || name.ends_with("QCOM") || opcode == Opcode::ImageQueryLod
        {
            return lacks(feature_of(opcode));
        }
        let (image, lanes) = (self.image_operand(module.ids(op)[0])?, module.lanes(ty).1 as usize);
        let value = match opcode {
            Opcode::ImageQueryLevels => Expression::u32(1),
            Opcode::ImageQuerySamples => Expression::u32(Image::SAMPLES),
            Opcode::ImageQuerySize | Opcode::ImageQuerySizeLod => self.query_size(op, &image)?,
            _ => {
                let texel = match opcode {
                    Opcode::ImageRead | Opcode::ImageFetch => {
                        let place = self.texel_coordinates(op, 2, &image)?;
                        self.read_texel(&image.choice, texel_type(image.is_integer), place)?
                    }
                    _ if name.starts_with("ImageSample") || name.ends_with("Gather") => {
                        self.sample_image(op, &image)?
                    }
                    _ => return lacks(feature_of(opcode)),
                };
                if lanes == 4 { texel } else { texel.apply(&format!("$0.{}", &"xyz"[..lanes])) }
            }
        };
        let value = self.convert_sign(value, ty, Some(false), self.signedness(ty));
        self.rounded(op, value, ty)
    }

    fn query_size(&mut self, op: Id, image: &Subject) -> Outcome<Expression> {
        let mut size = self.image_size(&image.choice)?;
        if let Some(&level) =
            self.module.ids(op).get(1).filter(|&&level| self.module.integer_constant(level) != Some(0))
        {
            let level = self.index(level).and_then(|level| self.at_run_time(level, "u32"))?;
            let template = if image.axes == 3 {
                "max($0 >> vec3u($1), vec3u(1u))"
            } else {
                "max($0 >> vec3u($1, $1, 0u), vec3u(1u))"
            };
            size = Expression::fill(template, &[size, level]);
        }
        Ok(size.apply(match (image.axes, image.ty.arrayed) {
            (1, false) => "$0.x",
            (1, true) => "$0.xz",
            (2, false) => "$0.xy",
            _ if image.ty.dim == "Cube" => "$0 / vec3u(1u, 1u, 6u)",
            _ => "$0",
        }))
    }

    /// With one level, no level of detail, bias or gradient changes what is sampled.
    fn sample_image(&mut self, op: Id, image: &Subject) -> Outcome<Expression> {
        let (name, ids) = (self.module.opcode(op).name(), self.module.ids(op));
        let (is_gather, tap) =
            (name.ends_with("Gather"), if name.contains("Dref") { Tap::Comparison } else { Tap::Colour });
        let (axes, zero) = (if image.ty.dim == "Cube" { 3 } else { image.axes as usize }, Expression::constant("0.0"));
        let mut lanes = self.stable_value(ids[1])?.lanes(self.module.lanes(self.module.type_of(ids[1])).1);
        let mut extra = match (tap, is_gather) {
            (Tap::Comparison, _) => self.value(ids[2])?,
            (_, true) => self.value(ids[2])?.apply("f32($0)"),
            _ => zero.clone(),
        };
        if name.contains("Proj") {
            let divisor = self.at_run_time(lanes[axes].clone(), "f32")?;
            lanes
                .iter_mut()
                .chain([&mut extra])
                .for_each(|lane| *lane = Expression::fill("$0 / $1", &[lane.clone(), divisor.clone()]));
        }
        let layer = lanes.get(axes).filter(|_| image.ty.arrayed).unwrap_or(&zero).clone();
        lanes.truncate(axes);
        lanes.resize(3, zero);
        lanes.push(layer);
        let sampler = self.value(ids[0])?.lane(1);
        let (state, place) = (self.sampler_state(sampler)?, Expression::build("vec4f", &lanes));
        let (mask_at, ty) = (if tap == Tap::Comparison || is_gather { 3 } else { 2 }, texel_type(image.is_integer));
        let sample = |this: &mut Self, offset| {
            this.sample(&image.choice, ty, tap, is_gather, &[state.clone(), place.clone(), offset, extra.clone()])
        };
        let Some(offsets) = self.image_option(op, mask_at, ImageOperands::ConstOffsets | ImageOperands::Offsets) else {
            let offset = self.offset(op, mask_at, image)?.unwrap_or(Expression::constant("vec3i()"));
            return sample(self, offset);
        };
        let offsets = self.stable_value(offsets)?;
        let texels =
            (0..4).map(|index| Ok(sample(self, offsets.apply(&format!("vec3i(vec2i($0[{index}]), 0)")))?.lane(3)));
        Ok(Expression::build(ty, &texels.collect::<Outcome<Vec<_>>>()?))
    }
}
