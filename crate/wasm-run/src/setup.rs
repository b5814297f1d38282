//! A kernel and a job, joined. A job with faults still gives a form to mend them in.

use std::rc::Rc;

use spvlab_ir::diagnostic::Place;
use spvlab_run::{Binding, Error, Job, JobError, Prepared, prepare};
use wasm_bindgen::prelude::*;

use crate::Session;
use crate::kernel::{Cause, Failure, Kernel};

/// Past this many faults, the rest of the job is set aside too.
const FAULTS: usize = 16;

pub struct Setup {
    pub kernel: Rc<Kernel>,
    /// As the user has it.
    pub job: Job,
    pub faults: Vec<JobError>,
    /// With sample data in place of each part of the job that is at fault.
    pub prepared: Prepared,
}

impl Setup {
    pub fn new(kernel: Rc<Kernel>, job: Job) -> Result<Setup, Failure> {
        let (mut sound, mut faults) = (None, Vec::new());
        loop {
            match prepare(&kernel.document().module, sound.as_ref().unwrap_or(&job)) {
                Ok(prepared) => return Ok(Setup { kernel, job, faults, prepared }),
                Err(Error::Job(fault)) if *sound.as_ref().unwrap_or(&job) != Job::default() => {
                    let sound = sound.get_or_insert_with(|| job.clone());
                    if faults.len() == FAULTS || !remove(sound, &fault.path) {
                        *sound = Job::default();
                    }
                    faults.push(fault);
                }
                Err(error) => return Err(kernel.failure(faults.into_iter().next().map_or(error, Error::Job))),
            }
        }
    }

    /// The run, if it is the one that the job asks for.
    pub fn runnable(&self) -> Result<&Prepared, Failure> {
        self.faults.first().map_or(Ok(&self.prepared), |fault| Err(self.kernel.failure(fault.clone().into())))
    }

    pub fn binding(&self, key: &str) -> Result<&Binding, Failure> {
        let found = self.prepared.bindings.iter().find(|binding| binding.key == key);
        found.ok_or_else(|| Failure::new(Cause::Job, format!("the kernel has no binding {key}")))
    }
}

/// Takes out the entry that a path leads into. Returns whether there was one.
fn remove(job: &mut Job, path: &[String]) -> bool {
    match &path.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["buffers", key, ..] => job.buffers.remove(*key).is_some(),
        ["expect", key, ..] => job.expect.remove(*key).is_some(),
        ["spec", key, ..] => job.spec.remove(*key).is_some(),
        ["push", ..] => job.push.take().is_some(),
        ["entry"] => job.entry.take().is_some(),
        ["workgroup_size"] => job.workgroup_size.take().is_some(),
        _ => false,
    }
}

pub fn parse_job(text: &str) -> Result<Job, Failure> {
    if text.is_empty() {
        return Ok(Job::default());
    }
    Job::parse(text).map_err(|error| {
        let before = if let Place::Text(span) = error.place { &text[..span.start as usize] } else { "" };
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        Failure::new(Cause::Job, format!("line {}, column {column}: {}", before.split('\n').count(), error.message))
    })
}

#[wasm_bindgen]
impl Session {
    /// Throws if a text is not a job file.
    #[wasm_bindgen(js_name = checkJob)]
    pub fn check_job(&self, text: &str) -> Result<(), Failure> {
        parse_job(text).map(drop)
    }

    /// The job as a file, with all that it left out filled in.
    #[wasm_bindgen(js_name = completeJob)]
    pub fn complete_job(&self) -> String {
        let setup = self.setup();
        setup.runnable().map_or(&setup.job, |prepared| &prepared.job).to_json()
    }
}
