//! Changes to a job. Each gives the new job's text, which the page keeps. The page never reads that text as JSON, since
//! it would round 64-bit numbers.

use serde::Deserialize;
use serde_json::{Value, json};
use spvlab_ir::reflect::ResourceKind;
use spvlab_run::job::{Data, Extent, Fill};
use spvlab_run::{Binding, Job, numbers, prepare, values};
use wasm_bindgen::prelude::*;

use crate::form::{Source, given, parameters, source_of};
use crate::kernel::{Cause, Failure};
use crate::setup::Setup;
use crate::{Session, from_js, memory};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type Edit =
  /** Sets a part of the job to JSON, or to a string if the text is not JSON. An empty text removes it. */
  | { kind: "set"; path: string[]; text: string }
  | { kind: "source"; key: string; source: Exclude<Source, "file"> }
  | { kind: "values"; key: string; text: string }
  | { kind: "member"; key: string; index: number; text: string };
"#;

/// Typed values start as the buffer's first elements, up to this many bytes of them.
const STARTING_BYTES: usize = 4096;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Edit {
    Set { path: Vec<String>, text: String },
    Source { key: String, source: Source },
    Values { key: String, text: String },
    Member { key: String, index: usize, text: String },
}

fn refuse(message: impl ToString) -> Failure {
    Failure::new(Cause::Job, message.to_string())
}

/// The declared scalars of the whole elements that start within `limit` bytes, with a line for each wide element.
pub fn as_csv(binding: &Binding, limit: usize) -> String {
    let (layout, all) = (&binding.resource.layout, binding.bytes.len() as u64);
    let size = layout.runtime_array().map_or(all.min(limit as u64), |(start, stride, _)| {
        all.min(u64::from(start) + (limit as u64).next_multiple_of(stride.max(1).into()))
    });
    let mut rows: Vec<(Option<u64>, Vec<String>)> = Vec::new();
    values::for_each_leaf(layout, "", size, &mut |leaf| {
        let text = leaf.scalar.text(memory::read(&binding.bytes, (leaf.offset, leaf.scalar)).unwrap_or(0));
        match rows.last_mut().filter(|row| row.0 == leaf.element) {
            Some(row) => row.1.push(text),
            None => rows.push((leaf.element, vec![text])),
        }
    });
    let separator = if rows.iter().all(|row| row.1.len() == 1) { ", " } else { "\n" };
    rows.iter().map(|row| row.1.join(", ")).collect::<Vec<_>>().join(separator)
}

fn data_mut<'j>(job: &'j mut Job, key: &str) -> &'j mut Data {
    if key == "push" { job.push.get_or_insert_default() } else { job.buffers.entry(key.into()).or_default() }
}

fn with_data(setup: &Setup, key: &str, data: Data) -> Job {
    let mut job = setup.job.clone();
    *data_mut(&mut job, key) = data;
    job
}

/// What outlasts a change of contents.
fn emptied(data: &Data) -> Data {
    Data { format: data.format, addresses: data.addresses.clone(), ..Data::default() }
}

fn set(job: &Job, path: &[String], text: &str) -> Result<Job, Failure> {
    let Some((last, outer)) = path.split_last() else { return Ok(Job::default()) };
    let mut whole = serde_json::to_value(job).map_err(refuse)?;
    let mut parent = &mut whole;
    for (depth, step) in outer.iter().enumerate() {
        // A length alone would mean zeros, where the buffer has had sample data until now.
        let fresh = if depth == 1 && outer[0] == "buffers" { json!({"fill": "sample"}) } else { json!({}) };
        let Some(fields) = parent.as_object_mut() else { return Ok(job.clone()) };
        parent = fields.entry(step).or_insert(fresh);
    }
    match (parent.as_object_mut(), text.trim()) {
        (Some(fields), "") => drop(fields.remove(last)),
        (Some(fields), text) => drop(fields.insert(last.clone(), serde_json::from_str(text).unwrap_or(json!(text)))),
        (None, _) => {}
    }
    let read = |json: Value| serde_json::from_str(&json.to_string());
    read(whole).map_err(|_| {
        let wanted = match &last[..] {
            "workgroups" | "workgroup_size" | "size" => "whole numbers from 1 up",
            "length" | "seed" | "subgroup_size" => "a whole number",
            _ => "a number",
        };
        refuse(format!("expected {wanted}"))
    })
}

fn with_source(binding: &Binding, old: &Data, source: Source) -> Data {
    let fill = match source {
        Source::Values => return Data { csv: Some(as_csv(binding, STARTING_BYTES)), ..emptied(old) },
        Source::Zeros => Fill::Zeros,
        Source::Ramp => Fill::Ramp,
        Source::Random => Fill::Random,
        Source::Sample | Source::File => Fill::Sample,
    };
    // A size that the job gave is kept. Any other goes on following the dispatch.
    let is_sized =
        old.length.is_some() || old.size.is_some() || matches!(source_of(old), Source::Values | Source::File);
    let size = binding.image.map(|image| Extent(image.size)).filter(|_| is_sized);
    let length = binding.runtime_length().filter(|_| is_sized && size.is_none());
    Data { fill: Some(fill), length, size, ..emptied(old) }
}

fn with_member(binding: &Binding, index: usize, text: &str) -> Result<Value, Failure> {
    let table = parameters(binding).filter(|table| index < table.cells());
    let (offset, scalar) = table.ok_or_else(|| refuse("the kernel no longer has this member"))?.cell(index);
    let (layout, mut bytes) = (&binding.resource.layout, binding.bytes.clone());
    bytes.resize(bytes.len().max(layout.size as usize), 0);
    numbers::write(scalar, numbers::from_text(scalar, text.trim()).map_err(refuse)?, &mut bytes, offset);
    Ok(values::decode(layout, &bytes))
}

/// The input that a file most likely is: for a picture an image, and else a buffer, that the kernel reads.
fn likely_input<'s>(setup: &'s Setup, name: &str) -> Option<&'s Binding> {
    let is_picture = name.to_ascii_lowercase().ends_with(".png");
    let candidates = setup.prepared.bindings.iter().filter(|binding| match binding.resource.image {
        Some(_) => is_picture,
        None => binding.resource.kind == ResourceKind::StorageBuffer || binding.runtime_length().is_some(),
    });
    candidates
        .min_by_key(|Binding { resource, .. }| (!resource.usage.read, resource.image.is_none(), resource.usage.written))
}

#[wasm_bindgen]
impl Session {
    pub fn edit(&self, #[wasm_bindgen(unchecked_param_type = "Edit")] edit: JsValue) -> Result<String, Failure> {
        let setup = self.setup();
        let (key, data) = match from_js(edit) {
            Edit::Set { path, text } => return Ok(set(&setup.job, &path, &text)?.to_json()),
            Edit::Source { key, source } => {
                let data = with_source(setup.binding(&key)?, &old_data(setup, &key), source);
                (key, data)
            }
            Edit::Values { key, text } => {
                let (old, binding) = (old_data(setup, &key), setup.binding(&key)?);
                // The text shows `data` in the job's type, and `value` by the declared one.
                let ty = if old.data.is_some() { Some(binding.view) } else { old.ty.filter(|_| old.csv.is_some()) };
                // The text leaves out the zeros that a `length` adds, which stay until the values outgrow it.
                let length = old.length.filter(|_| old.data.is_some() || old.csv.is_some());
                let data = Data { ty, length, size: old.size, csv: Some(text), ..emptied(&old) };
                let module = &setup.kernel.document().module;
                let fits = length.is_none() || prepare(module, &with_data(setup, &key, data.clone())).is_ok();
                (key, if fits { data } else { Data { length: None, ..data } })
            }
            Edit::Member { key, index, text } => {
                let value = Some(with_member(setup.binding(&key)?, index, &text)?);
                let data = Data { value, ..emptied(&old_data(setup, &key)) };
                (key, data)
            }
        };
        Ok(with_data(setup, &key, data).to_json())
    }

    /// Gives a file to an input. Without a key it goes wherever the job names it, or else to the likeliest input.
    pub fn attach(&self, key: Option<String>, name: &str, bytes: &[u8]) -> Result<String, Failure> {
        let setup = self.setup();
        let (mut job, mut is_named) = (setup.job.clone(), false);
        for data in job.buffers.values_mut().chain(job.expect.values_mut()).chain(&mut job.push) {
            if key.is_none() && data.file.take_if(|path| path.rsplit(['/', '\\']).next() == Some(name)).is_some() {
                data.set_file(name, bytes).map_err(refuse)?;
                is_named = true;
            }
        }
        if !is_named {
            let key = key.or_else(|| Some(likely_input(setup, name)?.key.clone()));
            let data = data_mut(&mut job, &key.ok_or_else(|| refuse("the kernel has no input that could take it"))?);
            *data = emptied(data);
            data.set_file(name, bytes).map_err(refuse)?;
        }
        Ok(job.to_json())
    }
}

fn old_data(setup: &Setup, key: &str) -> Data {
    given(&setup.job, key).cloned().unwrap_or_default()
}
