//! Deals out a module's ops to the threads that check it, a stretch at a time, so that neither waits for the other.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use super::blocks::Flow;

const STRETCH: u32 = 4096;

/// What the threads have in common.
pub struct Deck {
    /// Where the first stretch starts that no thread has taken.
    undealt: AtomicU32,
    flows: Vec<OnceLock<Option<Box<Flow>>>>,
}

impl Deck {
    pub fn new(functions: usize) -> Deck {
        Deck { undealt: AtomicU32::new(0), flows: (0..functions).map(|_| OnceLock::new()).collect() }
    }
}

/// The ops that one thread checks, by their place in the order of a binary. It must be asked in that order.
pub struct Share<'d> {
    /// None for a thread that works alone.
    deck: Option<&'d Deck>,
    stretch: Range<u32>,
}

impl<'d> Share<'d> {
    pub const ALL: Share<'static> = Share { deck: None, stretch: 0..u32::MAX };

    pub fn dealt_from(deck: &'d Deck) -> Share<'d> {
        Share { deck: Some(deck), stretch: 0..0 }
    }

    /// The place for the control flow of a function of so many ops, if the other thread is likely to need it too.
    pub fn common_flow(&self, function: usize, ops: u32) -> Option<&'d OnceLock<Option<Box<Flow>>>> {
        self.deck.filter(|_| ops > STRETCH).map(|deck| &deck.flows[function])
    }

    /// The first place from `place` on that is this thread's.
    #[inline]
    pub fn first_from(&mut self, place: u32) -> u32 {
        while let Some(deck) = self.deck.filter(|_| place >= self.stretch.end) {
            let start = deck.undealt.fetch_add(STRETCH, Ordering::Relaxed);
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
            let deck = Deck::new(0);
            let mut shares = [Share::dealt_from(&deck), Share::dealt_from(&deck)];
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
