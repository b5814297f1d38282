//! Compares a kernel's results on the GPU path with those of its unmodified binary on lavapipe.

use std::path::Path;

use futures_lite::future::block_on;
use spvlab_ir::Document;
use spvlab_ir::reflect::ScalarType;
use spvlab_run::gpu::{Gpu, TIME_LIMIT};
use spvlab_run::texel::Encoding;
use spvlab_run::{Binding, Error, Job, Verdict, numbers, prepare};

use super::lavapipe::Lavapipe;

/// Vulkan allows its functions about this much error, and the order of a sum may differ.
const TOLERANCE: f64 = 2e-3;

#[derive(Debug, PartialEq)]
pub enum Comparison {
    /// Whether the kernel changed any byte.
    Same {
        wrote: bool,
    },
    AsExpected,
    Different(String),
    /// It ran, but lavapipe could not.
    NoReference(String),
    Refused(String),
    Failed(String),
}

/// The job beside a kernel: `blur.job.json` for both `blur.spv` and `blur.optimized.spv`. Without one, sample data.
pub fn job_beside(kernel: &Path) -> Job {
    let name = kernel.file_name().and_then(|name| name.to_str()?.split('.').next()).expect("a file name");
    let Ok(text) = std::fs::read_to_string(kernel.with_file_name(format!("{name}.job.json"))) else {
        return Job::default();
    };
    Job::parse(&text).expect("a valid job")
}

pub fn compare(gpu: &mut Gpu, reference: &Lavapipe, document: &Document, job: &Job) -> Comparison {
    let outcome =
        prepare(&document.module, job).and_then(|prepared| Ok((block_on(gpu.run(&prepared, TIME_LIMIT))?, prepared)));
    let (run, prepared) = match outcome {
        Ok(done) => done,
        Err(Error::Kernel(finding)) => return Comparison::Refused(finding.message),
        Err(error) => return Comparison::Failed(error.to_string()),
    };
    if let Some(verdict) = run.results.verdicts.iter().find(|verdict| verdict.mismatch.is_some()) {
        return Comparison::Different(Verdict::to_string(verdict));
    }
    // A job that says what to expect is its own reference, for what lavapipe lacks.
    if !run.results.verdicts.is_empty() {
        return Comparison::AsExpected;
    }
    let is_binary = document.input.starts_with(&0x0723_0203u32.to_le_bytes());
    let binary = if is_binary {
        bytemuck::pod_collect_to_vec(document.input)
    } else {
        document.to_binary().expect("a valid module")
    };
    let expected = match reference.run(&binary, &prepared) {
        Ok(expected) => expected,
        Err(error) => return Comparison::NoReference(error.to_string()),
    };
    let mut wrote = false;
    for output in &run.results.outputs {
        let binding = &prepared.bindings[output.binding];
        wrote |= output.bytes != binding.bytes;
        if let Some(difference) = difference(binding, &output.bytes, &expected[output.binding]) {
            return Comparison::Different(difference);
        }
    }
    Comparison::Same { wrote }
}

/// The first place where a binding's bytes differ by more than Vulkan allows.
pub fn difference(binding: &Binding, found: &[u8], expected: &[u8]) -> Option<String> {
    let is_close = |a: f64, b: f64, tolerance: f64| {
        a == b || a.is_nan() && b.is_nan() || (a - b).abs() <= tolerance * b.abs().max(1.0)
    };
    if let Some(image) = binding.image.filter(|image| !image.format.is_integer()) {
        let (format, size) = (image.format, image.format.bytes() as usize);
        // Formats may round either way, by one step.
        let step = match (format.encoding, format.bits[0]) {
            (Encoding::Float, 11) => 1.0 / 32.0,
            (Encoding::Float, _) => 0.0,
            (_, bits) => 2.02 / f64::from(1 << bits),
        };
        let texels = found.chunks(size).zip(expected.chunks(size)).map(|(a, b)| (format.decode(a), format.decode(b)));
        let (index, (a, b)) = texels
            .enumerate()
            .find(|(_, (a, b))| !(0..4).all(|lane| is_close(a[lane], b[lane], TOLERANCE.max(step))))?;
        return Some(format!("{} texel {index} is {a:?}, not {b:?}", binding.key));
    }
    // Where floats and integers are mixed, words that differ get the benefit of the doubt if both look like floats.
    let is_mixed = binding.image.is_none() && binding.resource.layout.only_scalar().is_none();
    let (view, size) = (binding.view, binding.view.bytes() as usize);
    let scalars =
        found.chunks(size).zip(expected.chunks(size)).map(|(a, b)| (numbers::read(view, a), numbers::read(view, b)));
    let (index, (a, b)) = scalars.enumerate().find(|&(_, (a, b))| {
        let may_be_float =
            view.is_float() || is_mixed && [a, b].iter().all(|&bits| !f32::from_bits(bits as u32).is_subnormal());
        let float = if view.is_float() { view } else { ScalarType::F32 };
        a != b && !(may_be_float && is_close(numbers::to_f64(float, a), numbers::to_f64(float, b), TOLERANCE))
    })?;
    Some(format!("{}[{index}] is {}, not {}", binding.key, view.text(a), view.text(b)))
}
