//! Joins a module and a job into a run that any device can take.

mod addresses;
mod bindings;
mod contents;
mod sample;
pub mod values;

use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::Serialize;
use spvlab_ir::eval;
use spvlab_ir::finding::Finding;
use spvlab_ir::grammar::Kind;
use spvlab_ir::ir::{Id, Module};
use spvlab_ir::reflect::{self, EntryPoint, Layout, Layouts, Resource, ScalarType, SpecConstant};

use crate::job::{Extent, Sampler};
use crate::texel::Format;
use crate::{Error, Job, JobError, numbers};

pub struct Prepared {
    /// The module with the job's spec values applied and every constant plain. Ops keep their ids.
    pub module: Module,
    pub entry: EntryPoint,
    pub spec_constants: Vec<SpecConstant>,
    pub workgroups: [u32; 3],
    pub workgroup_size: [u32; 3],
    /// Descriptors and kernel parameters in the order of `entry.resources`, with the elements of an array side by
    /// side. Push constants are the binding whose key is `push`.
    pub bindings: Vec<Binding>,
    /// The job with all that it left out filled in. Preparing it gives this run again.
    pub job: Job,
    /// What the job gives that the kernel has no place for. Optimizers drop unused bindings, so this is no error.
    pub warnings: Vec<JobError>,
    pub(crate) expected: Vec<Expected>,
    pub(crate) layouts: Layouts,
    bindings_by_variable: HashMap<Id, Vec<usize>>,
}

/// The memory behind one descriptor or kernel parameter.
#[derive(Clone, Debug, Serialize)]
pub struct Binding {
    /// As in a job: the resource's key, with `[N]` after it in an array of descriptors.
    pub key: String,
    /// The first used variable that is bound to it.
    pub resource: Resource,
    /// Every variable that is bound to it, or the parameter. None if only the job has this key.
    #[serde(skip)]
    pub variables: Vec<Id>,
    /// Its place in an array of descriptors, or 0.
    pub element: u32,
    /// It may be shorter than the declared type. Texels are packed tightly, row by row and then layer by layer.
    #[serde(skip)]
    pub bytes: Vec<u8>,
    /// The type to show the bytes as.
    pub view: ScalarType,
    /// Of an image, or of a buffer that the job presents as a picture.
    pub image: Option<Image>,
    pub sampler: Option<Sampler>,
}

/// An image has one mip level. The samples of a multisampled one all hold the same texel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Image {
    /// Width, height, and depth or layers. A cube has six layers: +X, -X, +Y, -Y, +Z, -Z.
    pub size: [u32; 3],
    pub format: Format,
}

pub(crate) struct Expected {
    /// An index into the bindings.
    pub binding: usize,
    pub contents: Binding,
    pub tolerance: f64,
    /// Whether it is compared member by member, by the declared type.
    pub is_structured: bool,
}

impl Image {
    /// How many samples a multisampled image says it has.
    pub const SAMPLES: u32 = 4;

    pub fn bytes(self) -> u64 {
        self.size.iter().fold(self.format.bytes().into(), |product: u64, &side| product.saturating_mul(side.into()))
    }

    /// The coordinates of a texel within one layer, by SPIR-V's name for the dimensionality.
    pub fn axes(dim: &str) -> usize {
        match dim {
            "1D" | "Buffer" => 1,
            "3D" => 3,
            _ => 2,
        }
    }
}

impl Binding {
    fn empty(resource: &Resource) -> Binding {
        Binding {
            key: resource.key.clone(),
            resource: resource.clone(),
            variables: Vec::new(),
            element: 0,
            bytes: Vec::new(),
            view: ScalarType::U32,
            image: None,
            sampler: None,
        }
    }

    /// How many elements of its runtime array the buffer holds.
    pub fn runtime_length(&self) -> Option<u64> {
        let (offset, stride, _) = self.resource.layout.runtime_array()?;
        (self.bytes.len() as u64).saturating_sub(offset.into()).checked_div(stride.into())
    }
}

impl Prepared {
    pub(crate) fn is_block(&self, ty: Id) -> bool {
        self.layouts.block_decoration(ty).is_some()
    }

    pub(crate) fn layout(&self, ty: Id) -> Layout {
        self.layouts.of(&self.module, ty)
    }

    /// The bytes that the job expects a binding to end with, and the tolerance.
    pub fn expectation(&self, binding: usize) -> Option<(&[u8], f64)> {
        let expected = self.expected.iter().find(|expected| expected.binding == binding)?;
        Some((&expected.contents.bytes, expected.tolerance))
    }

    /// The indices of the bindings behind a variable or a parameter: one, or each element of an array.
    pub fn bindings_of(&self, variable: Id) -> impl Iterator<Item = usize> {
        self.bindings_by_variable.get(&variable).into_iter().flatten().copied()
    }
}

/// Prepares a run of a verified module. An empty job gives a run on sample data.
pub fn prepare(module: &Module, job: &Job) -> Result<Prepared, Error> {
    let (mut job, mut warnings) = (job.clone(), Vec::new());
    let op = choose_entry(module, job.entry.as_deref())?;
    let spec_constants = reflect::spec_constants(module);
    let values = spec_values(&spec_constants, &mut job, &mut warnings)?;
    let mut module = module.clone();
    eval::specialize(&mut module, &values)?;
    let entry = reflect::entry_point(&module, op);
    job.entry = Some(entry.name.clone());

    let workgroup_size = workgroup_size(&entry, &mut job)?;
    let (workgroups, mut bindings, expected) = bindings::bind(&entry, workgroup_size, &mut job, &mut warnings)?;
    addresses::write(&job, &mut bindings)?;
    let (layouts, mut bindings_by_variable) = (Layouts::new(&module), HashMap::<Id, Vec<usize>>::default());
    for (index, binding) in bindings.iter().enumerate() {
        binding.variables.iter().for_each(|&variable| bindings_by_variable.entry(variable).or_default().push(index));
    }
    Ok(Prepared {
        module,
        entry,
        spec_constants,
        workgroups,
        workgroup_size,
        bindings,
        job,
        warnings,
        expected,
        layouts,
        bindings_by_variable,
    })
}

fn choose_entry(module: &Module, wanted: Option<&str>) -> Result<Id, Error> {
    let name = |op| String::from_utf8_lossy(module.string_at(op, 2).0);
    let kernels: Vec<Id> = reflect::entry_point_ops(module).filter(|&op| reflect::is_compute(module, op)).collect();
    if kernels.is_empty() {
        let finding = match reflect::entry_point_ops(module).next() {
            Some(op) => {
                let model = Kind::ExecutionModel.name_of(module.words(op)[0]);
                Finding::new(op, format!("only compute kernels can be run, and `{}` is a {model} shader", name(op)))
            }
            None => Finding::new(Id::NONE, "the module has no entry point to run"),
        };
        return Err(finding.into());
    }
    kernels.iter().copied().find(|&op| wanted.is_none_or(|wanted| name(op) == wanted)).ok_or_else(|| {
        let names: Vec<_> = kernels.iter().take(20).map(|&op| name(op)).collect();
        JobError::new(format!("there is no such kernel; the module has {}", names.join(", "))).within("entry").into()
    })
}

/// The bits for each SpecId.
fn spec_values(
    constants: &[SpecConstant],
    job: &mut Job,
    warnings: &mut Vec<JobError>,
) -> Result<BTreeMap<u32, u64>, JobError> {
    let mut values = BTreeMap::new();
    for (key, value) in &job.spec {
        let fault = |message: String| JobError::new(message).within(key).within("spec");
        let spec_id: u32 = key.parse().map_err(|_| fault("a key here is a SpecId, such as \"0\"".into()))?;
        let first = constants.partition_point(|constant| constant.spec_id < spec_id);
        match constants.get(first).filter(|constant| constant.spec_id == spec_id) {
            Some(constant) => _ = values.insert(spec_id, numbers::from_json(constant.scalar, value).map_err(fault)?),
            None => warnings.push(fault("the module has no spec constant with this SpecId".into())),
        }
    }
    for constant in constants {
        values.entry(constant.spec_id).or_insert_with(|| {
            job.spec.insert(constant.spec_id.to_string(), numbers::to_json(constant.scalar, constant.bits));
            constant.bits
        });
    }
    Ok(values)
}

fn workgroup_size(entry: &EntryPoint, job: &mut Job) -> Result<[u32; 3], Error> {
    match (entry.workgroup_size, job.workgroup_size) {
        (Some(declared), Some(Extent(given))) if declared != given => {
            Err(JobError::new(format!("the kernel declares {declared:?}")).within("workgroup_size").into())
        }
        (Some(size), _) if size.contains(&0) => {
            Err(Finding::new(entry.op, format!("a workgroup of size {size:?} has no invocations")).into())
        }
        (Some(size), _) | (None, Some(Extent(size))) => Ok(size),
        // Where a job counts workgroups and nothing gives their size, it can only be counting invocations.
        (None, None) => {
            let size = if job.workgroups.is_some() || !job.buffers.is_empty() { [1; 3] } else { [64, 1, 1] };
            Ok(job.workgroup_size.insert(Extent(size)).0)
        }
    }
}
