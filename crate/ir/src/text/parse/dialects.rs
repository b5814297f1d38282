//! Tells a text in MLIR's other dialects from one in SPIR-V's.

use super::Outcome;
use super::cursor::Cursor;
use crate::limits;

/// Whether an input is a kernel or a function that must be lowered before it is SPIR-V.
pub fn needs_lowering(input: &[u8]) -> bool {
    let Some(text) = (input.len() <= limits::INPUT_BYTES).then(|| simdutf8::compat::from_utf8(input).ok()).flatten()
    else {
        return false;
    };
    // MLIR's own tests put SPIR-V ops in a `func.func`, and its lowering leaves one beside the `spirv.module`.
    matches!(first_op(text), Ok("gpu.module" | "gpu.func" | "func.func" | "memref.global"))
        && !text.lines().any(has_spirv_op)
}

fn first_op(text: &str) -> Outcome<&str> {
    let mut lex = Cursor::new(text, 0);
    loop {
        if matches!(lex.peek(), b'!' | b'#') {
            lex.name().and_then(|_| lex.expect(b'=')).and_then(|()| lex.skip_value())?;
        } else if lex.eat_text("module") || lex.eat_text("builtin.module") {
            (lex.peek() == b'@').then(|| lex.name()).transpose()?;
            lex.eat_text("attributes").then(|| lex.skip_brackets()).transpose()?;
            lex.expect(b'{')?;
        } else {
            return Ok(lex.peek_word());
        }
    }
}

/// An attribute such as `spirv.target_env = …` is not an op.
fn has_spirv_op(line: &str) -> bool {
    let code = line.split("//").next().unwrap_or_default().trim_start();
    code.contains("= spirv.") || code.starts_with("spirv.module") || code.starts_with("spirv.") && !code.contains('=')
}
