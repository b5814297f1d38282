//! The interpreter, on small kernels written as assembly.

mod debugger;
#[cfg(feature = "gpu")]
mod differential;

use spvlab_ir::Document;
use spvlab_ir::diagnostic::Place;
use spvlab_ir::finding::Finding;
use spvlab_run::cpu::{self, Machine, Options, Outcome};
use spvlab_run::{Error, Job, Prepared, prepare};

const SHADER: &str = include_str!("shader.spvasm");
const KERNEL: &str = include_str!("kernel.spvasm");

struct Kernel {
    text: String,
    prepared: Prepared,
}

impl Kernel {
    /// A line of the body that starts with `job` is a field of the job, or of its `buffers`.
    fn new(frame: &str, body: &str) -> Kernel {
        let (fields, code): (Vec<&str>, Vec<&str>) =
            body.lines().map(str::trim).partition(|line| line.starts_with("job "));
        let (mut buffers, mut fields): (Vec<_>, Vec<_>) =
            fields.iter().map(|line| &line[4..]).partition(|field| field.starts_with("\"0."));
        if !body.contains("\"0.0\":") {
            buffers.push(if frame == SHADER {
                r#""0.0": {"length": 4}"#
            } else {
                r#""arg0": {"length": 4}, "arg1": {"length": 4}"#
            });
        }
        if !body.contains("\"workgroups\"") {
            fields.push(r#""workgroups": [1]"#);
        }
        let job = Job::parse(&format!("{{{}, \"buffers\": {{{}}}}}", fields.join(","), buffers.join(","))).unwrap();
        let text = frame.replace("BODY", &code.join("\n"));
        let document = Document::open(text.as_bytes());
        assert_eq!(document.verify(), [], "{body}");
        Kernel { prepared: prepare(&document.module, &job).unwrap(), text }
    }

    fn run(&self) -> Outcome {
        cpu::run(&self.prepared, Options::default()).unwrap()
    }

    /// The line of the text that a finding points at.
    fn line_of(&self, finding: Finding) -> &str {
        let Place::Text(span) = Document::open(self.text.as_bytes()).diagnose(finding).place else { return "" };
        let start = self.text[..span.start as usize].rfind('\n').unwrap() + 1;
        self.text[start..].lines().next().unwrap()
    }
}

fn words(bytes: &[u8]) -> String {
    let words: Vec<_> = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word).to_string()).collect();
    words.join(" ")
}

/// Each case's frame, title, expected output and body.
fn cases(file: &'static str) -> impl Iterator<Item = (&'static str, &'static str, &'static str, &'static str)> {
    file.split("\n=== ").skip(1).map(|case| {
        let (heading, body) = case.split_once('\n').unwrap();
        let (title, expected) = heading.split_once(" => ").unwrap();
        (if title.starts_with("shader") { SHADER } else { KERNEL }, title, expected, body)
    })
}

/// A body with the lines marked `kept`, and without those marked `dropped`.
fn variant(body: &str, kept: &str, dropped: &str) -> String {
    let lines = body.lines().filter(|line| !line.starts_with(dropped));
    lines.map(|line| line.trim_start_matches(kept)).collect::<Vec<_>>().join("\n")
}

#[test]
fn each_fault_is_reported_on_its_line() {
    for (frame, title, _, body) in cases(include_str!("faults.txt")) {
        let kernel = Kernel::new(frame, &variant(body, "- ", "+ "));
        let reports = kernel.run().reports;
        assert_eq!(reports.len(), kernel.text.matches("; ! ").count(), "{title}: {reports:#?}");
        for report in reports {
            let (message, line) = (report.in_full().message, kernel.line_of(report.finding));
            assert!(
                line.split_once("; ! ").is_some_and(|(_, expected)| message.starts_with(expected)),
                "{title}: {message} at {line}"
            );
        }
    }
}

#[test]
fn correct_kernels_give_their_results_and_no_report() {
    for (frame, title, expected, body) in cases(include_str!("faults.txt")).chain(cases(include_str!("behaviour.txt")))
    {
        let outcome = Kernel::new(frame, &variant(body, "+ ", "- ")).run();
        assert!(outcome.reports.is_empty(), "{title}: {:#?}", outcome.reports);
        assert_eq!(words(&outcome.buffers[0]), expected, "{title}");
    }
}

#[test]
fn a_run_is_the_same_however_it_is_sliced() {
    for (frame, title, _, body) in cases(include_str!("faults.txt")).chain(cases(include_str!("behaviour.txt"))) {
        let kernel = Kernel::new(frame, &variant(body, "- ", "+ "));
        let mut machine = Machine::new(&kernel.prepared, Options::default()).unwrap();
        while !machine.advance(3).unwrap().is_finished() {}
        assert_eq!(format!("{:?}", machine.into_outcome()), format!("{:?}", kernel.run()), "{title}");
    }
}

#[test]
fn the_step_budget_ends_an_endless_loop() {
    let kernel = Kernel::new(
        SHADER,
        "OpBranch %loop\n%loop = OpLabel\nOpLoopMerge %end %loop None\nOpBranch %loop ; here\n%end = OpLabel",
    );
    let Err(Error::Kernel(finding)) =
        cpu::run(&kernel.prepared, Options { step_budget: 100_000, ..Options::default() })
    else {
        panic!("the run ended");
    };
    assert!(finding.message.starts_with("this loop may be endless"), "{}", finding.message);
    assert!(kernel.line_of(finding).ends_with("; here"));
}

#[test]
fn an_op_that_is_lacking_is_named_before_the_run() {
    let kernel = Kernel::new(
        KERNEL,
        "OpStore %mine %c1\n%p = OpPtrCastToGeneric %generic_u32 %mine\n%s = OpGenericPtrMemSemantics %u32 %p",
    );
    let Err(Error::Kernel(finding)) = Machine::new(&kernel.prepared, Options::default()) else { panic!("it compiled") };
    assert_eq!(finding.message, "the interpreter lacks OpGenericPtrMemSemantics");
    assert!(kernel.line_of(finding).starts_with("%s ="));
}

#[test]
fn printf_says_who_printed_what() {
    let shader = "%v = OpCompositeConstruct %v2f %half %one\n%r = OpExtInst %void %Printf DebugPrintf %format %i %v";
    let kernel = "%p = OpBitcast %constant_u8 %format\n%n = OpSNegate %u32 %g\n%r = OpExtInst %u32 %CL printf %p %n";
    for (frame, body, expected) in [(SHADER, shader, "2: 0.5, 1.0 %"), (KERNEL, kernel, "-2")] {
        let printed = Kernel::new(frame, body).run().printed;
        assert_eq!((printed.len(), printed[2].invocation.local, &printed[2].text[..]), (4, [2, 0, 0], expected));
    }
}

#[test]
fn float_controls_are_followed() {
    let divide = |dividend: u32| {
        format!(
            "job \"0.0\": {{\"type\": \"u32\", \"data\": [{dividend}, 0, 0, 0]}}
            %bits = OpLoad %u32 %mine %a = OpBitcast %f32 %bits %three = OpConvertUToF %f32 %c3
            %third = OpFDiv %f32 %a %three %value = OpBitcast %u32 %third OpStore %mine %value"
        )
    };
    for (mode, dividend, expected) in [
        ("", 0x3f80_0000, 0x3eaa_aaab),
        ("RoundingModeRTZ 32", 0x3f80_0000, 0x3eaa_aaaa),
        ("", 0x0080_0000, 0x002a_aaab),
        ("DenormFlushToZero 32", 0x0080_0000, 0u32),
    ] {
        let declared = if mode.is_empty() { String::new() } else { format!("OpExecutionMode %main {mode}") };
        let frame = SHADER.replace("LocalSize 4 1 1", &format!("LocalSize 4 1 1 {declared}"));
        assert_eq!(Kernel::new(&frame, &divide(dividend)).run().buffers[0][..4], expected.to_le_bytes(), "{mode}");
    }
}
