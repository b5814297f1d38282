#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use spvlab_ir::Form;

fuzz_target!(|input: &[u8]| -> Corpus { spvlab_fuzz::check_forms(&[Form::Binary], input) });
