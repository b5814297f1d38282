//! Reading, writing and sampling images. An image has one level, and all samples of a texel are the same.

use spvlab_ir::eval::Rounding;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::Dim;
use spvlab_ir::ir::Scalar;

use super::access::Spot;
use super::execute::Executor;
use super::findings::{self, Cause, Fault, Origin};
use super::memory::{pointer_to, region_of};
use super::program::{Cell, ImageAccess, Value};
use super::races::Access;
use crate::Image;
use crate::job::{Address, Filter, Sampler};
use crate::texel::Encoding;

type Texel = [f64; 4];

/// The image that an instruction works on.
#[derive(Clone, Copy)]
struct View<'a> {
    access: &'a ImageAccess,
    region: usize,
    image: Image,
    /// The coordinates within one layer or face.
    axes: usize,
}

impl View<'_> {
    fn spot(&self, coordinate: [i64; 3]) -> Option<Spot> {
        let mut index = 0;
        for (at, size) in coordinate.into_iter().zip(self.image.size).rev() {
            index = index * size as usize + u32::try_from(at).ok().filter(|&at| at < size)? as usize;
        }
        let bytes = self.image.format.bytes() as usize;
        Some(Spot { region: self.region, at: index * bytes, bytes })
    }

    fn is_cube(&self) -> bool {
        self.access.shape.dim == Dim::Cube
    }

    fn layers(&self) -> u32 {
        self.image.size[2] / if self.is_cube() { 6 } else { 1 }
    }
}

/// The face of a cube that a direction points at, and where on it.
fn cube_face([x, y, z, _]: Texel) -> (i64, [f64; 2]) {
    let (axis, major, s, t) = if z.abs() >= x.abs().max(y.abs()) {
        (2, z, x * z.signum(), -y)
    } else if y.abs() >= x.abs() {
        (1, y, x, z * y.signum())
    } else {
        (0, x, -z * x.signum(), -y)
    };
    (2 * axis + i64::from(major < 0.0), [s, t].map(|across| (across / major.abs() + 1.0) / 2.0))
}

/// The texel of a neighbouring face that lies where one just past a face's edge would.
fn across_edge([i, j, layer]: [i64; 3], size: u32) -> [i64; 3] {
    let [s, t] = [i, j].map(|at| (2.0 * at as f64 + 1.0) / f64::from(size) - 1.0);
    let directions = [[1.0, -t, -s], [-1.0, -t, s], [s, 1.0, t], [s, -1.0, -t], [s, -t, 1.0], [-s, -t, -1.0]];
    let [x, y, z] = directions[layer as usize % 6];
    let (face, position) = cube_face([x, y, z, 0.0]);
    let [i, j] = position.map(|at| wrap((at * f64::from(size)) as i64, size, Address::Clamp));
    [i, j, layer - layer % 6 + face]
}

fn wrap(at: i64, size: u32, address: Address) -> i64 {
    let size = i64::from(size);
    match address {
        Address::Clamp => at.clamp(0, size - 1),
        Address::Repeat => at.rem_euclid(size),
        Address::Mirror => at.rem_euclid(2 * size).min(2 * size - 1 - at.rem_euclid(2 * size)),
        Address::Border => at,
    }
}

impl Executor<'_> {
    fn numbers<const N: usize>(
        &mut self,
        (value, scalar): (Value, Scalar),
        is_signed: bool,
        how: &'static str,
    ) -> [f64; N] {
        let mut numbers = [0.0; N];
        for (number, slot) in numbers.iter_mut().zip(value.range()) {
            let bits = self.rely_on(self.cells[slot], how);
            *number = match scalar {
                Scalar::Float(format) => format.decode(bits),
                _ if is_signed => scalar.sign_extend(bits) as f64,
                _ => bits as f64,
            };
        }
        numbers
    }

    fn set_texel(&mut self, access: &ImageAccess, texel: Texel, origin: Origin) {
        let (to, scalar) = access.texel;
        for (cell, channel) in self.cells[to.range()].iter_mut().zip(texel) {
            let bits = match scalar {
                Scalar::Float(format) => Rounding::NearestEven.float(format, channel),
                _ => scalar.truncate(channel as i128 as u64),
            };
            *cell = Cell { bits, origin };
        }
    }

    pub fn image(&mut self, access: &ImageAccess) {
        let handle = self.cell(access.image.slot);
        let region = region_of(handle.bits);
        let is_stray = !handle.origin.is_defined() && self.is_stray(handle.origin);
        let Some(image) = self.program.regions.get(region).and_then(|region| region.image).filter(|_| !is_stray) else {
            if access.opcode != Opcode::ImageWrite {
                self.set_texel(access, [0.0; 4], Origin::DEFINED);
            }
            return;
        };
        let axes = match access.shape.dim {
            Dim::Buffer => 1,
            dim if dim < Dim::Cube => dim as usize + 1,
            _ => 2,
        };
        let view = View { access, region, image, axes };
        let result = match access.opcode {
            Opcode::ImageRead | Opcode::ImageFetch | Opcode::ImageWrite | Opcode::ImageTexelPointer => {
                return self.address_texel(view);
            }
            Opcode::ImageQuerySize | Opcode::ImageQuerySizeLod => {
                std::array::from_fn(|axis| if axis < axes { image.size[axis] } else { view.layers() }.into())
            }
            Opcode::ImageQueryLevels => [1.0; 4],
            Opcode::ImageQuerySamples => [Image::SAMPLES.into(); 4],
            _ => self.sample(view),
        };
        self.set_texel(access, result, Origin::DEFINED);
    }

    /// The ops that name one texel by its integer coordinates.
    fn address_texel(&mut self, view: View) {
        let (access, format) = (view.access, view.image.format);
        let given: Texel = self.numbers(access.coordinate, true, "is used as a coordinate");
        let offset: Texel = access.offset.map_or([0.0; 4], |offset| self.numbers(offset, true, "is used as an offset"));
        let mut coordinate =
            [0, 1, 2].map(|axis| if axis < view.axes { (given[axis] + offset[axis]) as i64 } else { 0 });
        if access.shape.arrayed == 1 || view.is_cube() {
            coordinate[2] = given[view.axes] as i64;
        }
        let (first, level) = (access.texel.0.slot as usize, self.cell(access.level).bits);
        let Some(spot) = view.spot(coordinate).filter(|_| level == 0) else {
            let site = self.site();
            let cause = if level == 0 { Cause::Texel { coordinate, region: view.region } } else { Cause::Level(level) };
            return match access.opcode {
                // Vulkan discards such a write, and kernels rely on that.
                Opcode::ImageWrite if !self.program.is_kernel => {}
                Opcode::ImageWrite => {
                    self.report(Fault::OutOfBounds, || findings::describe(site.program, site.op, cause))
                }
                _ => {
                    let origin = self.origin(cause);
                    self.set_texel(access, [0.0; 4], origin);
                }
            };
        };
        // A double cannot hold every 64-bit texel, so those go as they are.
        let (pointer, is_wide) = (Cell::from(pointer_to(view.region as u32) + spot.at as u64), format.bits[0] == 64);
        match access.opcode {
            Opcode::ImageTexelPointer => self.cells[first] = pointer,
            Opcode::ImageWrite if is_wide => self.store(pointer, 0, 8, self.cells[first]),
            Opcode::ImageWrite => {
                let stored = Value { count: access.texel.0.count.min(format.bits.len() as u32), ..access.texel.0 };
                let is_signed = format.encoding == Encoding::Sint;
                let texel = self.numbers((stored, access.texel.1), is_signed, "is written to an image");
                let bytes = &mut self.world.blocks[spot.region].bytes.data[spot.at..];
                let old = format.decode(bytes);
                format.encode(texel, bytes);
                let is_unchanged = format.decode(bytes) == old;
                self.record(spot, Access::Write, is_unchanged);
            }
            _ => {
                let texel = self.texel(view, spot);
                self.set_texel(access, texel, Origin::DEFINED);
                if is_wide {
                    self.cells[first] = self.load(pointer, 0, 8);
                }
            }
        }
    }

    fn texel(&mut self, view: View, spot: Spot) -> Texel {
        self.record(spot, Access::Read, false);
        view.image.format.decode(&self.world.blocks[spot.region].bytes.data[spot.at..])
    }

    /// A cube has no border: its faces join, and a corner is the mean of the three texels that meet there.
    fn texel_or_border(&mut self, view: View, coordinate: [i64; 3]) -> Texel {
        let ([i, j, layer], size) = (coordinate, view.image.size[0]);
        let [inner_i, inner_j] = [i, j].map(|at| wrap(at, size, Address::Clamp));
        match view.spot(coordinate) {
            Some(spot) => self.texel(view, spot),
            None if !view.is_cube() => [0.0; 4],
            None if i == inner_i || j == inner_j => self.texel_or_border(view, across_edge(coordinate, size)),
            None => {
                let three = [[inner_i, inner_j], [i, inner_j], [inner_i, j]]
                    .map(|[i, j]| self.texel_or_border(view, [i, j, layer]));
                std::array::from_fn(|channel| three.iter().map(|texel| texel[channel]).sum::<f64>() / 3.0)
            }
        }
    }

    /// Where a sample lies: in texels along each axis, and its layer. Also the reference of a comparison.
    fn position(&mut self, view: View, sampler: Sampler) -> ([f64; 3], i64, Option<f64>) {
        let access = view.access;
        let mut given: Texel = self.numbers(access.coordinate, true, "is used as a coordinate");
        let reference = access
            .reference
            .map(|(slot, scalar)| self.numbers::<1>((Value { slot, count: 1 }, scalar), true, "is compared")[0]);
        let divisor = if access.opcode.name().starts_with("ImageSampleProj") { given[view.axes] } else { 1.0 };
        let layer = if access.shape.arrayed == 1 { given[view.axes + usize::from(view.is_cube())] } else { 0.0 };
        let mut layer = (layer.round_ties_even() as i64).clamp(0, i64::from(view.layers()) - 1);
        if view.is_cube() {
            let (face, [s, t]) = cube_face(given);
            (layer, given) = (6 * layer + face, [s, t, 0.0, 0.0]);
        }
        let counts_texels =
            sampler.unnormalized || access.shape.dim == Dim::Rect || !matches!(access.coordinate.1, Scalar::Float(_));
        let scale = |axis: usize| if counts_texels { 1.0 } else { f64::from(view.image.size[axis]) };
        let is_clamped = view.image.format.encoding == Encoding::Unorm;
        let reference =
            reference.map(|given| if is_clamped { (given / divisor).clamp(0.0, 1.0) } else { given / divisor });
        ([0, 1, 2].map(|axis| given[axis] / divisor * scale(axis)), layer, reference)
    }

    fn sample(&mut self, view: View) -> Texel {
        let access = view.access;
        let handle = self.cell(access.image.slot + 1);
        let region = self.program.regions.get(region_of(self.rely_on(handle, "is used as a sampler")));
        let sampler = region.and_then(|region| region.sampler).unwrap_or_default();
        let (position, layer, reference) = self.position(view, sampler);
        let offsets: [f64; 8] =
            access.offset.map_or([0.0; 8], |offset| self.numbers(offset, true, "is used as an offset"));
        let component = self.cell(access.component).bits as usize % 4;
        let is_gather = matches!(access.opcode, Opcode::ImageGather | Opcode::ImageDrefGather);
        let is_linear = is_gather || sampler.filter == Filter::Linear && !view.image.format.is_integer();
        let address = match view.is_cube() {
            true if is_linear => Address::Border,
            true => Address::Clamp,
            false => sampler.address,
        };
        let position = position.map(|at| at - if is_linear { 0.5 } else { 0.0 });

        // A corner has a bit for each axis on which it is the farther texel.
        let mut fetch = |corner: usize, offset: &[f64]| {
            let mut coordinate = [0, 0, layer];
            for axis in 0..view.axes {
                let at = position[axis].floor() + offset[axis] + (corner >> axis & 1) as f64;
                coordinate[axis] = wrap(at as i64, view.image.size[axis], address);
            }
            let texel = self.texel_or_border(view, coordinate);
            reference.map_or(texel, |reference| {
                let bit = reference.partial_cmp(&texel[0]).map_or(0, |order| 1 << (order as i32 + 1));
                [f64::from(sampler.compare as u8 & bit != 0); 4]
            })
        };
        if is_gather {
            let has_four_offsets = access.offset.is_some_and(|(offsets, _)| offsets.count == 8);
            return std::array::from_fn(|at| {
                let (corner, offset) = if has_four_offsets { (0, 2 * at) } else { ([2, 3, 1, 0][at], 0) };
                fetch(corner, &offsets[offset..])[component]
            });
        }
        if !is_linear {
            return fetch(0, &offsets);
        }
        (0..1 << view.axes).fold([0.0; 4], |sum, corner| {
            let share =
                |axis: usize| (1.0 - (corner >> axis & 1) as f64 - (position[axis] - position[axis].floor())).abs();
            let weight: f64 = (0..view.axes).map(share).product();
            let texel = if weight > 0.0 { fetch(corner, &offsets) } else { [0.0; 4] };
            std::array::from_fn(|channel| sum[channel] + weight * texel[channel])
        })
    }
}
