//! Ops on images and samplers.

use spvlab_ir::eval::Computation;
use spvlab_ir::grammar::spv::{Dim, ImageOperands};
use spvlab_ir::grammar::{Kind, Opcode};
use spvlab_ir::ir::{Id, Scalar, Type};

use super::{Compiled, Compiler};
use crate::cpu::program::{ImageAccess, Instruction, Rare, Value};

impl<'p> Compiler<'p> {
    pub(super) fn image_op(&mut self, computation: Computation<'p>) -> Compiled<bool> {
        use Opcode as Op;
        let none = Id::NONE;
        // The image, the coordinate, the reference for a comparison, and the texel to write or else the result.
        let operands = match (computation.opcode, computation.operands) {
            (Op::SampledImage | Op::Image, handles) => {
                let to = self.result()?;
                for (to, from) in (to.slot..).zip(self.values(handles)?) {
                    self.emit(Instruction::Copy { to, from: from.slot });
                }
                return Ok(true);
            }
            (Op::ImageWrite, &[image, coordinate, texel]) => [image, coordinate, none, texel],
            (
                Op::ImageQuerySize | Op::ImageQuerySizeLod | Op::ImageQueryLevels | Op::ImageQuerySamples,
                &[image, ..],
            ) => [image, none, none, self.op],
            (
                Op::ImageRead
                | Op::ImageFetch
                | Op::ImageTexelPointer
                | Op::ImageGather
                | Op::ImageSampleExplicitLod
                | Op::ImageSampleImplicitLod
                | Op::ImageSampleProjExplicitLod
                | Op::ImageSampleProjImplicitLod,
                &[image, coordinate, ..],
            ) => [image, coordinate, none, self.op],
            (
                Op::ImageDrefGather
                | Op::ImageSampleDrefExplicitLod
                | Op::ImageSampleDrefImplicitLod
                | Op::ImageSampleProjDrefExplicitLod
                | Op::ImageSampleProjDrefImplicitLod,
                &[image, coordinate, reference],
            ) => [image, coordinate, reference, self.op],
            _ => return Ok(false),
        };
        self.image_access(computation, operands).map(|()| true)
    }

    /// A value with the type of its lanes. No value has no lanes.
    fn typed(&mut self, id: Id) -> Compiled<(Value, Scalar)> {
        let Some(id) = id.some() else { return Ok((Value::default(), Scalar::U32)) };
        let mut ty = self.module.type_of(id);
        while let Some(part) = self.module.part_type(ty, 0) {
            ty = part;
        }
        Ok((self.value(id)?, self.module.scalar(ty).unwrap_or(Scalar::U32)))
    }

    fn image_access(&mut self, computation: Computation, [image, coordinate, reference, texel]: [Id; 4]) -> Compiled {
        let (module, opcode) = (self.module, computation.opcode);
        let ty = self.pointee(image).some().unwrap_or(module.type_of(image));
        let ty = if let Type::SampledImage { image } = module.ty(ty) { image } else { ty };
        let Type::Image(shape) = module.ty(ty) else { return Err(self.lacking_on(ty)) };
        if matches!(shape.dim, Dim::SubpassData | Dim::TileImageDataEXT) {
            return Err(self.lacking_with("on an attachment"));
        }
        let mut access = ImageAccess {
            opcode,
            image: self.value(image)?,
            shape,
            texel: self.typed(texel)?,
            coordinate: self.typed(coordinate)?,
            offset: None,
            level: 0,
            reference: Some(self.typed(reference)?)
                .filter(|_| reference != Id::NONE)
                .map(|(value, scalar)| (value.slot, scalar)),
            component: if opcode == Opcode::ImageGather { self.slot(computation.operands[2])? } else { 0 },
        };
        if let [mask, arguments @ ..] = &computation.words[computation.operands.len()..] {
            let mut arguments = arguments.iter().map(|&word| Id(word));
            for bit in Kind::ImageOperands.selected(*mask) {
                let count = Kind::ImageOperands.enumerant(bit).map_or(0, |enumerant| enumerant.parameters().len());
                match (bit, arguments.by_ref().take(count).last()) {
                    (ImageOperands::Lod, Some(level)) if opcode == Opcode::ImageFetch => {
                        access.level = self.slot(level)?
                    }
                    (
                        ImageOperands::ConstOffset
                        | ImageOperands::Offset
                        | ImageOperands::ConstOffsets
                        | ImageOperands::Offsets,
                        Some(offset),
                    ) => access.offset = Some(self.typed(offset)?),
                    _ => {}
                }
            }
        }
        self.emit_rare(Rare::Image(access));
        Ok(())
    }
}
