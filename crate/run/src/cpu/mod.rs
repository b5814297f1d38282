//! The interpreter: runs a kernel on the CPU, one invocation at a time, and reports what a GPU would hide.
//!
//! ```text
//! Prepared ── compile ──▶ Program ──▶ Machine ── advance ──▶ Outcome
//!                                        ▲
//!                                     Debugger
//! ```
//!
//! A run depends on nothing but its input, however it is cut into slices. The debugger steps back by running again.

mod access;
mod collective;
mod compile;
mod debugger;
mod execute;
mod findings;
mod grid;
mod image;
mod machine;
mod memory;
mod print;
mod program;
mod races;
mod rare;
mod render;

pub use debugger::{Command, Debugger, Pause, SharedMemory};
pub use findings::{Fault, Report};
pub use grid::InvocationId;
pub use machine::{Machine, Progress};
pub use print::Printed;

use crate::{Error, Prepared};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub check_races: bool,
    /// A workgroup that takes more steps than this is taken to be in an endless loop. A step is about one op on one
    /// lane of a vector.
    pub step_budget: u64,
}

impl Default for Options {
    fn default() -> Options {
        Options { check_races: true, step_budget: 1_000_000_000 }
    }
}

#[derive(Clone, Debug)]
pub struct Outcome {
    /// The bytes of each binding, for [`Results::new`](crate::Results::new).
    pub buffers: Vec<Vec<u8>>,
    /// In the order in which they first happened. A correct kernel has none.
    pub reports: Vec<Report>,
    pub printed: Vec<Printed>,
    /// What was left unchecked or unprinted because of its size.
    pub notes: Vec<String>,
    pub steps: u64,
}

/// The device address of one of a run's bindings.
pub(crate) fn address_of(binding: usize) -> u64 {
    memory::pointer_to(binding as u32 + 1)
}

/// Runs a kernel to its end. To show progress or to cancel, use a [`Machine`].
pub fn run(prepared: &Prepared, options: Options) -> Result<Outcome, Error> {
    let mut machine = Machine::new(prepared, options)?;
    machine.advance(u64::MAX)?;
    Ok(machine.into_outcome())
}
