//! Nothing here is timed: a fault shows as a crash, or as a test that never ends.

use spvlab_growth::shapes::{self, doubling};
use spvlab_growth::{Case, Source, operations};

/// Each operation that refuses the input, and why.
fn refusals(input: String) -> Vec<(&'static str, String)> {
    let source = Source::new(input);
    let case = Case::new(&source);
    let applying = operations().filter(|operation| operation.applies_to(&case));
    applying.filter_map(|operation| Some((operation.name, operation.run(&case).err()?))).collect()
}

/// MLIR and WebGPU have limits of their own.
fn assert_only_they_refuse(name: &str, input: String) {
    let mut refusals = refusals(input);
    refusals.retain(|(operation, _)| !matches!(*operation, "upstream" | "wgsl"));
    assert_eq!(refusals, [], "{name}");
}

#[test]
fn every_shape_goes_through_every_operation() {
    shapes::all().for_each(|shape| assert_only_they_refuse(shape.name, (shape.generate)(12)));
}

#[test]
fn the_deepest_nesting_fits_the_stack_even_unoptimized() {
    let nested = shapes::all().filter(|shape| shape.name.starts_with("nested") || shape.name.ends_with("do loops"));
    nested.for_each(|shape| assert_only_they_refuse(shape.name, (shape.generate)(shape.size.min(1_020))));
}

#[test]
fn what_doubles_sixty_times_is_shown_and_transformed_but_not_run() {
    for (input, cause) in [
        (doubling::constant(60), "too large to interpret"),
        (doubling::buffers(60, false), "too large to interpret"),
        (doubling::buffers(60, true), "members in all"),
    ] {
        let refusals = refusals(input);
        let [.., ("wgsl", gpu), ("interpreter", cpu)] = &refusals[..] else { panic!("{refusals:?}") };
        assert!(refusals.iter().rev().skip(2).all(|(operation, _)| *operation == "upstream"), "{refusals:?}");
        assert!(gpu.contains("WebGPU has no") && cpu.contains(cause), "{refusals:?}");
    }
}

#[test]
fn what_a_driver_would_spell_out_is_kept_from_it() {
    let wgsl = operations().find(|operation| operation.name == "wgsl").unwrap();
    let arrays = doubling::constant(18).replace("%one = ", "%two = OpConstant %uint 2 %one = ");
    let arrays = (0..18)
        .fold(arrays, |text, at| text.replace(&format!("Struct %t{at} %t{at} "), &format!("Array %t{at} %two ")));
    for (input, cause) in [
        (doubling::calls(60), "inlines every call"),
        (doubling::constant(18), "members in all"),
        (arrays, "constants of more than"),
    ] {
        let refusal = wgsl.run(&Case::new(&Source::new(input))).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn inlining_a_return_from_deep_loops_makes_few_ops_on_the_way() {
    let input = (shapes::all().find(|shape| shape.name == "a return from do loops").unwrap().generate)(300);
    let mut document = spvlab_ir::Document::open(input.as_bytes());
    let before = document.module.op_count();
    spvlab_passes::inline(&mut document.module);
    assert_eq!((document.module.functions.len(), document.verify()), (1, Vec::new()));
    assert!(document.module.op_count() < 8 * before, "{} ops from {before}", document.module.op_count());
}
