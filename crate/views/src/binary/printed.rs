//! Finds the line at which each op of a module shows when it is printed, without parsing the text back.

use spvlab_ir::finding::Finding;
use spvlab_ir::ir::{Id, Module};
use spvlab_ir::text;

use super::Placement;
use crate::subject::Lines;

pub(super) fn placement(module: &Module) -> Result<Placement, Finding> {
    let printed = text::print(module)?;
    let starts = Lines::new(&printed.text);
    let repeats: Vec<(u32, Id)> = printed.places.iter().map(|&(op, offset)| (starts.number_at(offset), op)).collect();
    let mut lines = vec![0; module.op_count()];
    repeats.iter().rev().for_each(|&(line, op)| lines[op.index()] = line);

    let share = |lines: &mut [u32], line: u32, op: Id| {
        if op != Id::NONE && lines[op.index()] == 0 {
            lines[op.index()] = line;
        }
    };
    let header = printed.text.find("spirv.module").map_or(0, |offset| starts.number_at(offset as u32));
    for ops in [&module.capabilities, &module.extensions, &module.memory_model] {
        ops.iter().for_each(|&op| share(&mut lines, header, op));
    }
    // Parameters, block arguments and the entry's label stand on the line before them.
    for function in &module.functions {
        function.all_ops().fold(0, |previous, op| {
            share(&mut lines, previous, op);
            lines[op.index()]
        });
    }
    // Types, inline constants and annotations stand where they are first needed.
    let mut pending = Vec::new();
    for op in module.all_ops() {
        pending.extend((lines[op.index()] > 0).then_some(op));
        while let Some(user) = pending.pop() {
            let line = lines[user.index()];
            module.annotations(user).for_each(|annotation| share(&mut lines, line, annotation));
            for part in module.uses(user).chain([module.type_of(user), module.line(user)]) {
                if part != Id::NONE && lines[part.index()] == 0 {
                    lines[part.index()] = line;
                    pending.push(part);
                }
            }
        }
    }
    lines[Id::NONE.index()] = 0;
    Ok(Placement { origins: Vec::new(), lines, repeats })
}
