//! Memory that is addressed by offset: every buffer, image and table, and workgroup memory that atomics or pointers reach.
//!
//! A region is a run of words in a WGSL array, so any layout, any aliasing and any texel format is only arithmetic.
//! Functions made on demand access it. They check bounds as robust buffer access does: a read outside gives zero,
//! and a write is dropped.

use std::rc::Rc;

use foldhash::HashSet;
use spvlab_ir::grammar::spv::{Capability, Decoration, StorageClass};
use spvlab_ir::ir::{Id, Module};
use spvlab_ir::reflect::{self, ResourceKind, Usage};

use super::expression::Expression;
use super::names::Names;
use super::{Outcome, Translator};
use crate::Prepared;

/// One of the shader's storage buffers. Its index is its binding in group 0.
#[derive(Clone, Debug)]
pub struct Buffer {
    pub name: String,
    pub writable: bool,
    pub atomic: bool,
    pub words: u32,
    /// Each of the run's bindings that it holds, and the word where that starts. A writable buffer that holds none
    /// tells of a loop that was cut short: see [`Features`](super::Features).
    pub contents: Vec<(usize, u32)>,
    /// The words of the buffer that holds the kernel's lookup tables.
    pub constants: Vec<u32>,
}

impl Buffer {
    pub(super) fn empty(name: String) -> Buffer {
        Buffer { name, writable: false, atomic: false, words: 0, contents: Vec::new(), constants: Vec::new() }
    }

    /// The keys of its bindings, for people to read.
    pub fn keys(&self, prepared: &Prepared) -> String {
        let keys: Vec<&str> =
            self.contents.iter().take(8).map(|&(binding, _)| &prepared.bindings[binding].key[..]).collect();
        keys.join(", ") + if self.contents.len() > keys.len() { " and more" } else { "" }
    }

    /// WebGPU binds no empty buffer.
    pub fn bytes(&self) -> u64 {
        u64::from(self.words.max(1)) * 4
    }
}

/// The first regions are the run's bindings, in their order.
pub struct Region {
    pub name: String,
    pub storage: u32,
    pub usage: Usage,
    pub bytes: u32,
    /// The workgroup variables that it holds, or those that are copies of its table.
    pub variables: Vec<Id>,
    /// The array that it lies in, and from which word.
    array: String,
    start: u32,
}

/// The regions that a pointer or an image may be in.
pub type Candidates = Rc<[usize]>;

/// What stands for a region at run time. Zero is the null pointer.
pub fn number(region: usize) -> u32 {
    region as u32 + 1
}

/// Makes a region of each binding, and puts them into at most `most` buffers.
pub fn of_bindings(
    prepared: &Prepared,
    has_narrow_types: bool,
    most: u32,
    names: &mut Names,
) -> (Vec<Region>, Vec<Buffer>) {
    let module = &prepared.module;
    let has_memory = |binding: &crate::Binding| {
        binding.resource.usage.used && !matches!(binding.resource.kind, ResourceKind::Sampler | ResourceKind::Other)
    };
    let must_share = prepared.bindings.iter().filter(|binding| has_memory(binding)).count() > most as usize;
    let (mut regions, mut buffers, coherent) = (Vec::new(), Vec::<Buffer>::new(), coherent_variables(module));
    for (index, binding) in prepared.bindings.iter().enumerate() {
        let (resource, bytes) = (&binding.resource, binding.bytes.len() as u32);
        let mut usage = resource.usage;
        // Two invocations may write parts of one word, and only atomics are seen by other workgroups in time.
        let writes_parts = binding
            .image
            .filter(|_| resource.image.is_some())
            .map_or(has_narrow_types, |image| image.format.bytes() < 4);
        usage.atomic |= usage.written && (writes_parts || binding.variables.iter().any(|id| coherent.contains(id)));
        let element = if resource.count.is_some() { binding.element.to_string() } else { String::new() };
        let stem = if resource.name.is_empty() { format!("binding {}", resource.key) } else { resource.name.clone() };
        let name = names.fresh(&if resource.key == "push" && resource.name.is_empty() {
            "push".into()
        } else {
            stem + &element
        });
        let storage = binding.variables.first().map_or(StorageClass::StorageBuffer, |_| module.words(resource.id)[0]);
        let mut region = Region { array: name.clone(), name, storage, usage, bytes, variables: Vec::new(), start: 0 };
        if has_memory(binding) {
            let fits =
                |buffer: &Buffer| must_share && (buffer.writable, buffer.atomic) == (usage.written, usage.atomic);
            let at = buffers.iter().position(fits).unwrap_or_else(|| {
                let name = if must_share { names.fresh("bindings") } else { region.name.clone() };
                buffers.push(Buffer { writable: usage.written, atomic: usage.atomic, ..Buffer::empty(name) });
                buffers.len() - 1
            });
            let buffer = &mut buffers[at];
            (region.array, region.start) = (buffer.name.clone(), buffer.words);
            buffer.contents.push((index, buffer.words));
            buffer.words += bytes.div_ceil(4);
        }
        regions.push(region);
    }
    (regions, buffers)
}

/// With them come the types that make a variable coherent.
fn coherent_variables(module: &Module) -> HashSet<Id> {
    let asks = |decoration| matches!(decoration, Decoration::Coherent | Decoration::Volatile);
    // Under the Vulkan memory model each access says so for itself.
    let is_any = module.declared_capabilities().any(|capability| capability == Capability::VulkanMemoryModel);
    let mut coherent = HashSet::default();
    for &id in &module.declarations {
        let holds_one = || {
            module.opcode(id).is_variable()
                && coherent.contains(&reflect::without_arrays(module, reflect::data_type(module, id)))
        };
        if is_any
            || module.decorations(id).any(|(decoration, _)| asks(decoration))
            || module.member_decorations(id).any(|(_, decoration, _)| asks(decoration))
            || holds_one()
        {
            coherent.insert(id);
        }
    }
    coherent
}

/// Makes regions of the workgroup variables that can't be plain WGSL variables.
pub fn of_workgroup(prepared: &Prepared, has_narrow_types: bool, names: &mut Names) -> Vec<Region> {
    let module = &prepared.module;
    let has_pointers = module
        .declared_capabilities()
        .any(|capability| matches!(capability, Capability::VariablePointers | Capability::UntypedPointersKHR));
    let mut regions: Vec<Region> = Vec::new();
    let mut aliased = None;
    for variable in prepared.entry.shared.iter().filter(|variable| variable.usage.used) {
        // Workgroup variables that are blocks all lie over one another.
        let is_block = prepared.is_block(reflect::data_type(module, variable.id));
        if !(is_block || has_pointers || variable.usage.atomic) {
            continue;
        }
        let at = if is_block { *aliased.get_or_insert(regions.len()) } else { regions.len() };
        if at == regions.len() {
            let name = names.fresh(if variable.name.is_empty() { "workgroup_memory" } else { &variable.name });
            let usage = Usage { written: true, atomic: has_narrow_types, ..variable.usage };
            let storage = StorageClass::Workgroup;
            regions.push(Region {
                array: name.clone(),
                name,
                storage,
                usage,
                bytes: 4,
                variables: Vec::new(),
                start: 0,
            });
        }
        let region = &mut regions[at];
        region.variables.push(variable.id);
        region.usage = region.usage.union(variable.usage);
        region.bytes = region.bytes.max(variable.layout.size);
    }
    regions
}

pub fn array_of_words(atomic: bool) -> &'static str {
    if atomic { "atomic<u32>" } else { "u32" }
}

impl Region {
    pub fn of_table(name: String, variables: Vec<Id>, array: String, start: u32, bytes: u32) -> Region {
        let usage = Usage { used: true, read: true, ..Usage::default() };
        Region { name, storage: StorageClass::Private, usage, bytes, variables, array, start }
    }

    /// The word with the index `at`, and the test of whether the region has it.
    pub fn word(&self) -> (String, String) {
        let index = if self.start == 0 { "at".into() } else { format!("{}u + at", self.start) };
        (format!("{}[{index}]", self.array), format!("at < {}u", self.bytes.div_ceil(4)))
    }
}

/// The signature of a function that each region has its own version of.
pub struct Accessor<'a> {
    /// Tells it from the region's other accessors.
    pub key: String,
    /// What follows the region's name in its own.
    pub name: &'a str,
    /// As WGSL writes them.
    pub parameters: &'a str,
    pub result: Option<&'a str>,
    /// Whether a region can have it. With variable pointers, not every candidate can.
    pub applies: fn(Usage) -> bool,
}

impl<'a> Accessor<'a> {
    pub fn reading(name: &'a str, parameters: &'a str, result: &'a str) -> Accessor<'a> {
        Accessor { key: name.into(), name, parameters, result: Some(result), applies: |usage| usage.used }
    }

    pub fn writing(name: &'a str, parameters: &'a str) -> Accessor<'a> {
        Accessor { key: name.into(), name, parameters, result: None, applies: |usage| usage.written }
    }
}

/// A region that may be known only at run time.
#[derive(Clone, Debug)]
pub struct Choice {
    pub candidates: Candidates,
    pub number: Expression,
}

impl Choice {
    pub fn only(region: usize) -> Choice {
        Choice { candidates: Rc::new([region]), number: Expression::u32(number(region)) }
    }
}

impl Translator<'_> {
    /// Calls an accessor of the chosen region. `body` gives its statements for one region, a line each.
    pub fn access(
        &mut self,
        choice: &Choice,
        accessor: &Accessor,
        arguments: &[Expression],
        body: &dyn Fn(&mut Self, usize) -> Outcome<String>,
    ) -> Outcome<Expression> {
        let Accessor { key, name, parameters, result, applies } = accessor;
        let arrow = result.map_or(String::new(), |ty| format!(" -> {ty}"));
        let of_region = |this: &mut Self, region: usize| {
            this.helper(format!("{key} of {region}"), &format!("{}_{name}", this.regions[region].name), |this| {
                Ok(format!("({parameters}){arrow} {}", braces(&body(this, region)?)))
            })
        };
        let is_possible = |region: usize| choice.number.value.is_none_or(|known| known == number(region));
        let candidates = choice.candidates.iter().copied();
        let candidates: Vec<usize> =
            candidates.filter(|&region| is_possible(region) && applies(self.regions[region].usage)).collect();
        if let [only] = candidates[..] {
            return Ok(Expression::call(&of_region(self, only)?, arguments));
        }
        let dispatcher = self.helper(format!("{key} of {candidates:?}"), &format!("any_{name}"), |this| {
            let passed: Vec<&str> =
                parameters.split(", ").filter_map(|parameter| Some(parameter.split_once(':')?.0)).collect();

            let give = if result.is_some() { "outcome = " } else { "" };
            let mut cases = Vec::new();
            for &region in &candidates {
                cases.push(format!(
                    "    case {}u {{ {give}{}({}); }}\n",
                    number(region),
                    of_region(this, region)?,
                    passed.join(", ")
                ));
            }
            let switch = switch_on_region(&cases);
            let body = result.map_or(switch.clone(), |ty| format!("var outcome: {ty};\n{switch}\nreturn outcome;"));
            let comma = if parameters.is_empty() { "" } else { ", " };
            Ok(format!("(region: u32{comma}{parameters}){arrow} {}", braces(&body)))
        })?;
        Ok(Expression::call(&dispatcher, &[std::slice::from_ref(&choice.number), arguments].concat()))
    }

    pub fn load_word(&mut self, choice: &Choice, at: Expression) -> Outcome<Expression> {
        self.access(choice, &Accessor::reading("load", "at: u32", "u32"), &[at], &|this, region| {
            let (region, (word, is_inside)) = (&this.regions[region], this.regions[region].word());
            let word = if region.usage.atomic { format!("atomicLoad(&{word})") } else { word };
            Ok(format!("return select(0u, {word}, {is_inside});"))
        })
    }

    pub fn store_word(&mut self, choice: &Choice, at: Expression, value: Expression) -> Outcome<Expression> {
        self.access(choice, &Accessor::writing("store", "at: u32, value: u32"), &[at, value], &|this, region| {
            let (region, (word, is_inside)) = (&this.regions[region], this.regions[region].word());
            let store =
                if region.usage.atomic { format!("atomicStore(&{word}, value)") } else { format!("{word} = value") };
            Ok(format!("if {is_inside} {{ {store}; }}"))
        })
    }

    /// Stores element `index` of a region that is taken as an array of 8- or 16-bit numbers.
    pub fn store_part(
        &mut self,
        region: usize,
        bits: u32,
        index: Expression,
        value: Expression,
    ) -> Outcome<Expression> {
        let (name, per_word) = (format!("store_{bits}_bits"), 32 / bits);
        self.access(
            &Choice::only(region),
            &Accessor::writing(&name, "each: u32, value: u32"),
            &[index, value],
            &|this, region| {
                let (word, is_inside) = this.regions[region].word();
                Ok(format!(
                    "let at = each / {per_word}u;\n\
                 let shift_by = each % {per_word}u * {bits}u;\n\
                 if {is_inside} {{\n    \
                     atomicAnd(&{word}, ~({mask:#x}u << shift_by));\n    \
                     atomicOr(&{word}, value << shift_by);\n\
                 }}",
                    mask = (1u32 << bits) - 1
                ))
            },
        )
    }
}

/// A function's body: on the line of its signature if it is one short statement.
pub fn braces(lines: &str) -> String {
    if lines.len() < 72 && !lines.contains('\n') {
        return format!("{{ {lines} }}");
    }
    format!("{{\n{}}}", lines.lines().map(|line| format!("    {line}\n")).collect::<String>())
}

/// Drivers nest a switch's cases, and lavapipe goes wrong past a depth of 80, so many cases make several switches.
pub fn switch_on_region(cases: &[String]) -> String {
    let switches = cases.chunks(32).map(|cases| format!("switch region {{\n{}    default {{}}\n}}", cases.concat()));
    switches.collect::<Vec<_>>().join("\n")
}
