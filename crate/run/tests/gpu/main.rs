//! Runs kernels on the GPU path. These tests need lavapipe (Debian's `mesa-vulkan-drivers`).

mod comparison;
mod lavapipe;

use std::path::{Path, PathBuf};
use std::time::Duration;

use comparison::{Comparison, compare, difference, job_beside};
use futures_lite::future::block_on;
use spvlab_ir::Document;
use spvlab_ir::diagnostic::Place;
use spvlab_run::gpu::{Gpu, Run, TIME_LIMIT};
use spvlab_run::{Error, Job, Prepared, cpu, prepare, wgsl};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/kernels")
}

fn kernels() -> Vec<PathBuf> {
    let files = std::fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path());
    let kernels: Vec<PathBuf> =
        files.filter(|file| file.extension().is_some_and(|kind| kind == "spv" || kind == "spvasm")).collect();
    assert!(kernels.len() > 30);
    kernels
}

fn prepared(input: &[u8], job: &str) -> Prepared {
    let document = Document::open(input);
    assert_eq!(document.verify(), []);
    prepare(&document.module, &Job::parse(job).unwrap()).unwrap()
}

fn fixture(name: &str, job: &str) -> Prepared {
    prepared(&std::fs::read(folder().join(name)).unwrap(), job)
}

fn run(prepared: &Prepared) -> Result<Run, Error> {
    block_on(Gpu::default().run(prepared, TIME_LIMIT))
}

/// A kernel with a buffer of words, whose first is `%first`.
fn kernel(capability: &str, size: u32, declarations: &str, body: &str) -> String {
    format!(
        "; Version: 1.3\nOpCapability Shader\nOpCapability {capability}\nOpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main \"main\"\nOpExecutionMode %main LocalSize {size} 1 1
        OpDecorate %words ArrayStride 4\nOpDecorate %Block Block\nOpMemberDecorate %Block 0 Offset 0
        OpDecorate %data DescriptorSet 0\nOpDecorate %data Binding 0
        %void = OpTypeVoid\n%bool = OpTypeBool\n%u32 = OpTypeInt 32 0\n%words = OpTypeRuntimeArray %u32
        %Block = OpTypeStruct %words\n%block_ptr = OpTypePointer StorageBuffer %Block
        %ptr = OpTypePointer StorageBuffer %u32\n%data = OpVariable %block_ptr StorageBuffer
        %zero = OpConstant %u32 0\n%one = OpConstant %u32 1\n%main_type = OpTypeFunction %void
        {declarations}
        %main = OpFunction %void None %main_type\n%entry = OpLabel\n%first = OpAccessChain %ptr %data %zero %zero
        {body}
        OpReturn\nOpFunctionEnd"
    )
}

/// Goes round as often as its first word says, and leaves there a sum that no compiler can shorten.
const LOOP: &str = "%count = OpLoad %u32 %first\nOpBranch %loop\n%loop = OpLabel
    %i = OpPhi %u32 %zero %entry %next %loop\n%sum = OpPhi %u32 %one %entry %summed %loop
    %product = OpIMul %u32 %sum %i\n%summed = OpBitwiseXor %u32 %product %count
    %next = OpIAdd %u32 %i %one\n%again = OpULessThan %bool %next %count
    OpLoopMerge %done %loop None\nOpBranchConditional %again %loop %done\n%done = OpLabel\nOpStore %first %summed";

#[test]
fn kernels_give_what_their_binaries_give_on_lavapipe_or_what_their_jobs_expect() {
    let (mut gpu, reference) = (Gpu::default(), lavapipe::Lavapipe::open().unwrap());
    for kernel in kernels() {
        let input = std::fs::read(&kernel).unwrap();
        // lavapipe can't read Slang's unoptimized build; the interpreter checks that one.
        if kernel.ends_with("particles.spv") {
            continue;
        }
        let outcome = compare(&mut gpu, &reference, &Document::open(&input), &job_beside(&kernel));
        assert!(
            matches!(outcome, Comparison::Same { wrote: true } | Comparison::AsExpected),
            "{kernel:?}: {outcome:?}"
        );
    }
}

#[test]
fn kernels_give_what_the_interpreter_gives() {
    let (mut gpu, mut differences) = (Gpu::default(), Vec::new());
    for kernel in kernels() {
        let prepared = prepared(&std::fs::read(&kernel).unwrap(), &job_beside(&kernel).to_json());
        let expected = cpu::run(&prepared, cpu::Options::default()).unwrap().buffers;
        for output in block_on(gpu.run(&prepared, TIME_LIMIT)).unwrap().results.outputs {
            let difference = difference(&prepared.bindings[output.binding], &output.bytes, &expected[output.binding]);
            differences.extend(difference.map(|difference| format!("{}: {difference}", kernel.display())));
        }
    }
    assert_eq!(differences, [""; 0]);
}

#[test]
fn only_barriers_that_wgsl_cannot_prove_uniform_are_predicated() {
    let is_predicated =
        |name| wgsl::translate(&fixture(name, "{}"), Default::default()).unwrap().text.contains("skip_to");
    assert_eq!(
        ["atomics.spv", "particles.spv", "barriers.spv", "early-return.spv"].map(is_predicated),
        [false, false, true, true]
    );
}

#[test]
fn a_feature_that_webgpu_lacks_is_named_on_its_line() {
    let body = "%word = OpLoad %u32 %first\n%wide = OpConvertUToF %f64 %word\n%back = OpConvertFToU %u32 %wide\nOpStore %first %back";
    let text = kernel("Float64", 1, "%f64 = OpTypeFloat 64", body);
    let Err(Error::Kernel(finding)) = run(&prepared(text.as_bytes(), "{}")) else { panic!("it ran") };
    let diagnostic = Document::open(text.as_bytes()).diagnose(finding);
    assert_eq!(diagnostic.message, "WebGPU has no 64-bit floats");
    assert!(matches!(diagnostic.place, Place::Text(span) if text[span.range()].contains("OpConvertUToF")));
}

#[test]
fn subgroups_are_refused_where_the_adapter_has_none() {
    let features = wgsl::Features { subgroups: false, ..Default::default() };
    assert!(wgsl::translate(&fixture("subgroups.spv", "{}"), features).unwrap_err().message.contains("no subgroups"));
}

#[test]
fn each_limit_has_its_own_message() {
    let shared =
        "%n = OpConstant %u32 1000000\n%array = OpTypeArray %u32 %n\n%array_ptr = OpTypePointer Workgroup %array
        %word_ptr = OpTypePointer Workgroup %u32\n%shared = OpVariable %array_ptr Workgroup";
    let cases = [
        (kernel("Matrix", 4096, "", ""), "{}", "a workgroup of [4096, 1, 1] is too large"),
        (
            kernel("Matrix", 1, shared, "%p = OpAccessChain %word_ptr %shared %one\nOpStore %p %one"),
            "{}",
            "needs 4000000 bytes of workgroup memory",
        ),
        (
            kernel("Matrix", 1, "", ""),
            r#"{"workgroups": [1, 70000], "buffers": {"0.0": {"length": 1}}}"#,
            "a dispatch of [1, 70000, 1] workgroups",
        ),
    ];
    for (text, job, expected) in cases {
        let message = run(&prepared(text.as_bytes(), job)).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn accesses_out_of_bounds_read_zero_and_write_nothing() {
    let body = "%past = OpAccessChain %ptr %data %zero %two\n%read = OpLoad %u32 %past\nOpStore %first %read\nOpStore %past %one";
    let prepared = prepared(
        kernel("Matrix", 1, "%two = OpConstant %u32 2", body).as_bytes(),
        r#"{"buffers": {"0.0": {"data": [7, 8]}}}"#,
    );
    assert_eq!(run(&prepared).unwrap().results.outputs[0].scalars().collect::<Vec<_>>(), [0, 8]);
}

#[test]
fn a_table_may_be_longer_than_a_wgsl_constructor() {
    let elements: String = (0..2100).map(|at| if at % 7 == 3 { " %one" } else { " %n" }).collect();
    let table = format!(
        "%n = OpConstant %u32 2100\n%array = OpTypeArray %u32 %n\n%table = OpConstantComposite %array{elements}"
    );
    let body = "%a = OpCompositeExtract %u32 %table 2046\n%b = OpCompositeExtract %u32 %table 2047
        %difference = OpISub %u32 %a %b\nOpStore %first %difference";
    let prepared = prepared(kernel("Matrix", 1, &table, body).as_bytes(), r#"{"buffers": {"0.0": {"data": [0]}}}"#);
    let run = run(&prepared).unwrap();
    assert!(run.wgsl.contains("array<u32, 2100>"));
    assert_eq!(run.results.outputs[0].scalars().collect::<Vec<_>>(), [2099]);
}

#[test]
fn only_variables_that_keep_their_constant_become_tables() {
    for name in ["tables.spv", "tables.optimized.spv"] {
        let shader = wgsl::translate(&fixture(name, "{}"), wgsl::Features::default()).unwrap();
        let words: usize = shader.buffers.iter().map(|buffer| buffer.constants.len()).sum();
        assert_eq!(words, 64 + 16 * 4 + 16 * 8, "{}", shader.text);
    }
}

#[test]
fn a_long_loop_gives_the_right_number_or_a_message() {
    for count in [60_000u32, 200_000] {
        let prepared = prepared(
            kernel("Matrix", 1, "", LOOP).as_bytes(),
            &format!(r#"{{"buffers": {{"0.0": {{"data": [{count}]}}}}}}"#),
        );
        let expected = (0..count).fold(1u32, |sum, i| sum.wrapping_mul(i) ^ count);
        match run(&prepared) {
            Ok(run) => assert_eq!(run.results.outputs[0].bytes, expected.to_le_bytes()),
            Err(error) => assert!(count > 65_535 && error.to_string().contains("65,535"), "{error}"),
        }
    }
}

#[test]
fn a_run_past_its_time_limit_is_stopped_and_the_next_one_works() {
    let mut gpu = Gpu::default();
    let slow = fixture("mandelbrot.spv", r#"{"spec": {"0": 20000}, "buffers": {"0.0": {"size": [256, 256]}}}"#);
    assert!(block_on(gpu.run(&slow, Duration::ZERO)).unwrap_err().to_string().contains("time limit"));
    let quick = fixture("early-return.spv", &job_beside(&folder().join("early-return.spv")).to_json());
    assert!(block_on(gpu.run(&quick, TIME_LIMIT)).unwrap().results.passed());
}

#[test]
fn a_png_goes_in_and_a_picture_comes_out() {
    let png = run(&fixture("mandelbrot.spv", "{}")).unwrap().results.outputs[0].to_png().unwrap();
    let mut job =
        Job::parse(r#"{"push": {"value": {"radius": 0, "sigma": 1}}, "buffers": {"0.0": {"file": "in.png"}}}"#)
            .unwrap();
    job.load_files(|_| Ok(png.clone())).unwrap();
    let results = run(&fixture("blur.spv", &job.to_json())).unwrap().results;
    assert_eq!(results.output("0.1").unwrap().to_png().unwrap(), png);
}
