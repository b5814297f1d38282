//! The `spvlab` command: arguments and files. All else is in the library crates.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use spvlab_ir::Document;

#[derive(Parser)]
#[command(version, about)]
enum Command {
    /// Verify a module, then write it as a binary
    Serialize {
        file: PathBuf,
        #[arg(short)]
        output: PathBuf,
    },
    /// Check that modules are valid
    Verify { file: PathBuf },
}

fn main() -> ExitCode {
    let (file, output) = match Command::parse() {
        Command::Serialize { file, output } => (file, Some(output)),
        Command::Verify { file } => (file, None),
    };
    let input = std::fs::read(file).expect("a readable file");
    let document = Document::open(&input);
    let problems = document.verify();
    problems.iter().for_each(|problem| eprintln!("{problem}"));
    if let (Some(output), Ok(words)) = (output, document.to_binary()) {
        std::fs::write(output, bytemuck::cast_slice(&words)).expect("a writable file");
    }
    ExitCode::from(u8::from(!problems.is_empty()))
}
