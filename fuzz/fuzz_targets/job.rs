//! A job, a PNG file or CSV text, through to the results of a short run. The input's length picks the kernel.
#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::{Corpus, fuzz_target};
use spvlab_ir::diagnostic::{Diagnostic, Place};
use spvlab_ir::ir::Module;
use spvlab_run::job::{Data, Extent};
use spvlab_run::{Error, Job, prepare};

static KERNELS: LazyLock<[Module; 8]> = LazyLock::new(|| {
    let kernels: [&[u8]; _] = [
        include_bytes!("../../tests/kernels/layouts.spv"),
        include_bytes!("../../tests/kernels/blur.spv"),
        include_bytes!("../../tests/kernels/samplers.spv"),
        include_bytes!("../../tests/kernels/narrow.spv"),
        include_bytes!("../../tests/kernels/particles.spv"),
        include_bytes!("../../tests/kernels/mandelbrot.spv"),
        include_bytes!("../../tests/kernels/subgroups.spv"),
        include_bytes!("../../tests/passes/kernels/floats-opencl.mlir"),
    ];
    kernels.map(|kernel| spvlab_passes::open_lowered(kernel).module)
});

fn job_with_file(name: &str, file: &[u8]) -> Option<Job> {
    let mut data = Data::default();
    data.set_file(name, file).ok()?;
    Some(Job { workgroups: Some(Extent([1; 3])), buffers: [("0.0".into(), data)].into(), ..Job::default() })
}

/// Sizes that are allowed but take seconds to fill. Those past the limit are refused at once, and stay in.
fn is_slow(job: &Job) -> bool {
    let volume = |extent: Option<Extent>| extent.map_or(1, |it| it.0.iter().map(|&side| u128::from(side)).product());
    let contents = job.buffers.values().chain(job.expect.values()).chain(&job.push);
    let sizes = contents.flat_map(|data| [volume(data.size), data.length.unwrap_or(0).into()]);
    let specialized = job.spec.values().filter_map(|value| value.as_f64()).map(|value| value as u128);
    let dispatch = volume(job.workgroups).saturating_mul(volume(job.workgroup_size)).saturating_mul(64);
    sizes.chain(specialized).chain([dispatch]).any(|size| (1 << 13..1 << 37).contains(&size))
}

fn assert_inside(problem: Diagnostic, text: &str) {
    assert!(matches!(problem.place, Place::Text(span) if text.get(span.range()).is_some()), "outside: {problem}");
}

fuzz_target!(|input: &[u8]| -> Corpus {
    let text = str::from_utf8(input).unwrap_or_default();
    let job = match Job::parse(text) {
        Ok(job) => Some(job),
        Err(problem) => {
            assert_inside(problem, text);
            job_with_file(if input.starts_with(b"\x89PNG") { "a.png" } else { "a.csv" }, input)
        }
    };
    let Some(job) = job.filter(|job| !is_slow(job)) else { return Corpus::Reject };
    let kernel = &KERNELS[input.len() % KERNELS.len()];
    match prepare(kernel, &job) {
        Ok(prepared) => {
            let saved = Job::parse(&prepared.job.to_json()).expect("a completed job can be read");
            let again = prepare(kernel, &saved).expect("a completed job can be run");
            assert!(prepared.bindings.iter().zip(&again.bindings).all(|(a, b)| a.bytes == b.bytes), "another run");
            spvlab_fuzz::kernels::run_briefly(&prepared);
        }
        Err(Error::Job(error)) => assert_inside(error.diagnose(text), text),
        Err(_) => {}
    }
    Corpus::Keep
});
