//! The files that verbs read and write. `-` stands for a standard stream.

use std::fs::File;
use std::io::{self, ErrorKind, IoSlice, Read, Write};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use clap::Args;
use spvlab_ir::{Document, limits};
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
use spvlab_passes::open_lowered as open_alone;

use crate::report::{Reported, Reporter};

/// Refuses a file that is past the limit without reading it, and a stream as soon as it passes the limit.
pub fn read_whole(path: &Path) -> io::Result<Vec<u8>> {
    let (limit, mut bytes) = (limits::INPUT_BYTES as u64, Vec::new());
    let within_limit = |size: u64| match size <= limit {
        true => Ok(size as usize),
        false => Err(io::Error::other(format!("it is larger than the limit of {} MiB", limit >> 20))),
    };
    let size = match path.to_str() {
        Some("-") => io::stdin().take(limit + 1).read_to_end(&mut bytes)?,
        _ => {
            let file = File::open(path)?;
            bytes.reserve(within_limit(file.metadata()?.len())? + 1);
            file.take(limit + 1).read_to_end(&mut bytes)?
        }
    };
    within_limit(size as u64).map(|_| bytes)
}

pub fn read(path: &Path) -> Result<Vec<u8>, Reported> {
    read_whole(path).map_err(|error| Reported::after(&format!("cannot read {}: {error}", path.display())))
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn open_alone(input: &[u8]) -> Document<'_> {
    // About how much memory it takes to turn each form into another.
    let likely = match input {
        _ if spvlab_ir::binary::is_binary(input) => 10 * input.len(),
        _ if spvlab_ir::assembly::looks_like_assembly(input) => 4 * input.len(),
        _ => input.len() / 10 * 27,
    };
    crate::heap::prepare_during(likely, || spvlab_passes::open_lowered(input))
}

#[derive(Args)]
pub struct Input {
    /// The module, or - for standard input
    pub file: PathBuf,
    /// Which module to take from a text that holds several, counted from 1
    #[arg(long, value_name = "N")]
    pub module: Option<usize>,
}

impl Input {
    /// For a verb's only input. A kernel in MLIR's other dialects is lowered first.
    pub fn with_document(
        &self,
        verb: impl FnOnce(&Document, &Reporter) -> Result<(), Reported>,
    ) -> Result<(), Reported> {
        // The process ends after this, which frees the document in less time.
        self.with_opened(open_alone, |document, reporter| verb(&ManuallyDrop::new(document), reporter))
    }

    pub fn with_opened(
        &self,
        open: impl FnOnce(&[u8]) -> Document,
        verb: impl FnOnce(Document, &Reporter) -> Result<(), Reported>,
    ) -> Result<(), Reported> {
        let bytes = read(&self.file)?;
        let (mut document, reporter) = (open(&bytes), Reporter { path: &self.file, input: &bytes });
        if let Some(number) = self.module {
            document = document.select(number).map_err(|problem| reporter.one(&problem))?;
        }
        verb(document, &reporter)
    }
}

#[derive(Args)]
pub struct Output {
    /// The file to write, in place of standard output
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
}

/// One call for many pieces lets the file system use larger pages.
fn write_together(to: &mut dyn Write, pieces: &[&[u8]]) -> io::Result<()> {
    let mut slices: Vec<IoSlice> = pieces.iter().filter(|it| !it.is_empty()).map(|it| IoSlice::new(it)).collect();
    let mut rest = &mut slices[..];
    while !rest.is_empty() {
        match to.write_vectored(rest)? {
            0 => return Err(ErrorKind::WriteZero.into()),
            written => IoSlice::advance_slices(&mut rest, written),
        }
    }
    Ok(())
}

impl Output {
    pub fn write(&self, bytes: &[u8]) -> Result<(), Reported> {
        self.write_pieces(&[bytes])
    }

    pub fn write_pieces(&self, pieces: &[&[u8]]) -> Result<(), Reported> {
        let path = self.output.as_deref().filter(|&path| path != "-");
        let write = |to: &mut dyn Write| write_together(to, pieces);
        let write_file = |path| {
            let mut file = File::create(path)?;
            // Only a hint of the size, which halves the time that ext4 takes over a large file.
            #[cfg(target_os = "linux")]
            let _ = rustix::fs::fallocate(
                &file,
                rustix::fs::FallocateFlags::KEEP_SIZE,
                0,
                pieces.iter().map(|piece| piece.len() as u64).sum(),
            );
            write(&mut file)
        };
        match path.map_or_else(|| write(&mut io::stdout()), write_file) {
            // A reader such as `head` has seen enough.
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                let path = path.unwrap_or("standard output".as_ref()).display();
                Err(Reported::after(&format!("cannot write {path}: {error}")))
            }
            _ => Ok(()),
        }
    }
}
