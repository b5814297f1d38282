//! Deals out a module's ops to the threads that check it, a stretch at a time, so that neither waits for the other.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};

const STRETCH: u32 = 4096;

/// The ops that one thread checks, by their place in the order of a binary. It must be asked in that order.
pub struct Share<'d> {
    /// Where the first stretch starts that no thread has taken. None for a thread that works alone.
    undealt: Option<&'d AtomicU32>,
    stretch: Range<u32>,
}

impl<'d> Share<'d> {
    pub const ALL: Share<'static> = Share { undealt: None, stretch: 0..u32::MAX };

    pub fn dealt_from(undealt: &'d AtomicU32) -> Share<'d> {
        Share { undealt: Some(undealt), stretch: 0..0 }
    }

    /// The first place from `place` on that is this thread's.
    #[inline]
    pub fn first_from(&mut self, place: u32) -> u32 {
        while let Some(undealt) = self.undealt.filter(|_| place >= self.stretch.end) {
            let start = undealt.fetch_add(STRETCH, Ordering::Relaxed);
            self.stretch = start..start + STRETCH;
        }
        place.max(self.stretch.start)
    }

    #[inline]
    pub fn has(&mut self, place: u32) -> bool {
        self.first_from(place) == place
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_place_goes_to_one_thread_however_they_take_turns() {
        let places: Vec<u32> = (1..200).map(|step| step * step).collect();
        for lead in [0, 1, 50, 199] {
            let undealt = AtomicU32::new(0);
            let mut shares = [Share::dealt_from(&undealt), Share::dealt_from(&undealt)];
            let mut owners = vec![0; places.len()];
            for turn in 0..places.len() + lead {
                for (share, at) in shares.iter_mut().zip([Some(turn), turn.checked_sub(lead)]) {
                    if let Some(at) = at.filter(|&at| at < places.len()) {
                        owners[at] += u32::from(share.has(places[at]));
                    }
                }
            }
            assert_eq!(owners, [1; 199]);
        }
    }
}
