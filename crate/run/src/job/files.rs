//! Inputs that come as files: binary, CSV and PNG.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use spvlab_ir::reflect::ScalarType;

use super::Data;
use crate::texel::Format;
use crate::{RUN_BYTES, numbers};

impl Data {
    /// Takes a file's contents. Its name tells a PNG, or text (`.csv`, `.tsv`, `.txt`), from plain bytes.
    pub fn set_file(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        match name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
            "png" => self.png = Some(BASE64_STANDARD.encode(bytes)),
            "csv" | "tsv" | "txt" => {
                let text = str::from_utf8(bytes).map_err(|_| format!("{name} is not UTF-8 text; save it as that"))?;
                self.csv = Some(text.to_owned());
            }
            _ => self.base64 = Some(BASE64_STANDARD.encode(bytes)),
        }
        Ok(())
    }
}

pub(crate) fn decode_base64(text: &str) -> Result<Vec<u8>, String> {
    BASE64_STANDARD.decode(text).map_err(|error| format!("this is not base64: {error}"))
}

pub(crate) struct Picture {
    pub size: [u32; 3],
    pub format: Format,
    pub bytes: Vec<u8>,
}

pub(crate) fn decode_png(file: &[u8]) -> Result<Picture, String> {
    let unreadable = |error| format!("this PNG can't be read: {error}");
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let (width, height) = reader.info().size();
    // Sixteen bytes is the most that a texel becomes.
    if u64::from(width) * u64::from(height) > RUN_BYTES / 16 {
        return Err(format!("a picture of {width} by {height} is more than a run may hold"));
    }
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut pixels).map_err(unreadable)?;
    let depth = if frame.bit_depth == png::BitDepth::Sixteen { 2 } else { 1 };
    let channels = if frame.color_type.samples() == 2 { [0, 0, 0, 1] } else { [0, 1, 2, 3] };
    let mut bytes = Vec::with_capacity(pixels.len());
    for pixel in pixels[..frame.buffer_size()].chunks_exact(frame.color_type.samples() * depth) {
        // PNG's samples are big-endian.
        channels.iter().for_each(|channel| bytes.extend(pixel[channel * depth..][..depth].iter().rev()));
    }
    let format = Format::named(if depth == 2 { "rgba16" } else { "rgba8" }).expect("a listed format");
    Ok(Picture { size: [frame.width, frame.height, 1], format, bytes })
}

/// A number as it is written in CSV text, with its line.
pub(crate) struct Cell<'t> {
    line: usize,
    text: &'t str,
}

impl Cell<'_> {
    pub fn bits(&self, ty: ScalarType) -> Result<u64, String> {
        numbers::from_text(ty, self.text).map_err(|cause| {
            let hint = if self.text.contains(',') { "; write decimals with a point, and no thousands" } else { "" };
            format!("line {}: {cause}{hint}", self.line)
        })
    }
}

/// Splits text into numbers, row by row. Lines of headings before the first number are left out.
pub(crate) fn csv_cells(text: &str) -> Result<Vec<Cell<'_>>, String> {
    let text = text.trim_start_matches('\u{feff}');
    let is_number = |cell: &str| numbers::from_text(ScalarType::F64, cell).is_ok();
    // Where semicolons or tabs part the cells, a comma is a decimal mark, and must not split a number in two.
    let separator = [';', '\t'].into_iter().find(|&mark| text.lines().any(|line| line.trim().contains(mark)));
    let mut cells = Vec::new();
    for (index, line) in text.lines().flat_map(|line| line.split('\r')).enumerate() {
        let mut quoted = false;
        let ends_cell = |mark: char| {
            quoted ^= mark == '"';
            !quoted && mark == separator.unwrap_or(',')
        };
        let mut row: Vec<&str> = line
            .split(ends_cell)
            .map(|cell| cell.trim_matches(|c: char| c.is_whitespace() || "\"[]".contains(c)))
            .collect();
        while row.pop_if(|cell| cell.is_empty()).is_some() {}
        let starts_like_number = |cell: &&str| {
            cell.split_whitespace().next().is_some_and(is_number)
                || cell.trim_start_matches(['-', '+', '.']).starts_with(|c: char| c.is_ascii_digit())
        };
        if line.trim_start().starts_with('#') || cells.is_empty() && !row.iter().any(starts_like_number) {
            continue;
        }
        if let Some(column) = row.iter().position(|cell| cell.is_empty()) {
            return Err(format!("line {}: column {} is empty", index + 1, column + 1));
        }
        // Spaces part numbers only where nothing else does: in a cell, `1 234` could be one number.
        if let [only] = row[..] {
            row = only.split_whitespace().collect();
        }
        cells.extend(row.into_iter().map(|text| Cell { line: index + 1, text }));
    }
    if cells.is_empty() { Err("there are no numbers in this text".into()) } else { Ok(cells) }
}
