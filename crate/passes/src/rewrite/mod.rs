//! What the passes share: facts about ops and blocks, and edits that keep a valid module valid.

pub mod blocks;
pub mod debug;
pub mod effects;
mod flow;
mod forwarding;
mod reconnect;
pub mod sweep;

pub use flow::{Flow, Nest, dominator_preorder};
pub use forwarding::Forwarding;
pub use reconnect::reconnect_values;

use spvlab_ir::grammar::spv::{AddressingModel, Capability, StorageClass};
use spvlab_ir::grammar::{Kind, Opcode};
use spvlab_ir::ir::{Function, Id, IdMap, Module, Operands, Type};
use spvlab_ir::verify::Features;

/// Lends out each function that has a body, so that it can change along with the module.
pub fn each_body(module: &mut Module, mut change: impl FnMut(&mut Module, &mut Function)) {
    for index in 0..module.functions.len() {
        if has_body(module, &module.functions[index]) {
            let mut function = std::mem::take(&mut module.functions[index]);
            change(module, &mut function);
            module.functions[index] = function;
        }
    }
}

pub fn has_body(module: &Module, function: &Function) -> bool {
    module.opcode(function.id) == Opcode::Function && !function.blocks.is_empty()
}

/// The ops in a function's blocks.
pub fn body_ops(function: &Function) -> impl Iterator<Item = Id> {
    function.blocks.iter().flat_map(|block| &block.ops).copied()
}

/// Whether a module must keep to structured control flow and explicit layout.
pub fn is_shader(module: &Module) -> bool {
    Features::declared(module).has_capability(Capability::Shader)
}

/// Makes an op that has the source line of `origin`, and its place in the input.
pub fn add_like(module: &mut Module, origin: Id, opcode: Opcode, ty: Id, operands: &Operands) -> Id {
    let id = module.add(opcode, ty, operands);
    module.set_line(id, module.line(origin));
    module.set_position(id, module.position(origin));
    id
}

/// A copy of an op with its name and decorations. It is in no list yet.
pub fn duplicate(module: &mut Module, op: Id) -> Id {
    let copy = add_like(module, op, module.opcode(op), module.type_of(op), &module.copy_operands(op));
    module.copy_annotations(op, copy);
    copy
}

pub fn undef(module: &mut Module, ty: Id) -> Id {
    module.intern(Opcode::Undef, ty, &Operands::new())
}

/// Makes a variable that is in no list yet.
pub fn variable(module: &mut Module, storage: u32, pointee: Id) -> Id {
    let pointer = module.pointer_type(storage, pointee);
    module.add(Opcode::Variable, pointer, Operands::new().push(Kind::StorageClass, storage))
}

/// The operands of a composite extraction or insertion.
pub fn indexed(ids: &[Id], indices: &[u32]) -> Operands {
    let mut operands = Operands::of_ids(ids.iter().copied());
    indices.iter().for_each(|&index| _ = operands.literal(index));
    operands
}

/// Gives a computed value the name of what it stands in for, unless it has its own.
pub fn pass_name(module: &mut Module, from: Id, to: Id) {
    let opcode = module.opcode(to);
    let is_shared = opcode.is_constant() || opcode.is_variable() || opcode == Opcode::Undef;
    if !is_shared && module.name(to).is_none() {
        copy_name(module, from, to);
    }
}

pub fn copy_name(module: &mut Module, from: Id, to: Id) {
    if let Some(name) = module.name(from).map(<[u8]>::to_vec) {
        module.set_name(to, &name);
    }
}

/// The types whose values may be block arguments, be stored in variables and be undefined: no handles.
pub struct PlainTypes(IdMap<bool>);

impl PlainTypes {
    pub fn new(module: &Module) -> PlainTypes {
        let has_addresses =
            matches!(module.models(), Some((AddressingModel::Physical32 | AddressingModel::Physical64, _)));
        let is_address = |storage| has_addresses || storage == StorageClass::PhysicalStorageBuffer;
        let mut plain = IdMap::new(module, false);
        for &id in &module.declarations {
            match module.ty(id) {
                _ if module.opcode(id) == Opcode::TypeForwardPointer => {
                    plain[module.ids(id)[0]] = is_address(module.words(id)[1]);
                }
                Type::Bool | Type::Int { .. } | Type::Float { .. } | Type::Vector { .. } | Type::Matrix { .. } => {
                    plain[id] = true;
                }
                Type::Array { element, .. } => plain[id] = plain[element],
                Type::Struct { members } => plain[id] = members.iter().all(|&member| plain[member]),
                Type::Pointer { storage, .. } => plain[id] = is_address(storage),
                _ => {}
            }
        }
        PlainTypes(plain)
    }

    pub fn contains(&self, module: &Module, ty: Id) -> bool {
        self.0.get(ty).copied().unwrap_or_else(|| module.scalar(module.lanes(ty).0).is_some())
    }
}
