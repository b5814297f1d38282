//! Converts the composites that are loaded or stored whole, between a type and its copy that has a layout.

use spvlab_ir::finding::Finding;
use spvlab_ir::grammar::{Kind, Opcode};
use spvlab_ir::ir::{Id, Module, Operands, Ops};

use crate::limits::COPIED_PARTS;
use crate::rewrite::{add_like, each_body, indexed};

/// The specification's limit on how deep structs nest.
const MAX_DEPTH: usize = 255;

pub fn convert_accesses(module: &mut Module) -> Result<(), Finding> {
    let (mut budget, mut refused) = (COPIED_PARTS, None);
    each_body(module, |module, function| {
        for block in &mut function.blocks {
            for op in std::mem::take(&mut block.ops) {
                let mut converter = Converter { module, op, out: &mut block.ops, budget: &mut budget, depth: 0 };
                refused = refused.or(converter.access().is_none().then_some(op));
            }
        }
    });
    let why = "copies a composite that is too large or has no fixed size; give its type a layout, or copy its parts";
    refused.map_or(Ok(()), |op| Err(Finding::new(op, format!("this op {why}"))))
}

struct Converter<'c> {
    module: &'c mut Module,
    op: Id,
    out: &'c mut Ops,
    budget: &'c mut usize,
    depth: usize,
}

impl Converter<'_> {
    fn emit(&mut self, opcode: Opcode, ty: Id, operands: &Operands) -> Id {
        self.out.push(add_like(self.module, self.op, opcode, ty, operands));
        self.out[self.out.len() - 1]
    }

    fn pointee(&self, at: usize) -> Option<Id> {
        self.module.pointer(self.module.type_of(*self.module.ids(self.op).get(at)?))?.1.some()
    }

    fn access(&mut self) -> Option<()> {
        let (op, opcode) = (self.op, self.module.opcode(self.op));
        let held =
            matches!(opcode, Opcode::Load | Opcode::Store | Opcode::CopyMemory).then(|| self.pointee(0)).flatten();
        match (opcode, held) {
            (Opcode::Load, Some(held)) if held != self.module.type_of(op) => {
                let (ty, loaded) = (self.module.type_of(op), self.emit(opcode, held, &self.module.copy_operands(op)));
                let parts = self.parts(loaded, ty)?;
                self.module.define(op, Opcode::CompositeConstruct, ty, &parts);
            }
            (Opcode::Store, Some(held)) => {
                let Id(value) = self.convert(self.module.ids(op)[1], held)?;
                self.module.set_word(op, 1, value);
            }
            (Opcode::CopyMemory, Some(held)) if let Some(source) = self.pointee(1).filter(|&source| source != held) => {
                let loaded = self.emit(Opcode::Load, source, &Operands::of_ids([self.module.ids(op)[1]]));
                let operands = Operands::of_ids([self.module.ids(op)[0], self.convert(loaded, held)?]);
                self.module.define(op, Opcode::Store, Id::NONE, &operands);
            }
            _ => {}
        }
        self.out.push(op);
        Some(())
    }

    fn convert(&mut self, value: Id, ty: Id) -> Option<Id> {
        if self.module.type_of(value) == ty {
            return Some(value);
        }
        self.depth += 1;
        let parts = (self.depth <= MAX_DEPTH).then(|| self.parts(value, ty))??;
        self.depth -= 1;
        Some(self.emit(Opcode::CompositeConstruct, ty, &parts))
    }

    fn parts(&mut self, value: Id, ty: Id) -> Option<Operands> {
        let count = u16::try_from(self.module.part_count(ty)?.checked_add(3)?).ok()? - 3;
        *self.budget = self.budget.checked_sub(count.into())?;
        let part = |index| {
            let from = self.module.part_type(self.module.type_of(value), index)?;
            let part = self.emit(Opcode::CompositeExtract, from, &indexed(&[value], &[index]));
            Some((Kind::IdRef, self.convert(part, self.module.part_type(ty, index)?)?.0))
        };
        (0..count.into()).map(part).collect()
    }
}
