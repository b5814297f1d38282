//! Build tasks, run as `cargo xtask TASK`.

mod grammar;
mod mlir;
mod wasm;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

const USAGE: &str = "usage: cargo xtask grammar FOLDER   (SPIRV-Headers' include/spirv/unified1)
       cargo xtask mlir FILE.json   (from llvm-tblgen --dump-json SPIRVOps.td)
       cargo xtask wasm [--quick]   (into web/wasm)";

fn repository_root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["grammar", folder] => {
            grammar::generate(Path::new(folder), &repository_root().join("crate/module/src/grammar"))
        }
        ["mlir", dump] => mlir::generate(Path::new(dump), &repository_root().join("crate/module/src/text/mlir22.rs")),
        ["wasm"] => wasm::build(&repository_root(), "wasm"),
        ["wasm", "--quick"] => wasm::build(&repository_root(), "wasm-quick"),
        _ => bail!(USAGE),
    }
}
