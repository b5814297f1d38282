//! What the WebAssembly modules share: offsets and diagnostics in the page's terms.

mod offsets;
mod problem;

pub use offsets::Offsets;
pub use problem::{Problem, Range};

pub fn to_js(value: &impl serde::Serialize) -> wasm_bindgen::JsValue {
    serde_wasm_bindgen::to_value(value).expect("plain data converts to JavaScript")
}
