//! Runs every compute shader in a folder on the GPU path and, unmodified, on lavapipe, and counts the outcomes.
//!
//! `cargo run -p spvlab-run --features gpu --example compare -- FOLDER`

#[path = "../tests/gpu/comparison.rs"]
mod comparison;
#[path = "../tests/gpu/lavapipe.rs"]
mod lavapipe;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;

use comparison::{Comparison, compare, job_beside};
use spvlab_ir::{Document, reflect};
use spvlab_run::Job;
use spvlab_run::gpu::Gpu;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [folder] => compare_folder(Path::new(folder)),
        [file, entry] => compare_one(Path::new(file), entry),
        _ => Err("give a folder of .spv and .spvasm files, or one file and its entry point".into()),
    }
}

fn compare_folder(folder: &Path) -> Result<(), Box<dyn Error>> {
    let mut files: Vec<PathBuf> =
        std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "spv" || extension == "spvasm"));
    files.sort();
    let mut counts = BTreeMap::<String, u32>::new();
    for file in files {
        let input = std::fs::read(&file)?;
        let entry_points = reflect::reflect(&Document::open(&input).module).entry_points;
        for entry in entry_points.iter().filter(|entry| entry.model == "GLCompute") {
            // Each runs in a process of its own, since lavapipe crashes on some shaders.
            let output = Command::new(std::env::current_exe()?).arg(&file).arg(&entry.name).output()?;
            let outcome = if output.status.success() {
                String::from_utf8(output.stdout)?
            } else {
                format!("crashed\t{}", output.status)
            };
            println!("{}\t{}\t{}", file.display(), entry.name, outcome.trim_end());
            *counts.entry(outcome.split('\t').next().unwrap_or_default().to_owned()).or_default() += 1;
        }
    }
    counts.iter().for_each(|(outcome, count)| println!("{count:5} {outcome}"));
    Ok(())
}

fn compare_one(file: &Path, entry: &str) -> Result<(), Box<dyn Error>> {
    let (input, job) = (std::fs::read(file)?, Job { entry: Some(entry.into()), ..job_beside(file) });
    let (outcome, detail) =
        match compare(&mut Gpu::default(), &lavapipe::Lavapipe::open()?, &Document::open(&input), &job) {
            Comparison::Same { wrote: true } => ("same results".into(), String::new()),
            Comparison::Same { wrote: false } => ("changes nothing on either".into(), String::new()),
            Comparison::AsExpected => ("as its job expects".into(), String::new()),
            Comparison::Different(detail) => ("different results".into(), detail),
            Comparison::NoReference(detail) => ("ran, with no reference".into(), detail),
            Comparison::Refused(message) => (format!("refused: {message}"), String::new()),
            Comparison::Failed(detail) => ("failed".into(), detail),
        };
    println!("{outcome}\t{detail}");
    Ok(())
}
