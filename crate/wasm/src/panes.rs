//! What the side panes show. Lines count from 1, and 0 is no line.

use spvlab_ir::diagnostic::{Diagnostic, Place};
use spvlab_views::binary::Binary;
use spvlab_views::{Subject, diff, graph, interface, source};
use spvlab_wasm_common::to_js;
use wasm_bindgen::prelude::*;

use crate::Module;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface BinarySummary { rows: number; bytes: number; bound: number; damage?: string }
export interface BinaryWord {
  value: number;
  role: "opcode" | "type" | "result" | "id" | "enumerant" | "string" | "literal" | "raw";
  field: string;
  meaning: string;
  /** The row that defines the id. */
  target?: number;
}
export interface BinaryRow { offset: number; length: number; line: number; assembly: string; words: BinaryWord[] }

export interface GraphFunction { name: string; line: number; blocks: number; is_entry_point: boolean }
export interface GraphBlock {
  label: string; first_line: number; last_line: number; code: string[]; region?: number; is_reachable: boolean;
}
export interface GraphEdge { from: number; to: number; label: string; is_back: boolean }
export interface GraphRegion { kind: "loop" | "selection" | "switch"; parent?: number; merge?: number }
export interface Graph { blocks: GraphBlock[]; edges: GraphEdge[]; regions: GraphRegion[] }

export interface SourceFile { name: string; text: string; is_embedded: boolean; numbers: number[] }
export interface SourceRun { first_line: number; last_line: number; file: number; row: number; ops: number }
export interface Sources { language?: string; files: SourceFile[]; runs: SourceRun[] }

export interface ByteCell {
  kind: "field" | "padding" | "more";
  path: string; ty: string; offset: number; size: number; width: number; member: number; line: number;
}
export interface ByteMap {
  size: number; padding: number; stride?: number; rows: { offset: number; cells: ByteCell[] }[];
}
export interface InterfaceItem { slot: string; name: string; ty: string; notes: string[]; line: number; map?: number }
export interface Interface {
  entry_points: { name: string; stage: string; line: number }[];
  chosen: number;
  modes: string[];
  groups: { title: string; items: InterfaceItem[] }[];
  maps: ByteMap[];
}
export interface Share { name: string; bytes: number; line: number }
export interface Size { bytes: number; debug_bytes: number; parts: Share[]; functions: Share[] }

/** Lines counted from 0, without the end. */
export interface Stretch { start: number; end: number }
export interface Hunk { before: Stretch; after: Stretch }
export type Mark = [line: number, from: number, to: number];
export interface Diff { hunks: Hunk[]; marks: [before: Mark[], after: Mark[]] }
"#;

#[wasm_bindgen(js_name = diffTexts, unchecked_return_type = "Diff")]
pub fn diff_texts(before: &str, after: &str) -> JsValue {
    to_js(&diff::diff(before, after))
}

/// A text's binary is the one that it is written as. A file's is its own, with the lines of the text that it prints as.
#[wasm_bindgen]
impl Module {
    #[wasm_bindgen(js_name = binarySummary, unchecked_return_type = "BinarySummary")]
    pub fn binary_summary(&self) -> Result<JsValue, JsValue> {
        Ok(to_js(&self.binary()?.summary()))
    }

    #[wasm_bindgen(js_name = binaryRows, unchecked_return_type = "BinaryRow[]")]
    pub fn binary_rows(&self, start: usize, end: usize) -> Result<JsValue, JsValue> {
        Ok(to_js(&self.binary()?.rows(start..end)))
    }

    #[wasm_bindgen(js_name = rowOfId)]
    pub fn row_of_id(&self, id: u32) -> Result<Option<usize>, JsValue> {
        Ok(self.binary()?.row_of_id(id))
    }

    #[wasm_bindgen(js_name = rowOfLines)]
    pub fn row_of_lines(&self, first: u32, last: u32) -> Result<Option<usize>, JsValue> {
        Ok(self.binary()?.row_of_lines(first, last))
    }
}

#[wasm_bindgen]
impl Module {
    #[wasm_bindgen(unchecked_return_type = "GraphFunction[]")]
    pub fn functions(&self) -> Result<JsValue, JsValue> {
        Ok(to_js(&graph::functions(&self.whole_text()?)))
    }

    #[wasm_bindgen(unchecked_return_type = "Graph | undefined")]
    pub fn graph(&self, index: usize) -> Result<JsValue, JsValue> {
        Ok(to_js(&graph::graph(&self.whole_text()?, index)))
    }

    #[wasm_bindgen(unchecked_return_type = "Sources")]
    pub fn sources(&self) -> Result<JsValue, JsValue> {
        Ok(to_js(&source::sources(&self.whole_text()?)))
    }

    #[wasm_bindgen(js_name = interfaceOf, unchecked_return_type = "Interface")]
    pub fn interface_of(&self, entry_point: usize) -> Result<JsValue, JsValue> {
        Ok(to_js(&interface::interface(&self.whole_text()?, entry_point)))
    }

    #[wasm_bindgen(unchecked_return_type = "Size | undefined")]
    pub fn size(&self) -> Result<JsValue, JsValue> {
        Ok(to_js(&interface::size(&self.whole_text()?)))
    }
}

impl Module {
    fn binary(&self) -> Result<&Binary, JsValue> {
        self.binary.get_or_init(|| Binary::of(self.document())).as_ref().map_err(|error| self.refuse(error.clone()))
    }

    /// The document, if it is IR text and all of it could be read.
    fn whole_text(&self) -> Result<Subject<'_>, JsValue> {
        let not_ir =
            || Diagnostic::new(Place::File, "this text is not IR yet: convert it, with the status bar's button");
        Subject::of(self.whole()?).ok_or_else(|| self.refuse(not_ir()))
    }
}
