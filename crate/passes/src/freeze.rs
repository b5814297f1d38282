//! Fixes specialization constants.

use std::collections::BTreeMap;

use spvlab_ir::eval;
use spvlab_ir::finding::Finding;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::Decoration;
use spvlab_ir::ir::{Id, Module, Operands, Scalar};
use spvlab_ir::reflect;
use spvlab_ir::text::tokens::scalar_bits;

/// Turns each specialization constant into a plain one with its default, and folds those computed from it.
/// Fails if an array's length or a side of the workgroup then is less than 1.
pub fn freeze_spec_constants(module: &mut Module) -> Result<(), Finding> {
    eval::specialize(module, &BTreeMap::new())?;
    let is_empty = |entry: &&reflect::EntryPoint| entry.workgroup_size.is_some_and(|size| size.contains(&0));
    let message = "with these specialization constants a side of the workgroup is 0, and it must be at least 1";
    reflect::reflect(module)
        .entry_points
        .iter()
        .find(is_empty)
        .map_or(Ok(()), |entry| Err(Finding::new(entry.op, message)))
}

/// Sets the default of the constants that have this `SpecId` to a value as IR text writes it: `32`, `0.5` or `true`.
pub fn set_spec_default(module: &mut Module, spec_id: u32, value: &str) -> Result<(), Finding> {
    let has_it = |&id: &Id| module.decoration_value(id, Decoration::SpecId) == Some(spec_id);
    let constants = module.declarations.iter().copied().filter(has_it);
    let constants: Vec<(Id, Scalar)> = constants.filter_map(|id| Some((id, module.scalar_value(id)?.0))).collect();
    if constants.is_empty() {
        return Err(Finding::new(Id::NONE, format!("no specialization constant has SpecId {spec_id}")));
    }
    for (id, scalar) in constants {
        let mut operands = Operands::new();
        let opcode = match (scalar, value) {
            (Scalar::Bool, "true" | "1") => Opcode::SpecConstantTrue,
            (Scalar::Bool, "false" | "0") => Opcode::SpecConstantFalse,
            (Scalar::Bool, _) => return Err(Finding::new(id, format!("SpecId {spec_id} takes `true` or `false`"))),
            _ => {
                let bits =
                    scalar_bits(scalar, value).map_err(|why| Finding::new(id, format!("SpecId {spec_id}: {why}")))?;
                operands.number(scalar.literal_bits(bits), scalar.width());
                Opcode::SpecConstant
            }
        };
        module.define(id, opcode, module.type_of(id), &operands);
    }
    Ok(())
}
