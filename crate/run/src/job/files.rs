//! Inputs that come as files: binary, CSV and PNG.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::Data;
use crate::RUN_BYTES;
use crate::texel::Format;

impl Data {
    /// Takes a file's contents. Its name tells a PNG, or text (`.csv`, `.tsv`, `.txt`), from plain bytes.
    pub fn set_file(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        match name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
            "png" => self.png = Some(BASE64_STANDARD.encode(bytes)),
            "csv" | "tsv" | "txt" => {
                let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
                let text = text.ok_or_else(|| format!("{name} is not UTF-8 text; save it as that"))?;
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
