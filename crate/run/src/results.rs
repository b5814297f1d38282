//! What a run gave, and how it compares with what the job expects.

use std::fmt::{self, Write};

use spvlab_ir::reflect::{Layout, ResourceKind, ScalarType};

use crate::prepare::Expected;
use crate::prepare::values::{Leaf, for_each_leaf};
use crate::texel::Format;
use crate::{Image, Prepared, numbers};

#[derive(Clone, Debug)]
pub struct Results {
    /// Every buffer and image, written or not.
    pub outputs: Vec<Output>,
    /// One for each entry of the job's `expect`.
    pub verdicts: Vec<Verdict>,
}

#[derive(Clone, Debug)]
pub struct Output {
    pub key: String,
    /// An index into [`Prepared::bindings`], which has the layout and the bytes from before the run.
    pub binding: usize,
    pub view: ScalarType,
    pub image: Option<Image>,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub key: String,
    /// None if the buffer is as expected.
    pub mismatch: Option<Mismatch>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mismatch {
    /// In scalars of the expected type.
    Length { found: u64, expected: u64 },
    /// How many scalars differ, and the first of them.
    Values { count: u64, index: u64, offset: u64, found: String, expected: String },
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let key = &self.key;
        match &self.mismatch {
            None => write!(f, "{key} is as expected"),
            Some(Mismatch::Length { found, expected }) => write!(f, "{key} has {found} elements, not {expected}"),
            Some(Mismatch::Values { count, index, found, expected, .. }) => {
                write!(f, "{key}[{index}] is {found}, not {expected}")?;
                if *count > 1 { write!(f, ", and {} more differ", count - 1) } else { Ok(()) }
            }
        }
    }
}

impl Results {
    /// `after` has the bytes of each of the run's bindings, in their order.
    pub fn new(prepared: &Prepared, after: Vec<Vec<u8>>) -> Results {
        let verdicts = prepared.expected.iter().map(|expected| Verdict {
            key: prepared.bindings[expected.binding].key.clone(),
            mismatch: compare(expected, &after[expected.binding]),
        });
        let verdicts = verdicts.collect();
        let outputs = prepared.bindings.iter().zip(after).enumerate().filter_map(|(index, (binding, bytes))| {
            use ResourceKind::{LocalMemory, Other, PushConstants, Sampler};
            let is_shown = !matches!(binding.resource.kind, PushConstants | LocalMemory | Sampler | Other);
            let (key, view, image) = (binding.key.clone(), binding.view, binding.image);
            is_shown.then_some(Output { key, binding: index, view, image, bytes })
        });
        Results { outputs: outputs.collect(), verdicts }
    }

    pub fn output(&self, key: &str) -> Option<&Output> {
        self.outputs.iter().find(|output| output.key == key)
    }

    pub fn passed(&self) -> bool {
        self.verdicts.iter().all(|verdict| verdict.mismatch.is_none())
    }

    /// `{"buffers": {KEY: {"type", "data"}}}`, which is also a job that feeds these results to another run.
    pub fn to_json(&self) -> String {
        let mut json = String::from("{\"buffers\": {");
        for (index, output) in self.outputs.iter().enumerate() {
            json += if index == 0 { "\n  " } else { ",\n  " };
            output.write_json(&mut json).expect("a string takes any text");
        }
        json + "\n}}\n"
    }
}

impl Output {
    /// The bits of each scalar.
    pub fn scalars(&self) -> impl Iterator<Item = u64> {
        self.bytes.chunks(self.view.bytes() as usize).map(|bytes| numbers::read(self.view, bytes))
    }

    /// An image's texels as 8-bit RGBA, layer after layer.
    pub fn picture(&self) -> Option<Vec<u8>> {
        let image = self.image?;
        Some(image.format.convert(self.bytes.get(..image.bytes().try_into().ok()?)?, Format::RGBA8))
    }

    /// An image as a PNG file, with its layers one below the other.
    pub fn to_png(&self) -> Option<Vec<u8>> {
        let (pixels, [width, height, layers]) = (self.picture()?, self.image?.size);
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height * layers);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().ok()?.write_image_data(&pixels).ok()?;
        Some(file)
    }

    fn write_json(&self, json: &mut String) -> fmt::Result {
        write!(json, "\"{}\": {{\"type\": \"{}\", ", self.key, self.view.name())?;
        if let Some(Image { size, format }) = self.image {
            write!(json, "\"size\": {size:?}, \"format\": \"{}\", ", format.name)?;
        }
        json.push_str("\"data\": [");
        for (index, bits) in self.scalars().enumerate() {
            let quote = if numbers::to_f64(self.view, bits).is_finite() { "" } else { "\"" };
            write!(json, "{}{quote}{}{quote}", if index == 0 { "" } else { ", " }, self.view.text(bits))?;
        }
        json.write_str("]}")
    }
}

fn compare(expected: &Expected, found: &[u8]) -> Option<Mismatch> {
    let (wanted, view) = (&expected.contents.bytes, expected.contents.view);
    if found.len() != wanted.len() && !(expected.is_structured && expected.contents.runtime_length().is_none()) {
        let scalars = |bytes: &[u8]| bytes.len().div_ceil(view.bytes() as usize) as u64;
        return Some(Mismatch::Length { found: scalars(found), expected: scalars(wanted) });
    }
    let flat = Layout::array(Layout::scalar(view), None, None);
    let layout = if expected.is_structured { &expected.contents.resource.layout } else { &flat };
    let (mut index, mut mismatch) = (0, None);
    for_each_leaf(layout, "", wanted.len() as u64, &mut |Leaf { offset, scalar, .. }| {
        let [found, wanted] =
            [found, wanted].map(|bytes| numbers::read(scalar, bytes.get(offset as usize..).unwrap_or_default()));
        if !numbers::is_close(scalar, found, wanted, expected.tolerance) {
            match &mut mismatch {
                Some(Mismatch::Values { count, .. }) => *count += 1,
                _ => {
                    let (found, expected) = (scalar.text(found), scalar.text(wanted));
                    mismatch = Some(Mismatch::Values { count: 1, index, offset, found, expected });
                }
            }
        }
        index += 1;
    });
    mismatch
}
