//! The views, on small texts and on every fixture of the text format.

mod diff;
mod editor;
mod panes;

use spvlab_ir::Document;
use spvlab_views::Subject;

const SHADER: &[u8] = include_bytes!("../../../../public/examples/ripples.frag.spv");

fn shader_text() -> String {
    Document::open(SHADER).to_text().unwrap()
}

fn with_subject<T>(text: &str, look: impl FnOnce(&Subject) -> T) -> T {
    look(&Subject::of(&Document::open(text.as_bytes())).expect("IR text"))
}

/// The offset just inside the first occurrence of `piece`.
fn inside(text: &str, piece: &str) -> u32 {
    text.find(piece).unwrap_or_else(|| panic!("no {piece}")) as u32 + 1
}

fn line_of(text: &str, piece: &str) -> u32 {
    text[..inside(text, piece) as usize].split('\n').count() as u32
}

fn fixtures() -> Vec<String> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/text")).unwrap();
    let paths =
        folder.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "mlir"));
    let printed = paths.map(|path| Document::open(&std::fs::read(path).unwrap()).to_text().unwrap());
    printed.chain([shader_text()]).collect()
}

#[test]
fn every_view_answers_for_every_fixture_and_for_its_unfinished_starts() {
    use spvlab_views::{binary::Binary, editor, graph, interface, source};
    for whole in fixtures() {
        let document = Document::open(whole.as_bytes());
        let binary = Binary::of(&document).unwrap();
        let words = binary.rows(0..usize::MAX).iter().map(|row| row.length as usize).sum::<usize>();
        assert_eq!(words, document.to_binary().unwrap().len());

        for end in (0..=whole.len()).rev().step_by(97).filter(|&end| whole.is_char_boundary(end)) {
            let document = Document::open(&whole.as_bytes()[..end]);
            let Some(subject) = Subject::of(&document) else { continue };
            for offset in (0..=end).rev().step_by(53).filter(|&at| whole.is_char_boundary(at)).map(|at| at as u32) {
                assert!(editor::complete(&subject, offset).0.end == offset);
                assert!(editor::hover(&subject, offset).is_none_or(|(span, _)| span.start <= offset));
            }
            assert!((0..graph::functions(&subject).len()).all(|at| graph::graph(&subject, at).is_some()));
            assert!(source::sources(&subject).runs.is_sorted_by_key(|run| run.first_line));
            assert!(interface::interface(&subject, 0).groups.iter().all(|group| !group.items.is_empty()));
        }
    }
}

#[test]
fn a_literal_is_never_taken_for_an_id() {
    let text = r#"spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
      spirv.EntryPoint "GLCompute" @main
      spirv.ExecutionModeId @main "Invocations", 99999
      @size = spirv.Constant 0.5 : f32 {built_in = "WorkgroupSize"}
      spirv.func @main() "None" {
        spirv.Return
      }
    }"#;
    let shown = with_subject(text, |subject| format!("{:?}", spvlab_views::interface::interface(subject, 0)));
    assert!(shown.contains("Invocations 99999"), "{shown}");
}
