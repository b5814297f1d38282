//! Reading, writing and sampling an image's region.
//!
//! WebGPU's textures can't be read and written in most formats, nor take atomics, borders or variable offsets. So an
//! image is a buffer of texels here, and these functions do a sampler's work. Coordinates are always three: the third
//! is the depth or the layer.

use spvlab_ir::reflect::ImageType;

use super::expression::Expression;
use super::regions::{self, Accessor, Choice, braces};
use super::{Outcome, Translator, lacks};
use crate::Image;
use crate::job::{Filter, Sampler};
use crate::texel::{Encoding, Format};

/// What sampling gives of each texel.
#[derive(Clone, Copy, PartialEq)]
pub enum Tap {
    Colour,
    /// Whether it passes the sampler's comparison with `reference`.
    Comparison,
}

/// The WGSL type of a texel. Integers of both signs are unsigned.
pub fn texel_type(is_integer: bool) -> &'static str {
    if is_integer { "vec4u" } else { "vec4f" }
}

fn decode(format: Format, (first, width): (u32, u32)) -> String {
    let word = if format.bytes() > 4 { format!("word[{}]", first / 32) } else { "word".into() };
    let field =
        |word: &str| if width == 32 { word.into() } else { format!("extractBits({word}, {}u, {width}u)", first % 32) };
    let (unsigned, signed, largest) = (field(&word), field(&format!("i32({word})")), u32::MAX >> (32 - width));
    match format.encoding {
        Encoding::Float if width == 32 => format!("bitcast<f32>({word})"),
        Encoding::Float => format!("f16_value({unsigned} << {}u)", 15u32.saturating_sub(width)),
        Encoding::Unorm => format!("f32({unsigned}) / {largest}.0"),
        Encoding::Snorm => format!("max(f32({signed}) / {}.0, -1.0)", largest / 2),
        Encoding::Uint => unsigned,
        Encoding::Sint => format!("u32({signed})"),
    }
}

fn encode(format: Format, value: &Expression, width: u32) -> String {
    let (largest, half) = (u32::MAX >> (32 - width), u32::MAX >> (33 - width));
    match format.encoding {
        Encoding::Float if width == 32 => format!("bitcast<u32>({value})"),
        Encoding::Float if width == 16 => format!("f16_bits({value})"),
        Encoding::Float => format!("((f16_bits(max({value}, 0.0)) & 0x7fffu) >> {}u)", 15 - width),
        Encoding::Unorm => format!("u32(round(clamp({value}, 0.0, 1.0) * {largest}.0))"),
        Encoding::Snorm => format!("(u32(i32(round(clamp({value}, -1.0, 1.0) * {half}.0))) & {largest}u)"),
        _ if width == 32 => value.text.clone(),
        Encoding::Uint => format!("min({value}, {largest}u)"),
        Encoding::Sint => format!("(u32(clamp(i32({value}), -{half} - 1, {half})) & {largest}u)"),
    }
}

/// The bits that `sampler_wrap` in the library describes.
fn state_of(sampler: Sampler) -> u32 {
    u32::from(sampler.filter == Filter::Linear)
        | (sampler.address as u32) << 1
        | u32::from(sampler.unnormalized) << 3
        | (sampler.compare as u32) << 4
}

impl Translator<'_> {
    fn image_in(&self, region: usize) -> Outcome<(Image, ImageType)> {
        let binding = &self.prepared.bindings[region];
        match binding.image.zip(binding.resource.image) {
            Some((image, _)) if image.format.bits[0] == 64 => lacks("64-bit texels"),
            found => found.ok_or_else(|| "this binding is not an image".into()),
        }
    }

    pub fn image_size(&mut self, image: &Choice) -> Outcome<Expression> {
        self.access(image, &Accessor::reading("size", "", "vec3u"), &[], &|this, region| {
            let [width, height, depth] = this.image_in(region)?.0.size;
            Ok(format!("return vec3u({width}u, {height}u, {depth}u);"))
        })
    }

    /// The number of a texel, or one past the end of any region if the image has no such texel.
    pub fn texel_index(&mut self, image: &Choice, coordinates: Expression) -> Outcome<Expression> {
        self.access(image, &Accessor::reading("index", "coords: vec3i", "u32"), &[coordinates], &|this, region| {
            let (image, _) = this.image_in(region)?;
            let ([width, height, depth], outside) = (image.size, (1 << 31) / image.format.bytes());
            Ok(format!(
                "let at = vec3u(coords);\n\
                 return select({outside:#x}u, (at.z * {height}u + at.y) * {width}u + at.x, all(at < vec3u({width}u, {height}u, {depth}u)));"
            ))
        })
    }

    pub fn read_texel(&mut self, image: &Choice, ty: &str, coordinates: Expression) -> Outcome<Expression> {
        self.access(image, &Accessor::reading("read", "coords: vec3i", ty), &[coordinates], &|this, region| {
            let (format, only, at) = (this.image_in(region)?.0.format, Choice::only(region), Expression::name("at"));
            let index = this.texel_index(&only, Expression::name("coords"))?;
            let word = match format.bytes() {
                4 => this.load_word(&only, at)?,
                bytes @ (1 | 2) => {
                    let (per_word, bits) = (4 / bytes, bytes * 8);
                    this.load_word(&only, at.apply(&format!("$0 / {per_word}u")))?
                        .apply(&format!("$0 >> (at % {per_word}u * {bits}u)"))
                }
                bytes => {
                    let words = (0..bytes / 4)
                        .map(|word| this.load_word(&only, at.apply(&format!("$0 * {}u + {word}u", bytes / 4))));
                    Expression::build(&format!("vec{}u", bytes / 4), &words.collect::<Outcome<Vec<_>>>()?)
                }
            };
            let missing = ["0", "0", "0", "1"].into_iter().skip(format.bits.len()).map(str::to_owned);
            let channels: Vec<String> =
                format.channels().map(|channel| decode(format, channel)).chain(missing).collect();
            Ok(format!("let at = {index};\nlet word = {word};\nreturn {ty}(\n    {});", channels.join(",\n    ")))
        })
    }

    pub fn write_texel(
        &mut self,
        image: &Choice,
        ty: &str,
        coordinates: Expression,
        texel: Expression,
    ) -> Outcome<Expression> {
        let parameters = format!("coords: vec3i, texel: {ty}");
        self.access(image, &Accessor::writing("write", &parameters), &[coordinates, texel], &|this, region| {
            let (format, only, at) = (this.image_in(region)?.0.format, Choice::only(region), Expression::name("at"));
            let mut lines = format!("let at = {};", this.texel_index(&only, Expression::name("coords"))?);
            let count = format.bytes().div_ceil(4);
            for word in 0..count {
                let channels = (0..).zip(format.channels()).filter(|(_, (first, _))| first / 32 == word);
                let fields = channels.map(|(lane, (first, width))| {
                    let bits = encode(format, &Expression::name("texel").lane(lane), width);
                    if first % 32 == 0 { bits } else { format!("({bits} << {}u)", first % 32) }
                });
                let value = Expression::name(fields.collect::<Vec<_>>().join("\n    | "));
                let store = match format.bytes() {
                    bytes @ (1 | 2) => this.store_part(region, bytes * 8, at.clone(), value)?,
                    4 => this.store_word(&only, at.clone(), value)?,
                    _ => this.store_word(&only, at.apply(&format!("$0 * {count}u + {word}u")), value)?,
                };
                lines += &format!("\n{store};");
            }
            Ok(lines)
        })
    }

    /// The state of the sampler with this number.
    pub fn sampler_state(&mut self, number: Expression) -> Outcome<Expression> {
        let name = self.helper("sampler state".into(), "sampler_state", |this| {
            let samplers = this
                .prepared
                .bindings
                .iter()
                .enumerate()
                .filter_map(|(region, binding)| Some((region, binding.sampler?)));
            let cases = samplers.map(|(region, sampler)| {
                format!("    case {}u {{ state = {:#x}u; }}\n", regions::number(region), state_of(sampler))
            });
            let body =
                format!("var state = 0u;\n{}\nreturn state;", regions::switch_on_region(&cases.collect::<Vec<_>>()));
            Ok(format!("(region: u32) -> u32 {}", braces(&body)))
        })?;
        Ok(Expression::call(&name, &[number]))
    }

    /// The texel at `coords` plus a step, as a sampler addresses it.
    fn tap(&mut self, region: usize, ty: &str, tap: Tap, step: [u32; 3]) -> Outcome<Expression> {
        let name = if tap == Tap::Colour { "tap" } else { "tap_compare" };
        let coordinates = Expression::name(if step == [0; 3] {
            "coords".into()
        } else {
            format!("coords + vec3i({}, {}, {})", step[0], step[1], step[2])
        });
        let arguments = [Expression::name("state"), coordinates, Expression::name("reference")];
        self.access(
            &Choice::only(region),
            &Accessor::reading(name, "state: u32, coords: vec3i, reference: f32", ty),
            &arguments,
            &|this, region| {
                let (Image { size: [width, height, depth], format }, declared) = this.image_in(region)?;
                let mut read =
                    |coordinates: String| this.read_texel(&Choice::only(region), ty, Expression::name(coordinates));
                let find = if declared.dim == "Cube" {
                    let inside =
                        format!("let corner = vec3i(clamp(coords.xy, vec2i(0), vec2i({width} - 1)), coords.z);");
                    let [across, along] = ["vec3i(coords.x, corner.yz)", "vec3i(corner.x, coords.yz)"]
                        .map(|side| format!("cube_neighbour({side}, {width})"));
                    let (own, beside) = (read("corner".into())?, read(format!("cube_neighbour(coords, {width})"))?);
                    // No face has the texel past a corner; the three that meet there stand in for it.
                    let mean = if format.is_integer() {
                        own.text
                    } else {
                        format!("({own} + {} + {}) / 3.0", read(across)?, read(along)?)
                    };
                    format!("{inside}\nvar texel = {beside};\nif all(coords.xy != corner.xy) {{ texel = {mean}; }}")
                } else {
                    let axes = [("x", width), ("y", height), ("z", depth)].into_iter().enumerate().map(
                        |(axis, (lane, size))| {
                            if axis < Image::axes(declared.dim) {
                                format!("sampler_wrap(state, coords.{lane}, {size})")
                            } else {
                                format!("coords.{lane}")
                            }
                        },
                    );
                    format!("let texel = {};", read(format!("vec3i({})", axes.collect::<Vec<_>>().join(", ")))?)
                };
                let reference =
                    if format.encoding == Encoding::Unorm { "clamp(reference, 0.0, 1.0)" } else { "reference" };
                let result = if tap == Tap::Colour {
                    "texel".into()
                } else {
                    format!("vec4f(sampler_compare(state, {reference}, texel.x))")
                };
                Ok(format!("{find}\nreturn {result};"))
            },
        )
    }

    /// Statements that set `texel` to the place in texels that `at` names, and `corner` to half a texel before it.
    fn locate(&self, region: usize) -> Outcome<String> {
        let (Image { size: [width, height, depth], .. }, declared) = self.image_in(region)?;
        let layer = |count: u32| format!("clamp(round(at.w), 0.0, {}.0)", count - 1);
        let scaled = |size: String| format!("at.xyz * select(vec3f({size}), vec3f(1.0), (state & 8u) != 0u)");
        let (texel, half) = match (declared.dim, Image::axes(declared.dim)) {
            ("Cube", _) => (
                format!("cube_face(at.xyz) * vec3f({width}, {width}, 1) + vec3f(0, 0, 6 * {})", layer(depth / 6)),
                "0.5, 0.5, 0",
            ),
            (_, 3) => (scaled(format!("{width}, {height}, {depth}")), "0.5"),
            (_, axes) => {
                let place = format!("{} + vec3f(0, 0, {})", scaled(format!("{width}, {height}, 1")), layer(depth));
                (place, if axes == 1 { "0.5, 0, 0" } else { "0.5, 0.5, 0" })
            }
        };
        Ok(format!(
            "let texel = {texel};\nlet corner = texel - vec3f({half});\nvar coords = vec3i(floor(corner)) + texel_offset;\n"
        ))
    }

    /// Filters, or with `gather` gives the four texels that filtering would blend. The arguments are the sampler's
    /// state, the place with the layer in `w`, an offset in texels, and the reference or the channel to gather.
    pub fn sample(
        &mut self,
        image: &Choice,
        ty: &str,
        tap: Tap,
        gather: bool,
        arguments: &[Expression; 4],
    ) -> Outcome<Expression> {
        let name = [["sample", "sample_compare"], ["gather", "gather_compare"]][usize::from(gather)][tap as usize];
        let parameters = "state: u32, at: vec4f, texel_offset: vec3i, reference: f32";
        self.access(image, &Accessor::reading(name, parameters, ty), arguments, &|this, region| {
            let ((image, declared), locate) = (this.image_in(region)?, this.locate(region)?);
            if gather {
                let channel = if tap == Tap::Colour { "$0[u32(reference)]" } else { "$0.x" };
                let steps = [[0, 1, 0], [1, 1, 0], [1, 0, 0], [0, 0, 0]];
                let taps = steps.into_iter().map(|step| Ok(this.tap(region, ty, tap, step)?.apply(channel).text));
                return Ok(format!(
                    "{locate}return {ty}(\n    {});",
                    taps.collect::<Outcome<Vec<_>>>()?.join(",\n    ")
                ));
            }
            let nearest =
                format!("coords = vec3i(floor(texel)) + texel_offset;\nreturn {};", this.tap(region, ty, tap, [0; 3])?);
            if image.format.is_integer() {
                return Ok(locate + &nearest);
            }
            let blend = this.blend(region, tap, Image::axes(declared.dim), [0; 3])?;
            Ok(format!(
                "{locate}if (state & 1u) == 0u {}\nlet fraction = corner - floor(corner);\nreturn {blend};",
                braces(&nearest)
            ))
        })
    }

    /// Interpolates along the first `axes` axes.
    fn blend(&mut self, region: usize, tap: Tap, axes: usize, mut step: [u32; 3]) -> Outcome<String> {
        let Some(axis) = axes.checked_sub(1) else { return Ok(self.tap(region, "vec4f", tap, step)?.text) };
        let near = self.blend(region, tap, axis, step)?;
        step[axis] = 1;
        let far = self.blend(region, tap, axis, step)?;
        Ok(format!("mix(\n{near},\n{far},\nfraction[{axis}])").replace('\n', "\n    "))
    }
}
