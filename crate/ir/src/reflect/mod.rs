//! A module as its host sees it: entry points, what they bind, and how the bytes are laid out.
//!
//! Reflection holds for broken modules too. A size that is a specialization constant takes its default; for one that
//! is computed from such constants, reflect the module after [`crate::eval::specialize`].

mod layout;
mod layouts;
mod resources;
mod scalar;
mod usage;

use foldhash::HashMap;
use serde::Serialize;

pub use layout::{Layout, Member, Shape, matrix_steps};
pub use layouts::Layouts;
pub use resources::{ImageType, Resource, ResourceKind};
pub use scalar::ScalarType;
pub use usage::{Usage, Usages};

use crate::grammar::spv::{
    BuiltIn, Decoration, ExecutionMode, ExecutionModel, FunctionParameterAttribute, MemoryModel, StorageClass,
};
use crate::grammar::{Kind, Opcode};
use crate::ir::{Id, Module, Type};
use crate::sort::{pair, sort_by_number};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Reflection {
    pub entry_points: Vec<EntryPoint>,
    pub spec_constants: Vec<SpecConstant>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EntryPoint {
    /// The `OpEntryPoint`.
    #[serde(skip)]
    pub op: Id,
    #[serde(skip)]
    pub function: Id,
    pub name: String,
    /// The execution model, by SPIR-V's name.
    pub model: &'static str,
    /// Whether it is a compute shader or an OpenCL kernel.
    pub is_compute: bool,
    pub workgroup_size: Option<[u32; 3]>,
    /// Descriptors in order of set and binding, then push constants; or a kernel's parameters. The only entry point
    /// of a module also has those that it doesn't use.
    pub resources: Vec<Resource>,
    pub inputs: Vec<Variable>,
    pub outputs: Vec<Variable>,
    /// The workgroup memory that it uses.
    pub shared: Vec<Variable>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Variable {
    #[serde(skip)]
    pub id: Id,
    pub name: String,
    pub location: Option<u32>,
    pub component: Option<u32>,
    pub built_in: Option<&'static str>,
    pub layout: Layout,
    pub usage: Usage,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SpecConstant {
    #[serde(skip)]
    pub id: Id,
    pub spec_id: u32,
    pub name: String,
    pub scalar: ScalarType,
    /// The bits of the default.
    #[serde(skip)]
    pub bits: u64,
    /// The default as text, since JavaScript's numbers can't hold every one.
    pub default: String,
}

pub fn reflect(module: &Module) -> Reflection {
    let mut reflector = Reflector::new(module);
    let entry_points = entry_point_ops(module).map(|op| reflector.entry_point(op)).collect();
    Reflection { entry_points, spec_constants: spec_constants(module) }
}

/// The `OpEntryPoint`s.
pub fn entry_point_ops(module: &Module) -> impl Iterator<Item = Id> {
    module.entry_points.iter().copied().filter(|&op| module.opcode(op) == Opcode::EntryPoint)
}

/// Whether an `OpEntryPoint` is of a compute shader or an OpenCL kernel.
pub fn is_compute(module: &Module, op: Id) -> bool {
    matches!(module.words(op)[0], ExecutionModel::GLCompute | ExecutionModel::Kernel)
}

/// Reflects one `OpEntryPoint` alone.
pub fn entry_point(module: &Module, op: Id) -> EntryPoint {
    Reflector::new(module).entry_point(op)
}

pub fn spec_constants(module: &Module) -> Vec<SpecConstant> {
    let describe = |&id: &Id| {
        let spec_id = module.decoration_value(id, Decoration::SpecId)?;
        let (scalar, bits) = module.scalar_value(id)?;
        let scalar = ScalarType::of(scalar)?;
        Some(SpecConstant { id, spec_id, name: name_of(module, id), scalar, bits, default: scalar.text(bits) })
    };
    let mut all: Vec<SpecConstant> = module.declarations.iter().filter_map(describe).collect();
    sort_by_number(&mut all, |constant| constant.spec_id.into());
    all
}

/// The type of what a variable holds, or [`Id::NONE`] if it is untyped and doesn't say.
pub fn data_type(module: &Module, variable: Id) -> Id {
    match module.opcode(variable) {
        Opcode::UntypedVariableKHR => module.uses(variable).next().unwrap_or(Id::NONE),
        _ => module.pointer(module.type_of(variable)).map_or(Id::NONE, |(_, pointee)| pointee),
    }
}

/// What is left of a type without the arrays around it. The module must be verified.
pub fn without_arrays(module: &Module, mut ty: Id) -> Id {
    while let Type::Array { element, .. } | Type::RuntimeArray { element } = module.ty(ty) {
        ty = element;
    }
    ty
}

/// Whether a pointer parameter gets a copy of what it points to.
pub fn is_by_value(module: &Module, parameter: Id) -> bool {
    module.decorations(parameter).any(|it| it == (Decoration::FuncParamAttr, &[FunctionParameterAttribute::ByVal]))
}

fn name_of(module: &Module, id: Id) -> String {
    String::from_utf8_lossy(module.name(id).unwrap_or_default()).into()
}

fn is_bound(module: &Module, id: Id) -> bool {
    module.decoration(id, Decoration::Binding).is_some()
        || module.opcode(id).is_variable() && module.words(id)[0] == StorageClass::PushConstant
}

fn is_opencl(module: &Module) -> bool {
    module.models().is_some_and(|(_, memory)| memory == MemoryModel::OpenCL)
}

struct Reflector<'m> {
    module: &'m Module,
    usages: Usages<'m>,
    layouts: Layouts,
    /// Each function's first execution mode that gives a workgroup size.
    size_modes: HashMap<Id, Id>,
    /// The constant decorated as the `WorkgroupSize` built-in, which overrides every execution mode.
    size_constant: Option<Id>,
}

impl<'m> Reflector<'m> {
    fn new(module: &'m Module) -> Reflector<'m> {
        let size_constant = module.declarations.iter().copied().find(|&id| {
            module.decoration_value(id, Decoration::BuiltIn) == Some(BuiltIn::WorkgroupSize)
                && module.opcode(id).is_constant()
        });
        let gives_size =
            |&&mode: &&Id| matches!(module.words(mode)[1], ExecutionMode::LocalSize | ExecutionMode::LocalSizeId);
        let size_modes =
            module.execution_modes.iter().rev().filter(gives_size).map(|&mode| (module.ids(mode)[0], mode)).collect();
        Reflector { module, usages: Usages::new(module), layouts: Layouts::new(module), size_modes, size_constant }
    }

    fn entry_point(&mut self, op: Id) -> EntryPoint {
        let module = self.module;
        let (model, function) = (module.words(op)[0], module.ids(op)[1]);
        let (name, interface) = module.string_at(op, 2);
        self.usages.analyse(function);

        let mut variables = [&module.ids(op)[interface..], self.usages.used()].concat();
        if module.entry_points.len() == 1 {
            variables.extend(module.declarations.iter().filter(|&&id| is_bound(module, id)));
        }
        variables.retain(|&id| module.opcode(id).is_variable());
        sort_by_number(&mut variables, |&id| pair(module.position(id), id.0));
        variables.dedup();
        let in_storage = |storage| {
            let chosen = variables.iter().filter(|&&id| module.words(id)[0] == storage);
            chosen.map(|&id| self.variable(id)).collect()
        };
        EntryPoint {
            op,
            function,
            name: String::from_utf8_lossy(name).into(),
            model: Kind::ExecutionModel.name_of(model),
            is_compute: is_compute(module, op),
            workgroup_size: self.workgroup_size(function),
            resources: self.resources(function, &variables),
            inputs: in_storage(StorageClass::Input),
            outputs: in_storage(StorageClass::Output),
            shared: in_storage(StorageClass::Workgroup),
        }
    }

    fn resources(&self, function: Id, variables: &[Id]) -> Vec<Resource> {
        let module = self.module;
        let mut all: Vec<Resource> =
            variables.iter().filter_map(|&id| Resource::of_variable(module, &self.layouts, id)).collect();
        let number = |resource: &Resource, decoration| module.decoration_value(resource.id, decoration);
        // Each sort keeps the order of those before it among equals.
        sort_by_number(&mut all, |it| number(it, Decoration::Binding).map_or(0, |binding| 1 + u64::from(binding)));
        sort_by_number(&mut all, |it| {
            pair((it.key == "push").into(), number(it, Decoration::DescriptorSet).unwrap_or(0))
        });
        let parameters = self.usages.function(function).map_or(&[][..], |function| &function.parameters);
        all.extend(
            parameters.iter().enumerate().map(|(index, &id)| Resource::of_parameter(module, &self.layouts, id, index)),
        );
        for resource in &mut all {
            resource.usage = self.usages.of(resource.id);
            if resource.kind == ResourceKind::Value && module.opcode(resource.id) == Opcode::FunctionParameter {
                resource.usage = Usage { used: true, read: true, ..Usage::default() };
            }
        }
        all
    }

    fn variable(&self, id: Id) -> Variable {
        let number = |decoration| self.module.decoration_value(id, decoration);
        Variable {
            id,
            name: name_of(self.module, id),
            location: number(Decoration::Location),
            component: number(Decoration::Component),
            built_in: number(Decoration::BuiltIn).map(|built_in| Kind::BuiltIn.name_of(built_in)),
            layout: self.layouts.of(self.module, data_type(self.module, id)),
            usage: self.usages.of(id),
        }
    }

    fn workgroup_size(&self, function: Id) -> Option<[u32; 3]> {
        let module = self.module;
        let values = |ids: &[Id]| {
            // A replicated composite has one operand for all three.
            let value = |axis: usize| Some(module.scalar_value(*ids.get(axis).or(ids.first())?)?.1 as u32);
            Some([value(0)?, value(1)?, value(2)?])
        };
        if let Some(constant) = self.size_constant {
            return values(&module.uses(constant).collect::<Vec<_>>());
        }
        let mode = *self.size_modes.get(&function)?;
        match module.words(mode)[1..] {
            [ExecutionMode::LocalSize, x, y, z] => Some([x, y, z]),
            _ => values(&module.ids(mode)[2..]),
        }
    }
}
