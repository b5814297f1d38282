//! The instructions that have no place in the main loop.

use spvlab_ir::eval::Whole;
use spvlab_ir::grammar::spv::StorageClass;

use super::access::Spot;
use super::execute::Executor;
use super::findings::{Cause, Fault, Origin};
use super::machine::Status;
use super::memory::{Space, offset_of, pointer_to, region_of};
use super::program::{Cell, Extent, Rare, Scope, Slot, Value};

/// The most lanes that a vector or a matrix has, and the most operands of an operation on them.
const LANES: usize = 16;
const OPERANDS: usize = 4;

impl Executor<'_> {
    pub fn cell(&self, slot: Slot) -> Cell {
        self.cells[slot as usize]
    }

    /// Returns whether the invocation's turn goes on.
    #[inline(never)]
    pub fn rare(&mut self, rare: &Rare) -> bool {
        match *rare {
            Rare::Switch { selector, ref cases, default } => {
                let selector = self.rely_on(self.cell(selector), "decides a switch");
                self.state.pc = cases.binary_search_by_key(&selector, |case| case.0).map_or(default, |at| cases[at].1);
            }
            Rare::Unreachable => {
                self.report(Fault::UndefinedResult, || "this is reached, though it is marked unreachable".into());
                self.state.status = Status::Done;
            }
            Rare::Assume { condition } if self.cell(condition).bits == 0 => {
                self.report(Fault::UndefinedResult, || "this assumption is false".into());
            }
            Rare::Assume { .. } => {}
            Rare::Whole { ref whole, to, ref operands } => self.whole(whole, to, operands),
            Rare::Extract { to, vector, index } => {
                self.cells[to as usize] = self
                    .component(vector, index)
                    .map_or_else(|origin| Cell { bits: 0, origin }, |slot| self.cell(slot));
            }
            Rare::Insert { vector, from, index } => match self.component(vector, index) {
                Ok(slot) => self.cells[slot as usize] = self.cell(from),
                Err(origin) => self.cells[vector.range()].iter_mut().for_each(|cell| cell.origin = origin),
            },
            Rare::BuiltIn { to, built_in } => {
                let lanes =
                    self.program.grid.built_in(built_in, self.state.number, self.program.is_kernel).unwrap_or_default();
                self.cells[to.range()].iter_mut().zip(lanes).for_each(|(cell, lane)| *cell = u64::from(lane).into());
            }
            Rare::Clear { region, origin } => {
                let size = self.program.regions[region as usize].size;
                let (bytes, at) = self.bytes_at(Spot { region: region as usize, at: 0, bytes: size });
                bytes.clear(at..at + size, origin);
            }
            Rare::CopyMemory { to, from, count, bytes, strides, once_per_group } => {
                let clock = &self.state.clock;
                let first =
                    |scope| if scope == Scope::Workgroup { clock.workgroup_start } else { clock.subgroup.start };
                if once_per_group.is_none_or(|scope| first(scope) == self.state.number) {
                    self.copy_elements(
                        self.cell(to),
                        self.cell(from),
                        count,
                        bytes,
                        strides.map(|slot| self.cell(slot).bits),
                    );
                }
            }
            Rare::ArrayLength { to, pointer, .. }
            | Rare::Narrow { to, from: pointer }
            | Rare::Widen { to, from: pointer }
            | Rare::CastFromGeneric { to, from: pointer, .. } => {
                self.cells[to as usize] =
                    Cell { bits: self.of_pointer(rare, self.cell(pointer).bits), ..self.cell(pointer) };
            }
            Rare::Atomic(ref atomic) => self.atomic(atomic),
            Rare::Fence => self.state.clock.fenced = self.world.next_epoch(),
            Rare::Barrier(scope) => self.state.status = Status::Waiting(scope),
            Rare::Collective(ref collective) => self.state.status = Status::Waiting(collective.scope),
            Rare::Image(ref access) => self.image(access),
            Rare::Print(ref print) => self.print(print),
        }
        !matches!(rare, Rare::Unreachable | Rare::Barrier(_) | Rare::Collective(_))
    }

    fn whole(&mut self, whole: &Whole, to: Value, operands: &[Value]) {
        let (mut lanes, mut result, mut origin) = ([[0; LANES]; OPERANDS], [0; LANES], Origin::DEFINED);
        for (lanes, operand) in lanes.iter_mut().zip(operands) {
            for (lane, cell) in lanes.iter_mut().zip(&self.cells[operand.range()]) {
                (*lane, origin) = (cell.bits, origin.max(cell.origin));
            }
        }
        let slices: [&[u64]; OPERANDS] =
            std::array::from_fn(|at| &lanes[at][..operands.get(at).map_or(0, |it| it.count as usize)]);
        if let Some(why) =
            whole.apply(&slices[..operands.len()], &mut result[..to.count as usize]).filter(|_| origin.is_defined())
        {
            origin = self.origin(Cause::Result(why));
        }
        self.cells[to.range()].iter_mut().zip(result).for_each(|(cell, bits)| *cell = Cell { bits, origin });
    }

    /// The cell of a vector that a value indexes, or why there is none.
    fn component(&mut self, vector: Value, index: Slot) -> Result<Slot, Origin> {
        match self.rely_on(self.cell(index), "is used as an index") {
            index if index < u64::from(vector.count) => Ok(vector.slot + index as u32),
            index => Err(self.origin(Cause::Index { index: index as i64, extent: Extent::Length(vector.count) })),
        }
    }

    /// Stops at the first element that is out of bounds.
    fn copy_elements(&mut self, to: Cell, from: Cell, count: Slot, bytes: u64, strides: [u64; 2]) {
        let count = self.rely_on(self.cell(count), "is used as a size");
        let (count, bytes) = match strides {
            [1, 1] => (count.min(1), bytes.saturating_mul(count)),
            // Any more would be out of bounds, or else the same element again and again.
            _ => (count.min(crate::RUN_BYTES), bytes),
        };
        (0..count).try_for_each(|index| {
            let [to_offset, from_offset] = strides.map(|stride| stride.saturating_mul(index).saturating_mul(bytes));
            self.copy_bytes((to, to_offset), (from, from_offset), bytes)
        });
    }

    fn of_pointer(&self, rare: &Rare, pointer: u64) -> u64 {
        let (region, starts) = (self.program.regions.get(region_of(pointer)), &self.world.narrow_addresses);
        match *rare {
            Rare::ArrayLength { offset, stride, .. } => {
                let bytes = region.map_or(0, |region| region.size as i64) - offset_of(pointer) - i64::from(offset);
                (bytes.max(0) as u64).checked_div(stride.into()).unwrap_or(0).min(u32::MAX.into())
            }
            Rare::Narrow { .. } => starts.get(region_of(pointer)).unwrap_or(&0).wrapping_add(pointer as u32).into(),
            Rare::Widen { .. } => match starts.partition_point(|&start| start <= pointer as u32) - 1 {
                0 => pointer & u64::from(u32::MAX),
                region => pointer_to(region as u32) + u64::from(pointer as u32 - starts[region]),
            },
            Rare::CastFromGeneric { storage, .. } => match (region.map(|region| region.space), storage) {
                (Some(Space::Private { .. }), StorageClass::Function)
                | (Some(Space::Shared), StorageClass::Workgroup)
                | (Some(Space::Global), StorageClass::CrossWorkgroup) => pointer,
                _ => 0,
            },
            _ => unreachable!("not an instruction on a pointer"),
        }
    }
}
