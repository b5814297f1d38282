//! A module with its id numbers and its order of declarations taken out, so that two can be compared.

use std::collections::HashMap;

use spvlab_ir::analysis::Cfg;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::{Id, Module};

/// A line for each op. Ops in functions go by their place in a depth-first walk, and the rest by what they say.
pub fn outline(module: &Module) -> Vec<String> {
    let mut code = Vec::new();
    for function in &module.functions {
        let (mut order, cfg) = (Vec::new(), Cfg::new(module, function));
        cfg.successors.walk(0, |block, _| order.push(block), |_| {});
        order.extend((0..function.blocks.len()).filter(|block| !order.contains(block)).collect::<Vec<_>>());
        code.extend([function.id].iter().chain(&function.parameters));
        for block in order.into_iter().map(|block| &function.blocks[block]) {
            code.extend([block.label].iter().chain(&block.ops));
        }
    }
    let outliner = Outliner { module, places: code.iter().copied().zip(0..).collect() };
    // The text leaves out the types and constants that nothing uses. The others show where they are used.
    let stands_alone = |&op: &Id| !module.opcode(op).is_internable() || module.opcode(op) == Opcode::TypeStruct;
    let mut lines: Vec<String> = module.module_level_ops().filter(stands_alone).map(|op| outliner.line(op)).collect();
    lines.sort();
    lines.push(module.version.to_string());
    lines.extend(code.into_iter().map(|op| outliner.line(op)));
    lines
}

struct Outliner<'m> {
    module: &'m Module,
    places: HashMap<Id, usize>,
}

impl Outliner<'_> {
    fn mention(&self, id: Id) -> String {
        self.places.get(&id).map_or_else(|| format!("({})", self.line(id)), |place| format!("%{place}"))
    }

    fn line(&self, op: Id) -> String {
        let module = self.module;
        let mut operands: Vec<String> = match module.opcode(op) {
            Opcode::Phi => module.incoming(op).map(|(value, from)| self.mention(from) + &self.mention(value)).collect(),
            _ => module
                .operands(op)
                .map(|(kind, word)| if kind.is_id() { self.mention(Id(word)) } else { word.to_string() })
                .collect(),
        };
        if module.opcode(op) == Opcode::Phi {
            operands.sort();
        }
        let mut annotations: Vec<_> =
            module.annotations(op).map(|it| (module.opcode(it).0, &module.words(it)[1..])).collect();
        annotations.sort();
        let ty = module.type_of(op).some().map(|ty| self.mention(ty)).unwrap_or_default();
        format!("{:?} {} {ty} {annotations:?}", module.opcode(op), operands.join(" "))
    }
}
