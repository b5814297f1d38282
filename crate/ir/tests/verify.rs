//! Runs the cases in `tests/verify/*.mlir`, which `// -----` separates.
//!
//! `// expected-error {{text}}` asks for an error on its own line whose message holds the text; `@+1` or `@-1` after
//! `expected-error` moves it to another line. `expected-warning` asks the same of a warning. Any other
//! error fails the case.

use std::path::Path;

use spvlab_ir::Document;
use spvlab_ir::diagnostic::{Diagnostic, Place, Requirement};
use spvlab_ir::grammar::Version;
use spvlab_ir::grammar::spv::Capability;
use spvlab_ir::text::SEPARATOR;
use spvlab_ir::verify::{self, Features, Need};

struct Case {
    file: String,
    /// The lines of the file before this case.
    skipped: usize,
    text: String,
}

fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for entry in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/verify")).unwrap() {
        let (entry, mut skipped) = (entry.unwrap(), 0);
        for text in std::fs::read_to_string(entry.path()).unwrap().split(SEPARATOR) {
            cases.push(Case { file: entry.file_name().display().to_string(), skipped, text: text.into() });
            skipped += text.matches('\n').count();
        }
    }
    assert!(!cases.is_empty());
    cases
}

impl Case {
    /// The line, from 0, and the text of each expectation.
    fn expectations(&self, marker: &str) -> impl Iterator<Item = (usize, &str)> {
        self.text.lines().enumerate().filter_map(move |(line, text)| {
            let (offset, rest) = text.split_once(marker)?.1.split_once("{{").expect("{{text}}");
            let offset = offset.trim().strip_prefix('@').map_or(0, |offset| offset.parse().expect("@+N or @-N"));
            Some((line.strict_add_signed(offset), rest.rsplit_once("}}").expect("{{text}}").0))
        })
    }

    fn mismatches(&self, marker: &str, diagnostics: Vec<Diagnostic>) -> Vec<String> {
        let line_of = |place| match place {
            Place::Text(span) => self.text[..span.range().start].matches('\n').count(),
            _ => 0,
        };
        let mut found: Vec<_> = diagnostics.into_iter().map(|it| (line_of(it.place), it.message)).collect();
        let describe = |what, line, text: &str| format!("{}:{}: {what}: {text}", self.file, self.skipped + line + 1);
        let mut mismatches = Vec::new();
        for (line, text) in self.expectations(marker) {
            match found.iter().position(|(at, message)| *at == line && message.contains(text)) {
                Some(index) => _ = found.remove(index),
                None => mismatches.push(describe("missing", line, text)),
            }
        }
        mismatches.extend(found.iter().map(|(line, message)| describe("unexpected", *line, message)));
        mismatches
    }
}

#[test]
fn each_case_has_just_its_expected_errors() {
    let mut mismatches = Vec::new();
    for case in cases() {
        let document = Document::open(case.text.as_bytes());
        mismatches.extend(case.mismatches("// expected-error", document.verify()));
        mismatches.extend(case.mismatches("// expected-warning", document.warnings()));
    }
    assert!(mismatches.is_empty(), "\n{}", mismatches.join("\n"));
}

#[test]
fn no_change_to_one_word_makes_the_verifier_panic() {
    let mut refused = 0;
    for case in cases() {
        let Ok(words) = Document::open(case.text.as_bytes()).to_binary() else { continue };
        for at in 5..words.len() {
            for word in [words[at].wrapping_add(1), words[at].wrapping_sub(1), 1, u32::MAX] {
                let mut changed = words.clone();
                changed[at] = word;
                refused += usize::from(!Document::open(bytemuck::cast_slice(&changed)).verify().is_empty());
            }
        }
    }
    assert!(refused > 1000, "only {refused} changes were refused");
}

const ATOMIC: &str = r#"
spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage, Int64Atomics, Float64], []> {
  spirv.func @f(%p: !spirv.ptr<i64, Workgroup>, %one: i64) "None" {
    %0 = spirv.AtomicIAdd <Device> <None> %p, %one : !spirv.ptr<i64, Workgroup>
    spirv.Return
  }
}"#;

#[test]
fn needs_are_what_a_module_uses_and_not_what_it_declares() {
    let needs = verify::needs(&Document::open(ATOMIC.as_bytes()).module);
    let mut options: Vec<String> = needs.iter().flat_map(|need| &need.options).map(Requirement::to_string).collect();
    options.sort();
    assert_eq!(options, ["capability Int64", "capability Int64Atomics", "capability Linkage", "capability Shader"]);
}

#[test]
fn a_missing_requirement_is_offered_as_a_fix() {
    let text = ATOMIC.replace("Int64Atomics", "Int64");
    let document = Document::open(text.as_bytes());
    let findings = verify::verify(&document.module, &document.names());
    let offered: Vec<_> = findings.into_iter().map(|finding| finding.requirements).collect();
    assert_eq!(offered, [[Requirement::Capability(Capability::Int64Atomics)]]);
}

#[test]
fn a_capability_needs_its_version_or_its_extension() {
    assert_eq!(Need::of_capability(Capability::Shader), None);
    let need = Need::of_capability(Capability::VariablePointers).unwrap();
    let mut features = Features::new(Version::new(1, 2));
    assert!(!features.meets(&need));
    features.add(Requirement::Extension("SPV_KHR_variable_pointers"));
    assert!(features.meets(&need) && Features::new(Version::new(1, 3)).meets(&need));
}

#[test]
fn alias_scopes_stand_among_the_decorations() {
    let text = r#"
        OpCapability Kernel
        OpCapability Linkage
        OpCapability MemoryAccessAliasingINTEL
        OpExtension "SPV_INTEL_memory_access_aliasing"
        OpMemoryModel Logical OpenCL
        %domain = OpAliasDomainDeclINTEL
        OpDecorate %struct CPacked
        %struct = OpTypeStruct"#;
    let document = Document::open(text.as_bytes());
    assert_eq!(document.verify(), []);
    let written = document.to_binary().unwrap();
    assert_eq!(Document::open(bytemuck::cast_slice(&written)).verify(), []);
}
