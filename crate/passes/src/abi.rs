//! MLIR's ABI attributes, which say how a function is to become an entry point.

use spvlab_ir::diagnostic::Requirement;
use spvlab_ir::finding::Finding;
use spvlab_ir::grammar::spv::{Capability, Decoration, ExecutionMode, ExecutionModel, MemoryModel, StorageClass};
use spvlab_ir::grammar::{Kind, Opcode};
use spvlab_ir::ir::{Function, Id, Module, Operands, Type};
use spvlab_ir::reflect::without_arrays;
use spvlab_ir::text::tokens::{Cursor, Outcome};

use crate::attributes::{read_attribute, read_enumerant, read_list, read_u32, remove_attribute, set_attribute};
use crate::rewrite::{body_ops, sweep, variable};
use crate::{Target, decorate_layout, interface, vce};

pub(crate) const ENTRY_POINT_ABI: &str = "spirv.entry_point_abi";
pub(crate) const INTERFACE_VAR_ABI: &str = "spirv.interface_var_abi";

/// `spirv.entry_point_abi`: marks a function as a compute entry point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EntryPointAbi {
    /// A shader must have one. An OpenCL kernel may leave it to the host.
    pub workgroup_size: Option<[u32; 3]>,
    /// Becomes an execution mode if the target has the `SubgroupDispatch` capability.
    pub subgroup_size: Option<u32>,
    /// The width of the floats that keep signed zeros, infinities and NaNs, if the target can promise that.
    pub target_width: Option<u32>,
}

impl EntryPointAbi {
    /// Sets the attribute on a function.
    pub fn attach(&self, module: &mut Module, function: Id) {
        let parts = [
            self.workgroup_size.map(|size| format!("workgroup_size = {size:?}")),
            self.subgroup_size.map(|size| format!("subgroup_size = {size}")),
            self.target_width.map(|width| format!("target_width = {width}")),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        set_attribute(module, function, ENTRY_POINT_ABI, &format!("#{ENTRY_POINT_ABI}<{}>", parts.join(", ")));
    }

    pub(crate) fn read(lex: &mut Cursor) -> Outcome<EntryPointAbi> {
        let mut abi = EntryPointAbi::default();
        lex.expect_text("#spirv.entry_point_abi<")?;
        read_list(lex, b'>', |lex| {
            if lex.eat_text("workgroup_size") {
                abi.workgroup_size = Some(lex.expect_text("= [").and_then(|()| read_size(lex, b']'))?);
            } else if lex.eat_text("subgroup_size") {
                abi.subgroup_size = Some(lex.expect(b'=').and_then(|()| read_u32(lex))?);
            } else if lex.eat_text("target_width") {
                abi.target_width = Some(lex.expect(b'=').and_then(|()| read_u32(lex))?);
            } else {
                return Err(lex.unexpected("`workgroup_size`, `subgroup_size` or `target_width`"));
            }
            Ok(())
        })?;
        Ok(abi)
    }
}

/// The three sizes of a workgroup, then `close`.
pub(crate) fn read_size(lex: &mut Cursor, close: u8) -> Outcome<[u32; 3]> {
    let (start, sizes) = (lex.at, read_list(lex, close, read_u32)?);
    let size = <[u32; 3]>::try_from(sizes).ok().filter(|size| !size.contains(&0));
    size.ok_or_else(|| spvlab_ir::text::tokens::error(lex.since(start), "a workgroup has three sizes, each at least 1"))
}

/// `spirv.interface_var_abi`: where the host binds a parameter of an entry point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InterfaceVarAbi {
    /// The descriptor set.
    pub set: u32,
    /// The binding within the set.
    pub binding: u32,
    /// The storage class of a parameter that is no pointer. The default is `StorageBuffer`.
    pub storage: Option<u32>,
}

impl InterfaceVarAbi {
    /// Sets the attribute on a parameter.
    pub fn attach(&self, module: &mut Module, parameter: Id) {
        let storage =
            self.storage.map(|storage| format!(", {}", Kind::StorageClass.name_of(storage))).unwrap_or_default();
        let text = format!("#{INTERFACE_VAR_ABI}<({}, {}){storage}>", self.set, self.binding);
        set_attribute(module, parameter, INTERFACE_VAR_ABI, &text);
    }

    pub(crate) fn read(lex: &mut Cursor) -> Outcome<InterfaceVarAbi> {
        let set = lex.expect_text("#spirv.interface_var_abi<(").and_then(|()| read_u32(lex))?;
        let binding = lex.expect(b',').and_then(|()| read_u32(lex))?;
        lex.expect(b')')?;
        let storage = lex.eat(b',').then(|| read_enumerant(lex, Kind::StorageClass)).transpose()?;
        lex.expect(b'>').map(|()| InterfaceVarAbi { set, binding, storage })
    }
}

/// Makes an entry point, with its execution modes, of each function that has an [`EntryPointAbi`]. Its parameters
/// that have an [`InterfaceVarAbi`] become global variables; a value is wrapped in a block and loaded first thing.
pub fn lower_abi_attrs(module: &mut Module) -> Result<(), Finding> {
    let (target, mut has_changed) = (Target::of(module)?, false);
    let calls = module.functions.iter().flat_map(body_ops).filter(|&op| module.opcode(op) == Opcode::FunctionCall);
    if let Some(call) = calls.into_iter().find(|&call| module.attribute(module.ids(call)[0], ENTRY_POINT_ABI).is_some())
    {
        return Err(Finding::new(
            call,
            "this calls a function that is to be an entry point, and those cannot be called",
        ));
    }
    for index in 0..module.functions.len() {
        let Some(abi) = read_attribute(module, module.functions[index].id, ENTRY_POINT_ABI, EntryPointAbi::read)?
        else {
            continue;
        };
        let mut function = std::mem::take(&mut module.functions[index]);
        let outcome = lower_function(module, &mut function, abi, target.as_ref());
        (module.functions[index], has_changed) = (function, true);
        outcome?;
    }
    if has_changed {
        decorate_layout(module)?;
        interface::complete(module);
        sweep::tidy(module);
        vce::declare_missing(module)?;
    }
    Ok(())
}

fn lower_function(
    module: &mut Module,
    function: &mut Function,
    abi: EntryPointAbi,
    target: Option<&Target>,
) -> Result<(), Finding> {
    let (id, is_kernel) = (function.id, module.models().is_some_and(|(_, model)| model == MemoryModel::OpenCL));
    let refusal = match module.ty(module.type_of(id)) {
        _ if function.blocks.is_empty() => Some("an entry point must have a body"),
        _ if !is_kernel && abi.workgroup_size.is_none() => {
            Some("a shader's `spirv.entry_point_abi` needs a `workgroup_size`")
        }
        ty => (ty != Type::Void).then_some("an entry point cannot return a value"),
    };
    refusal.map_or(Ok(()), |why| Err(Finding::new(id, why)))?;
    let name = module.name(id).map_or_else(|| format!("kernel{}", module.entry_points.len()).into(), <[u8]>::to_vec);

    let mut prologue = Vec::new();
    for (index, parameter) in std::mem::take(&mut function.parameters).into_iter().enumerate() {
        match read_attribute(module, parameter, INTERFACE_VAR_ABI, InterfaceVarAbi::read)? {
            Some(abi) => {
                let variable = lower_parameter(module, parameter, abi, &mut prologue);
                if module.name(variable).is_none() {
                    module.set_name(variable, &[&name, format!("_arg_{index}").as_bytes()].concat());
                }
            }
            None if is_kernel => function.parameters.push(parameter),
            None => {
                return Err(Finding::new(
                    parameter,
                    "a shader's parameter needs a `spirv.interface_var_abi` to say where it is bound",
                ));
            }
        }
    }
    let entry = &mut function.blocks[0].ops;
    let after_variables = entry.iter().rposition(|&op| module.opcode(op).is_variable()).map_or(0, |last| last + 1);
    entry.insert_many(after_variables, prologue);
    let parameters: Vec<Id> = function.parameters.iter().map(|&parameter| module.type_of(parameter)).collect();
    let Id(ty) = module.function_type(module.type_of(id), parameters);
    module.set_word(id, 1, ty);
    remove_attribute(module, id, ENTRY_POINT_ABI);

    let model = if is_kernel { ExecutionModel::Kernel } else { ExecutionModel::GLCompute };
    let entry_point = module.add(
        Opcode::EntryPoint,
        Id::NONE,
        Operands::new().push(Kind::ExecutionModel, model).id(id).string(&name),
    );
    module.set_position(entry_point, module.position(id));
    module.entry_points.push(entry_point);
    add_modes(module, id, abi, target);
    Ok(())
}

fn add_modes(module: &mut Module, function: Id, abi: EntryPointAbi, target: Option<&Target>) {
    let if_target_has = |capability, value: Option<u32>| {
        value
            .filter(|_| target.is_some_and(|target| target.allows(Requirement::Capability(capability))))
            .map(|value| vec![value])
    };
    for (mode, values) in [
        (ExecutionMode::LocalSize, abi.workgroup_size.map(Vec::from)),
        (ExecutionMode::SubgroupSize, if_target_has(Capability::SubgroupDispatch, abi.subgroup_size)),
        (
            ExecutionMode::SignedZeroInfNanPreserve,
            if_target_has(Capability::SignedZeroInfNanPreserve, abi.target_width),
        ),
    ] {
        let Some(values) = values else { continue };
        let mut operands = Operands::of_ids([function]);
        operands.push(Kind::ExecutionMode, mode);
        values.into_iter().for_each(|value| _ = operands.literal(value));
        let op = module.add(Opcode::ExecutionMode, Id::NONE, &operands);
        module.set_position(op, module.position(function));
        module.execution_modes.push(op);
    }
}

/// Redefines a parameter as a global variable, or as what `prologue` reads from one. Returns the variable.
fn lower_parameter(module: &mut Module, parameter: Id, abi: InterfaceVarAbi, prologue: &mut Vec<Id>) -> Id {
    remove_attribute(module, parameter, INTERFACE_VAR_ABI);
    let ty = module.type_of(parameter);
    let pointer = module.pointer(ty).filter(|&(storage, _)| storage != StorageClass::PhysicalStorageBuffer);
    let (storage, held) = pointer.unwrap_or((abi.storage.unwrap_or(StorageClass::StorageBuffer), ty));
    let is_block = module.opcode(held) == Opcode::TypeStruct
        || module.decoration(without_arrays(module, held), Decoration::Block).is_some();
    let global = if pointer.is_some() && (is_block || storage == StorageClass::UniformConstant) {
        module.define(parameter, Opcode::Variable, ty, Operands::new().push(Kind::StorageClass, storage));
        parameter
    } else {
        let block = module.intern(Opcode::TypeStruct, Id::NONE, &Operands::of_ids([held]));
        let global = variable(module, storage, block);
        [block, global].into_iter().for_each(|id| module.set_position(id, module.position(parameter)));
        let name = module.name(parameter).map(|name| [name, b"_block"].concat());
        name.map(|name| module.set_name(global, &name));
        let chain = Operands::of_ids([global, module.u32_constant(0)]);
        if pointer.is_some() {
            module.define(parameter, Opcode::AccessChain, ty, &chain);
        } else {
            let member = module.pointer_type(storage, ty);
            prologue.push(module.add(Opcode::AccessChain, member, &chain));
            module.define(parameter, Opcode::Load, ty, &Operands::of_ids(prologue.last().copied()));
        }
        prologue.push(parameter);
        global
    };
    if storage != StorageClass::PushConstant {
        module.decorate(global, None, Decoration::DescriptorSet, &[abi.set]);
        module.decorate(global, None, Decoration::Binding, &[abi.binding]);
    }
    module.declarations.push(global);
    global
}
