//! Finds two accesses to the same memory, one of them a write, that nothing puts in order.
//!
//! Time is counted in epochs, and a new one starts at each barrier and fence. Each piece of memory remembers who last
//! wrote it and who read it, and when. Each invocation knows up to which epoch it has seen what its subgroup, its
//! workgroup and everyone else did. One number for "everyone else" orders more than an atomic really does, so a race
//! beside a working lock can be missed, but a lock is never taken for a race.

use std::ops::Range;

/// A region that would need more stamps than this of one kind is not checked.
const STAMPS: usize = 1 << 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    AtomicRead,
    AtomicWrite,
}

impl Access {
    pub fn verb(self) -> &'static str {
        match self {
            Access::Read => "reads",
            Access::Write => "writes",
            Access::AtomicRead => "atomically reads",
            Access::AtomicWrite => "atomically writes",
        }
    }
}

/// One access. Epoch 0 is before the run, so the default stamp is ordered before everything.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stamp {
    pub invocation: u32,
    pub epoch: u32,
    pub instruction: u32,
}

/// What one invocation has seen: accesses from epochs before these.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    /// The first invocation of its workgroup. Later workgroups have not run yet.
    pub workgroup_start: u32,
    pub subgroup: Range<u32>,
    pub seen_of_subgroup: u32,
    pub seen_of_workgroup: u32,
    pub seen_of_all: u32,
    /// What its next atomic write passes on to whoever reads it.
    pub fenced: u32,
}

impl Clock {
    /// Whether a barrier or an atomic stands between an earlier access and now.
    #[inline(always)]
    fn has_seen(&self, earlier: Stamp) -> bool {
        earlier.epoch < self.seen_of_all
            || earlier.epoch < self.seen_of_workgroup && earlier.invocation >= self.workgroup_start
            || earlier.epoch < self.seen_of_subgroup && self.subgroup.contains(&earlier.invocation)
    }
}

/// The accesses to one region.
#[derive(Clone)]
pub struct History {
    size: usize,
    /// A stamp covers `1 << shift` bytes: four, until something smaller is accessed.
    shift: u32,
    /// Each list is made when it is first needed.
    reads: Vec<Stamp>,
    writes: Vec<Stamp>,
    atomics: Vec<Stamp>,
    /// The latest epoch that an atomic write here has passed on.
    pub released: u32,
    /// Set once the region proves too large to follow.
    pub is_abandoned: bool,
}

impl History {
    pub fn new(size: usize) -> History {
        History {
            size,
            shift: 2,
            reads: Vec::new(),
            writes: Vec::new(),
            atomics: Vec::new(),
            released: 0,
            is_abandoned: size >> 2 > STAMPS,
        }
    }

    pub fn forget(&mut self) {
        [&mut self.reads, &mut self.writes, &mut self.atomics]
            .into_iter()
            .for_each(|stamps| stamps.fill(Stamp::default()));
        self.released = 0;
    }

    #[cold]
    fn refine(&mut self, shift: u32) {
        self.is_abandoned |= self.size >> shift > STAMPS;
        let copies = if self.is_abandoned { 0 } else { 1 << (self.shift - shift) };
        for stamps in [&mut self.reads, &mut self.writes, &mut self.atomics] {
            *stamps = stamps.iter().flat_map(|&stamp| std::iter::repeat_n(stamp, copies)).collect();
        }
        self.shift = shift;
    }

    /// Records an access, and returns an earlier one that it races with.
    #[inline(always)]
    pub fn record(
        &mut self,
        at: usize,
        bytes: usize,
        access: Access,
        now: Stamp,
        clock: &Clock,
    ) -> Option<(Access, Stamp)> {
        if (at | bytes).trailing_zeros() < self.shift {
            self.refine((at | bytes).trailing_zeros());
        }
        if self.is_abandoned {
            return None;
        }
        let mut race = None;
        for index in at >> self.shift..(at + bytes) >> self.shift {
            let mut check = |stamps: &[Stamp], kind: Access| {
                if let Some(&earlier) =
                    stamps.get(index).filter(|it| !clock.has_seen(**it) && it.invocation != now.invocation)
                {
                    race = Some((kind, earlier));
                }
            };
            if matches!(access, Access::Write | Access::AtomicWrite) {
                check(&self.reads, Access::Read);
            }
            if matches!(access, Access::Read | Access::Write) {
                check(&self.atomics, Access::AtomicWrite);
            }
            check(&self.writes, Access::Write);
            let stamps = match access {
                Access::Read => &mut self.reads,
                Access::Write => &mut self.writes,
                Access::AtomicWrite => &mut self.atomics,
                Access::AtomicRead => continue,
            };
            if stamps.is_empty() {
                stamps.resize(self.size.div_ceil(1 << self.shift), Stamp::default());
            }
            // Many may read at once. The one that is kept is one that is still unordered.
            if access == Access::Write || clock.has_seen(stamps[index]) {
                stamps[index] = now;
            }
        }
        race
    }
}
