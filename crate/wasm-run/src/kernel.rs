//! The editor's text as a module that can run, and failures with their place in that text.

use serde::Serialize;
use spvlab_ir::Document;
use spvlab_ir::diagnostic::{Diagnostic, Place};
use spvlab_ir::finding::Finding;
use spvlab_run::Error;
use spvlab_wasm_common::{Offsets, Problem, to_js};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** "module": the text has errors. "kernel": it needs what the device lacks, or never ends. */
export type Cause = "module" | "kernel" | "job" | "no_device" | "device";
export interface Failure { cause: Cause; problem: Problem }
"#;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Module,
    Kernel,
    Job,
    NoDevice,
    Device,
}

#[derive(Serialize)]
pub struct Failure {
    cause: Cause,
    problem: Box<Problem>,
}

impl Failure {
    pub fn new(cause: Cause, message: impl Into<String>) -> Failure {
        Failure { cause, problem: Box::new(Problem::new(Diagnostic::new(Place::File, message), &Offsets::new(""))) }
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> JsValue {
        to_js(&failure)
    }
}

self_cell::self_cell!(
    struct OwnedDocument {
        owner: String,
        #[covariant]
        dependent: Document,
    }
);

/// One verified module.
pub struct Kernel {
    document: OwnedDocument,
    pub offsets: Offsets,
}

impl Kernel {
    /// Every run, form and debugger gets its module from here. Text in other dialects is lowered first.
    pub fn read(text: String) -> Result<Kernel, Failure> {
        let offsets = Offsets::new(&text);
        let document = OwnedDocument::new(text, |text| spvlab_passes::open_lowered(text.as_bytes()));
        let read = document.borrow_dependent();
        match read.verify().into_iter().next().or(read.expect_one_module().err()) {
            Some(error) => Err(Failure { cause: Cause::Module, problem: Box::new(Problem::new(error, &offsets)) }),
            None => Ok(Kernel { document, offsets }),
        }
    }

    pub fn document(&self) -> &Document<'_> {
        self.document.borrow_dependent()
    }

    pub fn problem(&self, finding: Finding) -> Problem {
        Problem::new(self.document().diagnose(finding), &self.offsets)
    }

    pub fn failure(&self, error: Error) -> Failure {
        match error {
            Error::Kernel(finding) => Failure { cause: Cause::Kernel, problem: Box::new(self.problem(finding)) },
            Error::Job(error) => Failure::new(Cause::Job, error.to_string()),
            Error::NoDevice(message) => Failure::new(Cause::NoDevice, message),
            Error::Device(message) => Failure::new(Cause::Device, message),
        }
    }
}
