//! The editor's features. They have nothing to say of a text that is not IR.

use serde::Serialize;
use spvlab_ir::diagnostic::{Diagnostic, Place, Span};
use spvlab_views::{Subject, editor};
use spvlab_wasm_common::{Range, to_js};
use wasm_bindgen::prelude::*;

use crate::Module;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type Located<Value> = [range: Range, value: Value];
export interface Hover { code: string; summary: string; facts: [label: string, value: string][]; link?: string }
export interface Completion {
  label: string; kind: "op" | "value" | "label" | "symbol" | "type" | "enumerant"; detail: string;
}
export interface OutlineSymbol { name: string; kind: string }
"#;

#[wasm_bindgen]
impl Module {
    #[wasm_bindgen(unchecked_return_type = "Located<Hover>[]")]
    pub fn hover(&self, at: u32) -> JsValue {
        self.located(|subject| Vec::from_iter(editor::hover(subject, self.byte(subject, at))))
    }

    #[wasm_bindgen(unchecked_return_type = "Located<Completion[]>[]")]
    pub fn complete(&self, at: u32) -> JsValue {
        self.located(|subject| vec![editor::complete(subject, self.byte(subject, at))])
    }

    #[wasm_bindgen(unchecked_return_type = "Located<boolean>[]")]
    pub fn definition(&self, at: u32) -> JsValue {
        self.located(|subject| Vec::from_iter(editor::definition(subject, self.byte(subject, at)).map(|it| (it, true))))
    }

    /// Each comes with whether it is a definition.
    #[wasm_bindgen(unchecked_return_type = "Located<boolean>[]")]
    pub fn references(&self, at: u32) -> JsValue {
        self.located(|subject| editor::references(subject, self.byte(subject, at)))
    }

    #[wasm_bindgen(js_name = memberHints, unchecked_return_type = "Located<string>[]")]
    pub fn member_hints(&self, from: u32, to: u32) -> JsValue {
        self.located(|it| editor::member_hints(it, Span { start: self.byte(it, from), end: self.byte(it, to) }))
    }

    #[wasm_bindgen(unchecked_return_type = "Located<OutlineSymbol>[]")]
    pub fn outline(&self) -> JsValue {
        self.located(editor::outline)
    }

    #[wasm_bindgen(unchecked_return_type = "Located<string>[]")]
    pub fn format(&self) -> JsValue {
        self.located(|subject| editor::format(subject.text()))
    }

    #[wasm_bindgen(unchecked_return_type = "Located<string>[]")]
    pub fn rename(&self, at: u32, name: &str) -> Result<JsValue, JsValue> {
        let subject = Subject::of(self.document()).ok_or_else(|| "Only IR has names to change.".to_string());
        match subject.and_then(|subject| editor::rename(&subject, self.byte(&subject, at), name)) {
            Ok(edits) => Ok(self.with_ranges(edits)),
            Err(reason) => Err(self.refuse(Diagnostic::new(Place::File, reason))),
        }
    }
}

impl Module {
    fn byte(&self, subject: &Subject, unit: u32) -> u32 {
        subject.text().floor_char_boundary(self.offsets.to_utf8(unit) as usize) as u32
    }

    fn located<T: Serialize>(&self, find: impl FnOnce(&Subject) -> Vec<(Span, T)>) -> JsValue {
        self.with_ranges(Subject::of(self.document()).map(|subject| find(&subject)).unwrap_or_default())
    }

    fn with_ranges<T: Serialize>(&self, items: Vec<(Span, T)>) -> JsValue {
        to_js(&items.into_iter().map(|(span, item)| (Range::new(span, &self.offsets), item)).collect::<Vec<_>>())
    }
}
