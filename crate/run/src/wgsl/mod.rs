//! Translates a prepared run's kernel to WGSL.
//!
//! The shader is made for this one run: spec values, buffer sizes, image formats and samplers are written into it.
//! All that it binds is storage buffers, in group 0.

mod arithmetic;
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
mod texels;
mod tree;
mod types;
mod uses;

use std::fmt::Display;

use foldhash::HashMap;
use spvlab_ir::finding::Finding;
use spvlab_ir::grammar::spv::{BuiltIn, StorageClass};
use spvlab_ir::grammar::{Class, Opcode};
use spvlab_ir::ir::{self, Id, Module, Type};
use spvlab_ir::reflect::{Layout, ScalarType};

pub use regions::Buffer;

use self::expression::Expression;
use self::function::{FunctionState, Instance};
use self::names::Names;
use self::pointers::{BUILT_INS, Place};
use self::regions::{Region, array_of_words};
use self::tree::Statement;
use crate::Prepared;

/// The lines that a shader with subgroups starts with. naga has subgroups, but refuses these.
pub const SUBGROUP_DIRECTIVES: &str = "enable subgroups;\ndiagnostic(off, subgroup_uniformity);\n\n";

/// What the device offers.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    pub subgroups: bool,
    pub storage_buffers: u32,
}

impl Default for Features {
    /// WebGPU's default limit, with subgroups.
    fn default() -> Features {
        Features { subgroups: true, storage_buffers: 8 }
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
    /// The bytes that a pointer's offset counts: 2 in a module that has 16-bit floats, else 4.
    unit: u32,
    regions: Vec<Region>,
    names: Names,

    types: HashMap<Id, String>,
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
    let has_halves = module.declarations.iter().any(|&id| matches!(module.ty(id), Type::Float { width: 16, .. }));
    let (mut regions, buffers) = regions::of_bindings(prepared, has_halves, features.storage_buffers, &mut names);
    regions.extend(regions::of_workgroup(prepared, has_halves, &mut names));
    let mut translator = Translator {
        prepared,
        module,
        bodies: module.functions.iter().map(|function| (function.id, function)).collect(),
        features,
        uses_subgroups: false,
        unit: if has_halves { 2 } else { 4 },
        regions,
        names,
        types: HashMap::default(),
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
    let text = translator.assemble(functions, &buffers)?;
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

    fn workgroup_bytes(&self) -> u64 {
        let regions = self.regions.iter().filter(|region| region.storage == StorageClass::Workgroup);
        let variables = self
            .prepared
            .entry
            .shared
            .iter()
            .filter(|variable| matches!(self.globals.get(&variable.id), Some(Place::Variable(_))));
        // Each f16 is held in an f32.
        let held = |layout: &Layout| {
            layout.size.saturating_mul(if layout.only_scalar() == Some(ScalarType::F16) { 2 } else { 1 })
        };
        let sizes = regions.map(|region| region.bytes).chain(variables.map(|variable| held(&variable.layout)));
        sizes.map(|size| u64::from(size).next_multiple_of(16)).sum()
    }

    fn assemble(mut self, mut functions: Vec<tree::Function>, buffers: &[Buffer]) -> Result<String, Finding> {
        for region in self.regions.iter().filter(|region| region.storage == StorageClass::Workgroup) {
            let (name, word, count) = (&region.name, array_of_words(region.usage.atomic), region.bytes.div_ceil(4));
            self.variables.push((name.clone(), format!("var<workgroup> {name}: array<{word}, {count}>;")));
        }
        functions[0].body.splice(..0, std::mem::take(&mut self.prologue));
        let built_ins = BUILT_INS.iter().filter(|row| !matches!(row.0, BuiltIn::WorkgroupId | BuiltIn::NumWorkgroups));
        let written = buffers.iter().filter(|buffer| buffer.writable).map(|buffer| &buffer.name[..]);
        let surroundings = tree::Surroundings {
            varying: built_ins
                .map(|row| row.1)
                .chain(written)
                .chain(self.variables.iter().map(|(name, _)| &name[..]))
                .collect(),
            helpers: self.helpers.iter().map(|(name, text)| (&name[..], &text[..])).collect(),
        };
        let mut functions = tree::finish(functions, &surroundings, &mut self.names);
        for (_, name, ty) in BUILT_INS {
            tree::pass_down(&mut functions, name, ty);
        }
        functions[0].parameters.iter_mut().for_each(|(name, _)| *name = format!("@builtin({name}) {name}"));

        let mut sections = self.declarations.clone();
        sections.push(buffers.iter().enumerate().map(|(index, buffer)| self.declare_buffer(index, buffer)).collect());
        sections.push(self.variables.iter().map(|(_, declaration)| format!("{declaration}\n")).collect());
        let [x, y, z] = self.prepared.workgroup_size;
        for (index, function) in functions.iter().enumerate() {
            let text = tree::print(function, &functions).ok_or_else(|| too_deep(self.instances[index].id))?;
            sections.push(if index == 0 { format!("@compute @workgroup_size({x}, {y}, {z})\n{text}") } else { text });
        }
        sections.extend(self.helpers.into_iter().map(|(_, text)| text));
        sections.extend(library::needed_by(&sections.join("\n")).into_iter().map(str::to_owned));
        let sections: Vec<&str> =
            sections.iter().map(|section| section.trim_end()).filter(|section| !section.is_empty()).collect();
        Ok(format!("{}{}\n", if self.uses_subgroups { SUBGROUP_DIRECTIVES } else { "" }, sections.join("\n\n")))
    }

    fn declare_buffer(&self, index: usize, buffer: &Buffer) -> String {
        let keys: Vec<&str> =
            buffer.contents.iter().map(|&(binding, _)| &self.prepared.bindings[binding].key[..]).collect();
        let (access, word) = (if buffer.writable { "read_write" } else { "read" }, array_of_words(buffer.atomic));
        format!(
            "@group(0) @binding({index}) var<storage, {access}> {}: array<{word}>; // {}\n",
            buffer.name,
            keys.join(", ")
        )
    }
}
