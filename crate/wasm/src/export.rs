//! A module in each of the forms that it can be written in.

use wasm_bindgen::prelude::*;

use crate::Module;

#[wasm_bindgen]
impl Module {
    /// As much as could be read, as IR.
    #[wasm_bindgen(js_name = toText)]
    pub fn to_text(&self) -> Result<String, JsValue> {
        self.document().to_text().map_err(|error| self.refuse(error))
    }

    #[wasm_bindgen(js_name = toBinary, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn to_binary(&self) -> Result<Vec<u8>, JsValue> {
        let words = self.whole()?.to_binary().map_err(|error| self.refuse(error))?;
        Ok(bytemuck::cast_slice(&words).to_vec())
    }

    #[wasm_bindgen(js_name = toUpstream)]
    pub fn to_upstream(&self) -> Result<String, JsValue> {
        self.whole()?.to_upstream().map_err(|error| self.refuse(error))
    }

    #[wasm_bindgen(js_name = toAssembly)]
    pub fn to_assembly(&self) -> Result<String, JsValue> {
        self.whole()?.to_assembly().map_err(|error| self.refuse(error))
    }
}
