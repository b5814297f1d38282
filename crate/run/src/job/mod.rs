//! Job files: what to run a kernel on, and what to expect of it. `docs/running.md` is the reference.

pub(crate) mod csv;
mod error;
pub(crate) mod files;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use spvlab_ir::diagnostic::Diagnostic;
use spvlab_ir::reflect::ScalarType;

pub use error::JobError;

use crate::texel::Format;

/// The newest version of the format. A job that names none is of version 1.
pub const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a job: an object such as {\"workgroups\": [4, 1, 1]}")]
pub struct Job {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workgroups: Option<Extent>,
    /// For an OpenCL kernel that declares none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workgroup_size: Option<Extent>,
    /// For the interpreter. A GPU has its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subgroup_size: Option<u32>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub spec: BTreeMap<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub push: Option<Data>,
    /// Buffers, images and kernel parameters.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub buffers: BTreeMap<String, Data>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub samplers: BTreeMap<String, Sampler>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub expect: BTreeMap<String, Data>,
}

/// Three sizes. A job may leave out the last ones, which are then 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<u32>")]
pub struct Extent(pub [u32; 3]);

impl TryFrom<Vec<u32>> for Extent {
    type Error = &'static str;

    fn try_from(sizes: Vec<u32>) -> Result<Extent, &'static str> {
        if !(1..=3).contains(&sizes.len()) || sizes.contains(&0) {
            return Err("expected one to three sizes, each at least 1");
        }
        Ok(Extent(std::array::from_fn(|axis| sizes.get(axis).copied().unwrap_or(1))))
    }
}

/// The contents of a buffer or an image. At most one of `data`, `value`, `fill`, `csv`, `base64`, `png` and `file`
/// is given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object such as {\"type\": \"f32\", \"data\": [1, 2]}")]
pub struct Data {
    /// How to view the bytes, whatever the kernel declares.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub ty: Option<ScalarType>,
    /// In scalars of `type`; without one, in elements of the declared runtime array.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u64>,
    /// An image's width, height, and depth or layers. On a buffer it only says how to show it as a picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<Extent>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<Format>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<f64>,
    /// By byte offset, the keys of the buffers whose 64-bit device addresses are written over the contents.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub addresses: BTreeMap<u32, String>,

    #[serde(skip_serializing_if = "Option::is_none")]
    pub fill: Option<Fill>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,

    /// Scalars, one after another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Vec<Value>>,
    /// A value shaped like the declared type, which places each part at its offset.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
    /// Numbers as typed, pasted or saved from a spreadsheet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub csv: Option<String>,
    /// The bytes themselves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base64: Option<String>,
    /// A PNG file, in base64.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub png: Option<String>,
    /// A file beside the job, for [`Job::load_files`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fill {
    Zeros,
    Ramp,
    Random,
    /// What a binding gets when the job leaves it out.
    Sample,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a sampler such as {\"filter\": \"nearest\"}")]
pub struct Sampler {
    pub filter: Filter,
    pub address: Address,
    /// For depth comparisons: the reference is on the left.
    pub compare: Compare,
    /// Whether coordinates count texels instead of running from 0 to 1.
    pub unnormalized: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Filter {
    Nearest,
    /// Integer images are never filtered.
    #[default]
    Linear,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Address {
    #[default]
    Clamp,
    Repeat,
    Mirror,
    /// Transparent black outside the image.
    Border,
}

/// As a number, bit 0 passes "less", bit 1 "equal" and bit 2 "greater".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Compare {
    Never,
    Less,
    Equal,
    #[default]
    LessEqual,
    Greater,
    NotEqual,
    GreaterEqual,
    Always,
}

impl Job {
    /// Reads a job file. The diagnostic's place is a span of `text`.
    pub fn parse(text: &str) -> Result<Job, Diagnostic> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let json = error::without_bom(text);
        if let Ok(Versioned { version }) = serde_json::from_str(json)
            && version > VERSION
        {
            let message = format!("this job is of version {version}, and this spvlab reads up to {VERSION}");
            return Err(JobError::new(message).within("version").diagnose(text));
        }
        serde_json::from_str(json).map_err(|error| error::diagnose_syntax(text, &error))
    }

    /// The job as a file, with a line for each field and each buffer.
    pub fn to_json(&self) -> String {
        fn compact(value: &impl Serialize) -> Box<serde_json::value::RawValue> {
            serde_json::value::to_raw_value(value).expect("a job has only string keys")
        }
        let lines = |fields: Vec<String>, indent: &str| format!("{{\n{}\n{indent}}}", fields.join(",\n"));
        let whole = compact(&Job { version: Some(VERSION), ..self.clone() });
        let fields = error::fields_in_order(whole.get()).into_iter().map(|(name, value)| {
            let text = if matches!(name.as_str(), "buffers" | "samplers" | "expect") {
                let entries = error::fields_in_order(value).into_iter();
                lines(entries.map(|(key, value)| format!("    {}: {value}", compact(&key))).collect(), "  ")
            } else {
                value.to_owned()
            };
            format!("  \"{name}\": {text}")
        });
        lines(fields.collect(), "") + "\n"
    }

    /// Replaces each `file` with its contents, so that the job stands alone.
    pub fn load_files(&mut self, mut read: impl FnMut(&str) -> Result<Vec<u8>, String>) -> Result<(), JobError> {
        let mut load = |data: &mut Data| match data.file.take() {
            Some(name) => read(&name).and_then(|bytes| data.set_file(&name, &bytes)),
            None => Ok(()),
        };
        let in_file = |message| JobError::new(message).within("file");
        self.push.iter_mut().try_for_each(&mut load).map_err(|message| in_file(message).within("push"))?;
        for (field, entries) in [("buffers", &mut self.buffers), ("expect", &mut self.expect)] {
            for (key, data) in entries {
                load(data).map_err(|message| in_file(message).within(key).within(field))?;
            }
        }
        Ok(())
    }
}
