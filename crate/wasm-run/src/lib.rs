//! The GPU engine and the interpreter, as the page's run worker sees them.
//!
//! A [`Session`] holds a kernel, its job, the last results and the debugger. Buffers stay here, and the page asks for
//! the part that it shows. What the input is at fault for is thrown as a `Failure`; anything else thrown is a crash.

mod debug;
mod edit;
mod form;
mod kernel;
mod memory;
mod passes;
mod picture;
mod run;
mod setup;
mod table;

use std::rc::Rc;

use serde::de::DeserializeOwned;
use spvlab_run::gpu::Gpu;
use wasm_bindgen::prelude::*;

use kernel::{Failure, Kernel};
use setup::Setup;

#[wasm_bindgen]
#[derive(Default)]
pub struct Session {
    kernel: Option<Rc<Kernel>>,
    setup: Option<Rc<Setup>>,
    gpu: Gpu,
    running: Option<run::Running>,
    finished: Option<run::Finished>,
    debugging: Option<debug::Debugging>,
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Session {
        console_error_panic_hook::set_once();
        Session::default()
    }

    #[wasm_bindgen(js_name = setText)]
    pub fn set_text(&mut self, text: String) -> Result<(), Failure> {
        (self.kernel, self.setup) = (None, None);
        self.kernel = Some(Rc::new(Kernel::read(text)?));
        Ok(())
    }

    /// Takes the text of a job file. An empty one asks for sample data.
    #[wasm_bindgen(js_name = setJob)]
    pub fn set_job(&mut self, job: &str) -> Result<(), Failure> {
        self.setup = None;
        let kernel = self.kernel.clone().expect("the text is set before the job");
        self.setup = Some(Rc::new(Setup::new(kernel, setup::parse_job(job)?)?));
        Ok(())
    }
}

impl Session {
    fn setup(&self) -> &Rc<Setup> {
        self.setup.as_ref().expect("the job is set before it is used")
    }
}

fn from_js<T: DeserializeOwned>(value: JsValue) -> T {
    serde_wasm_bindgen::from_value(value).expect("the page keeps to the declared types")
}
