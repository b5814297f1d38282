//! Matches a job's keys with an entry point's resources, and fills in what the job leaves out.

use spvlab_ir::finding::Finding;
use spvlab_ir::ir::Id;
use spvlab_ir::reflect::{EntryPoint, ImageType, Resource, ResourceKind, ScalarType, Usage};

use super::sample::{self, Scale};
use super::{Binding, Expected, contents, values};
use crate::job::{Data, Extent, Fill};
use crate::{Error, Job, JobError, RUN_BYTES};

/// The most descriptors that a run may have.
const DESCRIPTORS: usize = 4096;
/// The length of an array of descriptors that neither the kernel nor the job sizes.
const SAMPLE_DESCRIPTORS: u32 = 4;
/// Parameter blocks up to this many bytes are written out in a completed job.
const SPELLED_OUT_BYTES: usize = 1024;

type Bound = ([u32; 3], Vec<Binding>, Vec<Expected>);

/// Returns the dispatch, the bindings and what is expected of them. It also completes `job`.
pub fn bind(entry: &EntryPoint, size: [u32; 3], job: &mut Job, warnings: &mut Vec<JobError>) -> Result<Bound, Error> {
    let mut bindings = declared(entry, job)?;
    add_undeclared(&mut bindings, job, warnings)?;

    // What the job sizes comes first, since the rest is made to fit it.
    let mut room = RUN_BYTES;
    let provisional = Scale::new(job.workgroups.map_or([1; 3], |extent| extent.0), size, &[]);
    for binding in &mut bindings {
        if let Some(data) = job.buffers.get_mut(&binding.key).filter(|data| data.has_size()) {
            fill(binding, data, provisional, &mut room)?;
            pin_size(data, binding);
        }
    }
    let given = sized_by(job, &bindings);
    let workgroups = job.workgroups.get_or_insert_with(|| Extent(sample::workgroups(entry, size, &given))).0;
    let scale = Scale::new(workgroups, size, &given);

    let mut described = Vec::new();
    for binding in &mut bindings {
        if binding.sampler.is_some() {
            binding.sampler = Some(*job.samplers.entry(binding.key.clone()).or_default());
        }
        if matches!(binding.resource.kind, ResourceKind::Sampler | ResourceKind::Other) {
            continue;
        }
        let is_push = binding.key == "push";
        let data = if is_push {
            job.push.get_or_insert_default()
        } else {
            job.buffers.entry(binding.key.clone()).or_default()
        };
        if is_push || !data.has_size() || data.fill == Some(Fill::Sample) {
            room += binding.bytes.len() as u64;
            fill(binding, data, scale, &mut room)?;
        }
        if *data == Data::default() {
            *data = describe_sample(binding);
            described.push(binding.key.clone());
        }
    }
    // Samples are made to fit the sizes that a job gives. Where their own would change them, those stay out.
    if Scale::new(workgroups, size, &sized_by(job, &bindings)) != scale {
        for key in described {
            job.buffers.entry(key).and_modify(|data| (data.length, data.size) = (None, None));
        }
    }
    let expected = job.expect.iter().map(|(key, data)| {
        expectation(&bindings, key, data, scale, &mut room).map_err(|error| error.within(key).within("expect"))
    });
    let expected = expected.collect::<Result<_, _>>()?;
    Ok((workgroups, bindings, expected))
}

fn sized_by<'b>(job: &Job, bindings: &'b [Binding]) -> Vec<&'b Binding> {
    bindings.iter().filter(|binding| job.buffers.get(&binding.key).is_some_and(Data::has_size)).collect()
}

/// Writes down a size that the kernel's declaration and the dispatch settled.
fn pin_size(data: &mut Data, binding: &Binding) {
    if binding.resource.image.is_some() && data.png.is_none() {
        data.size = binding.image.map(|image| Extent(image.size));
    } else if data.value.as_ref().is_some_and(|value| values::runtime_length(&binding.resource.layout, value).is_none())
    {
        data.length = data.length.or(binding.runtime_length());
    }
}

/// An empty binding for each descriptor.
fn declared(entry: &EntryPoint, job: &Job) -> Result<Vec<Binding>, Finding> {
    let mut bindings: Vec<Binding> = Vec::new();
    for aliases in entry.resources.chunk_by(|a, b| a.key == b.key).flat_map(by_descriptor) {
        let has_sampler =
            |alias: &Resource| matches!(alias.kind, ResourceKind::Sampler | ResourceKind::CombinedImageSampler);
        // The one that asks the most of the memory speaks for all.
        let rank = |alias: &&Resource| {
            (
                alias.kind != ResourceKind::Sampler,
                alias.usage.used,
                alias.image.is_some(),
                alias.layout.runtime_array().is_some(),
                alias.layout.size,
            )
        };
        let mut resource = aliases.iter().rev().max_by_key(rank).expect("no chunk is empty").clone();
        resource.usage = aliases.iter().fold(Usage::default(), |usage, alias| usage.union(alias.usage));
        let count = aliases.iter().filter_map(|alias| alias.count).map(|count| match count {
            0 => highest_element(job, &resource.key).map_or(SAMPLE_DESCRIPTORS, |last| last.saturating_add(1)),
            count => count,
        });
        let count = count.max();
        if bindings.len().saturating_add(count.unwrap_or(1) as usize) > DESCRIPTORS {
            return Err(Finding::new(resource.id, format!("a run may have at most {DESCRIPTORS} descriptors")));
        }
        bindings.extend((0..count.unwrap_or(1)).map(|element| Binding {
            key: if count.is_some() { format!("{}[{element}]", resource.key) } else { resource.key.clone() },
            variables: aliases.iter().map(|alias| alias.id).collect(),
            element,
            sampler: aliases.iter().any(has_sampler).then(Default::default),
            ..Binding::empty(&resource)
        }));
    }
    Ok(bindings)
}

/// Parts the variables of one binding that no one descriptor could serve. HLSL's `b0`, `t0` and `u0` all become binding
/// 0 unless the compiler is told to shift them. The second such part has `#2` after its key, and so on.
fn by_descriptor(variables: &[Resource]) -> Vec<Vec<Resource>> {
    let class = |resource: &Resource| match resource.image {
        Some(image) => (ResourceKind::Image, Some(ImageType { depth: false, ..image })),
        None => (resource.kind, None),
    };
    let needs_memory = |resource: &&Resource| resource.usage.used && resource.kind != ResourceKind::Sampler;
    let mut parts: Vec<Vec<Resource>> = vec![Vec::new()];
    for resource in variables.iter().filter(needs_memory) {
        let at = parts
            .iter()
            .position(|part| part.first().is_none_or(|first| class(first) == class(resource)))
            .unwrap_or(parts.len());
        parts.resize_with(parts.len().max(at + 1), Vec::new);
        let key = if at == 0 { resource.key.clone() } else { format!("{}#{}", resource.key, at + 1) };
        parts[at].push(Resource { key, ..resource.clone() });
    }
    parts[0].extend(variables.iter().filter(|resource| !needs_memory(resource)).cloned());
    parts
}

fn highest_element(job: &Job, array: &str) -> Option<u32> {
    let element = |key: &String| key.strip_prefix(array)?.strip_prefix('[')?.strip_suffix(']')?.parse().ok();
    job.buffers.keys().chain(job.samplers.keys()).filter_map(element).max()
}

fn keys_of(bindings: &[Binding]) -> String {
    let declared = bindings.iter().filter(|binding| !binding.variables.is_empty() && binding.key != "push");
    let keys: Vec<&str> = declared.take(20).map(|binding| &binding.key[..]).collect();
    if keys.is_empty() { "none".into() } else { keys.join(", ") }
}

/// Adds the buffers that only the job has. They come through the run unchanged.
fn add_undeclared(bindings: &mut Vec<Binding>, job: &Job, warnings: &mut Vec<JobError>) -> Result<(), JobError> {
    let known = keys_of(bindings);
    let find = |bindings: &[Binding], key: &str| bindings.iter().position(|binding| binding.key == key);
    if job.push.is_some() && find(bindings, "push").is_none() {
        warnings.push(JobError::new("the kernel has no push constants").within("push"));
    }
    for key in job.samplers.keys() {
        if find(bindings, key).is_none_or(|at| bindings[at].sampler.is_none()) {
            warnings.push(JobError::new("the kernel has no sampler with this key").within(key).within("samplers"));
        }
    }
    for key in job.buffers.keys() {
        if key != "push" && find(bindings, key).is_some() {
            continue;
        }
        let problem =
            JobError::new(format!("the kernel has no such binding; it has {known}")).within(key).within("buffers");
        let is_plain_number = |text: &str| text.parse::<u32>().is_ok_and(|number| number.to_string() == text);
        let could_have_been_dropped =
            key.split_once('.').is_some_and(|(set, binding)| is_plain_number(set) && is_plain_number(binding))
                && !bindings.iter().any(|binding| binding.resource.key == *key || binding.key.starts_with("arg"));
        if !could_have_been_dropped || bindings.len() >= DESCRIPTORS {
            return Err(problem);
        }
        if !job.buffers.values().chain(&job.push).any(|data| data.addresses.values().any(|target| target == key)) {
            warnings.push(problem);
        }
        bindings.push(Binding::empty(&Resource {
            id: Id::NONE,
            key: key.clone(),
            name: String::new(),
            kind: ResourceKind::StorageBuffer,
            count: None,
            layout: contents::run_of(ScalarType::U32),
            image: None,
            usage: Usage::default(),
        }));
    }
    Ok(())
}

fn fill(binding: &mut Binding, data: &Data, scale: Scale, room: &mut u64) -> Result<(), JobError> {
    let built = match data.tolerance {
        Some(_) => Err(JobError::new("this belongs in `expect`").within("tolerance")),
        None => contents::build(&binding.resource, data, scale, *room),
    };
    let placed = |error: JobError| match &binding.key[..] {
        "push" => error.within("push"),
        key => error.within(key).within("buffers"),
    };
    let Binding { bytes, view, image, .. } = built.map_err(placed)?;
    *room -= bytes.len() as u64;
    (binding.bytes, binding.view, binding.image) = (bytes, view, image);
    Ok(())
}

/// How a job asks for the sample data that a binding was given.
fn describe_sample(binding: &Binding) -> Data {
    let sample = Data { fill: Some(Fill::Sample), ..Data::default() };
    match (binding.image, binding.runtime_length()) {
        (Some(image), _) => Data { size: Some(Extent(image.size)), format: Some(image.format), ..sample },
        (None, None)
            if binding.bytes.len().max(binding.resource.layout.data_bytes() as usize) <= SPELLED_OUT_BYTES
                && binding.resource.kind != ResourceKind::StorageBuffer =>
        {
            Data { value: Some(values::decode(&binding.resource.layout, &binding.bytes)), ..Data::default() }
        }
        (None, length) => Data { length, ..sample },
    }
}

fn expectation(
    bindings: &[Binding],
    key: &str,
    data: &Data,
    scale: Scale,
    room: &mut u64,
) -> Result<Expected, JobError> {
    let unknown = || JobError::new(format!("the kernel has no such binding; it has {}", keys_of(bindings)));
    let binding = bindings.iter().position(|binding| binding.key == key).ok_or_else(unknown)?;
    let Binding { resource, image, view, .. } = &bindings[binding];
    let is_structured = data.ty.is_none() && (data.value.is_some() || data.csv.is_some()) && image.is_none();
    let data = Data {
        ty: data.ty.or(data.data.is_some().then_some(*view)),
        size: data.size.or(image.filter(|_| data.png.is_none()).map(|image| Extent(image.size))),
        format: data.format.or(image.map(|image| image.format)),
        ..data.clone()
    };
    let tolerance = data.tolerance.unwrap_or(0.0);
    if tolerance < 0.0 {
        return Err(JobError::new("a tolerance can't be negative").within("tolerance"));
    }
    let contents = contents::build(resource, &data, scale, *room)?;
    *room -= contents.bytes.len() as u64;
    Ok(Expected { binding, contents, tolerance, is_structured })
}
