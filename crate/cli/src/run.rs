//! The `run` verb.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use spvlab_ir::diagnostic::{Diagnostic, Place, Span};
use spvlab_ir::finding::Finding;
use spvlab_ir::{Document, text};
use spvlab_run::{Error, Job, Prepared, Results, cpu, prepare};

use crate::files::{self, Input, Output};
use crate::report::{Reported, Reporter, note};

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
    /// The inputs, the dispatch and the expected results. What it leaves out is filled with sample data
    #[arg(long, value_name = "JOB.json")]
    job: Option<PathBuf>,
    /// Without this, the GPU if it can run the kernel, and else the CPU
    #[arg(long)]
    device: Option<Device>,
    /// Write the job, with all that was filled in
    #[arg(long, value_name = "JOB.json")]
    save_job: Option<PathBuf>,
    /// Write each image as KEY.png in this folder
    #[arg(long, value_name = "FOLDER")]
    pictures: Option<PathBuf>,
    /// On the GPU, write the WGSL that ran
    #[arg(long, value_name = "FILE")]
    wgsl: Option<PathBuf>,
    /// On the GPU, stop after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 30)]
    time_limit: u32,
    /// On the CPU, run faster by not looking for data races
    #[arg(long)]
    no_race_check: bool,
    /// On the CPU, take a workgroup that needs more steps than this to be in an endless loop
    #[arg(long, value_name = "STEPS", default_value_t = cpu::Options::default().step_budget)]
    step_budget: u64,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Device {
    Gpu,
    Cpu,
}

/// The inputs that a problem may point into.
struct Places<'a> {
    document: &'a Document<'a>,
    module: &'a Reporter<'a>,
    job: Reporter<'a>,
    job_text: &'a str,
}

impl Places<'_> {
    /// Shows a finding on its line. A binary has no lines, so its IR stands in.
    fn show<T>(&self, findings: Vec<Finding>, show: impl Fn(&Reporter, &Diagnostic) -> T) -> Vec<T> {
        let mut printed = None;
        let show_one = |finding: Finding| {
            let (ops, diagnostic) = ((finding.op, finding.related.clone()), self.document.diagnose(finding));
            if !matches!(diagnostic.place, Place::Word(_)) {
                return show(self.module, &diagnostic);
            }
            let Ok(printed) = printed.get_or_insert_with(|| text::print(&self.document.module)) else {
                return show(self.module, &diagnostic);
            };
            let line_of = |op| {
                let start = printed.places.iter().find(|place| place.0 == op)?.1 as usize;
                let line = printed.text[start..].lines().next()?;
                Some(Place::Text(Span::new(start + line.len() - line.trim_start().len(), start + line.len())))
            };
            let Some(place) = line_of(ops.0) else { return show(self.module, &diagnostic) };
            let related = ops.1.and_then(|(op, note)| Some((line_of(op)?, note)));
            let path = PathBuf::from(format!("{} as IR", self.module.path.display()));
            show(
                &Reporter { path: &path, input: printed.text.as_bytes() },
                &Diagnostic { place, related, ..diagnostic },
            )
        };
        findings.into_iter().map(show_one).collect()
    }

    fn fail(&self, error: Error) -> Reported {
        match error {
            Error::Job(error) if !self.job_text.is_empty() => self.job.one(&error.diagnose(self.job_text)),
            Error::Kernel(finding) => self.show(vec![finding], |reporter, problem| reporter.one(problem)).remove(0),
            other => Reported::after(&other.to_string()),
        }
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Reported> {
    Output { output: Some(path.into()) }.write(bytes)
}

impl Run {
    pub fn run(&self) -> Result<(), Reported> {
        let job_path = self.job.as_deref().unwrap_or(Path::new(""));
        let job_bytes = self.job.as_deref().map(files::read).transpose()?.unwrap_or_default();
        let job_text = str::from_utf8(&job_bytes)
            .map_err(|_| Reported::after(&format!("{} is not UTF-8 text; save it as that", job_path.display())))?;
        self.input.with_document(|document, module| {
            let places = Places { document, module, job: Reporter { path: job_path, input: &job_bytes }, job_text };
            document.expect_one_module().map_err(|problem| module.one(&problem))?;
            module.all(&document.verify())?;
            let prepared = self.prepare(&places)?;
            let results = self.on_device(&prepared, &places)?;
            self.output.write(results.to_json().as_bytes())?;
            self.write_pictures(&results)?;
            let failures = results.verdicts.iter().filter(|verdict| verdict.mismatch.is_some());
            failures.map(|verdict| Err(Reported::after(&verdict.to_string()))).fold(Ok(()), Result::and)
        })
    }

    fn prepare(&self, places: &Places) -> Result<Prepared, Reported> {
        let parsed = self.job.as_ref().map(|_| Job::parse(places.job_text)).transpose();
        let mut job = parsed.map_err(|problem| places.job.one(&problem))?.unwrap_or_default();
        let read = |name: &str| {
            let path = places.job.path.parent().unwrap_or(Path::new("")).join(name);
            files::read_whole(&path).map_err(|error| format!("cannot read {}: {error}", path.display()))
        };
        job.load_files(read).map_err(|error| places.fail(error.into()))?;
        let prepared = prepare(&places.document.module, &job).map_err(|error| places.fail(error))?;
        prepared.warnings.iter().for_each(|warning| places.job.warn(&warning.diagnose(places.job_text)));
        self.save_job.iter().try_for_each(|path| write(path, prepared.job.to_json().as_bytes()))?;
        Ok(prepared)
    }

    fn on_device(&self, prepared: &Prepared, places: &Places) -> Result<Results, Reported> {
        if self.device != Some(Device::Cpu) {
            match self.on_gpu(prepared) {
                Ok((results, wgsl)) => {
                    return self.wgsl.iter().try_for_each(|path| write(path, wgsl.as_bytes())).map(|()| results);
                }
                Err(error @ (Error::Kernel(_) | Error::NoDevice(_))) if self.device.is_none() => {
                    note(&format!("running on the CPU: {error}"))
                }
                Err(error) => return Err(places.fail(error)),
            }
        }
        self.wgsl.iter().for_each(|path| note(&format!("{} is not written: the CPU runs no WGSL", path.display())));
        let options = cpu::Options { check_races: !self.no_race_check, step_budget: self.step_budget };
        let outcome = cpu::run(prepared, options).map_err(|error| places.fail(error))?;
        outcome
            .printed
            .iter()
            .for_each(|printed| note(&format!("{} printed: {}", printed.invocation, printed.text.trim_end())));
        places.show(outcome.reports.iter().map(cpu::Report::in_full).collect(), |reporter, problem| {
            reporter.warn(problem)
        });
        outcome.notes.iter().for_each(|text| note(text));
        Ok(Results::new(prepared, outcome.buffers))
    }

    /// The results, and the WGSL that ran.
    #[cfg(feature = "gpu")]
    fn on_gpu(&self, prepared: &Prepared) -> Result<(Results, String), Error> {
        let (mut gpu, limit) =
            (spvlab_run::gpu::Gpu::default(), std::time::Duration::from_secs(self.time_limit.into()));
        futures_lite::future::block_on(gpu.run(prepared, limit)).map(|run| (run.results, run.wgsl))
    }

    #[cfg(not(feature = "gpu"))]
    fn on_gpu(&self, _: &Prepared) -> Result<(Results, String), Error> {
        Err(Error::NoDevice("this spvlab was built without its `gpu` feature".into()))
    }

    fn write_pictures(&self, results: &Results) -> Result<(), Reported> {
        let Some(folder) = &self.pictures else { return Ok(()) };
        std::fs::create_dir_all(folder)
            .map_err(|error| Reported::after(&format!("cannot make {}: {error}", folder.display())))?;
        let mut pictures = results.outputs.iter().filter_map(|output| Some((&output.key, output.to_png()?)));
        pictures.try_for_each(|(key, png)| write(&folder.join(format!("{key}.png")), &png))
    }
}
