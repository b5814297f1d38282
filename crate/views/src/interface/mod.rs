//! A module as its host sees it, as tables: what an entry point binds, takes and gives.

mod bytes;
mod size;

use foldhash::HashMap;
use serde::Serialize;
use spvlab_ir::finding::Names;
use spvlab_ir::grammar::spv::{Decoration, StorageClass};
use spvlab_ir::grammar::{Kind, Opcode};
use spvlab_ir::ir::{Id, Type};
use spvlab_ir::reflect::{self, Resource, ResourceKind, Shape, Usage, Variable};

use crate::subject::{Subject, lossy, sorted};
pub use bytes::{ByteMap, ByteRow, Cell};
pub use size::{Share, Size, size};

#[derive(Debug, Serialize)]
pub struct EntryPoint {
    pub name: String,
    pub stage: &'static str,
    pub line: u32,
}

#[derive(Debug, Serialize)]
pub struct Interface {
    pub entry_points: Vec<EntryPoint>,
    /// The entry point that the rest is about.
    pub chosen: usize,
    /// Its workgroup size and execution modes.
    pub modes: Vec<String>,
    /// Those that are empty are left out.
    pub groups: Vec<Group>,
    /// One for each type of block, however many bindings share it.
    pub maps: Vec<ByteMap>,
}

#[derive(Debug, Serialize)]
pub struct Group {
    pub title: &'static str,
    pub items: Vec<Item>,
}

#[derive(Debug, Serialize)]
pub struct Item {
    /// How the host finds it: `set 0, binding 1`, `location 2`.
    pub slot: String,
    pub name: String,
    pub ty: String,
    pub notes: Vec<String>,
    pub line: u32,
    /// Which of the maps shows its bytes.
    pub map: Option<usize>,
}

/// The interface of one entry point, or of the first if there are not that many.
pub fn interface(subject: &Subject, wanted: usize) -> Interface {
    let module = subject.module;
    let ops: Vec<Id> = reflect::entry_point_ops(module).collect();
    let describe = |&op: &Id| EntryPoint {
        name: lossy(module.string_at(op, 2).0),
        stage: Kind::ExecutionModel.name_of(module.words(op)[0]),
        line: subject.line_of(op),
    };
    let chosen = if wanted < ops.len() { wanted } else { 0 };
    let (lister, mut modes, mut groups) =
        (Lister { subject, names: &subject.document.names() }, Vec::new(), Vec::new());
    let mut maps = Maps::default();
    if let Some(&op) = ops.get(chosen) {
        let entry = reflect::entry_point(module, op);
        modes.extend(entry.workgroup_size.map(|[x, y, z]| format!("Workgroup size {x} × {y} × {z}")));
        modes.extend(lister.modes(entry.function));
        let title = if entry.model == "Kernel" { "Arguments" } else { "Bindings" };
        groups.push(Group { title, items: entry.resources.iter().map(|it| lister.resource(it, &mut maps)).collect() });
        for (title, variables) in
            [("Inputs", entry.inputs), ("Outputs", entry.outputs), ("Workgroup memory", entry.shared)]
        {
            let order = variables.iter().map(|variable| variable.location.unwrap_or(u32::MAX)).zip(0..).collect();
            let items = sorted(order).into_iter().map(|(_, at)| lister.variable(&variables[at as usize])).collect();
            groups.push(Group { title, items });
        }
    }
    let constants = reflect::spec_constants(module).into_iter().map(|constant| {
        let notes = vec![format!("default {}", constant.default)];
        lister.item(constant.id, module.type_of(constant.id), format!("id {}", constant.spec_id), notes)
    });
    groups.push(Group { title: "Specialization constants", items: constants.collect() });
    groups.retain(|group| !group.items.is_empty());
    Interface { entry_points: ops.iter().map(describe).collect(), chosen, modes, groups, maps: maps.all }
}

fn access(usage: Usage) -> Option<&'static str> {
    Some(match usage {
        Usage { used: false, .. } => "unused",
        Usage { atomic: true, .. } => "atomic",
        Usage { read: true, written: true, .. } => "read and written",
        Usage { written: true, .. } => "written",
        Usage { read: true, .. } => "read",
        _ => return None,
    })
}

fn kind_name(resource: &Resource) -> &'static str {
    match resource.kind {
        ResourceKind::StorageBuffer => "storage buffer",
        ResourceKind::UniformBuffer => "uniform buffer",
        ResourceKind::PushConstants => "push constants",
        ResourceKind::Value => "value",
        ResourceKind::LocalMemory => "local memory",
        ResourceKind::Image if resource.image.is_some_and(|image| image.storage) => "storage image",
        ResourceKind::Image => "image",
        ResourceKind::Sampler => "sampler",
        ResourceKind::CombinedImageSampler => "image and sampler",
        ResourceKind::Other => "opaque",
    }
}

#[derive(Default)]
struct Maps {
    all: Vec<ByteMap>,
    /// By the type, and by whether it is laid out as an array.
    known: HashMap<(Id, bool), usize>,
}

struct Lister<'s> {
    subject: &'s Subject<'s>,
    names: &'s dyn Names,
}

impl Lister<'_> {
    fn modes(&self, function: Id) -> impl Iterator<Item = String> {
        let module = self.subject.module;
        module.execution_modes.iter().filter_map(move |&op| {
            let &[target, mode] = module.words(op).first_chunk()?;
            let mut text = Kind::ExecutionMode.name_of(mode).to_string();
            if target != function.0 || matches!(&*text, "LocalSize" | "LocalSizeId") {
                return None;
            }
            for (kind, word) in module.operands(op).skip(2) {
                text.extend([" ", &if kind.is_id() { self.names.of(Id(word), op) } else { word.to_string() }]);
            }
            Some(text)
        })
    }

    fn item(&self, id: Id, ty: Id, slot: String, notes: Vec<String>) -> Item {
        let ty = ty.some().map_or_else(|| "untyped".into(), |ty| self.names.of(ty, id));
        Item { slot, name: self.names.of(id, id), ty, notes, line: self.subject.line_of(id), map: None }
    }

    fn variable(&self, variable: &Variable) -> Item {
        let module = self.subject.module;
        let ty = reflect::data_type(module, variable.id);
        let is_built_in =
            |ty| module.member_decorations(ty).any(|(_, decoration, _)| decoration == Decoration::BuiltIn);
        let mut notes = Vec::new();
        let slot = match (variable.built_in, variable.location) {
            (_, Some(location)) => format!("location {location}"),
            (Some(built_in), _) => {
                notes.push(built_in.into());
                "built-in".into()
            }
            _ if is_built_in(ty) || module.part_type(ty, 0).is_some_and(is_built_in) => "built-in".into(),
            _ if module.words(variable.id)[0] == StorageClass::Workgroup => {
                format!("{} bytes", variable.layout.size)
            }
            _ => "block".into(),
        };
        notes.extend(variable.component.map(|component| format!("component {component}")));
        let flags = module.decorations(variable.id).filter(|(_, parameters)| parameters.is_empty());
        notes.extend(flags.map(|(decoration, _)| Kind::Decoration.name_of(decoration).into()));
        notes.extend((!variable.usage.used).then(|| "unused".into()));
        self.item(variable.id, ty, slot, notes)
    }

    fn resource(&self, resource: &Resource, maps: &mut Maps) -> Item {
        let (module, id) = (self.subject.module, resource.id);
        let ty = if module.opcode(id).is_variable() { reflect::data_type(module, id) } else { module.type_of(id) };
        let slot = match resource.key.split_once('.') {
            // A descriptor heap is reached with no binding.
            Some(_) if module.decoration(id, Decoration::Binding).is_none() => "no binding".into(),
            Some((set, binding)) => format!("set {set}, binding {binding}"),
            None => resource.key.replace("arg", "argument ").replace("location", "location "),
        };
        let mut notes = vec![kind_name(resource).to_string()];
        if let Some(image) = resource.image {
            let flags = [(image.arrayed, "arrayed"), (image.multisampled, "multisampled"), (image.depth, "depth")];
            let parts = [(true, image.dim), (image.format != "Unknown", image.format)].into_iter().chain(flags);
            notes.extend(parts.filter(|(is_set, _)| *is_set).map(|(_, name)| name.into()));
        }
        notes.extend(resource.count.map(|count| match count {
            0 => "unbounded array".into(),
            _ => format!("array of {count}"),
        }));
        notes.extend(access(resource.usage).map(String::from));
        let mut item = self.item(id, ty, slot, notes);
        let inner = if let Shape::Array { element, .. } = &resource.layout.shape { element } else { &resource.layout };
        if matches!(inner.shape, Shape::Struct { .. }) {
            let known = maps.known.entry((ty, matches!(resource.layout.shape, Shape::Array { .. })));
            item.map = Some(*known.or_insert_with(|| {
                maps.all.push(bytes::map(&resource.layout, &self.member_lines(ty)));
                maps.all.len() - 1
            }));
        }
        item
    }

    /// The line of each member of a block, or of the blocks in an array.
    fn member_lines(&self, ty: Id) -> Vec<u32> {
        let module = self.subject.module;
        let block = if module.opcode(ty) == Opcode::TypeStruct { ty } else { module.part_type(ty, 0).unwrap_or(ty) };
        let Type::Struct { members } = module.ty(block) else { return Vec::new() };
        let mut lines = vec![self.subject.line_of(block); members.len()];
        for op in module.annotations(block).filter(|&op| module.opcode(op).is_member_decoration()) {
            if let Some(line) = lines.get_mut(module.words(op)[1] as usize) {
                *line = self.subject.line_of(op);
            }
        }
        lines
    }
}
