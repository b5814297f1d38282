//! Properties of generated programs. The seed is fixed; `PROPTEST_CASES` and `PROPTEST_RNG_SEED` search further.

mod branches;
#[path = "../common/mod.rs"]
mod common;
mod programs;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spvlab_ir::ir::Module;
use spvlab_ir::{Document, text};
use spvlab_passes::{PASSES, open_lowered};

fn config() -> ProptestConfig {
    proptest::test_runner::contextualize_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })
}

fn compute(module: &Module, key: &str, input: &[u32]) -> Vec<u64> {
    let job = format!(r#"{{"workgroups": [1, 1, 1], "buffers": {{"{key}": {{"type": "u32", "data": {input:?}}}}}}}"#);
    common::interpret(module, &job).outputs[0].scalars().collect()
}

/// The module that its own text stands for, which must be valid and print as the same text.
fn through_text(module: &Module) -> Module {
    let printed = text::print(module).text;
    let document = Document::open(printed.as_bytes());
    assert_eq!(document.verify(), [], "{printed}");
    assert_eq!(document.to_text(), printed);
    document.module
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn structured_programs_survive_the_text_and_compute_the_same_after_each_pass(
        program in programs::program(),
        input in vec(0..5u32, programs::SIZE as usize),
        order in Just(PASSES.iter().collect::<Vec<_>>()).prop_shuffle(),
    ) {
        let module = programs::compile(&program);
        let expected = compute(&module, "0.0", &input);
        let mut document = Document::lowered("", through_text(&module), Default::default());
        for pass in order {
            pass.run(&mut document.module).unwrap();
            prop_assert_eq!(document.verify(), [], "after {}: {}", pass.name, document.to_text());
            prop_assert_eq!(&compute(&document.module, "0.0", &input), &expected, "after {}", pass.name);
        }
        prop_assert_eq!(compute(&through_text(&document.module), "0.0", &input), expected);
    }

    #[test]
    fn branches_compute_the_same_flat_and_structured(graph in branches::graph(), input: u32) {
        let expected = [u64::from(branches::evaluate(&graph, input))];
        for (capabilities, key) in [("Kernel, Addresses", "arg0"), ("Shader", "0.0")] {
            let source = branches::source(&graph, capabilities);
            let mut document = open_lowered(source.as_bytes());
            let is_irreducible = matches!(&document.errors[..], [it] if it.message.ends_with("more than one block"));
            if key == "0.0" && is_irreducible {
                continue;
            }
            prop_assert_eq!(&document.errors, &[]);
            prop_assert_eq!(compute(&document.module, key, &[input]), expected);
            spvlab_passes::canonicalize(&mut document.module);
            prop_assert_eq!(compute(&through_text(&document.module), key, &[input]), expected);
        }
    }
}
