//! Runs on either device, and what they leave.

use std::rc::Rc;
use std::time::Duration;

use futures_lite::FutureExt;
use serde::Serialize;
use spvlab_ir::finding::Finding;
use spvlab_run::Results;
use spvlab_run::cpu::{self, InvocationId, Machine};
use spvlab_wasm_common::{Problem, to_js};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::Session;
use crate::kernel::{Cause, Failure, Kernel};
use crate::memory::{Allowance, Baseline, Memory};
use crate::setup::Setup;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface Invocation { workgroup: Extent; local: Extent }
export interface Finding { title: string; problem: Problem; invocation: Invocation; count: number }
export interface Log { findings: Finding[]; printed: { invocation: Invocation; text: string }[]; notes: string[] }
export interface Progress { done: number; workgroups: number; steps: number }
export interface Verdict { passed: boolean; message: string }
export interface GpuRun { verdicts: Verdict[]; wgsl: string; adapter: string; milliseconds?: number }
export interface CpuRun { verdicts: Verdict[]; log: Log; steps: number }
"#;

pub struct Running {
    setup: Rc<Setup>,
    machine: Machine,
}

pub struct Finished {
    setup: Rc<Setup>,
    results: Results,
    previous: Option<Results>,
    /// The CPU's, beside the GPU's.
    second: Option<Results>,
}

#[derive(Serialize)]
struct Report {
    title: &'static str,
    problem: Problem,
    invocation: InvocationId,
    count: u64,
}

#[derive(Serialize)]
struct Printed<'l> {
    invocation: InvocationId,
    text: &'l str,
}

#[derive(Serialize)]
pub struct Log<'l> {
    findings: Vec<Report>,
    printed: Vec<Printed<'l>>,
    notes: &'l [String],
}

#[derive(Serialize)]
struct Progress {
    done: u32,
    workgroups: u32,
    steps: u64,
}

#[derive(Serialize)]
struct Verdict {
    passed: bool,
    message: String,
}

#[derive(Serialize)]
struct GpuRun {
    verdicts: Vec<Verdict>,
    wgsl: String,
    adapter: String,
    milliseconds: Option<f64>,
}

#[derive(Serialize)]
struct CpuRun<'l> {
    verdicts: Vec<Verdict>,
    log: Log<'l>,
    steps: u64,
}

impl<'l> Log<'l> {
    pub fn new(kernel: &Kernel, reports: &[cpu::Report], printed: &'l [cpu::Printed], notes: &'l [String]) -> Log<'l> {
        let report = |report: &cpu::Report| Report {
            title: report.fault.title(),
            problem: kernel.problem(Finding::clone(&report.finding)),
            invocation: report.invocation,
            count: report.count,
        };
        let printed = printed.iter().map(|line| Printed { invocation: line.invocation, text: line.text.trim_end() });
        Log { findings: reports.iter().map(report).collect(), printed: printed.collect(), notes }
    }
}

/// Each starts like its buffer's tab, since a key alone reads as a number.
fn verdicts(setup: &Setup, results: &Results) -> Vec<Verdict> {
    let named = |verdict: &spvlab_run::Verdict| {
        let name = setup.binding(&verdict.key).map(|binding| crate::form::name_of(&binding.resource));
        let name = name.ok().filter(|name| !name.is_empty()).unwrap_or_else(|| "buffer".into());
        Verdict { passed: verdict.mismatch.is_none(), message: format!("{name} {verdict}") }
    };
    results.verdicts.iter().map(named).collect()
}

impl Finished {
    pub fn memories(&self, baseline: Baseline) -> Vec<Memory<'_>> {
        let memories = self.results.outputs.iter().map(|output| {
            let binding = &self.setup.prepared.bindings[output.binding];
            let other = if baseline == Baseline::Cpu { &self.second } else { &self.previous };
            let expected = self.setup.prepared.expectation(output.binding);
            let bytes = match baseline {
                Baseline::Input => Some(&binding.bytes[..]),
                Baseline::Expected => expected.map(|(bytes, _)| bytes),
                _ => other.as_ref().and_then(|results| Some(&results.output(&output.key)?.bytes[..])),
            };
            let allowance = match (baseline, expected) {
                (Baseline::Cpu, _) => Allowance::OfDevices,
                (Baseline::Expected, Some((_, tolerance))) => Allowance::Tolerance(tolerance),
                _ => Allowance::None,
            };
            Memory { allowance, ..Memory::of(binding, &output.bytes, bytes) }
        });
        memories.collect()
    }
}

#[wasm_bindgen]
impl Session {
    /// Settling `cancel` ends the run and destroys its device.
    #[wasm_bindgen(js_name = runOnGpu, unchecked_return_type = "GpuRun")]
    pub async fn run_on_gpu(&mut self, seconds: u32, cancel: js_sys::Promise) -> Result<JsValue, Failure> {
        let setup = self.setup().clone();
        let cancelled = async {
            _ = JsFuture::from(cancel).await;
            Err(spvlab_run::Error::Device("the run was cancelled".into()))
        };
        let run = self.gpu.run(setup.runnable()?, Duration::from_secs(seconds.into())).or(cancelled).await;
        let run = run.map_err(|error| setup.kernel.failure(error))?;
        let verdicts = verdicts(&setup, &run.results);
        self.keep(setup, run.results);
        Ok(to_js(&GpuRun { verdicts, wgsl: run.wgsl, adapter: run.adapter, milliseconds: run.gpu_milliseconds }))
    }

    #[wasm_bindgen(js_name = startOnCpu)]
    pub fn start_on_cpu(&mut self, check_races: bool) -> Result<(), Failure> {
        self.running = None;
        let setup = self.setup().clone();
        let machine = Machine::new(setup.runnable()?, cpu::Options { check_races, ..Default::default() });
        self.running = Some(Running { machine: machine.map_err(|error| setup.kernel.failure(error))?, setup });
        Ok(())
    }

    #[wasm_bindgen(js_name = advanceOnCpu, unchecked_return_type = "Progress")]
    pub fn advance_on_cpu(&mut self, steps: u32) -> Result<JsValue, Failure> {
        let Running { setup, machine } = self.running.as_mut().ok_or_else(lost)?;
        let progress = machine.advance(steps.into()).map_err(|error| setup.kernel.failure(error))?;
        Ok(to_js(&Progress { done: progress.workgroups_done, workgroups: progress.workgroups, steps: progress.steps }))
    }

    /// Ends a run early, with what it has found so far.
    #[wasm_bindgen(js_name = abandonOnCpu, unchecked_return_type = "Log | undefined")]
    pub fn abandon_on_cpu(&mut self) -> JsValue {
        let Some(Running { setup, machine }) = self.running.take() else { return JsValue::UNDEFINED };
        to_js(&Log::new(&setup.kernel, machine.reports(), machine.printed(), &[]))
    }

    /// With `beside_gpu`, the results become the baseline of the GPU's instead of replacing them.
    #[wasm_bindgen(js_name = finishOnCpu, unchecked_return_type = "CpuRun")]
    pub fn finish_on_cpu(&mut self, beside_gpu: bool) -> Result<JsValue, Failure> {
        let Running { setup, machine } = self.running.take().ok_or_else(lost)?;
        let cpu::Outcome { buffers, reports, printed, notes, steps } = machine.into_outcome();
        let (results, log) =
            (Results::new(&setup.prepared, buffers), Log::new(&setup.kernel, &reports, &printed, &notes));
        let run = to_js(&CpuRun { verdicts: verdicts(&setup, &results), log, steps });
        match &mut self.finished {
            Some(finished) if beside_gpu => finished.second = Some(results),
            _ => self.keep(setup, results),
        }
        Ok(run)
    }

    /// What `spvlab run` prints.
    #[wasm_bindgen(js_name = resultsJson)]
    pub fn results_json(&self) -> Result<Vec<u8>, Failure> {
        Ok(self.finished.as_ref().ok_or_else(lost)?.results.to_json().into_bytes())
    }

    /// Lets go of the results, so that those of other work are not held against them.
    pub fn forget(&mut self) {
        self.finished = None;
    }
}

impl Session {
    fn keep(&mut self, setup: Rc<Setup>, results: Results) {
        let previous = self.finished.take().map(|finished| finished.results);
        self.finished = Some(Finished { setup, results, previous, second: None });
    }
}

/// The page asks a new worker about what an earlier one held.
pub fn lost() -> Failure {
    Failure::new(Cause::Device, "the worker has been restarted since; start again")
}
