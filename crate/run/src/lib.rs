//! Runs compute kernels.
//!
//! ```text
//! Module + Job ── prepare ──▶ Prepared ── a device ──▶ each binding's bytes ── Results::new ──▶ Results
//! ```

pub mod cpu;
#[cfg(feature = "gpu")]
pub mod gpu;
pub mod job;
pub mod numbers;
mod phis;
mod prepare;
mod results;
pub mod texel;
pub mod wgsl;

pub use job::{Job, JobError};
pub use prepare::{Binding, Image, Prepared, prepare, values};
pub use results::{Mismatch, Output, Results, Verdict};
use spvlab_ir::finding::Finding;

/// The bytes of all of a run's buffers and images together.
pub const RUN_BYTES: u64 = 1 << 30;

/// Why a run gave no results.
#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    /// The job is at fault.
    Job(JobError),
    /// The kernel has something that the device lacks. `Document::diagnose` gives it a place.
    Kernel(Finding),
    /// There is no such device at all.
    NoDevice(String),
    /// The device was lost, or the run went past one of its limits.
    Device(String),
}

impl From<JobError> for Error {
    fn from(error: JobError) -> Error {
        Error::Job(error)
    }
}

impl From<Finding> for Error {
    fn from(finding: Finding) -> Error {
        Error::Kernel(finding)
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Error::Job(error) => error.fmt(f),
            Error::Kernel(Finding { message, .. }) | Error::NoDevice(message) | Error::Device(message) => {
                f.write_str(message)
            }
        }
    }
}

impl std::error::Error for Error {}
