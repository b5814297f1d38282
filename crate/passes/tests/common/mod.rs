//! Running a module on the interpreter.

use spvlab_ir::ir::Module;
use spvlab_run::{Job, Results, cpu, prepare};

/// The results of a run that must meet nothing undefined.
pub fn interpret(module: &Module, job: &str) -> Results {
    let prepared = prepare(module, &Job::parse(job).unwrap()).unwrap();
    let outcome = cpu::run(&prepared, cpu::Options::default()).unwrap();
    assert!(outcome.reports.is_empty(), "{:?}\n{}", outcome.reports, spvlab_ir::text::print(module).unwrap().text);
    Results::new(&prepared, outcome.buffers)
}
