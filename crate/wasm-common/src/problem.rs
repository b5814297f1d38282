//! Diagnostics in the page's terms.

use serde::Serialize;
use spvlab_ir::diagnostic::{self, Diagnostic, Span};
use wasm_bindgen::prelude::*;

use crate::offsets::Offsets;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** Offsets into a text, in UTF-16 units. */
export interface Range { from: number; to: number }
/** A range of a text, a word offset in a binary, or neither for the input as a whole. */
export interface Place { range?: Range; word?: number }
export interface Fix { title: string; range: Range; insert: string }
export interface Note { place: Place; message: string }
export interface Problem extends Note { related?: Note; fixes: Fix[] }
"#;

#[derive(Serialize)]
pub struct Range {
    from: u32,
    to: u32,
}

impl Range {
    pub fn new(span: Span, offsets: &Offsets) -> Range {
        Range { from: offsets.to_utf16(span.start), to: offsets.to_utf16(span.end) }
    }
}

#[derive(Serialize)]
struct Place {
    range: Option<Range>,
    word: Option<u32>,
}

impl Place {
    fn new(place: diagnostic::Place, offsets: &Offsets) -> Place {
        match place {
            diagnostic::Place::File => Place { range: None, word: None },
            diagnostic::Place::Word(word) => Place { range: None, word: Some(word) },
            diagnostic::Place::Text(span) => Place { range: Some(Range::new(span, offsets)), word: None },
        }
    }
}

#[derive(Serialize)]
struct Fix {
    title: String,
    range: Range,
    insert: String,
}

#[derive(Serialize)]
struct Note {
    place: Place,
    message: String,
}

#[derive(Serialize)]
pub struct Problem {
    place: Place,
    message: String,
    related: Option<Note>,
    fixes: Vec<Fix>,
}

impl Problem {
    pub fn new(diagnostic: Diagnostic, offsets: &Offsets) -> Problem {
        let fix = |fix: diagnostic::Fix| Fix {
            title: fix.title,
            range: Range::new(fix.span, offsets),
            insert: fix.replacement,
        };
        Problem {
            place: Place::new(diagnostic.place, offsets),
            message: diagnostic.message,
            related: diagnostic.related.map(|(place, message)| Note { place: Place::new(place, offsets), message }),
            fixes: diagnostic.fixes.into_iter().map(fix).collect(),
        }
    }
}
