//! The files under `tests/passes`.
//!
//! `NAME.mlir` starts with a line that lists passes, and holds cases with `// -----` between them. `NAME.after.mlir`
//! is what the passes make of each, or their errors; `UPDATE_SNAPSHOTS=1` rewrites it. Each kernel under `kernels`
//! has a job with the right results.

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use spvlab_ir::diagnostic::Place;
use spvlab_ir::{Document, text};
use spvlab_passes::{PASSES, Pass, freeze_spec_constants, needs_lowering, open_lowered, set_spec_default, stages};

fn sources(folder: &str) -> Vec<(PathBuf, String)> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests").join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let sources = paths
        .filter(|path| path.to_str().unwrap().ends_with(".mlir") && !path.to_str().unwrap().ends_with(".after.mlir"));
    let sources: Vec<_> = sources.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect();
    assert!(!sources.is_empty());
    sources
}

fn passes_of(source: &str) -> Vec<&str> {
    source.lines().next().unwrap().strip_prefix("// passes:").unwrap().split_whitespace().collect()
}

fn after(case: &str, passes: &[&str]) -> String {
    let mut outcome = stages(case.as_bytes(), passes);
    if outcome.problems.is_empty() {
        for stage in &outcome.stages[1..] {
            assert_eq!(Document::open(stage.text.as_bytes()).verify(), [], "{}", stage.text);
        }
        return outcome.stages.pop().unwrap().text;
    }
    let described = outcome.problems.iter().map(|problem| match problem.place {
        Place::Text(span) => {
            format!("// error at `{}`: {problem}\n", case[span.range()].lines().next().unwrap_or_default())
        }
        _ => format!("// error: {problem}\n"),
    });
    described.collect()
}

#[test]
fn each_case_becomes_what_its_snapshot_says() {
    for (path, source) in sources("passes") {
        let cases: Vec<String> = source.split(text::SEPARATOR).map(|case| after(case, &passes_of(&source))).collect();
        let (found, snapshot) = (cases.join(&format!("\n{}\n\n", text::SEPARATOR)), path.with_extension("after.mlir"));
        if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
            fs::write(&snapshot, &found).unwrap();
        }
        assert!(fs::read_to_string(&snapshot).unwrap() == found, "{} has become:\n{found}", snapshot.display());
    }
}

#[test]
fn every_pass_has_a_file_that_ends_with_it() {
    let sources = sources("passes");
    let tested: Vec<_> =
        sources.iter().map(|(_, source)| Pass::named(passes_of(source).pop().unwrap()).unwrap().name).collect();
    PASSES.iter().for_each(|pass| assert!(tested.contains(&pass.name), "{}", pass.name));
}

#[test]
fn lowered_kernels_give_their_results_before_and_after_each_pass() {
    for (path, source) in sources("passes/kernels") {
        let (mut document, job) =
            (open_lowered(source.as_bytes()), fs::read_to_string(path.with_extension("job.json")).unwrap());
        for pass in &PASSES {
            assert_eq!(document.verify(), [], "{} before {}", path.display(), pass.name);
            pass.run(&mut document.module).unwrap();
            let results = common::interpret(&document.module, &job);
            assert!(
                !results.verdicts.is_empty() && results.passed(),
                "{} after {}: {:?}",
                path.display(),
                pass.name,
                results.verdicts
            );
        }
    }
}

#[test]
fn kernels_lower_alike_however_they_were_saved() {
    for (_, source) in sources("passes/kernels") {
        let saved = format!("\u{feff}{}", source.trim_end().replace('\n', "\r\n").replace("  ", "\t"));
        assert_eq!(
            open_lowered(saved.as_bytes()).to_text().unwrap(),
            open_lowered(source.as_bytes()).to_text().unwrap()
        );
    }
}

#[test]
fn a_kernel_that_lacks_any_one_word_is_lowered_or_refused_with_a_place() {
    let smallest = sources("passes/kernels").into_iter().map(|(_, source)| source).filter(|source| source.len() < 3000);
    for source in smallest {
        for word in source.split_whitespace() {
            let start = word.as_ptr().addr() - source.as_ptr().addr();
            let slipped = format!("{}{}", &source[..start], &source[start + word.len()..]);
            let errors =
                if needs_lowering(slipped.as_bytes()) { open_lowered(slipped.as_bytes()).errors } else { continue };
            assert!(errors.iter().all(|error| matches!(error.place, Place::Text(_))), "{errors:?}\n{slipped}");
        }
    }
}

#[test]
fn a_pipeline_that_cannot_start_says_why() {
    let problem = |passes: &[&str]| stages(b"func.func @f() { return }", passes).problems.remove(0).message;
    assert_eq!(problem(&["--mem2rge"]), "there is no pass `mem2rge`; did you mean `mem2reg`?");
    assert!(problem(&["cse"]).ends_with("start with `--convert-to-spirv`"));
}

#[test]
fn a_specialization_constant_freezes_at_the_default_that_it_was_given() {
    let source = include_bytes!("../../../tests/passes/freeze-spec-constants.mlir");
    let mut document = Document::open(source);
    let mut set = |spec_id, value| set_spec_default(&mut document.module, spec_id, value).map_err(|it| it.message);
    assert_eq!(set(4, "1"), Err("no specialization constant has SpecId 4".into()));
    assert_eq!(set(3, "0.5"), Err("SpecId 3: `0.5` is not an integer".into()));
    assert_eq!(set(3, "32"), Ok(()));
    freeze_spec_constants(&mut document.module).unwrap();
    assert!(document.to_text().unwrap().contains("@size = spirv.Constant 32 : i32"));
}

#[test]
fn regions_and_branches_past_the_nesting_limit_get_one_error() {
    let count = 20 * spvlab_passes::limits::NESTED_REGIONS;
    let regions = format!("{}{}return", "scf.if %c {\n".repeat(count), "}\n".repeat(count));
    let exits: String = (0..count).map(|at| format!("cf.cond_br %c, ^b{at}, ^end\n^b{at}:\n")).collect();
    for body in [regions, exits + "cf.br ^end\n^end:\nreturn"] {
        let errors = open_lowered(format!("func.func @f(%c: i1) {{\n{body}\n}}").as_bytes()).errors;
        assert!(matches!(&errors[..], [error] if error.message.ends_with("more than 128 deep")), "{errors:?}");
    }
}
