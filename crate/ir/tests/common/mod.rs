//! Finds the fixtures under `tests/`.

use std::path::{Path, PathBuf};

/// The files of a folder that have this extension, in order of name.
pub fn fixtures(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests").join(folder)).unwrap();
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|it| it == extension));
    files.sort();
    assert!(!files.is_empty(), "no .{extension} files in tests/{folder}");
    files
}
