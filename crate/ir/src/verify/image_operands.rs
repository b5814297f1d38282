//! The optional operands of an image instruction: `Bias`, `Lod`, `Grad`, the offsets and the rest.

use super::images::{Action, MIPMAPPED, expect_dim, plane_size};
use super::op::{Check, Op, Place};
use super::rule::words::*;
use crate::grammar::Kind;
use crate::grammar::spv::ImageOperands::*;
use crate::grammar::spv::{Capability, Dim};
use crate::ir::Image;

pub fn check(op: &Op, action: Action, image: &Image) -> Check {
    let start = op.kinds.iter().position(|&kind| kind == Kind::ImageOperands);
    let mask = start.map_or(0, |start| op.words[start]);
    ensure!(op, image.multisampled == 0 || mask & Sample != 0, "on a multisampled image needs a Sample operand");
    ensure!(op, action != Action::SampleExplicit || mask & (Lod | Grad) != 0, "needs a Lod or a Grad operand");
    ensure!(op, mask & (Lod | Grad) != Lod | Grad, "cannot have both Lod and Grad");
    let offsets = mask & (Offset | ConstOffset | ConstOffsets | Offsets);
    ensure!(op, offsets.count_ones() <= 1, "may have only one of Offset, ConstOffset, ConstOffsets and Offsets");
    ensure!(op, offsets == 0 || image.dim != Dim::Cube, "cannot have an offset on a Cube image");
    let publishes = mask & (MakeTexelAvailable | MakeTexelVisible) != 0;
    ensure!(
        op,
        !publishes || mask & NonPrivateTexel != 0,
        "needs NonPrivateTexel in order to make a texel available or visible"
    );

    let is_integer = op.shape(image.sampled_type).class & class::FLOAT == 0;
    ensure!(op, is_integer || mask & (SignExtend | ZeroExtend) == 0, "cannot extend the texels of a float image");

    let mut place = start.unwrap_or(0) + 1;
    for operand in Kind::ImageOperands.selected(mask).filter_map(|bit| Kind::ImageOperands.enumerant(bit)) {
        ensure!(op, is_allowed(action, operand.value, mask), "cannot have the image operand {}", operand.name());
        if matches!(operand.value, Bias | Lod | MinLod) {
            match action {
                Action::Gather => op.needs_capability("with a level of detail", &[Capability::ImageGatherBiasLodAMD]),
                Action::Read | Action::Write => {
                    op.needs_capability("with a level of detail", &[Capability::ImageReadWriteLodAMD])
                }
                _ => {}
            }
            expect_dim(op, image, MIPMAPPED, "with a level of detail ")?;
            op.expect_that(0, image.multisampled == 0, "an image that is not multisampled, for a level of detail")?;
        }
        for _ in operand.parameters() {
            check_parameter(op, action, image, operand.value, place)?;
            place += 1;
        }
    }
    Ok(())
}

fn is_allowed(action: Action, operand: u32, mask: u32) -> bool {
    use Action::*;
    match operand {
        Bias => matches!(action, SampleImplicit | Gather),
        Lod => action != SampleImplicit,
        Grad => action == SampleExplicit,
        ConstOffsets => action == Gather,
        Sample => matches!(action, Fetch | Read | Write),
        MinLod => action == SampleImplicit || mask & Grad != 0,
        MakeTexelAvailable => action == Write,
        MakeTexelVisible => action == Read,
        _ => true,
    }
}

fn check_parameter(op: &Op, action: Action, image: &Image, operand: u32, place: Place) -> Check {
    let plane = [plane_size(image)];
    match operand {
        Lod if matches!(action, Action::Fetch | Action::Read | Action::Write) => op.expect(place, &I32),
        Bias | Lod | MinLod => op.expect(place, &F32),
        Grad => op.expect(place, &FLOATS.bits(32).counts(&plane)),
        ConstOffset | Offset => {
            op.expect(place, &INTS.bits(32).counts(&plane))?;
            op.expect_that(place, operand == Offset || op.is_constant(op.at(place)), "a constant")
        }
        ConstOffsets => op.expect(place, const { &Constant(&Array(&I32.vector(2), 4)) }),
        Sample => {
            op.expect_that(0, image.multisampled == 1, "multisampled, for a Sample operand")?;
            op.expect(place, &I32)
        }
        _ => Ok(()),
    }
}
