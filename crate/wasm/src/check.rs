//! What an input is, and what is wrong with it.

use serde::Serialize;
use spvlab_ir::{Form, reflect};
use spvlab_wasm_common::{Problem, to_js};
use wasm_bindgen::prelude::*;

use crate::Module;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type Form = "binary" | "ir" | "assembly" | "hex";
export interface Reading {
  form: Form;
  /** The SPIR-V version, such as "1.3". */
  version: string;
  /** Nothing at all could be read. */
  unreadable: boolean;
  /** It has a compute shader or an OpenCL kernel. */
  runnable: boolean;
  /** It is in MLIR's other dialects, and the rest of this says nothing until it is lowered. */
  needsLowering: boolean;
  /** What kept the input from being read whole. */
  errors: Problem[];
}
"#;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Reading {
    form: &'static str,
    version: String,
    unreadable: bool,
    runnable: bool,
    needs_lowering: bool,
    errors: Vec<Problem>,
}

#[wasm_bindgen]
impl Module {
    #[wasm_bindgen(unchecked_return_type = "Reading")]
    pub fn reading(&self) -> JsValue {
        let document = self.document();
        to_js(&Reading {
            form: match document.form() {
                Form::Binary => "binary",
                Form::Ir => "ir",
                Form::Assembly => "assembly",
                Form::Hex => "hex",
            },
            version: document.module.version.to_string(),
            unreadable: document.is_unreadable(),
            runnable: reflect::entry_point_ops(&document.module).any(|op| reflect::is_compute(&document.module, op)),
            needs_lowering: spvlab_ir::text::needs_lowering(document.input),
            errors: self.problems(document.errors.clone()),
        })
    }

    /// Every problem, those of reading included. If there is none, the module is valid.
    #[wasm_bindgen(unchecked_return_type = "Problem[]")]
    pub fn verify(&self) -> JsValue {
        to_js(&self.problems(self.document().verify()))
    }

    /// What a valid module does that Vulkan forbids.
    #[wasm_bindgen(unchecked_return_type = "Problem[]")]
    pub fn warnings(&self) -> JsValue {
        to_js(&self.problems(self.document().warnings()))
    }
}
