//! Phis as the assignments that each edge of a function makes.

use foldhash::HashMap;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::{Function, Id, Module};

#[derive(Default)]
pub struct Phis(HashMap<(Id, Id), Vec<(Id, Id)>>);

impl Phis {
    pub fn of(module: &Module, function: &Function) -> Phis {
        let mut edges = HashMap::<_, Vec<_>>::default();
        for block in &function.blocks {
            for &phi in block.ops.iter().filter(|&&op| module.opcode(op) == Opcode::Phi) {
                for (value, from) in module.incoming(phi) {
                    edges.entry((from, block.label)).or_default().push((phi, value));
                }
            }
        }
        Phis(edges)
    }

    /// Each phi of the block `to`, with the value that it takes on coming from the block `from`.
    pub fn on_edge(&self, from: Id, to: Id) -> &[(Id, Id)] {
        self.0.get(&(from, to)).map_or(&[], Vec::as_slice)
    }
}
