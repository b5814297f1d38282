//! What must hold for the passes, the views and a run.

use spvlab_ir::diagnostic::Span;
use spvlab_ir::ir::Module;
use spvlab_ir::{Document, reflect};
use spvlab_passes::PASSES;
use spvlab_run::job::Extent;
use spvlab_run::{Job, Prepared, Results, cpu, prepare, wgsl};
use spvlab_views::binary::Binary;
use spvlab_views::{Subject, diff, editor, graph, interface, source};

/// No view panics, whatever the input.
pub fn check_views(document: &Document) {
    reflect::reflect(&document.module);
    if let Ok(binary) = Binary::of(document) {
        binary.rows(0..usize::MAX);
        binary.row_of_lines(1, u32::MAX);
    }
    let Some(subject) = Subject::of(document) else { return };
    let text = subject.text();
    (0..graph::functions(&subject).len()).for_each(|index| _ = graph::graph(&subject, index));
    source::sources(&subject);
    interface::interface(&subject, 0);
    interface::size(&subject);
    editor::outline(&subject);
    editor::format(text);
    editor::member_hints(&subject, Span::new(0, text.len()));
    diff::diff(text, &document.to_text().unwrap_or_default());
    for offset in (0..=text.len()).rev().step_by(text.len() / 7 + 1).map(|at| text.floor_char_boundary(at) as u32) {
        editor::hover(&subject, offset);
        editor::complete(&subject, offset);
        editor::definition(&subject, offset);
        _ = editor::rename(&subject, offset, "x");
    }
}

/// Each pass refuses a valid module or leaves it valid, alone and after those before it.
pub fn check_passes(module: &Module) {
    let mut all = Some(module.clone());
    for pass in &PASSES[1..] {
        let run = |mut module: Module| {
            pass.run(&mut module).ok()?;
            let document = Document::lowered("", module, Default::default());
            assert_eq!(document.verify().first(), None, "after {}", pass.name);
            Some(document.module)
        };
        run(module.clone());
        all = all.and_then(run);
    }
}

/// Runs a valid module on sample data, unless that would take seconds to make.
pub fn check_run(module: &Module) {
    let is_small = |entry: &reflect::EntryPoint| {
        let bytes = |it: &reflect::Resource| it.layout.size.max(it.layout.runtime_array().map_or(0, |array| array.1));
        entry.workgroup_size.is_none_or(|size| size.iter().all(|&side| side <= 64) && size[1] * size[2] <= 16)
            && entry.resources.iter().all(|it| bytes(it) < 4096 && it.count < Some(64))
    };
    if reflect::reflect(module).entry_points.iter().all(is_small) {
        prepare(module, &Job { workgroups: Some(Extent([1; 3])), ..Job::default() }).iter().for_each(run_briefly);
    }
}

pub fn run_briefly(prepared: &Prepared) {
    _ = wgsl::translate(prepared, wgsl::Features { loop_rounds: Some(100), ..Default::default() });
    let Ok(mut machine) = cpu::Machine::new(prepared, cpu::Options::default()) else { return };
    _ = machine.advance(5000);
    let results = Results::new(prepared, machine.into_outcome().buffers);
    results.outputs.iter().for_each(|output| _ = output.picture());
    Job::parse(&results.to_json()).expect("results are a job");
}
