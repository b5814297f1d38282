//! The interpreter against the GPU path, op by op, on edge values and on seeded random ones.

use std::f32::consts::PI;

use futures_lite::future::block_on;
use spvlab_ir::Document;
use spvlab_run::gpu::{Gpu, TIME_LIMIT};
use spvlab_run::{Job, cpu, prepare};

const SEED: u64 = 0x5eed;
const INVOCATIONS: usize = 256;
/// Each invocation has four words for each of four operands.
const WORDS: usize = 16;

/// The edges of a domain, and its other values by a random word. Devices may flush subnormals, so none has any.
fn domain(name: &str) -> (Vec<u32>, Box<dyn Fn(u32) -> u32>) {
    let integers = |edges: &[u32], other: fn(u32) -> u32| (edges.to_vec(), Box::new(other) as Box<dyn Fn(u32) -> u32>);
    let floats = |edges: &[f32], is_signed: bool, other: fn(f32) -> f32| {
        let signs = move |bits: u32| [bits, bits | u32::from(is_signed) << 31];
        let other = move |word: u32| signs(other((word >> 8) as f32 / 16_777_216.0).to_bits())[word as usize % 2];
        (edges.iter().flat_map(|edge| signs(edge.to_bits())).collect(), Box::new(other) as Box<dyn Fn(u32) -> u32>)
    };
    let ties = [0.0, 0.5, 0.499_999_97, 1.0, 1.5, 2.5, 8_388_607.5, 16_777_216.0];
    match name {
        "bits" => {
            integers(&[0, 1, 2, 0xffff, 0x1_0000, 0x100_0001, !0 >> 1, 1 << 31, 0x8000_0001, !1, !0], |word| word)
        }
        "natural" => integers(&[1, 2, 3, 0xffff, !0 >> 1], |word| word >> (1 + word % 31) | 1),
        "negative" => integers(&[!0, !1, 1 << 31], |word| !(word >> (1 + word % 31))),
        "shift" => integers(&[0, 1, 31], |word| word % 32),
        "field" => integers(&[0, 1, 16], |word| word % 17),
        "special" => floats(&[0.0, 1.0, f32::MAX, f32::INFINITY, f32::NAN], true, |x| (x * 4.0).floor()),
        "finite" => floats(&[&ties[..], &[f32::MIN_POSITIVE, f32::MAX]].concat(), true, |x| (x * 60.0 - 30.0).exp2()),
        "wide" => floats(&[&ties[..], &[1e-18, 1e18]].concat(), true, |x| (x * 60.0 - 30.0).exp2()),
        "positive" => floats(&[1e-18, 0.5, 0.999_999_94, 1.0, 2.0, 1e18], false, |x| (x * 60.0 - 30.0).exp2()),
        "fits_signed" => floats(&[&ties[..], &[2_147_483_520.0]].concat(), true, |x| (x * 30.0).exp2()),
        "fits_unsigned" => {
            floats(&[&ties[..], &[2_147_483_648.0, 4_294_967_040.0]].concat(), false, |x| (x * 31.0).exp2())
        }
        "angle" => floats(&[0.0, 1e-3, 1.0, PI / 2.0, PI], true, |x| x * PI),
        "unit" => floats(&[0.0, 1e-3, 0.5, 0.99], true, |x| x * 0.99),
        "from_one" => floats(&[1.0, 2.0, 16.0], false, |x| 1.5 + x * 14.0),
        // Sums and products of these are exact, so the order of operations does not matter.
        "quarters" => floats(&[0.0, 0.25, 1.0, 16.0], true, |x| (x * 64.0).floor() / 4.0),
        "powers" => floats(&[0.125, 1.0, 8.0], true, |x| (x * 3.0).floor().exp2()),
        _ => panic!("no domain is called {name}"),
    }
}

/// The first operands meet in every pair of their edges, and the rest of the values are random.
fn inputs(domains: &[&str]) -> Vec<u32> {
    let (mut words, mut state) = (vec![0; INVOCATIONS * WORDS], SEED);
    let mut period = 1;
    for (operand, name) in domains.iter().enumerate() {
        let (edges, other) = domain(name);
        for sample in 0..INVOCATIONS * 4 {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let is_edge = sample < INVOCATIONS * 2;
            let word = if is_edge { edges[sample / period % edges.len()] } else { other((state >> 32) as u32) };
            words[sample / 4 * WORDS + operand * 4 + sample % 4] = word;
        }
        period = if operand == 0 { edges.len() } else { operand + 2 };
    }
    words
}

/// Assembly that makes `%to`, of a type such as `f3`, from four words.
fn from_words(to: &str, ty: &str, words: &str) -> String {
    let (lanes, source) = if ty.starts_with('u') {
        (words.to_owned(), String::new())
    } else {
        (format!("{to}_f"), format!("{to}_f = OpBitcast %f4 {words}"))
    };
    match (ty, &ty[1..]) {
        ("m2", _) => format!(
            "{source} {to}_0 = OpVectorShuffle %f2 {lanes} {lanes} 0 1 {to}_1 = OpVectorShuffle %f2 {lanes} {lanes} 2 3
             {to} = OpCompositeConstruct %m2 {to}_0 {to}_1"
        ),
        (_, "1") => format!("{source} {to} = OpCompositeExtract %{ty} {lanes} 0"),
        (_, count) => format!(
            "{source} {to} = OpVectorShuffle %{ty} {lanes} {lanes} {}",
            &"0 1 2 3 "[..2 * count.parse::<usize>().unwrap()]
        ),
    }
}

/// Assembly that makes the four `%words` from `%result`.
fn to_words(ty: &str) -> String {
    let halves = |first: &str, second: &str| {
        let half =
            |at, ty| format!("%part{at} = OpCompositeExtract %{ty} %result {at} %half{at} = OpBitcast %u2 %part{at}");
        format!("{} {} %words = OpCompositeConstruct %u4 %half0 %half1", half(0, first), half(1, second))
    };
    match (ty, ty.split_at(2)) {
        ("m2", _) => halves("f2", "f2"),
        ("b4", _) => "%words = OpSelect %u4 %result %ones %zeros".into(),
        ("u4" | "f4", _) => "%words = OpBitcast %u4 %result".into(),
        (_, (_, "")) => {
            let padding = "%c0 ".repeat(4 - ty[1..].parse::<usize>().unwrap());
            format!("%bits = OpBitcast %u{} %result %words = OpCompositeConstruct %u4 %bits {padding}", &ty[1..])
        }
        (_, (first, second)) => halves(first, second),
    }
}

fn kernel(op: &str, result: &str, operands: &[&str]) -> String {
    let (mut body, mut names) = (String::new(), String::new());
    for (at, ty) in operands.iter().enumerate() {
        body += &format!("%p{at} = OpAccessChain %to_u4 %in %c0 %i %c{at} %w{at} = OpLoad %u4 %p{at}\n");
        body += &from_words(&format!("%x{at}"), ty, &format!("%w{at}"));
        body += "\n";
        names += &format!(" %x{at}");
    }
    let call =
        op.strip_prefix("GL.").map_or(format!("Op{op} %{result}"), |name| format!("OpExtInst %{result} %GL {name}"));
    include_str!("differential.spvasm")
        .replace("BODY", &format!("{body} %result = {call}{names}\n{}", to_words(result)))
}

fn agree(ours: u32, theirs: u32, is_float: bool, tolerance: &[f64]) -> bool {
    let [a, b] = [ours, theirs].map(|bits| f64::from(f32::from_bits(bits)));
    let [ulps, absolute] = [0, 1].map(|at| tolerance.get(at).copied().unwrap_or(0.0));
    let allowed = (ulps * f64::from(f32::EPSILON) * a.abs()).max(absolute);
    ours == theirs || is_float && (a.is_nan() && b.is_nan() || a.is_finite() && (a - b).abs() <= allowed)
}

#[test]
fn each_op_agrees_with_the_gpu() {
    let (mut gpu, mut failures) = (Gpu::default(), Vec::new());
    for case in include_str!("differential.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (call, tolerance) = case.split_once('~').unwrap_or((case, ""));
        let tolerance: Vec<f64> = tolerance.split_whitespace().map(|number| number.parse().unwrap()).collect();
        let [op, result, operands @ ..] = &call.split_whitespace().collect::<Vec<_>>()[..] else { panic!("{case}") };
        let (types, domains): (Vec<&str>, Vec<&str>) = operands.iter().map(|it| it.split_once(':').unwrap()).unzip();
        let (text, inputs) = (kernel(op, result, &types), inputs(&domains));
        let document = Document::open(text.as_bytes());
        assert_eq!(document.verify(), [], "{case}");
        let buffers =
            format!(r#"{{"0.0": {{"type": "u32", "data": {inputs:?}}}, "0.1": {{"length": {INVOCATIONS}}}}}"#);
        let job = Job::parse(&format!(r#"{{"workgroups": [1], "buffers": {buffers}}}"#)).unwrap();
        let prepared = prepare(&document.module, &job).unwrap();

        let outcome = cpu::run(&prepared, cpu::Options::default()).unwrap();
        assert!(outcome.reports.is_empty(), "{case}: {:?}", outcome.reports);
        let run = block_on(gpu.run(&prepared, TIME_LIMIT)).unwrap_or_else(|error| panic!("{case}: {error}"));
        let [ours, theirs] = [&outcome.buffers[1], &run.results.outputs[1].bytes]
            .map(|bytes| bytemuck::pod_collect_to_vec::<u8, u32>(bytes));
        assert!(ours.iter().any(|&word| word != 0), "{case} computes nothing");
        let is_float = |at: usize| matches!(result.as_bytes()[(at % 4 / 2 * 2) % result.len()], b'f' | b'm');
        if let Some(at) = (0..ours.len()).find(|&at| !agree(ours[at], theirs[at], is_float(at), &tolerance)) {
            let given = &inputs[at / 4 * WORDS..][..4 * types.len()];
            failures.push(format!(
                "{case}: lane {} of {given:08x?} is {:08x}, not {:08x}",
                at % 4,
                ours[at],
                theirs[at]
            ));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
