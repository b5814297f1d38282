//! A set-up as the fields that show and change it.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::reflect::{self, Layout, Resource, ResourceKind, Shape};
use spvlab_run::job::{Data, Fill, Sampler};
use spvlab_run::{Binding, Image, Job, JobError};
use spvlab_wasm_common::to_js;
use wasm_bindgen::prelude::*;

use crate::setup::Setup;
use crate::table::Table;
use crate::{Session, memory};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type Extent = [number, number, number];
export type Source = "sample" | "zeros" | "ramp" | "random" | "values" | "file";
export interface JobFault { path: string[]; message: string }
/** Values are text, since JavaScript's numbers can't hold every one. */
export interface Field { name: string; scalar: string; text: string }
export interface SpecField { id: string; field: Field; isGiven: boolean }
export interface Input {
  key: string;
  name: string;
  /** As in "f32[256]" or "rgba8 128×128". */
  shape: string;
  access: string;
  isGiven: boolean;
  /** Missing for what has no contents, such as a sampler. */
  source?: Source;
  /** The numbers that the source takes, by their names in a job. */
  options: [name: string, text: string][];
  /** What the source "values" holds, unless that is too much to edit. */
  values?: string;
  /** A block of parameters has a field for each scalar. */
  members: Field[];
  image?: { size: Extent; format: string };
  sampler?: { filter: string; address: string };
}
export interface Form {
  entries: string[];
  entry: string;
  workgroups: Extent;
  hasWorkgroups: boolean;
  workgroupSize: Extent;
  declaresWorkgroupSize: boolean;
  usesSubgroups: boolean;
  subgroupSize?: number;
  spec: SpecField[];
  inputs: Input[];
  /** The keys that the job expects results for. */
  expected: string[];
  faults: JobFault[];
  warnings: JobFault[];
}
"#;

/// A longer text makes a text area slow.
const EDITABLE_BYTES: usize = 200_000;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Sample,
    Zeros,
    Ramp,
    Random,
    Values,
    File,
}

#[derive(Serialize)]
struct Field {
    name: String,
    scalar: &'static str,
    text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SpecField {
    id: String,
    field: Field,
    is_given: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Input<'s> {
    key: &'s str,
    name: String,
    shape: String,
    access: &'static str,
    is_given: bool,
    source: Option<Source>,
    options: Vec<(&'static str, String)>,
    values: Option<String>,
    members: Vec<Field>,
    image: Option<Image>,
    sampler: Option<Sampler>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Form<'s> {
    entries: Vec<String>,
    entry: &'s str,
    workgroups: [u32; 3],
    has_workgroups: bool,
    workgroup_size: [u32; 3],
    declares_workgroup_size: bool,
    uses_subgroups: bool,
    subgroup_size: Option<u32>,
    spec: Vec<SpecField>,
    inputs: Vec<Input<'s>>,
    expected: Vec<&'s String>,
    faults: &'s [JobError],
    warnings: &'s [JobError],
}

pub fn given<'j>(job: &'j Job, key: &str) -> Option<&'j Data> {
    if key == "push" { job.push.as_ref() } else { job.buffers.get(key) }
}

pub fn source_of(data: &Data) -> Source {
    match data.fill {
        Some(Fill::Zeros) => Source::Zeros,
        Some(Fill::Ramp) => Source::Ramp,
        Some(Fill::Random) => Source::Random,
        Some(Fill::Sample) => Source::Sample,
        None if data.data.is_some() || data.value.is_some() || data.csv.is_some() => Source::Values,
        None if data.base64.is_some() || data.png.is_some() || data.file.is_some() => Source::File,
        None if data.length.is_some() => Source::Zeros,
        None => Source::Sample,
    }
}

/// A block that has no name of its own and only one member goes by that member's, as it does in GLSL.
pub fn name_of(resource: &Resource) -> String {
    match &resource.layout.shape {
        Shape::Struct { name, members } if *name == resource.name => match &members[..] {
            [only] if !only.name.is_empty() => only.name.clone(),
            _ => resource.name.clone(),
        },
        _ => resource.name.clone(),
    }
}

fn type_name(layout: &Layout) -> String {
    match &layout.shape {
        Shape::Scalar { scalar } | Shape::Pointer { scalar } => scalar.name().into(),
        Shape::Vector { scalar, count } => format!("{}x{count}", scalar.name()),
        Shape::Matrix { scalar, columns, rows, .. } => format!("{}x{columns}x{rows}", scalar.name()),
        Shape::Array { element, length, .. } => format!("{}[{}]", type_name(element), length.unwrap_or(0)),
        Shape::Struct { members, .. } if members.len() == 1 => type_name(&members[0].layout),
        Shape::Struct { name, .. } => if name.is_empty() { "struct" } else { name }.into(),
        Shape::TooLarge => "struct".into(),
        Shape::Opaque { name } => name.trim_start_matches("Op").trim_start_matches("Type").to_lowercase(),
    }
}

fn shape_of(binding: &Binding) -> String {
    match (binding.image, binding.resource.layout.runtime_array()) {
        (Some(Image { size: [width, height, 1], format }), _) => format!("{} {width}×{height}", format.name),
        (Some(Image { size: [width, height, depth], format }), _) => {
            format!("{} {width}×{height}×{depth}", format.name)
        }
        (None, Some((_, _, element))) => format!("{}[{}]", type_name(element), binding.runtime_length().unwrap_or(0)),
        (None, None) => type_name(&binding.resource.layout),
    }
}

fn access_of(Resource { kind, usage, .. }: &Resource) -> &'static str {
    match (usage.read, usage.written) {
        _ if *kind == ResourceKind::LocalMemory => "local",
        _ if usage.atomic => "atomic",
        (true, true) => "read, written",
        (true, false) => "read",
        (false, true) => "written",
        (false, false) if usage.used => "",
        (false, false) => "unused",
    }
}

/// The scalars of a binding that is a block of parameters, and small enough to have a field for each.
pub fn parameters(binding: &Binding) -> Option<Table> {
    use ResourceKind::{PushConstants, UniformBuffer, Value};
    let Resource { kind, layout, .. } = &binding.resource;
    let is_block = matches!(kind, PushConstants | UniformBuffer | Value) && layout.runtime_array().is_none();
    is_block.then(|| Table::members(layout)).filter(|table| !table.is_cut && table.cells() > 0)
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn options(binding: &Binding, data: &Data, source: Source) -> Vec<(&'static str, String)> {
    let text = |value: Option<f64>| value.map(|value| value.to_string()).unwrap_or_default();
    let mut options = match source {
        Source::Values | Source::File => return Vec::new(),
        Source::Ramp => vec![("start", text(data.start.or(Some(0.0)))), ("step", text(data.step.or(Some(1.0))))],
        Source::Random => {
            vec![("seed", data.seed.unwrap_or(0).to_string()), ("min", text(data.min)), ("max", text(data.max))]
        }
        Source::Sample | Source::Zeros => Vec::new(),
    };
    if let Some(length) = data.length.or(binding.runtime_length()).filter(|_| binding.image.is_none()) {
        options.insert(0, ("length", length.to_string()));
    }
    options
}

fn values_text(binding: &Binding, data: &Data) -> Option<String> {
    let text = match (&data.csv, &data.data) {
        (Some(csv), _) => csv.clone(),
        (_, Some(list)) => list.iter().take(EDITABLE_BYTES).map(plain).collect::<Vec<_>>().join(", "),
        _ => crate::edit::as_csv(binding, EDITABLE_BYTES),
    };
    (text.len() <= EDITABLE_BYTES).then_some(text)
}

fn input<'s>(binding: &'s Binding, job: &Job) -> Input<'s> {
    let (data, absent) = (given(job, &binding.key), Data::default());
    let has_contents = !matches!(binding.resource.kind, ResourceKind::Sampler | ResourceKind::Other);
    let (source, parameters) = (source_of(data.unwrap_or(&absent)), parameters(binding));
    let members = parameters.iter().flat_map(|table| &table.columns).map(|column| Field {
        name: column.name.clone(),
        scalar: column.scalar.name(),
        text: column.scalar.text(memory::read(&binding.bytes, (column.offset, column.scalar)).unwrap_or(0)),
    });
    let is_listed = has_contents && parameters.is_none();
    Input {
        key: &binding.key,
        name: name_of(&binding.resource),
        shape: shape_of(binding),
        access: access_of(&binding.resource),
        is_given: data.is_some(),
        source: is_listed.then_some(source),
        options: if is_listed { options(binding, data.unwrap_or(&absent), source) } else { Vec::new() },
        values: data.filter(|_| is_listed && source == Source::Values).and_then(|data| values_text(binding, data)),
        members: members.collect(),
        image: binding.image,
        sampler: binding.sampler,
    }
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(unchecked_return_type = "Form")]
    pub fn form(&self) -> JsValue {
        let Setup { job, faults, prepared, .. } = &**self.setup();
        let module = &prepared.module;
        let kernels = reflect::entry_point_ops(module).filter(|&op| reflect::is_compute(module, op));
        let spec = prepared.spec_constants.chunk_by(|a, b| a.spec_id == b.spec_id).map(|aliases| {
            let (constant, id) = (&aliases[0], aliases[0].spec_id.to_string());
            let text = job.spec.get(&id).map_or_else(|| constant.default.clone(), plain);
            let field = Field { name: constant.name.clone(), scalar: constant.scalar.name(), text };
            SpecField { is_given: job.spec.contains_key(&id), id, field }
        });
        let is_of_subgroups = |name: &str| name.contains("Subgroup") || name.contains("GroupNonUniform");
        let uses_subgroups = module.all_ops().map(|op| module.opcode(op)).map(Opcode::name).any(is_of_subgroups)
            || prepared.entry.inputs.iter().filter_map(|input| input.built_in).any(is_of_subgroups);
        to_js(&Form {
            entries: kernels.map(|op| String::from_utf8_lossy(module.string_at(op, 2).0).into()).collect(),
            entry: &prepared.entry.name,
            workgroups: job.workgroups.map_or(prepared.workgroups, |given| given.0),
            has_workgroups: job.workgroups.is_some(),
            workgroup_size: prepared.workgroup_size,
            declares_workgroup_size: prepared.entry.workgroup_size.is_some(),
            uses_subgroups: uses_subgroups || job.subgroup_size.is_some(),
            subgroup_size: job.subgroup_size,
            spec: spec.collect(),
            inputs: prepared.bindings.iter().map(|binding| input(binding, job)).collect(),
            expected: job.expect.keys().collect(),
            faults,
            warnings: &prepared.warnings,
        })
    }
}
