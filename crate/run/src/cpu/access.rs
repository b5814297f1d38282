//! Loads, stores and atomics, with their checks. An access that is out of bounds reads zero and writes nothing.

use spvlab_ir::finding::Finding;

use super::execute::Executor;
use super::findings::{Cause, Fault, Origin};
use super::memory::{Bytes, Space, offset_of, region_of};
use super::program::{Atomic, Cell, Update};
use super::races::{Access, Stamp};

/// Bytes that are known to lie inside a region.
#[derive(Clone, Copy)]
pub struct Spot {
    pub region: usize,
    pub at: usize,
    pub bytes: usize,
}

impl Executor<'_> {
    #[inline(always)]
    pub fn locate(&mut self, pointer: Cell, offset: u64, bytes: usize, access: Access) -> Option<Spot> {
        let (region, at) = (region_of(pointer.bits), offset_of(pointer.bits).saturating_add_unsigned(offset));
        if !pointer.origin.is_defined() && self.is_stray(pointer.origin) {
            return None;
        }
        let size = self.program.regions.get(region).map_or(0, |region| region.size);
        if at < 0 || at as u64 + bytes as u64 > size as u64 {
            self.out_of_bounds(pointer, at, bytes, access);
            return None;
        }
        Some(Spot { region, at: at as usize, bytes })
    }

    /// Reports a pointer that is not defined, and says whether that is because it is out of bounds.
    #[cold]
    #[inline(never)]
    pub fn is_stray(&mut self, origin: Origin) -> bool {
        self.world.findings.used(self.site(), origin, || "is used in an address".into());
        self.world.findings.is_stray(origin)
    }

    #[cold]
    #[inline(never)]
    fn out_of_bounds(&mut self, pointer: Cell, at: i64, bytes: usize, access: Access) {
        if !pointer.origin.is_defined() {
            return;
        }
        let (verb, region) = (access.verb(), self.program.regions[1..].get(region_of(pointer.bits).wrapping_sub(1)));
        self.report(Fault::OutOfBounds, || match region {
            Some(region) => {
                format!("this {verb} {bytes} bytes at offset {at} of {}, which has {}", region.name, region.size)
            }
            None if pointer.bits == 0 => format!("this {verb} through a null pointer"),
            None => format!("this {verb} address {:#x}, which is in no buffer", pointer.bits),
        });
    }

    /// The bytes that hold a spot, and its offset in them.
    #[inline(always)]
    pub fn bytes_at(&mut self, spot: Spot) -> (&mut Bytes, usize) {
        match self.program.regions[spot.region].space {
            Space::Private { start } => (self.memory, start + spot.at),
            _ => (&mut self.world.blocks[spot.region].bytes, spot.at),
        }
    }

    /// Notes an access, and reports a race unless it `is_harmless`.
    #[inline(always)]
    pub fn record(&mut self, spot: Spot, access: Access, is_harmless: bool) {
        let Some(history) = &mut self.world.blocks[spot.region].history else { return };
        let now = Stamp { invocation: self.state.number, epoch: self.world.epoch, instruction: self.at };
        if let Some(earlier) =
            history.record(spot.at, spot.bytes, access, now, &self.state.clock).filter(|_| !is_harmless)
        {
            self.race(spot, access, earlier);
        }
    }

    #[cold]
    #[inline(never)]
    fn race(&mut self, spot: Spot, access: Access, (earlier_access, earlier): (Access, Stamp)) {
        let (mut site, program) = (self.site(), self.program);
        let earlier_op = program.ops[earlier.instruction as usize];
        // The same two ops in the other order are the same race.
        if self.world.findings.has_race(earlier_op, site.op) {
            site.op = earlier_op;
        }
        let in_same_workgroup = earlier.invocation >= self.state.clock.workgroup_start;
        self.world.findings.report(site, Fault::DataRace, || {
            let (verb, other_verb, name) = (access.verb(), earlier_access.verb(), &program.regions[spot.region].name);
            let other = if in_same_workgroup { "another invocation" } else { "another workgroup" };
            let why = if in_same_workgroup { " with no barrier in between" } else { "" };
            Finding::new(site.op, format!("this {verb} offset {} of {name}, which {other} {other_verb}{why}", spot.at))
                .related_to(earlier_op, format!("{} {other_verb} it here", program.grid.id_of(earlier.invocation)))
        });
    }

    /// What a load gives for the contents of memory.
    #[inline(always)]
    pub fn loaded(&mut self, cell: Cell, region: Option<usize>) -> Cell {
        if cell.origin == Origin::UNWRITTEN {
            Cell { origin: self.origin(Cause::Unwritten { region }), ..cell }
        } else {
            cell
        }
    }

    #[inline(always)]
    fn read(&mut self, spot: Spot) -> Cell {
        let (bytes, at) = self.bytes_at(spot);
        bytes.read(at, spot.bytes)
    }

    #[inline(always)]
    fn write(&mut self, spot: Spot, cell: Cell) {
        let region = &self.program.regions[spot.region];
        if !cell.origin.is_defined() && region.space == Space::Global {
            self.world.findings.used(self.site(), cell.origin, || format!("is stored in {}", region.name));
        }
        let (bytes, at) = self.bytes_at(spot);
        bytes.write(at, spot.bytes, cell);
    }

    /// Most accesses are of four bytes, and get code in which that is a constant.
    #[inline(always)]
    pub fn load(&mut self, pointer: Cell, offset: u64, bytes: u8) -> Cell {
        if bytes == 4 { self.load_sized(pointer, offset, 4) } else { self.load_any(pointer, offset, bytes) }
    }

    #[inline(never)]
    fn load_any(&mut self, pointer: Cell, offset: u64, bytes: u8) -> Cell {
        self.load_sized(pointer, offset, bytes.into())
    }

    #[inline(always)]
    fn load_sized(&mut self, pointer: Cell, offset: u64, bytes: usize) -> Cell {
        let Some(spot) = self.locate(pointer, offset, bytes, Access::Read) else { return Cell::default() };
        self.record(spot, Access::Read, false);
        let cell = self.read(spot);
        self.loaded(cell, Some(spot.region))
    }

    #[inline(always)]
    pub fn store(&mut self, pointer: Cell, offset: u64, bytes: u8, cell: Cell) {
        if bytes == 4 {
            self.store_sized(pointer, offset, 4, cell)
        } else {
            self.store_any(pointer, offset, bytes, cell)
        }
    }

    #[inline(never)]
    fn store_any(&mut self, pointer: Cell, offset: u64, bytes: u8, cell: Cell) {
        self.store_sized(pointer, offset, bytes.into(), cell);
    }

    #[inline(always)]
    fn store_sized(&mut self, pointer: Cell, offset: u64, bytes: usize, cell: Cell) {
        let Some(spot) = self.locate(pointer, offset, bytes, Access::Write) else { return };
        if self.world.blocks[spot.region].history.is_some() {
            // Many invocations setting one flag is no fault: whichever comes first, the memory holds the same.
            let old = self.read(spot);
            self.record(spot, Access::Write, old.bits == cell.bits && old.origin.is_defined());
        }
        self.write(spot, cell);
    }

    /// Copies bytes as they are, written or not, since a struct's padding is copied with it.
    pub fn copy_bytes(
        &mut self,
        (to, to_offset): (Cell, u64),
        (from, from_offset): (Cell, u64),
        bytes: u64,
    ) -> Option<()> {
        let bytes = bytes.min(u32::MAX.into()) as usize;
        let source = self.locate(from, from_offset, bytes, Access::Read)?;
        let target = self.locate(to, to_offset, bytes, Access::Write)?;
        self.record(source, Access::Read, false);
        let mut is_unchanged = true;
        for index in 0..bytes {
            let cell = self.read(Spot { at: source.at + index, bytes: 1, ..source });
            let (bytes, at) = self.bytes_at(target);
            is_unchanged &= bytes.data[at + index] == cell.bits as u8;
            bytes.write(at + index, 1, cell);
        }
        self.record(target, Access::Write, is_unchanged);
        Some(())
    }

    pub fn atomic(&mut self, atomic: &Atomic) {
        let access = if let Update::Keep = atomic.update { Access::AtomicRead } else { Access::AtomicWrite };
        let spot = self.locate(self.cells[atomic.pointer as usize], 0, atomic.bytes.into(), access);
        let old = spot.map_or(Cell::default(), |spot| self.update(atomic, spot, access));
        if let Some(to) = atomic.to {
            self.cells[to as usize] = old;
        }
    }

    fn update(&mut self, atomic: &Atomic, spot: Spot, access: Access) -> Cell {
        if atomic.releases {
            self.state.clock.fenced = self.world.next_epoch();
        }
        if let Some(history) = &mut self.world.blocks[spot.region].history {
            let clock = &mut self.state.clock;
            if atomic.to.is_some() {
                clock.seen_of_all = clock.seen_of_all.max(history.released);
            }
            if access == Access::AtomicWrite {
                history.released = history.released.max(clock.fenced);
            }
        }
        self.record(spot, access, false);
        let (old, value) = (self.read(spot), self.cells[atomic.value as usize]);
        let old = self.loaded(old, Some(spot.region));
        match atomic.update {
            Update::Keep => {}
            Update::Replace => self.write(spot, value),
            Update::ReplaceIfEqual { comparator } => {
                if self.rely_on(old, "is compared") == self.rely_on(self.cells[comparator as usize], "is compared") {
                    self.write(spot, value);
                }
            }
            Update::Combine(lane) => {
                let combined = self.compute(&lane, [old, value, Cell::default()]);
                self.write(spot, combined);
            }
        }
        old
    }
}
