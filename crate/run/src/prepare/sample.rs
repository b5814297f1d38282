//! Sample data: a dispatch, buffers that fit it, and parameters that fit the buffers.

use spvlab_ir::reflect::{EntryPoint, Layout, ResourceKind, Shape, Usage};

use super::values::{Leaf, for_each_leaf};
use super::{Binding, Image};
use crate::numbers;

/// How many invocations a sample run has along each axis, by the number of axes.
const SIDES: [u32; 3] = [256, 32, 8];
const PICTURE_SIDE: u32 = 128;

/// The sizes that sample data is made to fit.
#[derive(Clone, Copy, PartialEq)]
pub struct Scale {
    /// The invocations along each axis.
    pub grid: [u32; 3],
    /// The elements of a runtime array that the job leaves out.
    pub elements: u64,
    /// A count that the job's own buffers have room for too.
    pub count: u64,
    /// The width and height of the job's largest image, or else of the grid.
    pub picture: [u32; 2],
}

impl Scale {
    pub fn new(workgroups: [u32; 3], workgroup_size: [u32; 3], given: &[&Binding]) -> Scale {
        let grid = std::array::from_fn(|axis| workgroups[axis].saturating_mul(workgroup_size[axis]));
        let invocations = grid.iter().fold(1u64, |product, &side| product.saturating_mul(side.into()));
        let longest = given.iter().filter_map(|binding| binding.runtime_length()).max();
        // Kernels with few invocations tend to loop over more elements than that.
        let elements = invocations.max(longest.unwrap_or(0)).max(64);
        let images = given.iter().filter_map(|binding| binding.image).filter(|image| image.size[1] > 1);
        let [width, height, _] =
            images.max_by_key(|image| image.bytes()).map_or(grid.map(|side| side.max(16)), |image| image.size);
        Scale { grid, elements, picture: [width, height], count: longest.unwrap_or(elements).min(invocations.max(64)) }
    }
}

/// A dispatch that covers the job's own data, or else a small one.
pub fn workgroups(entry: &EntryPoint, size: [u32; 3], given: &[&Binding]) -> [u32; 3] {
    let tells_groups_apart = entry.inputs.iter().any(|input| {
        input.usage.used && matches!(input.built_in, Some("GlobalInvocationId" | "WorkgroupId" | "GlobalLinearId"))
    });
    // An OpenCL kernel may call a library function for its id instead.
    if !tells_groups_apart && entry.model != "Kernel" {
        return [1; 3];
    }
    let used = || entry.resources.iter().filter(|resource| resource.usage.used);
    let written_image = used().filter(|resource| resource.usage.written).find_map(|resource| resource.image);
    let image_axes = written_image.map_or(0, |image| Image::axes(image.dim));
    let axes = size.iter().rposition(|&side| side > 1).map_or(1, |last| last + 1).max(image_axes);
    let sizes = given.iter().filter_map(|binding| binding.image.map(|image| image.size));
    let elements = given.iter().filter_map(|binding| binding.runtime_length()).max().or_else(|| {
        let buffers = used().filter(|resource| resource.kind == ResourceKind::StorageBuffer);
        let shortest = buffers.filter_map(|resource| longest_fixed_array(&resource.layout)).min()?;
        Some(u64::from(shortest).min(u64::from(SIDES[axes - 1]).pow(axes as u32)))
    });
    let covered = sizes.max_by_key(|size| u64::from(size[0]) * u64::from(size[1])).unwrap_or_else(|| {
        let side = match elements {
            _ if image_axes == 2 && axes == 2 => PICTURE_SIDE,
            Some(elements) => (elements as f64).powf(1.0 / axes as f64).round() as u32,
            None => SIDES[axes - 1],
        };
        [side; 3]
    });
    std::array::from_fn(|axis| if axis < axes { covered[axis].div_ceil(size[axis].max(1)).max(1) } else { 1 })
}

/// The longest array of a block that has no runtime array; 1 if it has none at all.
fn longest_fixed_array(layout: &Layout) -> Option<u32> {
    match &layout.shape {
        Shape::Array { length, .. } => *length,
        Shape::Struct { members, .. } => {
            members.iter().try_fold(1, |longest, member| Some(longest_fixed_array(&member.layout)?.max(longest)))
        }
        _ => Some(1),
    }
}

/// Whether a binding's first contents matter. Outputs and counters start at zero.
fn is_input(usage: Usage) -> bool {
    !usage.atomic && (usage.read || !usage.written)
}

pub fn fill_buffer(layout: &Layout, name: &str, usage: Usage, scale: Scale, bytes: &mut [u8]) {
    for_each_leaf(layout, name, bytes.len() as u64, &mut |leaf| {
        let value = match (leaf.shape, leaf.element) {
            (Shape::Pointer { .. }, _) => return,
            _ if !is_input(usage) => return,
            (Shape::Matrix { .. }, _) => f64::from(u8::from(leaf.row == leaf.column)),
            // An integer may be an index, so it stays below the array's length. A float may be a divisor.
            (_, Some(element)) if leaf.scalar.is_float() => (element % 1024 + 1) as f64 + f64::from(leaf.row) / 4.0,
            (_, Some(element)) => element as f64,
            (_, None) => parameter(leaf, scale),
        };
        numbers::write(leaf.scalar, numbers::from_f64(leaf.scalar, value), bytes, leaf.offset);
    });
}

/// A value for a scalar that is in no array, guessed from the words of its name.
fn parameter(leaf: Leaf, scale: Scale) -> f64 {
    let words = words_of(leaf.name);
    let says = |any: &str| any.split(' ').any(|word| words.iter().any(|own| own == word));
    let is_flat = scale.grid[1] == 1;
    let sides = if is_flat {
        scale.grid
    } else {
        std::array::from_fn(|axis| scale.picture.get(axis).map_or(scale.grid[axis], |&side| side.min(scale.grid[axis])))
    };
    let [width, height, _] = sides.map(f64::from);
    let side = if is_flat { (scale.count as f64).sqrt().floor() } else { width.min(height) };
    let is_vector = matches!(leaf.shape, Shape::Vector { .. });
    match () {
        () if is_vector && says("size resolution res extent dim dims dimensions") => {
            f64::from(sides.get(leaf.row as usize).copied().unwrap_or(1))
        }
        () if says("width cols columns pitch") => {
            if is_flat {
                side
            } else {
                width
            }
        }
        () if says("height rows") => {
            if is_flat {
                side
            } else {
                height
            }
        }
        () if says("offset base start first begin origin center centre min") => 0.0,
        () if leaf.scalar.is_float() && says("dt delta step timestep epsilon eps") => 0.0625,
        () if leaf.scalar.is_float() => {
            if is_vector {
                1.0
            } else {
                2.0
            }
        }
        () if says("iterations iteration iters iter steps samples passes") => 32.0,
        () if says("index idx id mode flags level lod") => 0.0,
        () if says("radius shift") => 2.0,
        () if says("stride") && !is_flat => width,
        () if says("count num total len length elements") => {
            if is_flat || words.len() > 1 {
                scale.count as f64
            } else {
                side
            }
        }
        () if words.is_empty() && !is_vector || says("n m k size dim limit end") => {
            if is_flat {
                scale.count as f64
            } else {
                side
            }
        }
        () => 1.0,
    }
}

/// The lower-case words of `maxIterations`, `MAX_ITERATIONS` and the like.
fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower = false;
    for letter in name.chars() {
        if letter.is_uppercase() && after_lower {
            spaced.push(' ');
        }
        after_lower = letter.is_lowercase();
        spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// A test card: gradients under a checkerboard, with a disc in the middle, so that filters have edges to show.
pub fn fill_image(image: Image, usage: Usage, bytes: &mut [u8]) {
    if !is_input(usage) {
        return;
    }
    let [width, height, depth] = image.size.map(u64::from);
    for (index, texel) in (0..).zip(bytes.chunks_mut(image.format.bytes() as usize)) {
        let at = |place: u64, size: u64| (place as f64 + 0.5) / size as f64;
        let (x, y, z) =
            (at(index % width, width), at(index / width % height, height), at(index / width / height, depth));
        let shade = if ((x * 8.0) as u32 + (y * 8.0) as u32).is_multiple_of(2) { 1.0 } else { 0.625 };
        let in_disc = height > 1 && (x - 0.5).hypot(y - 0.5) < 0.25;
        let colour = if in_disc { [1.0, 0.875, 0.25, 1.0] } else { [x * shade, y * shade, (1.0 - x * z) * shade, 1.0] };
        let white = if image.format.is_integer() { 255.0 } else { 1.0 };
        image.format.encode(colour.map(|channel| channel * white), texel);
    }
}
