//! Builds the page's WebAssembly modules, with their JavaScript bindings and types.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

/// Each package, and the name of its files in the output folder.
const MODULES: &[(&str, &str)] = &[("spvlab-wasm", "core"), ("spvlab-wasm-run", "run"), ("spvlab-wasm-wgsl", "wgsl")];

pub fn build(root: &Path, profile: &str) -> Result<()> {
    install_target()?;
    let target_dir = std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| root.join("target"), PathBuf::from);
    let is_shipped = profile == "wasm";
    for (package, name) in MODULES {
        let profile = if is_shipped && *name == "core" { "wasm-small" } else { profile };
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--package", package, "--target", TARGET, "--profile", profile]);
        run(cargo.arg("--manifest-path").arg(root.join("Cargo.toml")).arg("--target-dir").arg(&target_dir))?;

        let built = target_dir.join(TARGET).join(profile).join(package.replace('-', "_")).with_extension("wasm");
        Bindgen::new()
            .input_path(built)
            .out_name(name)
            .web(true)?
            .typescript(true)
            .omit_default_module_path(false)
            .remove_name_section(is_shipped)
            .remove_producers_section(true)
            .generate(root.join("web/wasm"))?;
    }
    Ok(())
}

fn install_target() -> Result<()> {
    let libraries = Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output()?.stdout;
    if Path::new(String::from_utf8(libraries)?.trim()).exists() {
        return Ok(());
    }
    run(Command::new("rustup").args(["target", "add", TARGET]))
}

fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("could not start {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}
