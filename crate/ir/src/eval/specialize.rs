//! Gives specialization constants their values, as a driver does when it makes a pipeline.

use std::collections::BTreeMap;

use super::fold::{Folder, is_fixed};
use crate::finding::Finding;
use crate::grammar::Opcode;
use crate::grammar::spv::Decoration;
use crate::ir::{Id, Module, Scalar, Type};

/// Turns the specialization constants of a verified module into plain ones. Each keeps its id and its name.
///
/// `values` has bits by SpecId; a constant that it leaves out keeps its default. A division by zero becomes an
/// `OpUndef`, since an `OpSelect` may guard it. Only what is computed from an address stays an `OpSpecConstantOp`.
pub fn specialize(module: &mut Module, values: &BTreeMap<u32, u64>) -> Result<(), Finding> {
    for id in module.declarations.clone() {
        match module.opcode(id) {
            Opcode::SpecConstant | Opcode::SpecConstantTrue | Opcode::SpecConstantFalse => {
                let Some((scalar, default)) = module.scalar_value(id) else { continue };
                let given = module.decoration_value(id, Decoration::SpecId).and_then(|spec_id| values.get(&spec_id));
                let constant = module.scalar_constant(scalar, given.copied().unwrap_or(default));
                module.retain_annotations(id, |module, annotation| {
                    !module.opcode(annotation).is_decoration() || module.words(annotation)[1] != Decoration::SpecId
                });
                redefine(module, id, module.opcode(constant), constant);
            }
            Opcode::SpecConstantComposite if has_fixed_parts(module, id) => {
                redefine(module, id, Opcode::ConstantComposite, id)
            }
            Opcode::SpecConstantCompositeReplicateEXT if has_fixed_parts(module, id) => {
                redefine(module, id, Opcode::ConstantCompositeReplicateEXT, id);
            }
            Opcode::SpecConstantOp => {
                if let Some(constant) = (Folder { module, is_undefined: false }).fold(id) {
                    redefine(module, id, module.opcode(constant), constant);
                }
            }
            Opcode::TypeArray => check_length(module, id)?,
            _ => {}
        }
    }
    module.forget_interned();
    module.order_declarations();
    Ok(())
}

fn has_fixed_parts(module: &Module, composite: Id) -> bool {
    module.uses(composite).all(|part| is_fixed(module, part))
}

fn redefine(module: &mut Module, id: Id, opcode: Opcode, operands_like: Id) {
    module.define(id, opcode, module.type_of(id), &module.copy_operands(operands_like));
}

fn check_length(module: &Module, array: Id) -> Result<(), Finding> {
    let Type::Array { length, .. } = module.ty(array) else { return Ok(()) };
    let problem = match module.scalar_value(length) {
        Some((_, 0)) => "0".into(),
        Some((scalar @ Scalar::Int { signed: true, .. }, bits)) if scalar.sign_extend(bits) < 0 => {
            scalar.sign_extend(bits).to_string()
        }
        None if module.opcode(length) == Opcode::Undef => "undefined".into(),
        _ => return Ok(()),
    };
    let message =
        format!("with these specialization constants an array's length is {problem}, and it must be at least 1");
    Err(Finding::new(length, message).related_to(array, "the array"))
}
