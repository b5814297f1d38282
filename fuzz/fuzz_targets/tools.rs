//! Any module through every view, and a valid one through every pass and a short run.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use spvlab_fuzz::kernels::{check_passes, check_run, check_views};
use spvlab_ir::Document;

fuzz_target!(|input: &[u8]| -> Corpus {
    let document = Document::open(input);
    if document.is_unreadable() {
        return Corpus::Reject;
    }
    check_views(&document);
    if document.expect_one_module().is_ok() && document.verify().is_empty() {
        check_passes(&document.module);
        check_run(&document.module);
    }
    Corpus::Keep
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    spvlab_fuzz::slips::mutate(data, size, most, seed)
});
