//! Turns a job's description of one buffer or image into its bytes.

use spvlab_ir::reflect::{ImageType, Layout, Resource, ScalarType};

use super::sample::{self, Scale};
use super::values::{self, for_each_leaf};
use super::{Binding, Image};
use crate::job::files::{self, Picture};
use crate::job::{Data, Fill, csv};
use crate::texel::Format;
use crate::{JobError, RUN_BYTES, numbers};

/// The layers of a sample image that is an array.
const LAYERS: u32 = 2;

fn fault(field: &str) -> impl Fn(String) -> JobError {
    move |message| JobError::new(message).within(field)
}

impl Data {
    fn sources(&self) -> Vec<&'static str> {
        let given = [
            ("data", self.data.is_some()),
            ("value", self.value.is_some()),
            ("fill", self.fill.is_some()),
            ("csv", self.csv.is_some()),
            ("base64", self.base64.is_some()),
            ("png", self.png.is_some()),
            ("file", self.file.is_some()),
        ];
        given.into_iter().filter(|(_, is_given)| *is_given).map(|(name, _)| name).collect()
    }

    /// Whether the job says how large it is, so that the dispatch can follow from it.
    pub(super) fn has_size(&self) -> bool {
        self.length.is_some() || self.size.is_some() || self.fill.is_none() && !self.sources().is_empty()
    }

    fn check(&self) -> Result<(), JobError> {
        if let [first, second, ..] = self.sources()[..] {
            return Err(fault(second)(format!("give either `{first}` or `{second}`, not both")));
        }
        if let Some(name) = &self.file {
            return Err(fault("file")(format!("{name} is not at hand; choose the file again")));
        }
        let options = [
            ("start", self.start.is_some(), Fill::Ramp, "ramp"),
            ("step", self.step.is_some(), Fill::Ramp, "ramp"),
            ("seed", self.seed.is_some(), Fill::Random, "random"),
            ("min", self.min.is_some(), Fill::Random, "random"),
            ("max", self.max.is_some(), Fill::Random, "random"),
        ];
        match options.into_iter().find(|&(_, is_given, fill, _)| is_given && self.fill != Some(fill)) {
            Some((option, _, _, fill)) => Err(fault(option)(format!("this needs \"fill\": \"{fill}\""))),
            None => Ok(()),
        }
    }
}

/// Makes the binding that `data` describes, in at most `room` bytes.
pub fn build(resource: &Resource, data: &Data, scale: Scale, room: u64) -> Result<Binding, JobError> {
    data.check()?;
    let decode = |text| files::decode_base64(text).and_then(|file| files::decode_png(&file));
    let picture = data.png.as_deref().map(decode).transpose().map_err(fault("png"))?;
    let mut image = image_of(resource, data, picture.as_ref(), scale)?;
    let natural = image.map(|image| image.format.view()).or(resource.layout.only_scalar());
    let view = data.ty.or(natural).filter(|&view| view != ScalarType::Bool).unwrap_or(ScalarType::U32);
    let is_declared = data.value.is_some() || data.ty.is_none() && data.data.is_none();
    let layout = if is_declared && resource.image.is_none() { &resource.layout } else { &run_of(view) };
    let builder = Builder { resource, data, layout, image, scale, room };

    let mut bytes = match (picture, image) {
        (Some(picture), Some(image)) => {
            builder.check_room(image.bytes())?;
            picture.format.convert(&picture.bytes, image.format)
        }
        _ => builder.bytes(view)?,
    };
    let wanted = data.length.map(|length| builder.size_with(length));
    if let Some(wanted) = wanted.filter(|&wanted| wanted != bytes.len() as u64) {
        if wanted < bytes.len() as u64 {
            return Err(fault("length")(format!("this is {wanted} bytes, but the contents take {}", bytes.len())));
        }
        builder.check_room(wanted)?;
        bytes.resize(wanted as usize, 0);
    }
    if let Some(image) = image.as_mut().filter(|_| resource.image.is_some()) {
        fit_image(image, data.size.is_some() || data.png.is_some(), bytes.len() as u64)?;
    }
    Ok(Binding { view, image, bytes, ..Binding::empty(resource) })
}

pub fn run_of(scalar: ScalarType) -> Layout {
    Layout::array(Layout::scalar(scalar), None, None)
}

/// Checks that an image's bytes are as many as its size says. An image with no size is one row.
fn fit_image(image: &mut Image, is_sized: bool, bytes: u64) -> Result<(), JobError> {
    let texel = u64::from(image.format.bytes());
    if !is_sized && image.bytes() != bytes && image.size[1..] == [1, 1] {
        image.size[0] = (bytes / texel).max(1) as u32;
    }
    if image.bytes() == bytes {
        return Ok(());
    }
    let ([width, height, depth], name, needed) = (image.size, image.format.name, image.bytes());
    let problem = format!("a {width}x{height}x{depth} image of {name} takes {needed} bytes, but there are {bytes}");
    Err(fault("size")(problem))
}

/// The shape of an image, or of a buffer that the job presents as one.
fn image_of(
    resource: &Resource,
    data: &Data,
    picture: Option<&Picture>,
    scale: Scale,
) -> Result<Option<Image>, JobError> {
    let size = picture.map(|picture| picture.size).or(data.size.map(|size| size.0));
    if data.size.is_some_and(|given| Some(given.0) != size) {
        return Err(fault("size")("the PNG is of another size; leave this out".into()));
    }
    let Some(declared) = resource.image else {
        let by_element = || match (resource.layout.only_scalar(), resource.layout.runtime_array()) {
            (Some(ScalarType::F32), Some((_, 16, _))) => "rgba32f",
            (Some(ScalarType::F32), _) => "r32f",
            _ => "rgba8",
        };
        return Ok(size
            .zip(data.format.or_else(|| Format::named(by_element())))
            .map(|(size, format)| Image { size, format }));
    };
    let format = format_of(declared, resource.usage.atomic, data.format, picture).map_err(fault("format"))?;
    let size = size.unwrap_or_else(|| sample_size(declared, scale));
    let layers_fit = match (declared.dim, declared.arrayed) {
        ("Cube", arrayed) => size[0] == size[1] && if arrayed { size[2].is_multiple_of(6) } else { size[2] == 6 },
        (dim, arrayed) => (arrayed || dim == "3D" || size[2] == 1) && (Image::axes(dim) > 1 || size[1] == 1),
    };
    if !layers_fit {
        let example = sample_size(declared, Scale { grid: [16; 3], picture: [16; 2], elements: 16, ..scale });
        return Err(fault("size")(format!(
            "{size:?} is not the size of a {} image, such as {example:?}",
            declared.dim
        )));
    }
    Ok(Some(Image { size, format }))
}

fn format_of(
    image: ImageType,
    atomic: bool,
    given: Option<Format>,
    picture: Option<&Picture>,
) -> Result<Format, String> {
    let is_integer = image.scalar.is_some_and(|scalar| !scalar.is_float());
    match (given, Format::named(image.format)) {
        (Some(given), Some(declared)) if given != declared => Err(format!("the kernel declares {}", declared.name)),
        (Some(given), None) if image.scalar.is_some() && given.is_integer() != is_integer => {
            Err(format!("the kernel needs {} format", if is_integer { "an integer" } else { "a float or normalized" }))
        }
        (Some(format), _) | (_, Some(format)) => Ok(format),
        _ => {
            let channels = if atomic || image.depth { "r" } else { "rgba" };
            let name = match (image.scalar, picture) {
                (Some(ScalarType::U64), _) => "r64ui".into(),
                (Some(ScalarType::I64), _) => "r64i".into(),
                (Some(ScalarType::I32), _) => format!("{channels}32i"),
                _ if is_integer => format!("{channels}32ui"),
                (_, Some(picture)) => picture.format.name.into(),
                _ => format!("{channels}32f"),
            };
            Ok(Format::named(&name).expect("a listed format"))
        }
    }
}

fn sample_size(image: ImageType, scale: Scale) -> [u32; 3] {
    let [width, height, depth] = scale.grid;
    let layers = if image.arrayed { depth.max(LAYERS) } else { 1 };
    match image.dim {
        "1D" | "Buffer" => [scale.elements.try_into().unwrap_or(u32::MAX), 1, layers],
        "3D" => [width, height, depth].map(|side| side.max(8)),
        "Cube" => [width.max(16), width.max(16), 6 * layers],
        _ => [scale.picture[0], scale.picture[1], layers],
    }
}

struct Builder<'j> {
    resource: &'j Resource,
    data: &'j Data,
    /// Where the job's scalars go.
    layout: &'j Layout,
    image: Option<Image>,
    scale: Scale,
    room: u64,
}

impl Builder<'_> {
    fn check_room(&self, size: u64) -> Result<(), JobError> {
        if size > self.room {
            let limit = RUN_BYTES >> 20;
            return Err(JobError::new(format!("with these {size} bytes the run is past its limit of {limit} MiB")));
        }
        Ok(())
    }

    fn zeros(&self, size: u64) -> Result<Vec<u8>, JobError> {
        self.check_room(size)?;
        Ok(vec![0; size as usize])
    }

    fn size_with(&self, elements: u64) -> u64 {
        size_of_layout(self.layout, elements)
    }

    fn bytes(&self, view: ScalarType) -> Result<Vec<u8>, JobError> {
        let Builder { resource, data, layout, scale, .. } = *self;
        if let Some(text) = &data.base64 {
            let bytes = files::decode_base64(text).map_err(fault("base64"))?;
            return self.check_room(bytes.len() as u64).map(|()| bytes);
        }
        if let Some(list) = &data.data {
            let mut bytes = self.zeros(self.size_with(list.len() as u64))?;
            for (index, value) in (0..).zip(list) {
                let bits = numbers::from_json(view, value)
                    .map_err(|cause| JobError::new(cause).within(index).within("data"))?;
                numbers::write(view, bits, &mut bytes, index * u64::from(view.bytes()));
            }
            return Ok(bytes);
        }
        if let Some(value) = &data.value {
            let given = values::runtime_length(layout, value).or(data.length);
            let mut bytes = self.zeros(self.size_with(given.unwrap_or(scale.elements)))?;
            values::encode(layout, value, &mut bytes, 0).map_err(|error| error.within("value"))?;
            return Ok(bytes);
        }
        if let Some(text) = &data.csv {
            return self.table(&csv::cells(text).map_err(fault("csv"))?);
        }
        let mut bytes = self.zeros(match (data.length, self.image) {
            (Some(length), _) => self.size_with(length),
            (None, Some(image)) => image.bytes(),
            (None, None) => size_of_layout(&resource.layout, scale.elements),
        })?;
        match data.fill.unwrap_or(if data.length.is_some() { Fill::Zeros } else { Fill::Sample }) {
            Fill::Zeros => {}
            Fill::Sample => match self.image {
                Some(image) => sample::fill_image(image, resource.usage, &mut bytes),
                None => sample::fill_buffer(&resource.layout, &resource.name, resource.usage, scale, &mut bytes),
            },
            fill => self.generate(fill, &mut bytes),
        }
        Ok(bytes)
    }

    /// Gives each scalar of the layout the next cell.
    fn table(&self, cells: &[csv::Cell]) -> Result<Vec<u8>, JobError> {
        let scalars_in = |elements| {
            let mut count = 0u64;
            self.check_room(self.size_with(elements))?;
            for_each_leaf(self.layout, "", self.size_with(elements), &mut |_| count += 1);
            Ok::<_, JobError>(count)
        };
        let (given, fixed) = (cells.len() as u64, scalars_in(0)?);
        let each = scalars_in(1)? - fixed;
        if given > fixed && !(given - fixed).is_multiple_of(each) {
            let rest = if each == 0 { String::new() } else { format!(", and then {each} for each element") };
            return Err(fault("csv")(format!("there are {given} numbers, but the declared type takes {fixed}{rest}")));
        }
        let mut bytes = self.zeros(self.size_with(given.saturating_sub(fixed) / each.max(1)))?;
        let (mut cells, mut outcome) = (cells.iter(), Ok(()));
        for_each_leaf(self.layout, "", bytes.len() as u64, &mut |leaf| {
            if let (Some(cell), Ok(())) = (cells.next(), &outcome) {
                outcome = cell.bits(leaf.scalar).map(|bits| numbers::write(leaf.scalar, bits, &mut bytes, leaf.offset));
            }
        });
        outcome.map(|()| bytes).map_err(fault("csv"))
    }

    fn generate(&self, fill: Fill, bytes: &mut [u8]) {
        let data = self.data;
        let mut index = 0u64;
        for_each_leaf(self.layout, "", bytes.len() as u64, &mut |leaf| {
            let value = if fill == Fill::Ramp {
                data.start.unwrap_or(0.0) + data.step.unwrap_or(1.0) * index as f64
            } else {
                let min = data.min.unwrap_or(0.0);
                let max = data.max.unwrap_or(min + if leaf.scalar.is_float() { 1.0 } else { 100.0 });
                min + (max - min) * random(data.seed.unwrap_or(0), index)
            };
            numbers::write(leaf.scalar, numbers::from_f64(leaf.scalar, value), bytes, leaf.offset);
            index += 1;
        });
    }
}

/// The bytes of a type whose runtime array, if it has one, is this long.
fn size_of_layout(layout: &Layout, elements: u64) -> u64 {
    match layout.runtime_array() {
        Some((offset, stride, _)) => elements.saturating_mul(stride.into()).saturating_add(offset.into()),
        None => layout.size.into(),
    }
}

/// SplitMix64's output number `index`, in [0, 1). Saved jobs depend on it, so it must never change.
fn random(seed: u64, index: u64) -> f64 {
    let mut bits = seed.wrapping_add((index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    ((bits ^ bits >> 31) >> 11) as f64 / (1u64 << 53) as f64
}
