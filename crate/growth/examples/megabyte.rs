//! Writes each shape as a binary of just over 1 MB into a folder: the size at which the goal for memory is hardest.

use std::path::PathBuf;

use spvlab_growth::shapes::{self, Shape};
use spvlab_ir::{Document, Form};

const BYTES: usize = 1_000_000;

/// Nothing for a text to lower, or for a size that the specification does not allow.
fn binary(shape: &Shape, size: usize) -> Option<Vec<u32>> {
    let text = (shape.generate)(size);
    let document = Document::open(text.as_bytes());
    (document.form() == Form::Assembly && document.verify().is_empty()).then(|| document.to_binary().ok())?
}

fn just_large_enough(shape: &Shape) -> Option<Vec<u32>> {
    let scaled = |size: usize, words: &[u32]| (size * BYTES).div_ceil(size_of_val(words));
    let mut size = scaled(shape.size, &binary(shape, shape.size)?);
    loop {
        let words = binary(shape, size)?;
        if size_of_val(&words[..]) >= BYTES {
            return Some(words);
        }
        size = scaled(size, &words);
    }
}

fn main() -> std::io::Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).expect("usage: megabyte FOLDER"));
    std::fs::create_dir_all(&folder)?;
    for (shape, words) in shapes::all().filter_map(|shape| Some((shape, just_large_enough(shape)?))) {
        std::fs::write(folder.join(shape.name.replace(' ', "-") + ".spv"), bytemuck::cast_slice(&words))?;
    }
    Ok(())
}
