//! The `spvlab` command: arguments and files. All else is in the library crates.

mod files;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod heap;
mod opt;
mod report;
mod run;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use spvlab_ir::{Form, parallel};

use files::{Input, Output};
use report::Reported;

/// SPIR-V as structured IR. Every verb reads a binary, IR text, Khronos assembly or words in hex.
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 done, 1 the input is at fault, 2 wrong usage.")]
enum Command {
    /// Print a module as IR
    Deserialize {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        output: Output,
        /// Print only what MLIR 22 reads, or say what it cannot express
        #[arg(long, conflicts_with = "assembly")]
        upstream: bool,
        /// Print Khronos assembly
        #[arg(long)]
        assembly: bool,
    },
    /// Verify a module, then write it as a binary
    Serialize {
        #[command(flatten)]
        input: Input,
        /// The binary to write, or - for standard output
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        /// Write the module even if it is not valid
        #[arg(long)]
        no_verify: bool,
    },
    /// Report every problem with each module
    Verify {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Which module to take from a text that holds several, counted from 1
        #[arg(long, value_name = "N")]
        module: Option<usize>,
    },
    /// Verify a module, run passes on it in the order given, and print it as IR
    Opt(opt::Opt),
    /// Run a compute kernel and print its buffers as JSON
    Run(run::Run),
}

fn deserialize(input: &Input, output: &Output, upstream: bool, assembly: bool) -> Result<(), Reported> {
    input.with_document(|document, reporter| {
        // As much of a binary as decodes is worth seeing. Broken text is best seen as it is.
        let is_partial = !document.errors.is_empty();
        if is_partial && (document.form() != Form::Binary || document.is_unreadable() || upstream) {
            return reporter.all(&document.errors);
        }
        let written = match (upstream, assembly) {
            (true, _) => document.to_upstream().map(|text| output.write(text.as_bytes())),
            (_, true) => document.to_assembly().map(|text| output.write(text.as_bytes())),
            _ => document.with_text(|pieces| output.write_pieces(pieces)),
        };
        written.map_err(|problem| reporter.one(&problem))??;
        reporter.all(&document.errors)
    })
}

fn serialize(input: &Input, output: &Output, verify: bool) -> Result<(), Reported> {
    input.with_document(|document, reporter| {
        let check = || if verify { reporter.verify(document) } else { reporter.all(&document.errors) };
        let (verdict, words) = parallel::both(&document.module, check, || document.to_binary());
        verdict?;
        output.write(bytemuck::cast_slice(&words.map_err(|problem| reporter.one(&problem))?))
    })
}

fn verify(files: Vec<PathBuf>, module: Option<usize>) -> Result<(), Reported> {
    let check = |file| {
        Input { file, module }.with_opened(spvlab_passes::open_lowered, |document, reporter| reporter.verify(&document))
    };
    files.into_iter().map(check).fold(Ok(()), Result::and)
}

fn main() -> ExitCode {
    let command = Command::parse();
    // A run's buffers are large, and better given back as they are freed.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if !matches!(command, Command::Run(_)) {
        heap::use_huge_pages();
    }
    let outcome = match command {
        Command::Deserialize { input, output, upstream, assembly } => deserialize(&input, &output, upstream, assembly),
        Command::Serialize { input, output, no_verify } => {
            serialize(&input, &Output { output: Some(output) }, !no_verify)
        }
        Command::Verify { files, module } => verify(files, module),
        Command::Opt(arguments) => arguments.run(),
        Command::Run(arguments) => arguments.run(),
    };
    outcome.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
