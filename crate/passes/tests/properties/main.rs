//! Properties of generated programs. The seed is fixed; `PROPTEST_CASES` and `PROPTEST_RNG_SEED` search further.

mod branches;
#[path = "../common/mod.rs"]
mod common;
mod outline;
mod programs;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spvlab_ir::ir::Module;
use spvlab_ir::{Document, binary, text};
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

fn binary_of(module: &Module) -> Vec<u8> {
    binary::write(module).unwrap().into_iter().flat_map(u32::to_le_bytes).collect()
}

/// Takes a module from binary to text to binary. It must come out valid and the same, and print the same twice.
fn round_trip(module: &Module) -> Module {
    let bytes = binary_of(module);
    let before = Document::open(&bytes);
    let printed = before.to_text().unwrap();
    let parsed = Document::open(printed.as_bytes());
    assert_eq!(parsed.verify(), [], "{printed}");
    assert_eq!(parsed.to_text().unwrap(), printed);

    let bytes = binary_of(&parsed.module);
    let after = Document::open(&bytes);
    let [old, new] = [&before, &after].map(|document| outline::outline(&document.module));
    assert_eq!(old.iter().zip(&new).find(|(old, new)| old != new), None, "{printed}");
    assert_eq!(old.len(), new.len(), "{printed}");
    after.module
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn structured_programs_survive_the_round_trip_and_compute_the_same_after_each_pass(
        program in programs::program(),
        input in vec(0..5u32, programs::SIZE as usize),
        order in Just(PASSES.iter().collect::<Vec<_>>()).prop_shuffle(),
    ) {
        let module = programs::compile(&program);
        let expected = compute(&module, "0.0", &input);
        let mut document = Document::lowered("", round_trip(&module), Default::default());
        for pass in order {
            let before = text::print_text(&document.module).unwrap();
            pass.run(&mut document.module).unwrap();
            if document.to_text().unwrap() != before {
                prop_assert_eq!(document.verify(), [], "after {}: {}", pass.name, document.to_text().unwrap());
                let computed = compute(&round_trip(&document.module), "0.0", &input);
                prop_assert_eq!(&computed, &expected, "after {}", pass.name);
            }
        }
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
            prop_assert_eq!(compute(&round_trip(&document.module), key, &[input]), expected);
        }
    }
}
