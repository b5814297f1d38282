//! A text in MLIR's other dialects is refused, or lowers to a module that stays valid.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use spvlab_fuzz::kernels::{check_passes, check_run};

fuzz_target!(|input: &[u8]| -> Corpus {
    if !spvlab_passes::needs_lowering(input) {
        return Corpus::Reject;
    }
    let document = spvlab_passes::open_lowered(input);
    if document.errors.is_empty() {
        check_passes(&document.module);
        check_run(&document.module);
    }
    Corpus::Keep
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    spvlab_fuzz::slips::mutate(data, size, most, seed)
});
