//! Translates a prepared run's kernel to WGSL.
//!
//! The shader is made for this one run: spec values, buffer sizes, image formats and samplers are written into it.
//! All that it binds is storage buffers, in group 0.

mod arithmetic;
mod assemble;
mod composites;
mod expression;
mod flow;
mod formulas;
mod function;
mod images;
mod instruction;
mod library;
mod memory;
mod names;
mod pointers;
mod regions;
mod subgroups;
mod synchronization;
mod tables;
mod texels;
mod tree;
mod types;
mod uses;

use std::fmt::Display;

use foldhash::HashMap;
use spvlab_ir::finding::Finding;
use spvlab_ir::grammar::{Class, Opcode};
use spvlab_ir::ir::{self, Id, Module};
use spvlab_ir::reflect::ScalarType;

pub use regions::Buffer;

use self::expression::Expression;
use self::function::{FunctionState, Instance};
use self::names::Names;
use self::pointers::Place;
use self::regions::Region;
use self::tree::Statement;
use crate::Prepared;

/// The lines that a shader with subgroups starts with. naga has subgroups, but refuses these.
pub const SUBGROUP_DIRECTIVES: &str = "enable subgroups;\ndiagnostic(off, subgroup_uniformity);\n\n";

pub const OUT_OF_ROUNDS: u8 = 2;

/// What the device offers.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    pub subgroups: bool,
    pub storage_buffers: u32,
    /// lavapipe leaves every loop, without a word, once a group of invocations has gone round 65,535 times in all. With
    /// this, the kernel is followed by a loop of two rounds, which sets a word of its own buffer if it gets only one.
    pub cuts_loops_short: bool,
    /// A loop that goes round more often than this sets a word of its own buffer to [`OUT_OF_ROUNDS`] and ends, and
    /// workgroups that start later do nothing.
    pub loop_rounds: Option<u32>,
}

impl Default for Features {
    /// WebGPU's default limit, with subgroups.
    fn default() -> Features {
        Features { subgroups: true, storage_buffers: 8, cuts_loops_short: false, loop_rounds: None }
    }
}

#[derive(Clone, Debug)]
pub struct Shader {
    pub text: String,
    pub buffers: Vec<Buffer>,
    /// The workgroup memory that it takes, as WebGPU counts.
    pub workgroup_bytes: u64,
}

/// A value, or why the op at hand can't be translated.
type Outcome<T> = Result<T, String>;

fn lacks<T>(feature: impl Display) -> Outcome<T> {
    Err(format!("WebGPU has no {feature}"))
}

/// What to call the feature that an opcode belongs to.
fn feature_of(opcode: Opcode) -> String {
    const FAMILIES: [(&str, &str); 9] = [
        ("RayQuery", "ray queries"),
        ("AccelerationStructure", "ray tracing"),
        ("CooperativeMatrix", "cooperative matrices"),
        ("CooperativeVector", "cooperative vectors"),
        ("Tensor", "tensors"),
        ("Sparse", "sparse images"),
        ("Ptr", "buffer device addresses"),
        ("Clock", "shader clock"),
        ("QueryLod", "derivatives in compute shaders"),
    ];
    match FAMILIES.iter().find(|(part, _)| opcode.name().contains(part)) {
        Some((_, feature)) => (*feature).into(),
        None if opcode.info().class == Class::Derivative => "derivatives in compute shaders".into(),
        None => format!("counterpart of {opcode:?}"),
    }
}

fn too_deep(function: Id) -> Finding {
    Finding::new(function, format!("this function's control flow nests deeper than WGSL's limit of {}", tree::NESTING))
}

struct Translator<'m> {
    prepared: &'m Prepared,
    module: &'m Module,
    bodies: HashMap<Id, &'m ir::Function>,
    features: Features,
    uses_subgroups: bool,
    /// The bytes that a pointer's offset counts: those of the module's smallest number, and at most 4.
    unit: u32,
    regions: Vec<Region>,
    /// The region of each workgroup variable and table that has one.
    variable_regions: HashMap<Id, usize>,
    names: Names,

    types: HashMap<Id, String>,
    /// How many scalars and vectors each of those holds.
    leaves: HashMap<Id, u64>,
    members: HashMap<Id, Vec<String>>,
    constants: HashMap<Id, Expression>,
    /// How deep the type or constant at hand is.
    depth: u32,
    globals: HashMap<Id, Place>,
    /// Structs and constants.
    declarations: Vec<String>,
    /// The name and the declaration of each private and workgroup variable.
    variables: Vec<(String, String)>,
    /// The initializers of those.
    prologue: Vec<Statement>,
    /// The name and the text of each function that was made for this shader, and each name by its key.
    helpers: Vec<(String, String)>,
    helper_names: HashMap<String, String>,

    /// The entry point first.
    instances: Vec<Instance>,
    instance_keys: HashMap<String, usize>,
    function: FunctionState,
}

/// Returns the shader, or the first op that WebGPU can't run.
pub fn translate(prepared: &Prepared, features: Features) -> Result<Shader, Finding> {
    let (module, entry) = (&prepared.module, &prepared.entry);
    if entry.model == "Kernel" {
        return Err(Finding::new(entry.op, "WebGPU has no OpenCL kernels, whose pointers are addresses"));
    }
    let mut names = Names::new();
    let entry_name = names.fresh(if entry.name.is_empty() { "main" } else { &entry.name });
    let widths = module.declarations.iter().filter_map(|&id| ScalarType::of(module.scalar(id)?));
    let unit = widths.map(ScalarType::bytes).fold(4, u32::min);
    let watches_loops = features.cuts_loops_short || features.loop_rounds.is_some();
    let (tables, table_buffer) = tables::of(prepared, &mut names);
    let room = features.storage_buffers.saturating_sub(u32::from(watches_loops) + u32::from(table_buffer.is_some()));
    let (mut regions, mut buffers) = regions::of_bindings(prepared, unit < 4, room, &mut names);
    regions.extend(regions::of_workgroup(prepared, unit < 4, &mut names));
    regions.extend(tables);
    buffers.extend(table_buffer);
    let holders = regions.iter().zip(0..).flat_map(|(region, at)| region.variables.iter().map(move |&id| (id, at)));
    let mut translator = Translator {
        prepared,
        module,
        bodies: module.functions.iter().map(|function| (function.id, function)).collect(),
        features,
        uses_subgroups: false,
        unit,
        variable_regions: holders.collect(),
        regions,
        names,
        types: HashMap::default(),
        leaves: HashMap::default(),
        members: HashMap::default(),
        constants: HashMap::default(),
        depth: 0,
        globals: HashMap::default(),
        declarations: Vec::new(),
        variables: Vec::new(),
        prologue: Vec::new(),
        helpers: Vec::new(),
        helper_names: HashMap::default(),
        instances: vec![Instance::entry(entry.function, entry_name)],
        instance_keys: HashMap::default(),
        function: FunctionState::default(),
    };
    let mut functions = Vec::new();
    while functions.len() < translator.instances.len() {
        functions.push(translator.translate_instance(functions.len())?);
    }
    let declared = translator.workgroup_bytes();
    let text = translator.assemble(functions, &mut buffers)?;
    // The vote in a loop with a barrier has two variables of its own.
    let workgroup_bytes = declared + if text.contains("var<workgroup> awake_votes:") { 32 } else { 0 };
    Ok(Shader { text, buffers, workgroup_bytes })
}

impl Translator<'_> {
    fn hint(&self, id: Id, fallback: &str) -> String {
        self.module.name(id).map_or(fallback.into(), |name| String::from_utf8_lossy(name).into())
    }

    fn fresh_name(&mut self, id: Id, fallback: &str) -> String {
        self.names.fresh(&self.hint(id, fallback))
    }

    /// The name of the function with this key. `define` gives all that follows the name, the first time.
    fn helper(
        &mut self,
        key: String,
        hint: &str,
        define: impl FnOnce(&mut Self) -> Outcome<String>,
    ) -> Outcome<String> {
        if let Some(name) = self.helper_names.get(&key) {
            return Ok(name.clone());
        }
        let (name, definition) = (self.names.fresh(hint), define(self)?);
        self.helpers.push((name.clone(), format!("fn {name}{definition}")));
        self.helper_names.insert(key, name.clone());
        Ok(name)
    }
}
