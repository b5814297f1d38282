//! Every reader, writer, pass and view, and each step that readies a run.

use std::hint::black_box;

use spvlab_ir::diagnostic::Span;
use spvlab_ir::{Document, assembly, reflect};
use spvlab_passes::{PASSES, Pass, needs_lowering, open_lowered};
use spvlab_run::{Job, Prepared, cpu, prepare, wgsl};
use spvlab_views::binary::Binary;
use spvlab_views::{Subject, diff, editor, graph, interface, source};

/// One module in each of its forms.
pub struct Source {
    /// Assembly, or a text to lower.
    generated: String,
    pub binary: Vec<u8>,
    assembly: String,
    text: String,
    /// The text with every tenth line gone, to compare with.
    edited: String,
}

impl Source {
    /// Panics unless the input is a valid module.
    pub fn new(generated: String) -> Source {
        let document = open_lowered(generated.as_bytes());
        assert_eq!(document.verify().first(), None);
        let (words, text) = (document.to_binary().expect("it is valid"), document.to_text().expect("it is small"));
        let assembly = assembly::disassemble(&words).expect("it is valid");
        let edited = text.split_inclusive('\n').enumerate().filter(|(at, _)| at % 10 > 0).map(|it| it.1).collect();
        Source { generated, binary: bytemuck::pod_collect_to_vec(&words), assembly, text, edited }
    }
}

/// What the operations start from.
pub struct Case<'s> {
    source: &'s Source,
    document: Document<'s>,
    prepared: Result<Prepared, String>,
    /// The first and the last name of each kind, and the middle of the text.
    offsets: Vec<u32>,
}

impl<'s> Case<'s> {
    pub fn new(source: &'s Source) -> Case<'s> {
        let (text, document) = (&source.text, Document::open(source.text.as_bytes()));
        assert_eq!(document.errors.first(), None);
        let names = ['%', '@', '!', '^'].into_iter().flat_map(|sigil| [text.find(sigil), text.rfind(sigil)]).flatten();
        let offsets = names.chain([text.len() / 2]).map(|offset| offset as u32 + 1).collect();
        Case { source, prepared: sample_run(&document), document, offsets }
    }

    fn view<T>(&self, look: impl FnOnce(&Subject) -> T) -> Outcome {
        done(look(&Subject::of(&self.document).expect("IR text")))
    }

    fn ask<T>(&self, query: impl Fn(&Subject, u32) -> T) -> Outcome {
        self.view(|subject| self.offsets.iter().map(|&offset| query(subject, offset)).collect::<Vec<_>>())
    }

    fn transform(&self, passes: &[&Pass]) -> Outcome {
        let mut module = self.document.module.clone();
        passes.iter().try_for_each(|pass| pass.run(&mut module)).map_err(|finding| finding.message)
    }
}

fn sample_run(document: &Document) -> Result<Prepared, String> {
    prepare(&document.module, &Job::default()).map_err(|error| error.to_string())
}

/// An error is a refusal.
type Outcome = Result<(), String>;

fn done<T>(result: T) -> Outcome {
    drop(black_box(result));
    Ok(())
}

fn unless_refused<T>(result: Result<T, impl ToString>) -> Outcome {
    result.map_err(|error| error.to_string()).and_then(done)
}

pub struct Operation {
    pub name: &'static str,
    work: Work,
}

enum Work {
    Lowering,
    Pass(&'static Pass),
    Other(fn(&Case) -> Outcome),
}

impl Operation {
    pub fn applies_to(&self, case: &Case) -> bool {
        !matches!(self.work, Work::Lowering) || needs_lowering(case.source.generated.as_bytes())
    }

    pub fn run(&self, case: &Case) -> Outcome {
        match self.work {
            Work::Lowering => done(open_lowered(case.source.generated.as_bytes())),
            Work::Pass(pass) => case.transform(&[pass]),
            Work::Other(run) => run(case),
        }
    }
}

pub fn operations() -> impl Iterator<Item = Operation> {
    let passes = PASSES[1..].iter().map(|pass| Operation { name: pass.name, work: Work::Pass(pass) });
    let others = OTHERS.iter().map(|&(name, run)| Operation { name, work: Work::Other(run) });
    others.chain(passes).chain([Operation { name: "lowering", work: Work::Lowering }])
}

type Named = (&'static str, fn(&Case) -> Outcome);

const OTHERS: &[Named] = &[
    ("read", |it| done(Document::open(&it.source.binary))),
    ("print", |it| unless_refused(it.document.to_text())),
    ("parse", |it| done(Document::open(it.source.text.as_bytes()))),
    ("verify", |it| done((it.document.verify(), it.document.warnings()))),
    ("write", |it| unless_refused(it.document.to_binary())),
    ("assemble", |it| done(assembly::assemble(it.source.assembly.as_bytes()))),
    ("disassemble", |it| unless_refused(assembly::disassemble(&bytemuck::pod_collect_to_vec(&it.source.binary)))),
    ("upstream", |it| unless_refused(it.document.to_upstream())),
    ("reading passes", |it| it.transform(&PASSES[4..].iter().collect::<Vec<_>>())),
    ("binary pane", |it| unless_refused(Binary::of(&it.document).map(|binary| last_rows(&binary)))),
    ("binary pane of a file", |it| unless_refused(Binary::of(&Document::open(&it.source.binary)))),
    ("graph pane", |it| it.view(|subject| graph::graph(subject, largest(&graph::functions(subject))))),
    ("source pane", |it| it.view(source::sources)),
    ("interface pane", |it| it.view(|subject| interface::interface(subject, 0))),
    ("size pane", |it| it.view(interface::size)),
    ("diff", |it| done(diff::diff(&it.source.text, &it.source.edited))),
    ("hover", |it| it.ask(editor::hover)),
    ("complete", |it| it.ask(editor::complete)),
    ("definition", |it| it.ask(editor::definition)),
    ("references", |it| it.ask(editor::references)),
    ("rename", |it| it.ask(|subject, offset| editor::rename(subject, offset, "x"))),
    ("member hints", |it| it.view(|subject| editor::member_hints(subject, Span::new(0, subject.text().len())))),
    ("outline", |it| it.view(editor::outline)),
    ("format", |it| done(editor::format(&it.source.edited))),
    ("reflect", |it| done(reflect::reflect(&it.document.module))),
    ("sample data", |it| unless_refused(sample_run(&it.document).map(|prepared| prepared.job.to_json()))),
    ("wgsl", |it| {
        let features = wgsl::Features { loop_rounds: Some(1000), ..Default::default() };
        unless_refused(wgsl::translate(it.prepared.as_ref()?, features).map_err(|finding| finding.message))
    }),
    ("interpreter", |it| unless_refused(cpu::Machine::new(it.prepared.as_ref()?, cpu::Options::default()))),
];

fn last_rows(binary: &Binary) -> usize {
    binary.rows(binary.summary().rows.saturating_sub(100)..usize::MAX).len()
}

fn largest(functions: &[graph::Function]) -> usize {
    (0..functions.len()).max_by_key(|&at| functions[at].blocks).unwrap_or(0)
}
