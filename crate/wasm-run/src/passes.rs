//! The passes. They live in this module because running a kernel needs them anyway.

use serde::Serialize;
use spvlab_passes::{PASSES, Stages, lowering, stages};
use spvlab_wasm_common::{Offsets, Problem, to_js};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface PassInfo {
  name: string;
  summary: string;
  /** It is one of those that take a `gpu.module` to a module that can run. */
  lowers: boolean;
}
export interface Staged {
  /** The input, then the module after each pass that succeeded. */
  texts: string[];
  /** What stopped the pipeline, with places in the input. */
  problems: Problem[];
}
"#;

#[derive(Serialize)]
struct PassInfo {
    name: &'static str,
    summary: &'static str,
    lowers: bool,
}

#[derive(Serialize)]
struct Staged {
    texts: Vec<String>,
    problems: Vec<Problem>,
}

#[wasm_bindgen(js_name = listPasses, unchecked_return_type = "PassInfo[]")]
pub fn list_passes() -> JsValue {
    let lowers = |name| lowering().iter().any(|pass| pass.name == name);
    let passes =
        PASSES.iter().map(|pass| PassInfo { name: pass.name, summary: pass.summary, lowers: lowers(pass.name) });
    to_js(&passes.collect::<Vec<_>>())
}

#[wasm_bindgen(js_name = runPasses, unchecked_return_type = "Staged")]
pub fn run_passes(text: &str, names: Vec<String>) -> JsValue {
    let (Stages { stages, problems }, offsets) = (stages(text.as_bytes(), &names), Offsets::new(text));
    to_js(&Staged {
        texts: stages.into_iter().map(|stage| stage.text).collect(),
        problems: problems.into_iter().map(|problem| Problem::new(problem, &offsets)).collect(),
    })
}
