//! What must hold for any input at all.

pub mod kernels;
pub mod slips;

use libfuzzer_sys::Corpus;
use spvlab_ir::diagnostic::Place;
use spvlab_ir::{Document, Form};

/// Keeps a target's corpus to the forms that it is for.
pub fn check_forms(forms: &[Form], input: &[u8]) -> Corpus {
    if !forms.contains(&Form::of(input)) {
        return Corpus::Reject;
    }
    check_module(input);
    Corpus::Keep
}

/// Nothing panics, every problem lies inside the input, and a valid module stays valid as text and as a binary.
fn check_module(input: &[u8]) {
    let document = Document::open(input);
    let problems = document.verify();
    for problem in &problems {
        if let Place::Text(span) = problem.place {
            assert!(span.start <= span.end && span.range().end <= input.len(), "outside the input: {problem}");
        }
    }
    _ = (document.to_upstream(), document.to_assembly());
    let (Ok(text), binary) = (document.to_text(), document.to_binary()) else { return };
    let as_text = Document::open(text.as_bytes()).verify();
    if !problems.is_empty() {
        return;
    }
    document.warnings();
    assert_eq!(as_text.first(), None, "a valid module is not valid as text");
    if document.expect_one_module().is_ok() {
        let binary = binary.expect("a valid module can be written");
        let as_binary = Document::open(bytemuck::cast_slice(&binary)).verify();
        assert_eq!(as_binary.first(), None, "a valid module is not valid as a binary");
    }
}
