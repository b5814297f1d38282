//! The core as the page's worker sees it: a [`Module`] is read once, then answers a few coarse questions.
//!
//! Each view adds its questions in a file of its own, as another `#[wasm_bindgen] impl Module`. A question that the
//! input can't answer throws a `Problem`; anything else that is thrown is a crash.

mod check;
mod editor;
mod export;
mod panes;

use std::cell::OnceCell;

use spvlab_ir::Document;
use spvlab_ir::diagnostic::Diagnostic;
use spvlab_views::binary::Binary;
use spvlab_wasm_common::{Offsets, Problem, to_js};
use wasm_bindgen::prelude::*;

self_cell::self_cell!(
    struct OwnedDocument {
        owner: Vec<u8>,
        #[covariant]
        dependent: Document,
    }
);

#[wasm_bindgen]
pub struct Module {
    document: OwnedDocument,
    offsets: Offsets,
    /// Kept, since the Binary pane asks again at each scroll.
    binary: OnceCell<Result<Binary, Diagnostic>>,
}

#[wasm_bindgen]
impl Module {
    /// Reads an input of any form. A text must be UTF-8 for its ranges to be in UTF-16 units.
    #[wasm_bindgen(constructor)]
    pub fn new(input: Vec<u8>) -> Module {
        console_error_panic_hook::set_once();
        let offsets = Offsets::new(str::from_utf8(&input).unwrap_or_default());
        Module {
            document: OwnedDocument::new(input, |input| Document::open_mapped(input)),
            offsets,
            binary: OnceCell::new(),
        }
    }
}

impl Module {
    fn document(&self) -> &Document<'_> {
        self.document.borrow_dependent()
    }

    /// The document, if all of it could be read.
    fn whole(&self) -> Result<&Document<'_>, JsValue> {
        let document = self.document();
        document.errors.first().map_or(Ok(document), |error| Err(self.refuse(error.clone())))
    }

    fn problems(&self, diagnostics: Vec<Diagnostic>) -> Vec<Problem> {
        diagnostics.into_iter().map(|diagnostic| Problem::new(diagnostic, &self.offsets)).collect()
    }

    fn refuse(&self, diagnostic: Diagnostic) -> JsValue {
        to_js(&Problem::new(diagnostic, &self.offsets))
    }
}
