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
    /// For each kind of access, those of two invocations, so that one is another's whoever comes next. Each list is
    /// made when it is first needed.
    stamps: [[Vec<Stamp>; 2]; 4],
    /// The latest epoch that an atomic write here has passed on.
    pub released: u32,
    /// Set once the region proves too large to follow.
    pub is_abandoned: bool,
}

impl History {
    pub fn new(size: usize) -> History {
        History { size, shift: 2, stamps: Default::default(), released: 0, is_abandoned: size >> 2 > STAMPS }
    }

    pub fn forget(&mut self) {
        self.stamps.iter_mut().flatten().for_each(|stamps| stamps.fill(Stamp::default()));
        self.released = 0;
    }

    #[cold]
    fn refine(&mut self, shift: u32) {
        self.is_abandoned |= self.size >> shift > STAMPS;
        let copies = if self.is_abandoned { 0 } else { 1 << (self.shift - shift) };
        for stamps in self.stamps.iter_mut().flatten() {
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
            let mut check = |kind: Access| {
                for stamps in &self.stamps[kind as usize] {
                    let Some(&earlier) = stamps.get(index) else { break };
                    if !clock.has_seen(earlier) && earlier.invocation != now.invocation {
                        race = Some((kind, earlier));
                        break;
                    }
                }
            };
            if access == Access::Write {
                check(Access::AtomicRead);
            }
            if matches!(access, Access::Write | Access::AtomicWrite) {
                check(Access::Read);
            }
            if matches!(access, Access::Read | Access::Write) {
                check(Access::AtomicWrite);
            }
            check(Access::Write);

            let count = self.size.div_ceil(1 << self.shift);
            let [first, second] = &mut self.stamps[access as usize];
            let first = stamp_at(first, index, count);
            // Many may read at once. Those that are kept are still unordered.
            if access == Access::Write || clock.has_seen(*first) {
                *first = now;
            } else if first.invocation != now.invocation {
                let second = stamp_at(second, index, count);
                if clock.has_seen(*second) || second.invocation == first.invocation {
                    *second = now;
                }
            }
        }
        race
    }
}

#[inline(always)]
fn stamp_at(stamps: &mut Vec<Stamp>, index: usize, count: usize) -> &mut Stamp {
    if stamps.is_empty() {
        stamps.resize(count, Stamp::default());
    }
    &mut stamps[index]
}
