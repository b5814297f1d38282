//! Memory is a list of regions: one for each binding and each variable that has an address.
//!
//! A pointer is a 64-bit number whose high bits are its region, and which starts in the middle of the low ones. So
//! arithmetic on addresses works as on a device, and still a pointer that runs off one region never lands in another.

use spvlab_ir::ir::Id;
use spvlab_ir::reflect::{Layout, ScalarType, Shape, matrix_steps};

use super::findings::Origin;
use super::program::Cell;
use super::races::History;
use crate::Image;
use crate::job::Sampler;

pub const REGION_STRIDE: u64 = 1 << 40;

#[inline]
pub fn pointer_to(region: u32) -> u64 {
    u64::from(region) * REGION_STRIDE + REGION_STRIDE / 2
}

#[inline]
pub fn region_of(pointer: u64) -> usize {
    (pointer / REGION_STRIDE) as usize
}

#[inline]
pub fn offset_of(pointer: u64) -> i64 {
    (pointer % REGION_STRIDE) as i64 - (REGION_STRIDE / 2) as i64
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// A part of each invocation's own memory.
    Private {
        start: usize,
    },
    Shared,
    Global,
}

#[derive(Clone, Debug)]
pub struct Region {
    /// For messages.
    pub name: String,
    pub variable: Id,
    pub space: Space,
    pub size: usize,
    /// Memory that no op writes can have no race.
    pub is_written: bool,
    pub starts_zeroed: bool,
    pub image: Option<Image>,
    pub sampler: Option<Sampler>,
}

impl Region {
    pub fn new(name: String, space: Space, size: usize) -> Region {
        Region {
            name,
            variable: Id::NONE,
            space,
            size,
            is_written: true,
            starts_zeroed: false,
            image: None,
            sampler: None,
        }
    }
}

#[derive(Clone, Default)]
pub struct Bytes {
    pub data: Vec<u8>,
    /// One for each byte, or none at all in global memory, where everything is defined.
    pub origins: Vec<Origin>,
}

impl Bytes {
    pub fn unwritten(size: usize) -> Bytes {
        Bytes { data: vec![0; size], origins: vec![Origin::UNWRITTEN; size] }
    }

    pub fn clear(&mut self, range: std::ops::Range<usize>, origin: Origin) {
        self.origins.get_mut(range.clone()).unwrap_or_default().fill(origin);
        self.data[range].fill(0);
    }

    #[inline(always)]
    pub fn read(&self, at: usize, bytes: usize) -> Cell {
        let mut word = [0; 8];
        word[..bytes].copy_from_slice(&self.data[at..at + bytes]);
        let origins = self.origins.get(at..at + bytes).unwrap_or_default();
        Cell {
            bits: u64::from_le_bytes(word),
            origin: Origin(origins.iter().fold(0, |worst, origin| origin.0.max(worst))),
        }
    }

    #[inline(always)]
    pub fn write(&mut self, at: usize, bytes: usize, cell: Cell) {
        self.data[at..at + bytes].copy_from_slice(&cell.bits.to_le_bytes()[..bytes]);
        self.origins.get_mut(at..at + bytes).unwrap_or_default().fill(cell.origin);
    }
}

/// The contents of a region. Those of a private one are with each invocation.
#[derive(Clone, Default)]
pub struct Block {
    pub bytes: Bytes,
    pub history: Option<History>,
}

/// Where each region starts under the `Physical32` addressing model.
pub fn narrow_addresses(regions: &[Region]) -> Vec<u32> {
    const GAP: usize = 4096;
    let place = |next: &mut usize, region: &Region| {
        Some(std::mem::replace(next, (*next + region.size + GAP).next_multiple_of(GAP)) as u32)
    };
    regions.iter().scan(0, place).collect()
}

/// Visits the scalars of a value in the order of its cells: each one's offset, its type, and whether it is a pointer.
/// Fails with a part that has no bytes, or is too large to lay out.
pub fn scalars_in<'l>(
    layout: &'l Layout,
    offset: u32,
    visit: &mut impl FnMut(u32, ScalarType, bool),
) -> Result<(), &'l Shape> {
    let at = |index: u32, stride: u32| offset.saturating_add(index.saturating_mul(stride));
    match layout.shape {
        Shape::Scalar { scalar } => visit(offset, scalar, false),
        Shape::Pointer { scalar } => visit(offset, scalar, true),
        Shape::Vector { scalar, count } => (0..count).for_each(|lane| visit(at(lane, scalar.bytes()), scalar, false)),
        Shape::Matrix { scalar, columns, rows, stride, row_major } => {
            let (across, down) = matrix_steps(scalar, stride, row_major);
            for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
                visit(at(column, across).saturating_add(row.saturating_mul(down)), scalar, false);
            }
        }
        Shape::Array { ref element, length, stride } => {
            let count = if element.data_bytes() == 0 { 1 } else { length.unwrap_or(0) };
            (0..count).try_for_each(|index| scalars_in(element, at(index, stride), visit))?;
        }
        Shape::Struct { ref members, .. } => {
            members.iter().try_for_each(|member| scalars_in(&member.layout, at(1, member.offset), visit))?;
        }
        Shape::Opaque { .. } | Shape::TooLarge => return Err(&layout.shape),
    }
    Ok(())
}
