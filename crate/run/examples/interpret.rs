//! Interprets every kernel in a folder, compares the results with the GPU path's, and counts the outcomes.
//!
//! `cargo run --release -p spvlab-run --features gpu --example interpret -- FOLDER`

#[expect(dead_code, reason = "only the comparing of results is needed here")]
#[path = "../tests/gpu/comparison.rs"]
mod comparison;
#[expect(dead_code, reason = "the module above needs it")]
#[path = "../tests/gpu/lavapipe.rs"]
mod lavapipe;

use std::collections::BTreeMap;
use std::path::PathBuf;

use futures_lite::future::block_on;
use spvlab_ir::{Document, reflect};
use spvlab_run::gpu::{Gpu, TIME_LIMIT};
use spvlab_run::{Error, Job, cpu, prepare};

/// Far more than sample data needs, and soon spent.
const STEP_BUDGET: u64 = 50_000_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args().nth(1).ok_or("give a folder of modules")?;
    let mut files: Vec<PathBuf> =
        std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>()?;
    files.sort();
    let (mut gpu, mut counts) = (Gpu::default(), BTreeMap::<&str, u32>::new());
    for file in files.iter().filter(|file| file.is_file()) {
        let input = std::fs::read(file)?;
        let document = Document::open(&input);
        for entry in reflect::reflect(&document.module).entry_points.into_iter().filter(|entry| entry.is_compute) {
            let job = Job { entry: Some(entry.name.clone()), ..comparison::job_beside(file) };
            let (outcome, detail) =
                interpret(&mut gpu, &document, &job).unwrap_or_else(|error| ("refused or stopped", error.to_string()));
            println!("{}\t{}\t{outcome}\t{detail}", file.display(), entry.name);
            *counts.entry(outcome).or_default() += 1;
        }
    }
    counts.iter().for_each(|(outcome, count)| println!("{count:5} {outcome}"));
    Ok(())
}

fn interpret(gpu: &mut Gpu, document: &Document, job: &Job) -> Result<(&'static str, String), Error> {
    if let Some(problem) = document.verify().first() {
        return Ok(("not valid", problem.to_string()));
    }
    let prepared = prepare(&document.module, job)?;
    let outcome = cpu::run(&prepared, cpu::Options { step_budget: STEP_BUDGET, ..Default::default() })?;
    // The results of a faulty kernel are not defined, so there is nothing to compare.
    if let Some(report) = outcome.reports.first() {
        return Ok(("ran, with findings", report.in_full().message));
    }
    let outputs = match block_on(gpu.run(&prepared, TIME_LIMIT)) {
        Ok(run) => run.results.outputs,
        Err(error) => return Ok(("ran, and the GPU path cannot", error.to_string())),
    };
    let difference = outputs.iter().find_map(|output| {
        comparison::difference(&prepared.bindings[output.binding], &outcome.buffers[output.binding], &output.bytes)
    });
    Ok(difference.map_or(("same as the GPU path", String::new()), |detail| ("different from the GPU path", detail)))
}
